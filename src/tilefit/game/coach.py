"""Judging a game in progress: whether it is won, whether it still can be, and a hint."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tilefit.errors import SearchStopped
from tilefit.model.arrangement import Arrangement
from tilefit.model.placement import Placement
from tilefit.model.puzzle import BEST_GOALS, Puzzle
from tilefit.record import replace
from tilefit.search.entry import Search


class Hint(NamedTuple):
    """Either a piece to put down, or the pieces that must come off, the latest first."""

    place: Placement | None = None
    remove: tuple[Placement, ...] = ()


@dataclass
class Findings:
    """What is slow to work out, and holds for every position of a puzzle."""

    best: Arrangement | None = None


class Coach:
    """A position is the player's placements, in the order of play.

    Where `search` runs out before a question is settled, it raises `SearchStopped`.
    """

    def __init__(self, puzzle: Puzzle, search: Search, findings: Findings | None = None) -> None:
        self._puzzle, self._search = puzzle, search
        self._findings = findings or Findings()

    def is_won(self, position: Sequence[Placement]) -> bool:
        arrangement = Arrangement(self._puzzle, position)
        if not arrangement.is_solution or self._puzzle.goal not in BEST_GOALS:
            return arrangement.is_solution
        return self._score(arrangement) == self._best_score()

    def completion(self, position: Sequence[Placement]) -> Arrangement | None:
        """A solution that keeps every piece where it lies, if there is one."""
        solution = self._solve(position)
        if solution and self._puzzle.goal in BEST_GOALS:
            return solution if self._score(solution) == self._best_score() else None
        return solution

    def hint(self, position: Sequence[Placement]) -> Hint:
        """An empty hint means that the game is won, or that it never could be."""
        if solution := self.completion(position):
            down = {*self._puzzle.placed, *position}
            return Hint(next((each for each in solution.placements if each not in down), None))
        if not position or not self.completion(()):
            return Hint()
        for suspect in reversed(position):
            if self.completion([each for each in position if each != suspect]):
                return Hint(remove=(suspect,))
        sound: list[Placement] = []
        for placement in position:
            if self.completion([*sound, placement]):
                sound.append(placement)
        return Hint(remove=tuple(each for each in reversed(position) if each not in sound))

    def _solve(self, position: Sequence[Placement]) -> Arrangement | None:
        if not position and self._findings.best:
            return self._findings.best
        puzzle = replace(self._puzzle, placed=(*self._puzzle.placed, *position))
        answer = self._search.solve(puzzle, explain=False)
        if answer.stopped:
            raise SearchStopped(answer.stopped)
        if not position:
            self._findings.best = answer.solution
        return answer.solution

    def _score(self, arrangement: Arrangement) -> int:
        return arrangement.filled if self._puzzle.goal == "most" else len(arrangement.placements)

    def _best_score(self) -> int | None:
        best = self._solve(())
        return self._score(best) if best else None
