"""The boundary of a set of cells."""

from collections.abc import Iterable
from itertools import pairwise

from tilefit.grids.square import Cell

Point = tuple[int, int]  # x, y: a corner of the grid


def outlines(cells: Iterable[Cell]) -> list[list[Point]]:
    """Loops of corners, with the cells on its right: clockwise, except round a hole."""
    inside = set(cells)
    edges: set[tuple[Point, Point]] = set()  # a start and a direction
    for y, x in inside:
        for neighbour, start, direction in (
            ((y - 1, x), (x, y), (1, 0)),
            ((y, x + 1), (x + 1, y), (0, 1)),
            ((y + 1, x), (x + 1, y + 1), (-1, 0)),
            ((y, x - 1), (x, y + 1), (0, -1)),
        ):
            if neighbour not in inside:
                edges.add((start, direction))
    unvisited = set(edges)
    return [_trace(edge, edges, unvisited) for edge in sorted(edges) if edge in unvisited]


def sides(loop: list[Point]) -> Iterable[tuple[Point, Point]]:
    return pairwise([*loop, loop[0]])


def is_clockwise(loop: list[Point]) -> bool:
    return sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in sides(loop)) > 0


def _trace(
    edge: tuple[Point, Point], edges: set[tuple[Point, Point]], unvisited: set[tuple[Point, Point]]
) -> list[Point]:
    corners = []
    while edge in unvisited:
        unvisited.remove(edge)
        (x, y), (dx, dy) = edge
        end = (x + dx, y + dy)
        # Turning right first keeps apart two cells that touch only at a corner.
        direction = next(d for d in ((-dy, dx), (dx, dy), (dy, -dx)) if (end, d) in edges)
        if direction != (dx, dy):
            corners.append(end)
        edge = (end, direction)
    return corners
