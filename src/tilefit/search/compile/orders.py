"""Orders in which a search might fill the cells. The order can change its time many times over."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from math import atan2

from tilefit.cover.problem import Symmetry
from tilefit.grids.grid import Cell
from tilefit.grids.square import bounding_box

Point = tuple[int, int]  # along the board's long side and along its short one, from its centre


def candidate_orders(
    cells: Sequence[Cell], symmetries: Sequence[Symmetry], wraps: bool = False
) -> Iterator[list[int]]:
    """Different orders of the cells' indices, the likeliest first."""
    if not cells:
        yield []
        return
    if len(cells[0]) == 3:
        yield from _solid_orders(cells, symmetries)
        return
    (top, left), (bottom, right) = bounding_box(cells)
    points = [(2 * r - top - bottom, 2 * c - left - right) for r, c in cells]
    if right - left > bottom - top:
        points = [(near, far) for far, near in points]

    if wraps:
        yield from _from_both_ends(points)
    first = sorted(range(len(points)), key=points.__getitem__)
    yield first  # often no other is asked for

    corners: list[list[Point]] = []  # the points as seen from each; symmetric ones cost the same
    for far, near in ((1, 1), (-1, -1), (1, -1), (-1, 1)):
        turned = [(far * f, near * n) for f, n in points]
        if not any([turned[cell] for cell in each.cells] in corners for each in symmetries):
            corners.append(turned)

    seen = {tuple(first)}
    for rankings in ((_lines, _spreading), (_diagonals, _clockwise), (_long_lines,)):
        for turned in corners:
            for ranking in rankings:
                order = sorted(range(len(points)), key=ranking(turned).__getitem__)
                if tuple(order) not in seen:
                    seen.add(tuple(order))
                    yield order


def _from_both_ends(points: list[Point]) -> Iterator[list[int]]:
    """Joined edges then lie close together in the order, as a state's window needs."""
    for lines in points, _long_lines(points):
        keys = [(-abs(far), far, near) for far, near in lines]
        yield sorted(range(len(keys)), key=keys.__getitem__)


def _solid_orders(cells: Sequence[Cell], symmetries: Sequence[Symmetry]) -> Iterator[list[int]]:
    """Slice by slice, the smallest slices first; and outwards from a corner."""
    axes = sorted(zip(*cells, strict=True), key=lambda axis: min(axis) - max(axis))
    seen: set[tuple[int, ...]] = set()
    for is_diagonal, turned, signs in product(
        (False, True), permutations(axes), product((1, -1), repeat=3)
    ):
        signed = ([sign * at for at in axis] for axis, sign in zip(turned, signs, strict=True))
        keys = [(is_diagonal * sum(point), point) for point in zip(*signed, strict=True)]
        order = sorted(range(len(keys)), key=keys.__getitem__)
        if tuple(order) not in seen:
            yield order
            seen.add(tuple(order))
            seen.update(tuple(each.cells[cell] for cell in order) for each in symmetries)


def _lines(points: list[Point]) -> Sequence[tuple[float, ...]]:
    return points


def _long_lines(points: list[Point]) -> Sequence[tuple[float, ...]]:
    return [(near, far) for far, near in points]


def _diagonals(points: list[Point]) -> Sequence[tuple[float, ...]]:
    return [(far + near, near) for far, near in points]


def _clockwise(points: list[Point]) -> Sequence[tuple[float, ...]]:
    return [(atan2(near, far), -abs(far) - abs(near)) for far, near in points]


def _spreading(points: list[Point]) -> Sequence[tuple[float, ...]]:
    """By walking distance from a corner. It follows a winding board, one part at a time."""
    cells = set(points)
    ranks: dict[Point, tuple[int, int, int]] = {}
    for part, start in enumerate(sorted(points, key=sum)):
        front, distance = {start}.difference(ranks), 0
        while front:
            ranks.update((point, (part, distance, point[0])) for point in front)
            beside = {p for f, n in front for p in ((f - 2, n), (f, n - 2), (f, n + 2), (f + 2, n))}
            front, distance = (beside & cells).difference(ranks), distance + 1
    return [ranks[point] for point in points]
