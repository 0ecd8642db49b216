"""Where each cell lies in a picture. A solid's layers lie side by side, from the bottom one up."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from math import ceil, dist

from tilefit.draw.drawing import Loop, Point
from tilefit.draw.paint.outline import Edge, Vertex, edges_of, inner_lines, outlines
from tilefit.grids.grid import Cell, Grid

SMALL_CELL, ZOOM = 0.7, 1.5  # cells narrower than this are enlarged, to hold a letter
LAYER_GAP, CAPTION, USUAL_WIDTH = 0.8, 0.8, 20
MOST_CACHED_CELLS = 400

Tracer = Callable[[set[Edge]], Iterable[Iterable[Vertex]]]


class Layout:
    """Its top left is at `origin`, and it has room for the `frame` of cells and a `border`.

    With `is_true_size`, a side of a square or a triangle is 1, and so is the width of a hexagon.
    """

    def __init__(
        self,
        grid: Grid,
        frame: Collection[Cell],
        origin: Point = (0, 0),
        border: Point = (0, 0),
        is_true_size: bool = False,
    ) -> None:
        self.grid = grid
        self.zoom = 1 if is_true_size else zoom_of(grid)
        self.room = self.zoom * _inner_width(grid)  # the width of the largest circle in a cell
        self._unit = grid.unit[0] * self.zoom, grid.unit[1] * self.zoom
        across, down = zip(*(each for cell in frame for each in grid.vertices(cell)), strict=True)
        self.panel = (
            (max(across) - min(across)) * self._unit[0] + 2 * border[0],
            (max(down) - min(down)) * self._unit[1] + 2 * border[1],
        )
        layers = sorted({cell[:-2] for cell in frame})
        gap, caption = (LAYER_GAP, CAPTION) if len(layers) > 1 else (0, 0)
        step = self.panel[0] + gap, self.panel[1] + caption + gap / 2
        rows = ceil(len(layers) / max(int(USUAL_WIDTH / step[0]), ceil(len(layers) ** 0.5)))
        columns = ceil(len(layers) / rows)
        self.width, self.height = columns * step[0] - gap, rows * step[1] - gap / 2
        self.panels = {  # the top left of each layer's
            layer: (origin[0] + n % columns * step[0], origin[1] + caption + n // columns * step[1])
            for n, layer in enumerate(layers)
        }
        self._shift = border[0] - min(across) * self._unit[0], border[1] - min(down) * self._unit[1]

    def polygon(self, cell: Cell) -> Loop:
        return self.points(cell[:-2], self.grid.vertices(cell))

    def points(self, layer: Cell, vertices: Iterable[Point], shift: Vertex = (0, 0)) -> Loop:
        (across, down), (left, top) = self._unit, self.panels[layer]
        left += self._shift[0] + shift[0] * across
        top += self._shift[1] + shift[1] * down
        return [(left + x * across, top + y * down) for x, y in vertices]

    def centre(self, cell: Cell) -> Point:
        across, down = zip(*self.grid.vertices(cell), strict=True)
        return self.points(cell[:-2], [(sum(across) / len(across), sum(down) / len(down))])[0]

    def outlines(self, cells: Iterable[Cell]) -> list[Loop]:
        return list(self._traced(cells, outlines))

    def inner_lines(self, cells: Iterable[Cell]) -> list[Loop]:
        return list(self._traced(cells, inner_lines))

    def _traced(self, cells: Iterable[Cell], tracer: Tracer) -> Iterator[Loop]:
        """The same shapes come again and again, so each is traced once, near the origin."""
        grid = self.grid
        for layer, run in groupby(sorted(cells), lambda cell: cell[:-2]):
            if len(own := list(run)) > MOST_CACHED_CELLS:
                yield from (
                    self.points(layer, each) for each in _trace.__wrapped__(grid, own, tracer)
                )
                continue
            top, left = own[0][-2:]
            left -= not grid.is_slide((*layer, top, left))
            base = (0,) * len(layer)
            shape = tuple([(*base, cell[-2] - top, cell[-1] - left) for cell in own])
            (x, y), (x0, y0) = grid.vertices(own[0])[0], grid.vertices(shape[0])[0]
            for each in _trace(grid, shape, tracer):
                yield self.points(layer, each, (x - x0, y - y0))


def zoom_of(grid: Grid) -> float:
    return ZOOM if _inner_width(grid) < SMALL_CELL else 1


@lru_cache(maxsize=2048)
def _trace(grid: Grid, cells: Iterable[Cell], tracer: Tracer) -> Iterable[Iterable[Vertex]]:
    return tracer(edges_of(map(grid.vertices, cells)))


@lru_cache(maxsize=16)
def _inner_width(grid: Grid) -> float:
    cell = (0,) * len(grid.axes)
    (x0, y0), (x1, y1), *_ = grid.polygon(cell)
    return round(2 * dist(grid.centre(cell)[:2], ((x0 + x1) / 2, (y0 + y1) / 2)), 6)
