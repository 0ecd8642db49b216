"""A puzzle's totals as a problem's, and what plain sums say against them.

Totals may overlap, so each is a shared item to which the placements add. An open group overlaps no
other, and a survey must know its choice. So it is counted by the cells that stay open, as blanks.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

from tilefit.cover.problem import Impossible, Quantity
from tilefit.grids.grid import Cell
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.model.totals import AXES, lines_of, total_name
from tilefit.model.wording import plural


class Totals:
    """What each lacks beside the placed pieces. Raises `Impossible` if they cannot add up."""

    def __init__(self, puzzle: Puzzle) -> None:
        board, free = puzzle.board, rules_of(puzzle).free
        self.lacks: list[int] = []
        self.openings: list[tuple[list[Cell], int]] = []  # where cells stay open, and how many
        self._totals_at: dict[Cell, list[int]] = defaultdict(list)
        for total in rules_of(puzzle).totals:
            openable = sorted((total.cells & free) - puzzle.required)
            if total.left_open < 0:
                name, wanted = total_name(board, total), plural(total.covered, "cell")
                has = f"has only {len(total.cells):,}"
                raise Impossible(f"{name} must have {wanted} covered, but {has}")
            if len(openable) < total.left_open:
                name, wanted = total_name(board, total), plural(total.left_open, "cell")
                has = f"the required cells leave it only {len(openable):,}"
                raise Impossible(f"{name} must leave {wanted} uncovered, but {has}")
            if not total.name:
                for cell in total.cells:
                    self._totals_at[cell].append(len(self.lacks))
                self.lacks.append(total.covered - len(total.cells - free))
            elif total.left_open:
                self.openings.append((openable, total.left_open))

        self._sums = {}  # of the rows or the columns, if all have totals
        *numbers, _ = lines_of(board, puzzle.total) if puzzle.total else ([], [], [])
        for (kind, axis), own in zip(AXES.items(), numbers, strict=True):
            if own and all(own[cell[axis]] is not None for cell in board.cells):
                self._sums[kind] = sum(filter(None, own))
        if len(set(self._sums.values())) > 1:
            rows, columns = self._sums.values()
            raise Impossible(f"the rows add up to {rows:,}, the columns to {columns:,}")
        self._placed = len(board.cells) - len(free)

    def amounts(self, cells: Iterable[Cell]) -> list[tuple[int, int]]:
        return sorted(Counter(chain(*map(self._totals_at.__getitem__, cells))).items())

    def allows(self, cells: Iterable[Cell]) -> bool:
        return all(amount <= self.lacks[total] for total, amount in self.amounts(cells))

    def check_area(self, gap: Quantity, area: int) -> None:
        """Of the `area`, the pieces cover all but the gaps."""
        least, most = (self._placed + area - gaps for gaps in (gap.max, gap.min))
        for kind, whole in self._sums.items():
            if not least <= whole <= most:
                bound = "" if least == most else "at least " if whole < least else "at most "
                cells = plural(least if whole < least else most, "cell")
                raise Impossible(
                    f"the {kind}s add up to {whole:,}, but the pieces cover {bound}{cells}"
                )

    def ranges(self) -> Sequence[tuple[int, int]]:
        return [(lack, lack) for lack in self.lacks]
