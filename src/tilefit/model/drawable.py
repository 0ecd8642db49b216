"""How a value shows itself. The one place where the model reaches up to draw/."""

from __future__ import annotations

from collections.abc import Sequence

Figure = tuple[str, object]  # a caption, and a value to draw
Exhibit = tuple[str, Sequence[Figure]]  # a heading, whose later lines are notes, and its figures


class Pictured:
    """A value that a notebook shows as a picture, and that `save` writes as one."""

    __slots__ = ()

    def _exhibit(self) -> Exhibit | None:
        """What to show, for a value that is more than one drawing."""
        return None

    def _repr_svg_(self) -> str:
        from tilefit.draw.image.exhibits import svg_of

        return svg_of(self)


class Drawable(Pictured):
    """It is one drawing, and so can also be drawn in letters."""

    def __str__(self) -> str:
        from tilefit.draw.terminal.plain import text

        return text(self)
