"""The best packing of a puzzle."""

from bisect import bisect_left

from tilefit.cover.checkpoint.schema import SavedPacking
from tilefit.cover.control import Control
from tilefit.cover.packing import BestPacking
from tilefit.cover.problem import Impossible
from tilefit.model.arrangement import Arrangement
from tilefit.model.marking import Marking
from tilefit.model.placement import Placement
from tilefit.model.puzzle import Puzzle, score_of
from tilefit.search.compile.puzzle import PuzzleProblem, compile_puzzle
from tilefit.search.compile.scores import possible_scores


class PuzzlePacking(BestPacking[PuzzleProblem]):
    def __init__(self, puzzle: Puzzle, control: Control) -> None:
        self.by_value, self.has_many_scores = puzzle.goal != "most", puzzle.goal == "most-value"
        problem, placed_score = compile_puzzle(puzzle, control), score_of(puzzle, puzzle.placed)
        *blanks, _ = problem.quantities[len(problem.values) :]
        area = problem.cell_count - sum(each.size * each.min for each in blanks)
        scores = possible_scores(problem.pieces, problem.values, area, placed_score)
        self.problem, self.control = problem, control
        if puzzle.apart:
            scores = scores[: bisect_left(scores, True, lo=1, key=self._is_too_crowded)]
        super().__init__(problem, control, scores, placed_score)

    @property
    def arrangement(self) -> Arrangement | None:
        return self.problem.arrangement(self.codes) if self.score >= 0 else None

    def aimed_at(self, target: int) -> PuzzleProblem:
        return compile_puzzle(self.problem.puzzle, self.control, target=target, like=self.problem)

    def saved(self) -> SavedPacking | None:
        if not (best := self.arrangement):
            return None
        placements = [(each.piece, list(each.cells)) for each in best.placements]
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
            self.aimed_at(score)
        except Impossible:
            return True
        return False
