"""All of a search's solutions, by number, and how often each piece covers each cell."""

from array import array
from collections import Counter
from collections.abc import Iterable

from tilefit.grids.grid import Cell
from tilefit.model.arrangement import Arrangement
from tilefit.model.placement import Placement
from tilefit.search.solution_set import SolutionSet, codes_at, problem_of
from tilefit.studio.service.listed_solutions import ListedSolutions
from tilefit.studio.service.messages import Refusal


class AllSolutions:
    """The listed solutions keep their numbers, and all the others follow, each once.

    So no picture changes when this is built. `listed` must have stopped growing.
    """

    def __init__(
        self, found: SolutionSet, frequencies: dict[Placement, int], listed: ListedSolutions
    ) -> None:
        problem = problem_of(found)
        assert problem
        self.total = found.total
        self._found = found
        self._listed_at = {_key(listed.codes(index)): index for index in range(1, len(listed))}
        self._listed_at[_key(problem.codes_of(listed.first))] = 0
        self._covers: dict[str, Counter[Cell]] = {p.name: Counter() for p in found.puzzle.pieces}
        for placement, solutions in frequencies.items():
            self._covers[placement.piece].update(dict.fromkeys(placement.cells, solutions))

    def beyond_the_list(self, index: int) -> Arrangement:
        """The set's solution of this number, unless that one is listed.

        Then it gives way to the one whose number it took, and so on. No two such chains meet.
        """
        while (taken := self._listed_at.get(_key(codes_at(self._found, index)))) is not None:
            index = taken
        return self._found[index]

    def covering(self, piece: str | None) -> dict[Cell, int]:
        """For each cell, the solutions in which this piece covers it, or in which none does."""
        cells = sorted(self._found.puzzle.board.cells)
        if piece is None:
            covers = self._covers.values()
            return {cell: self.total - sum(each[cell] for each in covers) for cell in cells}
        if piece not in self._covers:
            raise Refusal(400, f"this puzzle has no piece named {piece!r}")
        return {cell: self._covers[piece][cell] for cell in cells}


def _key(codes: Iterable[int]) -> int:
    """A hash of 64 bits, which saves holding each listed solution twice."""
    return hash(array("I", sorted(codes)).tobytes())
