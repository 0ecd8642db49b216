"""Orders in which a search might fill the cells. The order can change its time a thousandfold."""

from collections.abc import Callable, Iterator
from math import atan2

from tilefit._kernel import Cover
from tilefit.model.transform import bounding_box
from tilefit.model.values import Cell

MAX_CELLS_FOR_TIGHTEST = 2000  # its cost grows with the square

Key = Callable[[int, int], tuple[float, ...]]


def candidate_orders(cells: list[Cell], cover: Cover) -> Iterator[list[int]]:
    """Different orders of the cells' indices, the likeliest first."""
    seen = set()
    for order in _orders(cells, cover):
        if tuple(order) not in seen:
            seen.add(tuple(order))
            yield order


def _orders(cells: list[Cell], cover: Cover) -> Iterator[list[int]]:
    if not cells:
        yield []
        return
    (top, left), (bottom, right) = bounding_box(cells)
    # `far` runs along the board's long side and `near` along its short one, both from the centre.
    points = [(2 * r - top - bottom, 2 * c - left - right) for r, c in cells]
    if right - left > bottom - top:
        points = [(near, far) for far, near in points]

    def by(key: Key, far_sign: int, near_sign: int) -> list[int]:
        keys = [key(far_sign * far, near_sign * near) for far, near in points]
        return sorted(range(len(cells)), key=keys.__getitem__)

    for signs in ((1, 1), (-1, -1), (1, -1), (-1, 1)):
        for key in (_lines, _diagonals, _long_lines, _clockwise):
            order = by(key, *signs)
            yield order
            if key in (_lines, _long_lines) and len(cells) <= MAX_CELLS_FOR_TIGHTEST:
                yield cover.tightest_first(order)


def _lines(far: int, near: int) -> tuple[float, ...]:
    return (far, near)


def _long_lines(far: int, near: int) -> tuple[float, ...]:
    return (near, far)


def _diagonals(far: int, near: int) -> tuple[float, ...]:
    return (far + near, far)


def _clockwise(far: int, near: int) -> tuple[float, ...]:
    return (atan2(near, far), -abs(far) - abs(near))
