"""The words that are printed on a board's cells."""

from functools import cache

from tilefit.grids.grid import Cell
from tilefit.model.board import Board
from tilefit.model.builtin import builtin

MOST_UNCOVERED = 4  # a date, and the next one while the holes are being moved


def cell_labels(board: Board) -> dict[Cell, str]:
    """A calendar that was saved before boards had labels is known by its outline."""
    if board.labels or (board.grid, board.extent) != ("square", (7, 7)):
        return dict(board.labels)
    labels = _months_and_days()
    is_calendar = board.cells <= set(labels) and len(labels) - len(board.cells) <= MOST_UNCOVERED
    return labels if is_calendar else {}


@cache
def _months_and_days() -> dict[Cell, str]:
    return dict(builtin("calendar:any").board.labels)
