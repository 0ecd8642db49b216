"""The cells that pieces go on."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import filterfalse, product

from tilefit.errors import PuzzleError, at
from tilefit.grids.square import Cell, shifted
from tilefit.model.drawable import Drawable
from tilefit.model.drawing import closed_up, rows_of
from tilefit.model.limits import MAX_CELLS, MAX_SIDE, within_limit
from tilefit.model.shape import Shape
from tilefit.model.unicode import plain
from tilefit.model.validation import Place, cell_set, instance, place, whole_number
from tilefit.model.wording import hint, plural, shown
from tilefit.record import Record, set_fields

Marks = tuple[tuple[Cell, str], ...]  # in reading order
Markup = str | Sequence[str] | Mapping[Cell, str] | Marks

SIZE = re.compile(r"\s*([0-9]{1,18})\s*[xX\u00d7]\s*([0-9]{1,18})\s*")
MARKS = ".#Bb?", "'.' for a cell, '#' for a hole and '?' for an optional cell, or a size like 10x6"


class Board(Drawable, Record):
    """A rectangle less its holes. A cell is (row, column), from 0 at the top left.

    `cells` holds every cell that is no hole. Under the goal "fill", those that are also in
    `optional` may stay empty.

    `pattern` gives places a letter each, on which only a block of that letter or a plain one may
    lie. `labels` gives them a word each, which then stands for the cell. Both are written as in a
    puzzle file, or as a mapping from cells, and are kept as pairs of a cell and its text.
    """

    width: int
    height: int
    cells: frozenset[Cell]
    optional: frozenset[Cell]
    pattern: Marks = ()
    labels: Marks = ()

    def __init__(
        self,
        width: int,
        height: int,
        holes: Iterable[Cell] = (),
        optional: Iterable[Cell] = (),
        *,
        pattern: Markup | None = None,
        labels: Markup | None = None,
    ) -> None:
        width, height = whole_number(width, "the width", 1), whole_number(height, "the height", 1)
        within_limit(max(width, height), MAX_SIDE, "cells along a side")
        missing = cell_set(holes, "holes", MAX_SIDE**2)
        for row, column in missing:
            if not (0 <= row < height and 0 <= column < width):
                raise PuzzleError(f"the hole {(row, column)} is outside the {width}x{height} board")
        within_limit(width * height - len(missing), MAX_CELLS, "cells")
        cells = frozenset(filterfalse(missing.__contains__, product(range(height), range(width))))
        if not cells:
            raise PuzzleError("the board is empty: it has only holes")
        spare = cell_set(optional, "optional cells", MAX_CELLS)
        if not spare <= cells:
            raise PuzzleError(f"the optional cell {min(spare - cells)} is not on the board")
        set_fields(self, width=width, height=height, cells=cells, optional=spare)
        if pattern is not None or labels is not None:
            from tilefit.model.markup import board_labels, board_letters

            with at("pattern"):
                letters = () if pattern is None else board_letters(pattern, width, height, cells)
            with at("labels"):
                words = () if labels is None else board_labels(labels, width, height)
            set_fields(self, pattern=letters, labels=words)

    @classmethod
    def from_text(
        cls, text: str, *, pattern: Markup | None = None, labels: Markup | None = None
    ) -> Board:
        """Read a size such as "10x6", or a drawing with its rows split by "/" or line ends.

        In a drawing, "." is a cell, "#" or "B" a hole, and "?" an optional cell.
        """
        if size := SIZE.fullmatch(plain(instance(text, str, "a board"))):
            return cls(int(size[1]), int(size[2]), pattern=pattern, labels=labels)
        rows = closed_up(rows_of(text, *MARKS))
        if not any(rows):
            raise PuzzleError("the board is empty")
        if len(set(map(len, rows))) > 1:
            raise PuzzleError(ragged_fault(rows))
        within_limit(sum(row.count(".") + row.count("?") for row in rows), MAX_CELLS, "cells")

        def marked(marks: str) -> Iterable[Cell]:
            return ((r, c) for r, row in enumerate(rows) for c, m in enumerate(row) if m in marks)

        return cls(
            len(rows[0]), len(rows), marked("#Bb"), marked("?"), pattern=pattern, labels=labels
        )

    @classmethod
    def from_shape(cls, shape: Shape) -> Board:
        """The board that a shape covers exactly."""
        box = product(range(instance(shape, Shape, "the shape").height), range(shape.width))
        return cls(shape.width, shape.height, set(box).difference(shape))

    def scaled(self, factor: int) -> Board:
        """A larger copy, in which each cell has become a square with sides of `factor`."""
        factor = whole_number(factor, "the scale", 1)
        within_limit(max(self.width, self.height) * factor, MAX_SIDE, "cells along a side")
        within_limit(len(self.cells) * factor**2, MAX_CELLS, "cells")
        square = list(product(range(factor), range(factor)))

        def grown(cells: Iterable[Cell]) -> Iterable[Cell]:
            return (each for r, c in cells for each in shifted(square, r * factor, c * factor))

        width, height = self.width * factor, self.height * factor
        pattern, labels = (
            {each: mark for cell, mark in marks for each in grown([cell])} or None
            for marks in (self.pattern, self.labels)
        )
        holes, optional = grown(self.holes), grown(self.optional)
        return Board(width, height, holes, optional, pattern=pattern, labels=labels)

    def cell_of(self, label: Place) -> Cell:
        """The cell that has a label. Given a cell, it checks that the board has such a place."""
        first, *others = sorted(cells_named(self, [place(label)]))
        if others:
            raise PuzzleError(f"the label {shown(label)} is at {first} and at {others[0]}")
        return first

    def to_text(self) -> str:
        """The drawing that `from_text` reads, a row to a line."""
        rows = [["#"] * self.width for _ in range(self.height)]
        for row, column in self.cells:
            rows[row][column] = "?" if (row, column) in self.optional else "."
        return "\n".join("".join(row) for row in rows)

    @property
    def holes(self) -> frozenset[Cell]:
        return frozenset(product(range(self.height), range(self.width))) - self.cells

    @property
    def is_rectangle(self) -> bool:
        """Whether the size says it all: there are no holes and no optional cells."""
        return len(self.cells) == self.width * self.height and not self.optional

    def __repr__(self) -> str:
        extras = ""
        if self.pattern or self.labels:
            extras = "".join(f", {key}={text!r}" for key, text in markup_of(self).items())
        if self.is_rectangle:
            return f"Board({self.width}, {self.height}{extras})"
        drawing = self.to_text().replace("\n", "/")
        return f"Board.from_text({drawing!r}{extras})"


def markup_of(board: Board) -> dict[str, str]:
    """The `pattern` and the `labels` as a file has them, where there are any."""
    from tilefit.model.markup import ANY_BLOCK, NO_LABEL, drawn

    texts = {}
    for key, blank, space in ("pattern", ANY_BLOCK, ""), ("labels", NO_LABEL, " "):
        if marks := getattr(board, key):
            rows = drawn(marks, board.width, board.height, blank)
            texts[key] = "\n".join(space.join(row) for row in rows)
    return texts


def with_holes(board: Board, holes: Set[Cell]) -> Board:
    """The same board with just these holes."""
    marks = {"pattern": board.pattern or None, "labels": board.labels or None}
    return Board(board.width, board.height, holes, board.optional - holes, **marks)


def cells_named(board: Board, places: Iterable[Place]) -> frozenset[Cell]:
    """The cells or holes that are given. A label stands for every place that has it."""
    cells: set[Cell] = set()
    exact: dict[str, list[Cell]] = {}
    loose: dict[str, list[Cell]] = {}
    for each in sorted(places, key=str):
        if not isinstance(each, str):
            if not (0 <= each[0] < board.height and 0 <= each[1] < board.width):
                raise PuzzleError(f"{each} is outside the {board.width}x{board.height} board")
            cells.add(each)
            continue
        for cell, label in () if exact else board.labels:
            exact.setdefault(label, []).append(cell)
            loose.setdefault(plain(label).casefold(), []).append(cell)
        if not (found := exact.get(each) or loose.get(plain(each).strip().casefold())):
            advice = hint(each, exact) if exact else "it has none, so give (row, column)"
            raise PuzzleError(f"the board has no label {shown(each)}; {advice}")
        cells.update(found)
    return frozenset(cells)


def ragged_fault(rows: Sequence[str]) -> str:
    """It blames the first row that is not of the commonest length."""
    lengths = list(map(len, rows))
    usual = Counter(lengths).most_common(1)[0][0]
    odd = next(number for number, length in enumerate(lengths) if length != usual)
    return (
        f"the drawing is ragged: row {odd} has {plural(lengths[odd], 'mark')} "
        f"and row {lengths.index(usual)} has {usual}"
    )
