"""Keeping pieces apart: a piece also takes the edges or corners round it, as extra items.

Two pieces that touch would need the same item, and so cannot both be placed. A rule for the whole
puzzle has one set of items, which every piece shares. A piece with the rule has a set of its own.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from tilefit.cover.problem import CELL_BITS, Symmetry
from tilefit.errors import PuzzleError
from tilefit.grids.grid import Cell, Grid
from tilefit.model.piece import Apart

MAX_ITEMS = (1 << CELL_BITS) - 1
EVERY_PIECE = -1


class Junction(NamedTuple):
    """An edge or a corner. It is known by the cells that meet there, so symmetries can move it."""

    piece: int  # whose copies may not share it, or EVERY_PIECE
    cells: frozenset[int]
    twin: int  # its number among those where just the same cells meet, as on the board's rim


class Junctions:
    """The extra items round some cells, numbered from 0 as they are added."""

    def __init__(self, grid: Grid, cells: Sequence[Cell]) -> None:
        self._grid, self._cells = grid, cells
        self._numbers: dict[Junction, int] = {}

    def __len__(self) -> int:
        return len(self._numbers)

    def add(self, piece: int, apart: Apart) -> list[list[int]]:
        """Adds a set of items, and returns those round each cell.

        An item that only one cell touches keeps nothing apart, so a piece's own set leaves it out.
        The shared set has it, because a count of the items left over then prunes well.
        """
        meeting = defaultdict(list)
        for number, cell in enumerate(self._cells):
            for name in self._round(cell, apart):
                meeting[name].append(number)
        around: list[list[int]] = [[] for _ in self._cells]
        twins: Counter[frozenset[int]] = Counter()
        for cells in map(frozenset, meeting.values()):
            if piece == EVERY_PIECE or (len(cells) > 1 and not twins[cells]):
                item = self._numbers[Junction(piece, cells, twins[cells])] = len(self)
                twins[cells] += 1
                for number in cells:
                    around[number].append(item)
        if len(self._cells) + len(self) > MAX_ITEMS:
            raise PuzzleError(
                f"the board is too large for spacing: its cells, and its {apart} once for each "
                f"piece with that rule, may number {MAX_ITEMS:,} in all"
            )
        return around

    def touching(self, others: Iterable[Cell], apart: Apart) -> set[Cell]:
        """The cells that share an edge, or a corner, with any of some others."""
        taken = {name for cell in others for name in self._round(cell, apart)}
        return {c for c in self._cells if taken and not taken.isdisjoint(self._round(c, apart))}

    def images(self, symmetry: Symmetry) -> list[int]:
        """For each item, the one that a symmetry turns it into."""
        numbers = []
        for piece, cells, twin in self._numbers:
            partner = piece if piece == EVERY_PIECE else symmetry.pieces[piece]
            moved = frozenset(symmetry.cells[cell] for cell in cells)
            numbers.append(self._numbers[Junction(partner, moved, twin)])
        return numbers

    def _round(self, cell: Cell, apart: Apart) -> Iterable[Hashable]:
        """A cell's edges or corners, each under the name that it has from every side."""
        if apart == "corners":
            return self._grid.corners(cell)
        return [frozenset((cell, other)) for other in self._grid.neighbours(cell)]
