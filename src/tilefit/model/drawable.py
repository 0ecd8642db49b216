"""How a value shows itself. The one place where the model reaches up to draw/."""

from __future__ import annotations


class Drawable:
    def __str__(self) -> str:
        from tilefit.draw.text import text

        return text(self)

    def _repr_svg_(self) -> str:
        from tilefit.draw.svg import svg

        return svg(self)
