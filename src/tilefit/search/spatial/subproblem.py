"""Some of a problem's cells as a problem of their own: a separate part, a block or a window."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from tilefit.cover.problem import CELL_BITS, Codes, Neighbours, Placements, Problem, Quantity

CELL_MASK = (1 << CELL_BITS) - 1


class Part(Problem):
    """`cells`, which rise, and `optional` are numbered as in the whole."""

    def __init__(
        self,
        whole: Problem,
        cells: Sequence[int],
        quantities: Sequence[Quantity],
        optional: Sequence[int] = (),
    ) -> None:
        self._whole, self._cells = whole, cells
        self._numbers = {cell: number for number, cell in enumerate(cells)}
        shapes, slide = whole.placements.shapes, whole.placements.slide
        points = [whole.placements.cells[cell] for cell in cells]
        candidates = range(len(shapes)) if slide else _shapes_within(whole, points)
        self._shapes = [number for number in candidates if quantities[shapes[number][0]].max]
        placements: Placements[Any] = Placements(points, [shapes[n] for n in self._shapes], slide)
        spare = [self._numbers[cell] for cell in optional]
        super().__init__(placements, quantities, spare, values=whole.values)

    @cached_property
    def neighbours(self) -> Neighbours:
        numbers, around = self._numbers, self._whole.neighbours
        return [[numbers[n] for n in around[cell] if n in numbers] for cell in self._cells]

    def orders(self) -> Iterator[Sequence[int]]:
        """In lines across the shortest side."""
        axes = sorted(axes_of(self), key=lambda axis: min(axis) - max(axis))
        yield sorted(range(self.cell_count), key=list(zip(*axes, strict=True)).__getitem__)

    def in_whole(self, codes: Codes) -> Codes:
        shapes, cells = self._shapes, self._cells
        return [shapes[code >> CELL_BITS] << CELL_BITS | cells[code & CELL_MASK] for code in codes]


def _shapes_within(whole: Problem, points: Sequence[Any]) -> list[int]:
    """Of a problem whose placements are listed. A window must not cost as much as the whole."""
    inside, shapes, starting_at = set(points), whole.placements.shapes, whole.shapes_by_first_point
    nearby = (number for point in points for number in starting_at.get(point, ()))
    return sorted(number for number in nearby if inside.issuperset(shapes[number][1]))


def axes_of(problem: Problem) -> list[Sequence[int]]:
    """For each axis, every cell's coordinate."""
    points = problem.placements.cells
    return list(zip(*points, strict=True)) if points and isinstance(points[0], tuple) else [points]


def rings(problem: Problem, *starts: int) -> Iterator[list[int]]:
    """The cells that are 0, 1, 2 and more steps away from some."""
    ring, seen, around = list(starts), set(starts), problem.neighbours
    while ring:
        yield ring
        ring = sorted({other for cell in ring for other in around[cell]} - seen)
        seen.update(ring)


def separate_parts(problem: Problem) -> list[list[int]]:
    """The cells of each, the smallest part first. A piece in several bits may lie in two."""
    parts, seen = [], set[int]()
    for start in range(problem.cell_count):
        if start not in seen:
            parts.append(sorted(cell for ring in rings(problem, start) for cell in ring))
            seen.update(parts[-1])
    return sorted(parts, key=len)
