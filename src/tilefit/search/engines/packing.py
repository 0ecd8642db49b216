"""Best packings: the best so far and a bound, and the methods that bring the two together."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from random import Random

from tilefit.model.arrangement import Arrangement
from tilefit.model.marking import Marking
from tilefit.model.placement import Placement
from tilefit.model.puzzle import Puzzle, score_of
from tilefit.search import log
from tilefit.search.checkpoint.schema import SavedPacking
from tilefit.search.compile.problem import Codes, Impossible
from tilefit.search.compile.puzzle import PuzzleProblem, compile_puzzle
from tilefit.search.compile.scores import possible_scores
from tilefit.search.control import Control
from tilefit.search.race import Method, Slice, while_needed

Find = Callable[[PuzzleProblem], Method[Codes]]

FEW_SCORES = 4
MOVES_TO_SET_UP, MOVES_PER_CELL = 100_000, 1000


class Standing:
    """The best packing so far, and the bound that none can pass.

    A `reason` and its `marking` are kept for as long as they are what proves the bound.
    """

    def __init__(self, puzzle: Puzzle, control: Control) -> None:
        self.control = control
        self.problem = compile_puzzle(puzzle, control)
        self.by_value = puzzle.goal != "most"  # or else only the gaps count
        self.values = self.problem.values
        self.placed_score = score_of(puzzle, puzzle.placed)
        self.best: Arrangement | None = None
        self.codes: Codes = []  # of the best
        self.score = -1
        self.reason: str | None = None
        self.marking: Marking | None = None
        *blanks, _ = self.problem.quantities[len(self.values) :]
        area = self.problem.cell_count - sum(each.size * each.min for each in blanks)
        self._scores = possible_scores(self.problem.pieces, self.values, area, self.placed_score)
        if puzzle.apart:
            too_high = bisect_left(self._scores, True, lo=1, key=self._is_too_crowded)
            self._scores = self._scores[:too_high]
        self._by_area = self._scores  # all that the areas allow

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
        is_wide = (
            self.problem.puzzle.goal == "most-value" and len(self._scores) - first > FEW_SCORES
        )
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
            self.best, self.codes, self.score = self.problem.arrangement(codes), codes, score
            self._announce()

    def rule_out(
        self, score: int, reason: str | None = None, marking: Marking | None = None
    ) -> None:
        """No packing scores this much, or more."""
        if score <= self.bound or (reason and self.is_news(score - 1)):
            self._scores = self._scores[: bisect_left(self._scores, score)]
            self.reason, self.marking = reason, marking
            self._announce()

    def saved(self) -> SavedPacking | None:
        if not self.best:
            return None
        placements = [(each.piece, list(each.cells)) for each in self.best.placements]
        if not self.marking:
            return SavedPacking(placements, self.bound)
        weights, modulus = self.marking.weights, self.marking.modulus
        return SavedPacking(placements, self.bound, self.reason, weights, modulus)

    def restore(self, saved: SavedPacking) -> None:
        puzzle = self.problem.puzzle
        packing = Arrangement(puzzle, [Placement(*each) for each in saved.placements])
        self.offer(self.problem.codes_of(packing))
        marking = Marking(puzzle, saved.weights, saved.modulus) if saved.reason else None
        self.rule_out(saved.bound + 1, saved.reason, marking)

    def _is_too_crowded(self, score: int) -> bool:
        """Whether the pieces for a score need more edges or corners than the board has."""
        try:
            compile_puzzle(self.problem.puzzle, self.control, target=score, like=self.problem)
        except Impossible:
            return True
        return False

    def _announce(self) -> None:
        self.control.standing, self.control.packing = (self.score, self.bound), self.best
        log.info("The best so far scores %s, and none passes %s.", self.score, self.bound)


def climb(standing: Standing, find: Find) -> Method[bool]:
    """After a leap has failed, the best so far may well be the best, so it asks just that."""
    has_failed = False
    while not standing.settled:
        before = standing.score
        yield from _ask(
            standing, standing.next_score if has_failed else standing.middle_score, find
        )
        has_failed = standing.score == before
    return True


def descend(standing: Standing, find: Find) -> Method[bool]:
    """It leaves the last question to `climb`, which asks the same."""
    while not standing.settled and standing.bound > standing.middle_score:
        yield from _ask(standing, standing.bold_score, find)
    return standing.settled or None


def _ask(standing: Standing, target: int, find: Find) -> Method[None]:
    """Search for a packing with the target's score, for as long as that is an open question."""

    def is_open() -> bool:
        return standing.score < target <= standing.bound

    yield Slice(max(MOVES_TO_SET_UP, MOVES_PER_CELL * standing.problem.cell_count))
    try:
        if is_open():
            like = standing.problem
            problem = compile_puzzle(like.puzzle, standing.control, target=target, like=like)
            standing.offer((yield from while_needed(is_open, find(problem))))
    except Impossible:
        standing.rule_out(target)
    return None


def by_windows(standing: Standing) -> Method[bool]:
    """Improves the best packing a window at a time, whichever method found it."""
    from tilefit.search.engines.repair import repack
    from tilefit.search.engines.tiling import MOVES_PER_CELL, Tiling

    random = Random(standing.control.seed)
    while not standing.settled:
        score, tiling = standing.score, Tiling(standing.problem, standing.codes)
        yield Slice(MOVES_PER_CELL * standing.problem.cell_count)
        while score == standing.score:
            if (yield from repack(tiling, standing.by_value, random)):
                overtaken = score < standing.score
                standing.offer(tiling.codes)
                score = score if overtaken else standing.score
                yield Slice(MOVES_PER_CELL * len(tiling.cells_of))
    return True
