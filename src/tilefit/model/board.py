"""The cells that pieces go on."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from functools import cached_property, lru_cache
from itertools import filterfalse, product
from math import prod
from operator import lt
from typing import Literal, Never, get_args

from tilefit.errors import PuzzleError, at
from tilefit.grids.grid import Cell, Grid, GridName, extent_of, grid_named, shifted
from tilefit.model.drawable import Drawable
from tilefit.model.limits import MAX_CELLS, MAX_PLACES, MAX_SIDE, MAX_WRAPPED, within_limit
from tilefit.model.shape import Shape, grid_keyword
from tilefit.model.unicode import plain
from tilefit.model.validation import (
    Place,
    cell_set,
    check_on_grid,
    grid_name,
    instance,
    keyword,
    place,
    place_set,
    refuse_keywords,
    whole_number,
)
from tilefit.model.wording import hint, shown
from tilefit.record import Record, replace, set_fields

Marks = tuple[tuple[Cell, str], ...]  # in reading order
Markup = str | Sequence[str] | Mapping[Cell, str] | Marks
Wrap = Literal["left-right", "top-bottom", "both"]
WRAPS: tuple[Wrap, ...] = get_args(Wrap)

_SMALL_SIDE = 20
_NO_CELLS: Iterable[Cell] = ()


class Board(Drawable, Record):
    """A rectangle less its holes. A cell is (row, column), from 0 at the top left.

    `cells` holds every cell that is no hole. Under the goal "fill", those that are also in
    `optional` may stay empty.

    `pattern` gives places a letter each, on which only a block of that letter or a plain one may
    lie. `labels` gives them a word each, which then stands for the cell. Both are written as in a
    puzzle file, or as a mapping from cells, and are kept as pairs of a cell and its text.

    On another `grid`, `width`, `height` and `depth` count the columns, rows and layers of a box of
    coordinates. Given `cells`, the board is just those, and the sizes may be left out. `wrap` joins
    opposite edges of a board of squares: "left-right", "top-bottom" or "both".
    """

    width: int
    height: int
    cells: frozenset[Cell]
    optional: frozenset[Cell]
    pattern: Marks = ()
    labels: Marks = ()
    grid: GridName = "square"
    depth: int = 1
    wrap: Wrap | None = None

    def __init__(
        self,
        width: int | None = None,
        height: int | None = None,
        holes: Iterable[Cell] = _NO_CELLS,
        optional: Iterable[Place] = _NO_CELLS,
        *,
        pattern: Markup | None = None,
        labels: Markup | None = None,
        grid: GridName | None = None,
        depth: int | None = None,
        wrap: Wrap | None = None,
        cells: Iterable[Cell] | None = None,
        **unknown: Never,
    ) -> None:
        if unknown:
            refuse_keywords(unknown, Board)
        if isinstance(width, str) and height is None:
            raise PuzzleError(f"for a size or a drawing, use Board.from_text({shown(width)})")
        others = pattern, labels, grid, depth, wrap, cells
        has_only_a_size = holes is optional is _NO_CELLS and all(x is None for x in others)
        if has_only_a_size and (whole := _small_rectangle(width, height)):
            set_fields(self, width=width, height=height, cells=whole, optional=frozenset())
            return
        given = None if cells is None else cell_set(cells, "cells", MAX_CELLS)
        is_solid = depth not in (None, 1) or (given and len(min(given)) == 3)
        geometry = grid_named(("cube" if is_solid else "square") if not grid else grid_name(grid))
        extent = _extent(width, height, depth, given, geometry)
        missing = cell_set(holes, "holes", MAX_PLACES)
        check_on_grid(missing, geometry)
        for each in missing:
            if not is_inside(each, extent):
                raise PuzzleError(f"the hole {_outside(each, extent)}")
        if given is None:
            within_limit(geometry.place_count(extent) - len(missing), MAX_CELLS, "cells")
        cells = frozenset(filterfalse(missing.__contains__, given or geometry.places(extent)))
        within_limit(len(cells), MAX_CELLS, "cells")
        if not cells:
            raise PuzzleError("the board is empty: it has only holes")
        set_fields(self, width=extent[-1], height=extent[-2], cells=cells)
        set_fields(self, grid=geometry.name, depth=prod(extent[:-2]))
        if wrap is not None:
            set_fields(self, wrap=keyword(wrap, WRAPS, "wrap"))
            _check_wrap(self)
        if any(each is not None and each != () for each in (pattern, labels)):
            from tilefit.model.notation.patterns import board_labels, board_letters

            with at("pattern"):
                letters = () if pattern is None else board_letters(pattern, self)
            with at("labels"):
                words = () if labels is None else board_labels(labels, self)
            set_fields(self, pattern=letters, labels=words)
        with at("optional"):
            spare = cells_named(self, place_set(optional, "cells", MAX_CELLS))
        if not spare <= cells:
            raise PuzzleError(f"the optional cell {min(spare - cells)} is not on the board")
        set_fields(self, optional=spare)

    @classmethod
    def from_text(
        cls,
        text: str,
        *,
        pattern: Markup | None = None,
        labels: Markup | None = None,
        grid: GridName | None = None,
        wrap: Wrap | None = None,
    ) -> Board:
        """Read a size such as "10x6", or a drawing with its rows split by "/" or line ends.

        In a drawing, "." is a cell, "#" or "B" a hole, and "?" an optional cell. Other grids have
        sizes and figures such as "3x4x5" and "hexagon 4", which also suggest the `grid`.
        """
        size = size_in(plain(instance(text, str, "a board")))
        if size and grid in (None, "square"):
            return cls(int(size[1]), int(size[2]), pattern=pattern, labels=labels, wrap=wrap)
        from tilefit.model.notation.boards import arguments_in

        return cls(**arguments_in(text, grid), pattern=pattern, labels=labels, wrap=wrap)

    @classmethod
    def from_shape(cls, shape: Shape) -> Board:
        """The board that a shape covers exactly."""
        return cls(cells=instance(shape, Shape, "the shape").cells, grid=shape.grid)

    def scaled(self, factor: int) -> Board:
        """A larger copy, in which each cell has become a square or cube with sides of `factor`."""
        factor, axes = whole_number(factor, "the scale", 1), len(self.extent)
        if not self.geometry.is_boxy:
            raise PuzzleError(f"a board of {self.geometry.noun} cannot be enlarged")
        within_limit(max(self.extent) * factor, MAX_SIDE, "cells along a side")
        within_limit(len(self.cells) * factor**axes, MAX_CELLS, "cells")
        offsets = list(product(range(factor), repeat=axes))

        def grown(cells: Iterable[Cell]) -> Iterable[Cell]:
            return (each for c in cells for each in shifted(offsets, *(at * factor for at in c)))

        sizes = dict(zip(("width", "height", "depth"), reversed(self.extent), strict=False))
        return replace(
            self,
            **{name: size * factor for name, size in sizes.items()},
            cells=grown(self.cells),
            optional=grown(self.optional),
            pattern={each: mark for cell, mark in self.pattern for each in grown([cell])},
            labels={each: mark for cell, mark in self.labels for each in grown([cell])},
        )

    def cell_of(self, label: Place) -> Cell:
        """The cell that has a label. Given a cell, it checks that the board has such a place."""
        first, *others = sorted(cells_named(self, [place(label)]))
        if others:
            raise PuzzleError(f"the label {shown(label)} is at {first} and at {others[0]}")
        return first

    def to_text(self) -> str:
        """The drawing that `from_text` reads, a row to a line."""
        from tilefit.model.notation.boards import drawing_of

        return drawing_of(self)

    @property
    def geometry(self) -> Grid:
        return _wrapped(_periods(self)) if self.wrap else grid_named(self.grid)

    @property
    def extent(self) -> tuple[int, ...]:
        """The size of its box along each axis, in the order of a cell's coordinates."""
        return (self.depth, self.height, self.width)[-len(self.geometry.axes) :]

    @property
    def holes(self) -> frozenset[Cell]:
        return frozenset(self.geometry.places(self.extent)) - self.cells

    @property
    def is_rectangle(self) -> bool:
        """Whether the size says it all: there are no holes and no optional cells."""
        return len(self.cells) == self.width * self.height * self.depth and not self.optional

    @cached_property
    def _cells_by_label(self) -> tuple[dict[str, list[Cell]], dict[str, list[Cell]]]:
        """As each is written, and in any letter case."""
        exact: dict[str, list[Cell]] = {}
        loose: dict[str, list[Cell]] = {}
        for cell, label in self.labels:
            exact.setdefault(label, []).append(cell)
            loose.setdefault(plain(label).casefold(), []).append(cell)
        return exact, loose

    def __repr__(self) -> str:
        from tilefit.model.notation.boards import board_name, line_of
        from tilefit.model.notation.patterns import markup_of

        extras = grid_keyword(self.grid) + (f", wrap={self.wrap!r}" if self.wrap else "")
        extras += "".join(f", {key}={text!r}" for key, text in markup_of(self).items())
        if self.grid == "square" and self.is_rectangle:
            return f"Board({self.width}, {self.height}{extras})"
        return f"Board.from_text({board_name(self) or line_of(self)!r}{extras})"


