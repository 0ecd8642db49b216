"""A set of cells without position."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from math import prod
from operator import itemgetter

from tilefit.errors import PuzzleError
from tilefit.grids.grid import MOVES, Cell, Grid, GridName, Moves, extent_of, grid_named, marks_in
from tilefit.model.drawable import Drawable
from tilefit.model.limits import MAX_CELLS, MAX_SIDE, within_limit
from tilefit.model.validation import (
    cell,
    check_on_grid,
    grid_name,
    instance,
    keyword,
    limited,
    whole_number,
)
from tilefit.model.wording import shown
from tilefit.record import Record, set_fields

_MATRIX = "for rows of 0 and 1, use Shape.from_matrix"


class Shape(Drawable, Record):
    """A set of cells without position: `cells` are in reading order, from 0 on each axis.

    On the triangle and sphere grids, the columns start at 1 where the grid's parity needs it.
    """

    cells: tuple[Cell, ...]
    grid: GridName = "square"

    def __init__(self, cells: Iterable[Cell], *, grid: GridName = "square") -> None:
        geometry = grid_named(grid if grid == "square" else grid_name(grid))
        if isinstance(cells, str):
            raise PuzzleError(f"for a drawing, use Shape.from_text({shown(cells)})")
        given = limited(cells, "cells", MAX_CELLS)
        if hasattr(cells, "ndim"):  # the rows of a NumPy array are arrays, not pairs
            given = [limited(each, "a cell", MAX_SIDE) for each in given]
        first = given[0] if given else None
        if isinstance(first, tuple | list) and len(first) not in (2, len(geometry.axes)):
            advice = _MATRIX + "; for cubes, grid='cube'" * (len(first) == 3)
            raise PuzzleError(f"a cell is a pair (row, column), not {shown(first)}; {advice}")
        blocks = list(set(map(cell, given)))
        if len(blocks) < len(given):
            twice = Counter(map(cell, given)).most_common(1)[0][0]
            raise PuzzleError(f"the cell {twice} is given twice; {_MATRIX}")
        if not blocks:
            raise PuzzleError("the shape is empty")
        check_on_grid(blocks := geometry.on_lattice(blocks), geometry)
        blocks = geometry.normalised(blocks)
        within_limit(max(map(max, blocks)) + 1, MAX_SIDE, "cells along a side")
        set_fields(self, cells=tuple(sorted(blocks)), grid=geometry.name)

    @classmethod
    def from_text(cls, text: str, *, grid: GridName | None = None) -> Shape:
        """Read a drawing with "#" for a block, its rows split by "/" or line ends.

        "." is a gap. So is a space, in a drawing without dots that hangs together that way. Without
        a `grid`, "|" between layers makes it cubes, and "^" and "v" for blocks make it triangles.
        """
        is_short = cls is Shape and type(text) is str and len(text) < 200
        if is_short and grid in (None, "square") and (shape := _plainly_drawn(text)):
            return shape
        from tilefit.model.notation.shapes import blocks_in

        cells, grid = blocks_in(instance(text, str, "a drawing"), grid)
        return cls(cells, grid=grid)

    @classmethod
    def from_matrix(cls, rows: Iterable[Iterable[object]]) -> Shape:
        """From rows of 1 or True for a block and 0 or False for none: lists, or a NumPy array."""
        cells, widths = [], set()
        for r, row in enumerate(limited(rows, "rows", MAX_SIDE)):
            values = limited(row, "columns", MAX_SIDE)
            widths.add(len(values))
            for c, value in enumerate(values):
                if hasattr(value, "__len__") or value not in (0, 1):
                    raise PuzzleError(f"{shown(value)} at row {r}, column {c} is neither 0 nor 1")
                if value:
                    cells.append((r, c))
        if len(widths) > 1:
            raise PuzzleError("the rows of the matrix differ in length")
        return cls(cells)

    def to_text(self) -> str:
        """The drawing that `from_text` reads, on one line."""
        from tilefit.model.notation.rows import on_one_line

        arrow = self.geometry.arrow
        return on_one_line({cell: arrow(cell) or "#" for cell in self.cells}, self.extent, ".")

    @property
    def geometry(self) -> Grid:
        return grid_named(self.grid)

    @cached_property
    def extent(self) -> tuple[int, ...]:
        """The size of its box along each axis, in the order of a cell's coordinates."""
        return extent_of(self.cells)

    @property
    def width(self) -> int:
        return self.extent[-1]

    @property
    def height(self) -> int:
        return self.extent[-2]

    @property
    def depth(self) -> int:
        """The number of layers."""
        return prod(self.extent[:-2])

    @cached_property
    def perimeter(self) -> int:
        """The length of the boundary, in cell edges or faces. The rim of any hole is part of it."""
        cells, neighbours = set(self.cells), self.geometry.neighbours
        return sum(neighbour not in cells for cell in cells for neighbour in neighbours(cell))

    def oriented(self, number: int) -> Shape:
        """The shape in one of its orientations, of which squares have eight.

        0 is as it stands; 1, 2 and 3 are quarter turns clockwise; 4 is flipped left to right and 5
        top to bottom; 6 and 7 are flipped about the falling and the rising diagonal. On any grid,
        the first half of the numbers turn the shape, and the second half mirror it too.
        """
        if whole_number(number, "an orientation") >= (count := len(self.geometry.allowed["free"])):
            raise PuzzleError(f"an orientation is from 0 to {count - 1}, not {number}")
        return moved(self, [number])[0]

    def orientations(self, moves: Moves = "free") -> tuple[Shape, ...]:
        """The different shapes that the moves can make of this one, itself first."""
        if (moves := keyword(moves, MOVES, "moves")) not in self._orientations:
            images = moved(self, self.geometry.allowed[moves])
            self._orientations[moves] = tuple({each.cells: each for each in images}.values())
        return self._orientations[moves]

    # These two are filled as they are asked for.

    @cached_property
    def _images(self) -> dict[int, tuple[Shape, list[int]]]:
        return {}

    @cached_property
    def _orientations(self) -> dict[Moves, tuple[Shape, ...]]:
        return {}

    def __len__(self) -> int:
        return len(self.cells)

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells)

    def __repr__(self) -> str:
        return f"Shape.from_text({self.to_text()!r}{grid_keyword(self.grid)})"


