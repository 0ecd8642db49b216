"""The picture of any value, for a notebook or a file."""

from collections.abc import Sequence

from tilefit.draw.colours import in_colour
from tilefit.draw.painting import painted
from tilefit.draw.sheet import svg_sheet
from tilefit.draw.svg import svg
from tilefit.model.drawable import Exhibit, Figure, Pictured
from tilefit.model.piece import Piece

COLUMNS = 40  # cells across a sheet: the pentominoes, or three boards of 10x6
MOST_FIGURES, MOST_SQUARES = 500, 200_000


def svg_of(value: Pictured) -> str:
    if not (exhibit := value._exhibit()):
        return svg(value)
    heading, figures = _fitted(exhibit)
    return svg_sheet(figures, COLUMNS, heading)


def png_of(value: Pictured) -> bytes:
    from tilefit.draw.png import png, png_sheet

    if not (exhibit := value._exhibit()):
        return png(value)
    heading, figures = _fitted(exhibit)
    return png_sheet(figures, COLUMNS, heading)


def _fitted(exhibit: Exhibit) -> tuple[str, Sequence[Figure]]:
    """As many figures as make a picture that can still be opened, and a note if some are left."""
    heading, figures = exhibit
    first = figures[:MOST_FIGURES]
    pieces = iter(in_colour([value for _, value in first if isinstance(value, Piece)]))
    drawn: list[Figure] = []
    squares = 0.0
    for caption, value in first:
        drawing = painted(next(pieces) if isinstance(value, Piece) else value)
        squares += drawing.width * drawing.height
        if drawn and squares > MOST_SQUARES:
            break
        drawn.append((caption, drawing))
    if len(drawn) < len(figures):
        heading += f"\nThe first {len(drawn):,} of {len(figures):,} are shown."
    return heading, drawn