def _outside(cell: Cell, extent: tuple[int, ...]) -> str:
    fault = f"{cell} is outside the {size_text(extent)} board"
    if len(cell) == 2 and is_inside(cell[::-1], extent):
        return f"{fault}; the row comes first, so did you mean {cell[::-1]}?"
    if is_inside(tuple(at - 1 for at in cell), extent):
        return f"{fault}; rows and columns count from 0"
    return fault


def _small_rectangle(width: object, height: object) -> frozenset[Cell] | None:
    """The cells of a board that needs no checks. Scripts make these by the thousand."""
    if type(width) is not int or type(height) is not int:
        return None
    is_small = 0 < width <= _SMALL_SIDE and 0 < height <= _SMALL_SIDE
    return _rectangle(width, height) if is_small else None


@lru_cache(maxsize=64)
def _rectangle(width: int, height: int) -> frozenset[Cell]:
    return frozenset(product(range(height), range(width)))


def _extent(
    width: object, height: object, depth: object, cells: Set[Cell] | None, grid: Grid
) -> tuple[int, ...]:
    least = [1, None, None]
    if cells is not None:
        if not cells:
            raise PuzzleError("the board is empty")
        check_on_grid(cells, grid)
        if min(map(min, cells)) < 0:
            below = min(cells, key=min)
            raise PuzzleError(f"{below} is outside the board, whose coordinates count from 0")
        least[-len(grid.axes) :] = extent_of(cells)
    sizes = zip(
        (depth, height, width), ("the depth", "the height", "the width"), least, strict=True
    )
    extent = [whole_number(n if size is None else size, name, n or 1) for size, name, n in sizes]
    if extent[0] > 1 and not grid.is_solid:
        raise PuzzleError(f"a board of {grid.noun} is flat, so its depth is 1")
    within_limit(max(extent), MAX_SIDE, "cells along a side")
    within_limit(prod(extent), MAX_PLACES, "places in the board's box")
    return tuple(extent[-len(grid.axes) :])


