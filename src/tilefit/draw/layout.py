"""Where each cell lies in a picture."""

from collections.abc import Iterable, Sequence

from tilefit.draw.drawing import Loop, Point
from tilefit.draw.outline import Edge, Vertex, edges_of, inner_lines, outlines
from tilefit.grids.square import Cell


class Layout:
    """The origin is at the top left, and a square's side is 1."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.room = 1.0  # the width of the largest circle in a cell

    def vertices(self, cell: Cell) -> Sequence[Vertex]:
        y, x = cell
        return (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)

    def points(self, vertices: Sequence[Vertex]) -> Loop:
        return vertices

    def centre(self, cell: Cell) -> Point:
        corners = self.points(self.vertices(cell))
        x, y = map(sum, zip(*corners, strict=True))
        return x / len(corners), y / len(corners)

    def edges(self, cells: Iterable[Cell]) -> set[Edge]:
        return edges_of(map(self.vertices, cells))

    def outlines(self, edges: set[Edge]) -> list[Loop]:
        return list(map(self.points, outlines(edges)))

    def inner_lines(self, edges: set[Edge]) -> list[Loop]:
        return list(map(self.points, inner_lines(edges)))
