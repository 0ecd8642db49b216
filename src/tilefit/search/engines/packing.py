"""Best packings, as a series of questions: is there one that scores at least so much?"""

from collections.abc import Callable

from tilefit.model.arrangement import Arrangement
from tilefit.model.puzzle import Puzzle
from tilefit.search import log
from tilefit.search.compile.problem import Codes, Impossible
from tilefit.search.compile.puzzle import PuzzleProblem, compile_puzzle
from tilefit.search.compile.quantities import possible_scores
from tilefit.search.control import Control
from tilefit.search.race import Method, Slice

Find = Callable[[PuzzleProblem], Method[Codes]]

MOVES_TO_SET_UP = 100_000


class Standing:
    """The best packing so far, and the bound that none can pass."""

    def __init__(self, puzzle: Puzzle, control: Control) -> None:
        self.control = control
        self.problem = compile_puzzle(puzzle, control)
        self.best: Arrangement | None = None
        self.score = -1
        self._scores = possible_scores(puzzle, self.problem.quantities)  # rising

    @property
    def bound(self) -> int:
        return self._scores[-1]

    @property
    def next_score(self) -> int:
        return next(score for score in self._scores if score > self.score)

    @property
    def settled(self) -> bool:
        return self.score >= self.bound

    def offer(self, problem: PuzzleProblem, codes: Codes | None) -> None:
        if codes is not None:
            packing = problem.arrangement(codes)
            score = packing.filled if problem.puzzle.goal == "most" else len(packing.placements)
            if score > self.score:
                self.best, self.score = packing, score
                self._announce()

    def rule_out(self, score: int) -> None:
        """No packing scores this much, or more."""
        if score <= self.bound:
            self._scores = [each for each in self._scores if each < score]
            self._announce()

    def _announce(self) -> None:
        self.control.standing, self.control.packing = (self.score, self.bound), self.best
        log.info("The best so far scores %s, and none passes %s.", self.score, self.bound)


def climb(standing: Standing, find: Find) -> Method[bool]:
    while not standing.settled:
        yield from _ask(standing, standing.next_score, find)
    return True


def descend(standing: Standing, find: Find) -> Method[bool]:
    """It leaves the last question to `climb`, which asks the same."""
    while not standing.settled and standing.bound > standing.next_score:
        yield from _ask(standing, standing.bound, find)
    return standing.settled or None


def _ask(standing: Standing, target: int, find: Find) -> Method[None]:
    """Search for a packing with the target's score, for as long as that is an open question."""
    yield Slice(MOVES_TO_SET_UP)
    try:
        problem = compile_puzzle(standing.problem.puzzle, standing.control, target=target)
        search = find(problem)
        try:
            while standing.score < target <= standing.bound:
                yield Slice(next(search).moves)
        except StopIteration as end:
            standing.offer(problem, end.value)
        finally:
            search.close()
    except Impossible:
        standing.rule_out(target)
    return None
