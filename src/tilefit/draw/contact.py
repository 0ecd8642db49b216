"""A contact sheet: many solutions of one puzzle, numbered, under a heading."""

from collections.abc import Sequence
from math import ceil, prod, sqrt
from textwrap import shorten

from tilefit.draw.painting import painted
from tilefit.draw.pictures import MOST_FIGURES, MOST_SQUARES
from tilefit.draw.sheet import LARGE_SIDE, SVG_CAPTION, SVG_GUTTER, svg_sheet
from tilefit.model.arrangement import Arrangement
from tilefit.model.puzzle import Puzzle

TITLE_LENGTH = 60


def capacity(puzzle: Puzzle) -> int:
    """How many of a puzzle's solutions fit on a sheet that can still be opened and read."""
    return max(1, min(MOST_FIGURES, MOST_SQUARES // prod(puzzle.board.extent)))


def contact_sheet(solutions: Sequence[Arrangement], summary: str, as_png: bool) -> bytes:
    puzzle = solutions[0].puzzle
    heading = ": ".join(filter(None, [shorten(puzzle.title, TITLE_LENGTH), summary]))
    figures = [(str(number), solution) for number, solution in enumerate(solutions, 1)]
    picture = painted(puzzle.board)
    columns = _width(picture.width, picture.height, len(solutions))
    if as_png:
        from tilefit.draw.png import png_sheet

        return png_sheet(figures, columns, heading)
    return svg_sheet(figures, columns, heading).encode()


def _width(width: float, height: float, count: int) -> float:
    """In cells, for a sheet that is a little wider than it is high."""
    zoom = max(1, min(width, height) / LARGE_SIDE)
    across, down = width + SVG_GUTTER * zoom, height + (SVG_CAPTION + SVG_GUTTER / 2) * zoom
    return ceil(sqrt(count * down / across)) * across
