"""Judging the output of somebody's own Fillit program."""

from collections import defaultdict

from tilefit.grids.grid import Cell
from tilefit.model.arrangement import Arrangement
from tilefit.model.shape import Shape
from tilefit.model.wording import plural


def rows_of(output: str) -> list[str]:
    return [line.strip() for line in output.split("\n") if line.strip()]


def fault_in(rows: list[str], right: Arrangement) -> str | None:
    """Why the rows are not the right answer, or None if they are."""
    if rows == ["error"]:
        return "the input is valid, so the answer is a square, not 'error'"
    cells: dict[str, list[Cell]] = defaultdict(list)
    for row, line in enumerate(rows):
        for column, mark in enumerate(line):
            cells[mark].append((row, column))
    if fault := _not_a_square(rows) or _not_the_pieces(cells, right):
        return f"not a packing: {fault}"
    side = right.puzzle.board.width
    if len(rows) > side:
        return f"not the smallest square: it is {len(rows)}x{len(rows)}, and {side}x{side} will do"
    for placement in sorted(right.placements, key=lambda each: each.piece):
        theirs, ours = cells[placement.piece][0], placement.cells[0]
        if theirs != ours:
            return (
                f"piece {placement.piece} could go earlier: it starts at {_place(theirs)}, "
                f"and the rest still fit if it starts at {_place(ours)}"
            )
    return None


def _not_a_square(rows: list[str]) -> str | None:
    for number, line in enumerate(rows, 1):
        if len(line) != len(rows):
            return (
                f"row {number} has {plural(len(line), 'character')}, "
                f"but a square of {plural(len(rows), 'row')} needs {len(rows)}"
            )
    return None if rows else "the output is empty"


def _not_the_pieces(cells: dict[str, list[Cell]], right: Arrangement) -> str | None:
    shapes = {piece.name: piece.shape for piece in right.puzzle.pieces}
    for mark, found in cells.items():
        if mark != "." and mark not in shapes:
            return f"{mark!r} at {_place(found[0])} is neither '.' nor the letter of a piece"
    for name, shape in shapes.items():
        if name not in cells:
            return f"piece {name} is missing"
        if len(cells[name]) != len(shape):
            return f"piece {name} has {plural(len(cells[name]), 'block')}, not {len(shape)}"
        if (drawn := Shape(cells[name])) != shape:
            how = "is turned or flipped" if drawn in shape.orientations() else "has the wrong shape"
            return f"piece {name} {how}"
    return None


def _place(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"
