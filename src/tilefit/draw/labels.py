"""The words that are printed on a board's cells."""

from tilefit.grids.grid import Cell
from tilefit.model.board import Board


def cell_labels(board: Board) -> dict[Cell, str]:
    return dict(board.labels)
