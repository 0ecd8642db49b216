"""How cells adjoin. Two cells touch when they share an edge; a corner is not enough."""

from collections.abc import Iterable, Iterator, Set
from itertools import product

from tilefit.model.transform import bounding_box
from tilefit.model.values import Cell


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    row, column = cell
    return (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)


def shifted(cells: Iterable[Cell], down: int, across: int) -> list[Cell]:
    return [(row + down, column + across) for row, column in cells]


def regions(cells: Iterable[Cell]) -> Iterator[list[Cell]]:
    """The connected parts of a set of cells."""
    left = set(cells)
    while left:
        region = [left.pop()]
        for cell in region:
            for neighbour in neighbours(cell):
                if neighbour in left:
                    left.remove(neighbour)
                    region.append(neighbour)
        yield region


def encloses_a_gap(cells: Set[Cell]) -> bool:
    """Whether there is an empty cell from which no path of touching empty cells leads out."""
    (top, left), (bottom, right) = bounding_box(cells)
    gaps = set(product(range(top, bottom + 1), range(left, right + 1))).difference(cells)
    return any(all(top < r < bottom and left < c < right for r, c in gap) for gap in regions(gaps))
