"""The solutions that the studio holds for browsing."""

from array import array
from collections.abc import Iterator

from tilefit.grids.square import bounding_box
from tilefit.model.arrangement import Arrangement
from tilefit.search.control import Control
from tilefit.search.listing import walk_through
from tilefit.search.problem import Codes, Problem
from tilefit.search.tasks import Found

MOST_SOLUTIONS = 250_000
MOST_PLACEMENTS = 8_000_000  # four bytes each


class Kept:
    """One thread adds while others read.

    The first solution comes from `solve`, which may be far quicker than the walk that finds the
    rest. It stays first, so that the picture on show never changes by itself.
    """

    def __init__(self, first: Arrangement, milliseconds: float) -> None:
        self.first = first
        self.problem: Problem | None = None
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


def after_first(
    first: Arrangement, problem: Problem, every: bool, control: Control
) -> Iterator[Found]:
    """The walk's solutions but for the one that `first` stands for."""
    repeats = images_of(first, problem, only_itself=every)
    for orbit, codes in walk_through(problem, every, control):
        if frozenset(codes) not in repeats:
            yield orbit, codes


def images_of(
    solution: Arrangement, problem: Problem, only_itself: bool = False
) -> set[frozenset[int]]:
    """The codes of a solution, and of those that the puzzle's symmetries turn it into."""
    puzzle = solution.puzzle
    box, given = bounding_box(puzzle.board.cells), set(puzzle.placed)
    index = {piece.name: number for number, piece in enumerate(puzzle.pieces)}
    added = [(index[each.piece], each.cells) for each in solution.placements if each not in given]
    images = {frozenset(problem.code_of(piece, cells) for piece, cells in added)}
    for transform, partners in [] if only_itself else problem.symmetries:
        moved = ((partners[piece], transform.apply(cells, box)) for piece, cells in added)
        images.add(frozenset(problem.code_of(piece, cells) for piece, cells in moved))
    return images
