"""Hexagons with a corner at the top. Each row lies half a cell to the right of the one above.

    (0,0) (0,1) (0,2)
       (1,0) (1,1) (1,2)

Motions 0 to 5 are sixths of a turn clockwise. Motions 6 to 11 flip left to right before they turn.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import product
from typing import ClassVar

from tilefit.errors import PuzzleError
from tilefit.grids.grid import Cell, FigureMaker, Grid, Moves, marks_in

SIXTHS: Mapping[Moves, tuple[int, ...]] = {
    "free": tuple(range(12)),
    "rotate": tuple(range(6)),
    "flip": (0, 3, 6, 9),
    "fixed": (0,),
}


def rhombus(width: int, height: int) -> Iterator[Cell]:
    return product(range(height), range(width))


def hexagon(side: int) -> Iterator[Cell]:
    for row in range(2 * side - 1):
        for column in range(max(side - 1 - row, 0), min(3 * side - 2 - row, 2 * side - 1)):
            yield row, column


def triangle(side: int) -> Iterator[Cell]:
    return ((row, column) for row in range(side) for column in range(side - 1 - row, side))


class Hexagons(Grid):
    name, noun = "hex", "hexagons"
    allowed = SIXTHS
    is_sheared = True
    steps = ((-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0))
    figures: ClassVar[Mapping[str, tuple[int, FigureMaker]]] = {
        "rhombus": (2, rhombus),
        "hexagon": (1, hexagon),
        "triangle": (1, triangle),
    }
    unit = (1 / 2, 3**0.5 / 6)  # a hexagon is 1 across its flat sides

    def moved(self, cells: Collection[Cell], motion: int) -> list[Cell]:
        images: list[Cell] = [(r, -c - r) for r, c in cells] if motion >= 6 else list(cells)
        for _ in range(motion % 6):
            images = [(r + c, -r) for r, c in images]
        return images

    def vertices(self, cell: Cell) -> Sequence[tuple[int, int]]:
        x, y = 2 * cell[1] + cell[0], 3 * cell[0]
        return [(x + a, y + b) for a, b in ((1, 0), (2, 1), (2, 3), (1, 4), (0, 3), (0, 1))]

    def typed_row(self, number: int, marks: Sequence[str]) -> str:
        return " " * number + " ".join(marks)

    def from_typed(self, rows: Sequence[str], has_arrows: bool) -> dict[Cell, str] | None:
        if not any(" " in row for row in rows):
            return None
        marks = marks_in(rows)
        left = min(x - row for row, x in marks)
        first = min(marks)[1]
        for row, x in marks:
            if (x - row - first) % 2:
                raise PuzzleError(
                    f"row {row} is out of step: put a space between hexagons, and start each row "
                    "an odd number of spaces to the left or right of the one above"
                )
        return {(row, (x - row - left) // 2): mark for (row, x), mark in marks.items()}


GRID = Hexagons()
