"""The cells that pieces go on."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import filterfalse, product

from tilefit.errors import PuzzleError
from tilefit.grids.square import Cell, shifted
from tilefit.model.drawable import Drawable
from tilefit.model.drawing import closed_up, rows_of
from tilefit.model.limits import MAX_CELLS, MAX_SIDE, within_limit
from tilefit.model.shape import Shape
from tilefit.model.unicode import plain
from tilefit.model.validation import cell_set, instance, whole_number
from tilefit.model.wording import plural
from tilefit.record import Record, set_fields

SIZE = re.compile(r"\s*([0-9]{1,18})\s*[xX\u00d7]\s*([0-9]{1,18})\s*")
MARKS = ".#Bb?", "'.' for a cell, '#' for a hole and '?' for an optional cell, or a size like 10x6"


class Board(Drawable, Record):
    """A rectangle less its holes. A cell is (row, column), from 0 at the top left.

    `cells` holds every cell that is no hole. Under the goal "fill", those that are also in
    `optional` may stay empty.
    """

    width: int
    height: int
    cells: frozenset[Cell]
    optional: frozenset[Cell]

    def __init__(
        self, width: int, height: int, holes: Iterable[Cell] = (), optional: Iterable[Cell] = ()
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

    @classmethod
    def from_text(cls, text: str) -> Board:
        """Read a size such as "10x6", or a drawing with its rows split by "/" or line ends.

        In a drawing, "." is a cell, "#" or "B" a hole, and "?" an optional cell.
        """
        if size := SIZE.fullmatch(plain(instance(text, str, "a board"))):
            return cls(int(size[1]), int(size[2]))
        rows = closed_up(rows_of(text, *MARKS))
        if not any(rows):
            raise PuzzleError("the board is empty")
        if len(set(map(len, rows))) > 1:
            raise PuzzleError(ragged_fault(rows))
        within_limit(sum(row.count(".") + row.count("?") for row in rows), MAX_CELLS, "cells")

        def marked(marks: str) -> Iterable[Cell]:
            return ((r, c) for r, row in enumerate(rows) for c, m in enumerate(row) if m in marks)

        return cls(len(rows[0]), len(rows), marked("#Bb"), marked("?"))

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
        return Board(width, height, grown(self.holes), grown(self.optional))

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
        if self.is_rectangle:
            return f"Board({self.width}, {self.height})"
        drawing = self.to_text().replace("\n", "/")
        return f"Board.from_text({drawing!r})"


def ragged_fault(rows: Sequence[str]) -> str:
    """It blames the first row that is not of the commonest length."""
    lengths = list(map(len, rows))
    usual = Counter(lengths).most_common(1)[0][0]
    odd = next(number for number, length in enumerate(lengths) if length != usual)
    return (
        f"the drawing is ragged: row {odd} has {plural(lengths[odd], 'mark')} "
        f"and row {lengths.index(usual)} has {usual}"
    )
