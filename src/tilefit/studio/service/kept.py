"""The solutions that the studio holds for browsing."""

from array import array
from collections.abc import Iterator

from tilefit.model.arrangement import Arrangement
from tilefit.search.batch import Found
from tilefit.search.compile.problem import Codes
from tilefit.search.compile.puzzle import PuzzleProblem
from tilefit.search.listing import Listing

MOST_SOLUTIONS = 250_000
MOST_PLACEMENTS = 8_000_000  # four bytes each


class Kept:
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
        codes = self._codes[self._ends[index - 1] : self._ends[index]]
        return self.problem.arrangement(codes), self._times[index]

    @property
    def is_full(self) -> bool:
        return len(self) >= MOST_SOLUTIONS or len(self._codes) >= MOST_PLACEMENTS

    def add(self, codes: Codes, milliseconds: float) -> None:
        self._codes.extend(codes)
        self._ends.append(len(self._codes))
        self._times.append(milliseconds)


def after_first(first: Arrangement, listing: Listing, every: bool) -> Iterator[Found]:
    """A listing's solutions but for the one that `first` stands for."""
    codes = listing.problem.codes_of(first)
    repeats = {frozenset(codes)} if every else listing.problem.images(codes)
    for batch in listing.batches():
        yield from (found for found in batch if frozenset(found[1]) not in repeats)