def _periods(board: Board) -> tuple[int, int]:
    return board.height * (board.wrap != "left-right"), board.width * (board.wrap != "top-bottom")


@lru_cache(maxsize=64)
def _wrapped(periods: tuple[int, int]) -> Grid:
    from tilefit.grids.wrapped import Wrapped

    return Wrapped(periods)


def _check_wrap(board: Board) -> None:
    if not (grid := grid_named(board.grid)).can_wrap:
        raise PuzzleError(f"only a board of squares can wrap, not one of {grid.noun}")
    size = board.width * board.height * prod(filter(None, _periods(board)))
    within_limit(size, MAX_WRAPPED, "is the wrapped board's area times its number of slides")


def check_inside(cells: Collection[Cell], board: Board) -> None:
    """That each is a place of the board's box: a cell, or a hole."""
    check_on_grid(cells, board.geometry)
    extent = board.extent
    if strays := [each for each in cells if not is_inside(each, extent)]:
        raise PuzzleError(_outside(min(strays), extent))


def is_inside(cell: Cell, extent: Sequence[int]) -> bool:
    return min(cell) >= 0 and all(map(lt, cell, extent))


def size_in(text: str) -> re.Match[str] | None:
    """The width and the height, if the text is a size such as "10x6"."""
    return re.fullmatch(r"\s*([0-9]{1,18})\s*[xX\u00d7]\s*([0-9]{1,18})\s*", text)


def size_text(extent: Sequence[int]) -> str:
    """Such as "10x6", with the width first."""
    return "x".join(map(str, reversed(extent)))


def rows_of_places(board: Board) -> list[list[Cell]]:
    """Every place in its box of coordinates, by rows; on a solid grid, layer after layer."""
    starts = product(*map(range, board.extent[:-1]))
    return [[(*start, column) for column in range(board.width)] for start in starts]


def with_holes(board: Board, holes: Set[Cell]) -> Board:
    """The same board with just these holes."""
    return replace(board, cells=None, holes=holes, optional=board.optional - holes)


def cells_named(board: Board, places: Collection[Place]) -> frozenset[Cell]:
    """The cells or holes that are given. A label stands for every place that has it."""
    labels = sorted(each for each in places if isinstance(each, str))
    cells = {each for each in places if not isinstance(each, str)}
    check_inside(cells, board)
    for each in labels:
        exact, loose = board._cells_by_label
        if not (found := exact.get(each) or loose.get(plain(each).strip().casefold())):
            advice = hint(each, exact) if exact else "it has none, so list cells, as in [(0, 1)]"
            words = each.replace(",", " ").casefold().split()
            if len(words) > 1 and all(word in loose for word in words):
                advice = "give one label at a time"
            raise PuzzleError(f"the board has no label {shown(each)}; {advice}")
        cells.update(found)
    return frozenset(cells)
