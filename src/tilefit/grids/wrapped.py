"""Squares on a board whose opposite edges are joined: a cylinder, or a torus."""

from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from functools import partial
from itertools import product
from operator import sub

from tilefit.grids.grid import Cell, CellMap
from tilefit.grids.square import TRANSFORMS, Squares


class Wrapped(Squares):
    """`periods` gives the number of rows and of columns, or 0 for an axis that does not wrap."""

    slides_anywhere, is_wrapped = False, True

    def __init__(self, periods: tuple[int, int]) -> None:
        self.periods = periods

    def wrapped(self, cells: Sequence[Cell]) -> list[Cell]:
        rows, columns = self.periods
        return [(r % rows if rows else r, c % columns if columns else c) for r, c in cells]

    def neighbours(self, cell: Cell) -> Sequence[Cell]:
        return self._others(super().neighbours(cell), cell)

    def surrounding(self, cell: Cell) -> Sequence[Cell]:
        return self._others(super().surrounding(cell), cell)

    def corners(self, cell: Cell) -> Sequence[Cell]:
        return self._others(super().corners(cell), None)

    def overlays(self, cells: Collection[Cell]) -> Iterator[tuple[int, CellMap]]:
        corner = [min(axis) for axis in zip(*cells, strict=True)]
        for motion, transform in enumerate(TRANSFORMS):
            if transform.transpose and self.periods[0] != self.periods[1]:
                continue
            moved = [min(axis) for axis in zip(*self.moved(cells, motion), strict=True)]
            back = zip(self.periods, map(sub, corner, moved), strict=True)
            for step in product(*(range(period) or [by] for period, by in back)):
                if motion or any(step):
                    yield motion, partial(self._moved_and_slid, motion, step)

    def matches(
        self, shapes: Iterable[Sequence[Cell]], cells: Sequence[Cell]
    ) -> Iterator[tuple[int, Sequence[Cell]]]:
        for (number, shape), first in product(enumerate(shapes), cells):
            if (laid := self.slid_onto(shape, first)) and set(laid) == set(cells):
                yield number, laid

    def slid_onto(self, shape: Sequence[Cell], cell: Cell) -> list[Cell] | None:
        """A piece may not overlap itself."""
        laid = self.wrapped(super().slid_onto(shape, cell) or [])
        return laid if len(set(laid)) == len(shape) else None

    def encloses_a_gap(self, cells: Set[Cell]) -> bool:
        """With joined edges there is no outside, so nothing is said to be walled in."""
        return False

    def _others(self, cells: Sequence[Cell], own: Cell | None) -> list[Cell]:
        """On a narrow board, two ways may lead to one cell, or back to the start."""
        return [each for each in dict.fromkeys(self.wrapped(cells)) if each != own]
