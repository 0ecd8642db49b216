"""A puzzle translated for the kernel, and the kernel's solutions translated back."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from math import factorial, prod

from tilefit._kernel import Cover
from tilefit._kernel import problem as kernel_problem
from tilefit.grids.square import Cell
from tilefit.model.arrangement import Arrangement, unchecked
from tilefit.model.placement import Placement
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.model.symmetry import symmetries
from tilefit.search.control import Control
from tilefit.search.stock import stock_for

Codes = list[int]  # of placements

_CELL_BITS = 16  # a placement's code is its orientation, and below that its first cell


class Problem:
    """What is left to do once the placed pieces are down. Raises `Impossible` on plain grounds.

    Under the "most" goals, a solution is any packing; or, with a `target`, one that covers at least
    so many cells or has just so many pieces.
    """

    def __init__(
        self, puzzle: Puzzle, control: Control, labelled: bool = False, target: int | None = None
    ) -> None:
        self.puzzle, self.labelled, self.target = puzzle, labelled, target
        self.argued = False  # whether every short argument has been tried
        taken = {cell for placement in puzzle.placed for cell in placement.cells}
        self.cells = sorted(puzzle.board.cells - taken)
        self.spare = puzzle.board.optional if puzzle.goal == "fill" else puzzle.board.cells
        optional = [number for number, cell in enumerate(self.cells) if cell in self.spare]
        self.stock, quota = stock_for(puzzle, len(self.cells), len(optional), labelled, target)

        self.orientations: list[tuple[int, tuple[Cell, ...]]] = []
        for number, rule in enumerate(rules_of(puzzle).values()):
            control.check()
            self.orientations += [(number, shape.cells) for shape in rule.orientations]
        self.symmetries = symmetries(puzzle, control.check)
        self.kernel = kernel_problem(
            self.cells, optional, self.stock, self.orientations, self.symmetries, quota
        )
        copies = Counter(placement.piece for placement in puzzle.placed)
        self._placed = {n: copies[p.name] for n, p in enumerate(puzzle.pieces) if p.name in copies}
        self.placement = lru_cache(maxsize=20_000)(self._decode)

    @cached_property
    def cover(self) -> Cover | None:
        """The useful placements, unless there are too many to write out."""
        return self.kernel.cover(False)

    def arrangement(self, codes: Iterable[int]) -> Arrangement:
        return unchecked(self.puzzle, [*self.puzzle.placed, *map(self.placement, codes)])

    def copies_in(self, codes: Iterable[int]) -> Counter[int]:
        return Counter(self.orientations[code >> _CELL_BITS][0] for code in codes)

    def labellings(self, copies: dict[int, int]) -> int:
        """The ways to tell copies apart, given how many the search added of each piece."""
        used = Counter(self._placed) + Counter(copies)
        return prod(map(factorial, used.values()))

    def code_of(self, piece: int, cells: Iterable[Cell]) -> int:
        """The code for the piece of that index on these cells."""
        ordered = sorted(cells)
        top, left = ordered[0][0], min(column for _, column in ordered)
        orientation = self._numbers[piece, tuple((r - top, c - left) for r, c in ordered)]
        return orientation << _CELL_BITS | bisect_left(self.cells, ordered[0])

    @cached_property
    def _numbers(self) -> dict[tuple[int, tuple[Cell, ...]], int]:
        return {orientation: number for number, orientation in enumerate(self.orientations)}

    def _decode(self, code: int) -> Placement:
        orientation, first = divmod(code, 1 << _CELL_BITS)
        piece, cells = self.orientations[orientation]
        down, across = self.cells[first][0], self.cells[first][1] - cells[0][1]
        return Placement(self.puzzle.pieces[piece].name, ((r + down, c + across) for r, c in cells))
