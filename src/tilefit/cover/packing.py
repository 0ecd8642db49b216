"""Best packings: the best so far and a bound, and the methods that bring the two together."""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from tilefit.cover import log, tuning
from tilefit.cover.control import Control
from tilefit.cover.problem import Codes, Impossible, Problem
from tilefit.cover.race import Method, Slice, while_needed

Kind = TypeVar("Kind", bound=Problem, covariant=True)
Find = Callable[[Problem], Method[Codes]]


class BestPacking(ABC, Generic[Kind]):
    """The best packing so far, and the bound that none can pass.

    Any solution of the `problem` is a packing. It scores one of the `scores`, which rise: the
    `placed_score` and its pieces' values. A `reason` and its `marking` are kept for as long as
    they are what proves the bound.
    """

    by_value = True  # or else the values are the sizes, and only the gaps count
    has_many_scores = False  # so many that to climb them one by one would be slow

    def __init__(
        self, problem: Kind, control: Control, scores: Sequence[int], placed_score: int = 0
    ) -> None:
        self.problem, self.control = problem, control
        self.values, self.placed_score = problem.values, placed_score
        self.codes: Codes = []  # of the best
        self.score = -1  # until there is one
        self.reason: str | None = None
        self.marking: Any = None
        self._scores = self._by_area = scores

    @abstractmethod
    def aimed_at(self, target: int) -> Problem:
        """The problem of the packings that score so much. It may raise `Impossible`."""

    @property
    def bound(self) -> int:
        return self._scores[-1]

    @property
    def next_score(self) -> int:
        """The least that would beat the best."""
        return self._scores[bisect_right(self._scores, self.score)]

    @property
    def middle_score(self) -> int:
        """Values leave very many scores open, so this one halves them."""
        first = bisect_right(self._scores, self.score)
        is_wide = self.has_many_scores and len(self._scores) - first > tuning.FEW_SCORES
        return self._scores[(first + len(self._scores)) // 2 if is_wide else first]

    @property
    def bold_score(self) -> int:
        """The bound at first, and ever further below it as high scores are ruled out."""
        still_open = len(self._scores) - bisect_right(self._scores, self.score)
        return self._scores[-1 - min(self.ruled_out // 2, still_open // 2)]

    @property
    def settled(self) -> bool:
        return self.score >= self.bound

    @property
    def ruled_out(self) -> int:
        """How many scores that the areas allow."""
        return len(self._by_area) - len(self._scores)

    @property
    def lowest_ruled_out(self) -> int:
        return self._by_area[len(self._scores)]

    def rounded_down(self, score: int) -> int:
        """To one that whole pieces can make."""
        return self._by_area[max(bisect_right(self._by_area, score) - 1, 0)]

    def is_news(self, bound: int) -> bool:
        """Whether a reason for this bound would lower the present one, or explain it."""
        bound = self.rounded_down(bound)
        return bound < self.bound or (
            bound == self.bound and self.ruled_out > 0 and not self.reason
        )

    def score_of(self, codes: Codes) -> int:
        pieces = map(self.problem.placements.piece_of, codes)
        return self.placed_score + sum(self.values[piece] for piece in pieces)

    def offer(self, codes: Codes | None) -> None:
        """A target changes only the quantities, so its problem's codes are good here too."""
        if codes is not None and (score := self.score_of(codes)) > self.score:
            self.codes, self.score = codes, score
            self._announce()

    def rule_out(self, score: int, reason: str | None = None, marking: object = None) -> None:
        """No packing scores this much, or more."""
        if score <= self.bound or (reason and self.is_news(score - 1)):
            self._scores = self._scores[: bisect_left(self._scores, score)]
            self.reason, self.marking = reason, marking
            self._announce()

    def _announce(self) -> None:
        self.control.packing = self
        log.info("The best so far scores %s, and none passes %s.", self.score, self.bound)


def climb(best: BestPacking[Problem], find: Find) -> Method[bool]:
    """After a leap has failed, the best so far may well be the best, so it asks just that."""
    has_failed = False
    while not best.settled:
        before = best.score
        yield from _ask(best, best.next_score if has_failed else best.middle_score, find)
        has_failed = best.score == before
    return True


def descend(best: BestPacking[Problem], find: Find) -> Method[bool]:
    """It leaves the last question to `climb`, which asks the same."""
    while not best.settled and best.bound > best.middle_score:
        yield from _ask(best, best.bold_score, find)
    return best.settled or None


def _ask(best: BestPacking[Problem], target: int, find: Find) -> Method[None]:
    """Search for a packing with the target's score, for as long as that is an open question."""

    def is_open(_: float = 0) -> bool:
        return best.score < target <= best.bound

    yield Slice(max(tuning.TARGET_MOVES, tuning.TARGET_MOVES_PER_CELL * best.problem.cell_count))
    try:
        if is_open():
            problem = best.aimed_at(target)
            best.offer((yield from while_needed(is_open, find(problem))))
    except Impossible:
        best.rule_out(target)
    return None
