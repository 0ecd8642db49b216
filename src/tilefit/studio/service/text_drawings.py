"""Cells as the pages and the links draw them: one character for each place, whatever the grid.

One `split` ends a row, and two end a layer.
"""

from collections.abc import Mapping, Sequence

from tilefit.grids.grid import Cell, extent_of
from tilefit.model.board import Board


def marks_in(drawing: str, axes: int, split: str = "/", blank: str = ".") -> dict[Cell, str]:
    layers = drawing.split(2 * split) if axes == 3 else [drawing]
    return {
        (layer, row, column)[-axes:]: mark
        for layer, rows in enumerate(layers)
        for row, marks in enumerate(rows.split(split))
        for column, mark in enumerate(marks)
        if mark != blank
    }


def drawing_of(
    marks: Mapping[Cell, str], size: Sequence[int] = (), split: str = "/", blank: str = "."
) -> str:
    """Without a size, it is just large enough."""
    depth, height, width = (1, *(size or extent_of(marks)))[-3:]
    layers = [[[blank] * width for _ in range(height)] for _ in range(depth)]
    for cell, mark in marks.items():
        layer, row, column = (0, *cell)[-3:]
        layers[layer][row][column] = mark
    return (2 * split).join(split.join(map("".join, rows)) for rows in layers)


def board_drawing(board: Board) -> str:
    marks = dict.fromkeys(board.cells, ".") | dict.fromkeys(board.optional, "?")
    return drawing_of(marks, board.extent, "\n", "#")


def size_of(board: str, axes: int) -> tuple[int, ...]:
    layers = board.split("\n\n")
    rows = layers[0].split("\n")
    return (len(layers), len(rows), len(rows[0]))[-axes:]
