"""The words that are printed on a board's cells. Only the calendar has any."""

import calendar
from functools import cache

from tilefit.grids.square import Cell
from tilefit.model.board import Board
from tilefit.model.builtin import builtin

MOST_UNCOVERED = 4  # a date, and the next one while the holes are being moved


def cell_labels(board: Board) -> dict[Cell, str]:
    if (board.width, board.height) != (7, 7):
        return {}
    labels = _months_and_days()
    is_calendar = board.cells <= set(labels) and len(labels) - len(board.cells) <= MOST_UNCOVERED
    return labels if is_calendar else {}


@cache
def _months_and_days() -> dict[Cell, str]:
    cells = sorted(builtin("calendar:1-1").board.cells | builtin("calendar:2-2").board.cells)
    return dict(zip(cells, [*calendar.month_abbr[1:], *map(str, range(1, 32))], strict=True))
