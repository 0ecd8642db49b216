"""Equilateral triangles. One points up where its row and column add up to an even number.

    ^v^v
    v^v^

Motions are numbered as for hexagons.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import ClassVar

from tilefit.errors import PuzzleError
from tilefit.grids.grid import Cell, FigureMaker, Grid, marks_in, shifted
from tilefit.grids.hex import SIXTHS


def points_up(cell: Cell) -> bool:
    return sum(cell) % 2 == 0


def rhombus(width: int, height: int) -> Iterator[Cell]:
    return _rows([(height - 1 - row, 2 * width) for row in range(height)])


def hexagon(side: int) -> Iterator[Cell]:
    upper = [(side - 1 - row, 2 * (side + row) + 1) for row in range(side)]
    return _rows(upper + upper[::-1])


def triangle(side: int) -> Iterator[Cell]:
    return _rows([(side - 1 - row, 2 * row + 1) for row in range(side)])


def _rows(rows: Sequence[tuple[int, int]]) -> Iterator[Cell]:
    """From each row's first column and its length. The very first triangle is to point up."""
    shift = rows[0][0] % 2
    for row, (first, length) in enumerate(rows):
        yield from ((row, first + shift + column) for column in range(length))


class Triangles(Grid):
    name, noun = "triangle", "triangles"
    allowed = SIXTHS
    figures: ClassVar[Mapping[str, tuple[int, FigureMaker]]] = {
        "rhombus": (2, rhombus),
        "hexagon": (1, hexagon),
        "triangle": (1, triangle),
    }
    slides_anywhere, alternates = False, True
    arrows = "^vV"
    unit = (1 / 2, 3**0.5 / 2)  # a side is 1 long

    def moved(self, cells: Collection[Cell], motion: int) -> list[Cell]:
        # The centres, from the tip of the cell (0, 0), in halves of a side and thirds of a row.
        sign = -1 if motion >= 6 else 1
        centres = [(sign * cell[1], 3 * cell[0] + 1 + points_up(cell)) for cell in cells]
        for _ in range(motion % 6):
            centres = [((x - y) // 2, (3 * x + y) // 2) for x, y in centres]
        return [(y // 3, x) for x, y in centres]

    def vertices(self, cell: Cell) -> Sequence[tuple[int, int]]:
        y, x = cell
        if points_up(cell):
            return [(x + 1, y), (x + 2, y + 1), (x, y + 1)]
        return [(x, y), (x + 2, y), (x + 1, y + 1)]

    def arrow(self, cell: Cell) -> str:
        return "^" if points_up(cell) else "v"

    def is_slide(self, step: Cell) -> bool:
        return sum(step) % 2 == 0

    def neighbours(self, cell: Cell) -> Sequence[Cell]:
        row, column = cell
        return (row, column - 1), (row, column + 1), (row + (1 if points_up(cell) else -1), column)

    def surrounding(self, cell: Cell) -> Sequence[Cell]:
        row, column = cell
        base = 1 if points_up(cell) else -1
        reach: Iterable[tuple[int, int]] = ((-base, 1), (0, 2), (base, 2))
        around = ((row + r, column + c) for r, far in reach for c in range(-far, far + 1))
        return [each for each in around if each != cell]

    def from_typed(self, rows: Sequence[str], has_arrows: bool) -> dict[Cell, str]:
        marks = marks_in(rows)
        if not any(x % 2 for _, x in marks):  # a space stands between them
            marks = {(row, x // 2): mark for (row, x), mark in marks.items()}
        arrows = self.arrows * has_arrows
        shifts = {c: (sum(c) + (m != "^")) % 2 for c, m in marks.items() if m in arrows}
        # An indented drawing has no top left place to point up, so it points the way that joins up.
        is_off_by_one = not shifts and (0, 0) not in marks and self._joins_up_if_shifted(marks)
        shift = next(iter(shifts.values()), int(is_off_by_one))
        for (row, column), own in shifts.items():
            if own != shift:
                raise PuzzleError(
                    f"the triangle at row {row}, column {column} points the wrong way: "
                    "'^' and 'v' take turns, along each row and down each column"
                )
        return dict(zip(shifted(marks, 0, shift), marks.values(), strict=True))

    def _joins_up_if_shifted(self, cells: Collection[Cell]) -> bool:
        parts = [len(list(self.regions(shifted(cells, 0, by)))) for by in (0, 1)]
        return parts[0] > parts[1] == 1


GRID = Triangles()
