"""Every placement of some shapes. The search, the exporters and `positions` all get them here."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from operator import sub

from tilefit.cover.problem import Placements
from tilefit.errors import PuzzleError
from tilefit.grids.grid import Cell, Grid

MAX_LISTED = 500_000  # cells times shapes, where the placements must be listed one by one


def spots_of(
    grid: Grid, cells: Sequence[Cell], shapes: Sequence[Sequence[Cell]]
) -> Iterator[tuple[int, Sequence[Cell]]]:
    """Each shape's number with each place where it lies on some cells, in the order of its own.

    On a wrapped board, the same cells may come more than once.
    """
    if not grid.slides_anywhere:
        check_listable(len(cells), len(shapes))
    if grid.is_wrapped:
        return _wrapped_spots(grid, cells, shapes)
    sliding = Placements(cells, [(0, shape) for shape in shapes])
    spots = ((n, spot) for n in range(len(shapes)) for spot in sliding.of_shape(n))
    if grid.slides_anywhere:
        return spots
    # The kernel shifts a shape by every step, but only some steps are slides of this grid.
    starts = {
        first: {cell for cell in cells if grid.is_slide(tuple(map(sub, cell, first)))}
        for first in {shape[0] for shape in shapes}
    }
    return ((n, spot) for n, spot in spots if spot[0] in starts[shapes[n][0]])


def _wrapped_spots(
    grid: Grid, cells: Sequence[Cell], shapes: Sequence[Sequence[Cell]]
) -> Iterator[tuple[int, Sequence[Cell]]]:
    own = {cell: cell for cell in cells}
    spots = ((n, grid.slid_onto(shape, cell)) for n, shape in enumerate(shapes) for cell in cells)
    return ((n, [own[c] for c in s]) for n, s in spots if s and all(map(own.__contains__, s)))


def distinct(spots: Iterable[tuple[int, Sequence[Cell]]]) -> list[tuple[Cell, ...]]:
    """Each set of cells once, and rising."""
    return list(dict.fromkeys(tuple(sorted(spot)) for _, spot in spots))


def check_listable(cells: int, shapes: int) -> None:
    if cells * shapes > MAX_LISTED:
        raise PuzzleError(
            f"{cells:,} cells times {shapes:,} orientations of the pieces is too many for "
            f"triangles or a wrapped board; the limit is {MAX_LISTED:,}"
        )