def moved(shape: Shape, motions: Sequence[int]) -> list[Shape]:
    return [image for image, _ in _images(shape, motions)]


@lru_cache(maxsize=4096)
def marked_images(
    shape: Shape, marks: str, motions: frozenset[int]
) -> frozenset[tuple[tuple[Cell, ...], str]]:
    """The cells of each, and their marks. There is a mark for each cell, or none at all."""
    return frozenset(
        (image.cells, marks and "".join(itemgetter(*sources)(marks)))
        for image, sources in _images(shape, list(motions))
    )


def _images(shape: Shape, motions: Sequence[int]) -> list[tuple[Shape, list[int]]]:
    """With each, the numbers of the cells that its own came from."""
    images = shape._images
    if new := [motion for motion in motions if motion not in images]:
        for motion, cells in zip(new, shape.geometry.images(shape.cells, new), strict=True):
            image, sources = object.__new__(Shape), sorted(range(len(cells)), key=cells.__getitem__)
            set_fields(image, cells=tuple([cells[each] for each in sources]), grid=shape.grid)
            images[motion] = image, sources
    return [images[motion] for motion in motions]


def is_connected(shape: Shape) -> bool:
    return len(list(shape.geometry.regions(shape.cells))) == 1


def grid_keyword(grid: GridName) -> str:
    """For `repr`."""
    return "" if grid == "square" else f", grid={grid!r}"


@lru_cache(maxsize=1024)
def _plainly_drawn(text: str) -> Shape | None:
    """A drawing as `to_text` writes it. A shape that is used again keeps its orientations."""
    return None if text.strip("#./") else Shape([*marks_in(text.replace(".", " ").split("/"))])
