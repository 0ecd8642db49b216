"""The solutions that the studio holds for browsing."""

from array import array

from tilefit.cover.problem import Codes
from tilefit.model.arrangement import Arrangement
from tilefit.search.compile.puzzle import PuzzleProblem

MOST_SOLUTIONS = 250_000
MOST_PLACEMENTS = 8_000_000  # four bytes each


class ListedSolutions:
    """One thread adds while others read.

    The first solution comes from `solve`, which may be far quicker than the walk that finds the
    rest. It stays first, so that the picture on show never changes by itself.
    """

    def __init__(self, first: Arrangement, milliseconds: float) -> None:
        self.first = first
        self.problem: PuzzleProblem | None = None
        self._codes = array("I")
        self._ends = array("I", [0])
        self._times = array("f", [milliseconds])

    def __len__(self) -> int:
        return len(self._times)

    def __getitem__(self, index: int) -> tuple[Arrangement, float]:
        """A solution, and the milliseconds after which it was found."""
        if index == 0 or not self.problem:
            return self.first, self._times[0]
        return self.problem.arrangement(self.codes(index)), self._times[index]

    @property
    def fullness(self) -> float:
        """No more are kept once this reaches 1."""
        return max(len(self) / MOST_SOLUTIONS, len(self._codes) / MOST_PLACEMENTS)

    def codes(self, index: int) -> Codes:
        """Of any but the first."""
        return self._codes[self._ends[index - 1] : self._ends[index]].tolist()

    def add(self, codes: Codes, milliseconds: float) -> None:
        self._codes.extend(codes)
        self._ends.append(len(self._codes))
        self._times.append(milliseconds)


def repeats_of(first: Arrangement, problem: PuzzleProblem, every: bool) -> set[frozenset[int]]:
    """A listing has just one of these, which `first` stands for."""
    codes = problem.codes_of(first)
    return {frozenset(codes)} if every else problem.images(codes)
