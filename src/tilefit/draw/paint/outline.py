"""The boundary of a set of cells and the lines between them, from their polygons, on any grid."""

from collections.abc import Iterable, Sequence
from math import atan2

Vertex = tuple[int, int]  # x, y, in whole numbers, so that cells meet exactly
Edge = tuple[Vertex, Vertex]


def edges_of(polygons: Iterable[Sequence[Vertex]]) -> set[Edge]:
    """Each polygon goes clockwise, so an edge that two of them share is there in both ways."""
    return {(each[n - 1], each[n]) for each in polygons for n in range(len(each))}


def outlines(edges: set[Edge]) -> list[list[Vertex]]:
    """Loops of corners, with the cells on their right: clockwise, except round a hole."""
    boundary = sorted([(start, end) for start, end in edges if (end, start) not in edges])
    onward: dict[Vertex, list[Vertex]] = {}
    for start, end in boundary:
        onward.setdefault(start, []).append(end)
    unvisited = set(boundary)
    return [_trace(edge, onward, unvisited) for edge in boundary if edge in unvisited]


def inner_lines(edges: set[Edge]) -> list[Edge]:
    """The shared edges, joined where one goes straight on from another."""
    shared = {(start, end) for start, end in edges if start < end and (end, start) in edges}
    lines = []
    for start, end in sorted(shared):
        if (start, end) in shared:
            across, down = end[0] - start[0], end[1] - start[1]
            while (edge := (end, (end[0] + across, end[1] + down))) in shared:
                shared.remove(edge)
                end = edge[1]
            lines.append((start, end))
    return lines


def is_clockwise(loop: Sequence[tuple[float, float]]) -> bool:
    return sum(loop[n - 1][0] * y - x * loop[n - 1][1] for n, (x, y) in enumerate(loop)) > 0


def _trace(edge: Edge, onward: dict[Vertex, list[Vertex]], unvisited: set[Edge]) -> list[Vertex]:
    corners = []
    while edge in unvisited:
        unvisited.remove(edge)
        (x0, y0), corner = edge
        (x1, y1), ways = corner, onward[corner]
        x2, y2 = end = ways[0] if len(ways) == 1 else _rightmost(edge, ways)
        if (x1 - x0) * (y2 - y1) != (y1 - y0) * (x2 - x1):
            corners.append(corner)
        edge = (corner, end)
    return corners


def _rightmost(edge: Edge, ways: Iterable[Vertex]) -> Vertex:
    """Turning right keeps apart two cells that touch only at a corner."""
    (x0, y0), (x1, y1) = edge

    def turn(end: Vertex) -> float:
        ax, ay, bx, by = x1 - x0, y1 - y0, end[0] - x1, end[1] - y1
        return atan2(ax * by - ay * bx, ax * bx + ay * by)

    return max(ways, key=turn)
