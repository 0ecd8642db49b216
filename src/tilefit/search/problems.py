"""The problem whose solutions are a puzzle's. Under the "most" goals, that takes a search."""

from __future__ import annotations

from contextlib import closing
from typing import TYPE_CHECKING

from tilefit.cover.checkpoint.recorder import Recorder
from tilefit.cover.checkpoint.saved_plan import restored_problem, saved_problem
from tilefit.cover.checkpoint.schema import Setup
from tilefit.cover.control import Control
from tilefit.cover.problem import Codes
from tilefit.cover.race import Work
from tilefit.cover.strategy.to_find import find_one
from tilefit.model.puzzle import BEST_GOALS, Puzzle
from tilefit.search.compile.puzzle import PuzzleProblem, compile_puzzle

if TYPE_CHECKING:
    from tilefit.search.packing import PuzzlePacking


def problem_at_its_best(
    puzzle: Puzzle, control: Control, recorder: Recorder | None = None, *, labelled: bool = False
) -> Work[PuzzleProblem]:
    """A checkpoint's own problem is kept, since its paths and states mean nothing in another."""
    recorder = recorder or Recorder(control)
    if puzzle.goal in BEST_GOALS and recorder.notes.best_score is None:
        yield from settle(best := packing_for(puzzle, control), recorder)
        control.packing = None
        recorder.note(best_score=best.score, packing=None)
        recorder.save()
    target = recorder.notes.best_score
    if recorder.setup.problem:
        problem = restored_problem(recorder.setup.problem, PuzzleProblem)
        problem.puzzle, problem.target, problem.argued = puzzle, target, target is not None
        return problem
    problem = compile_puzzle(puzzle, control, labelled=labelled, target=target)
    if recorder.file:
        recorder.setup = Setup(saved_problem(problem))
    return problem


def find_solution(problem: PuzzleProblem, control: Control, quiet: bool = False) -> Work[Codes]:
    """One that meets every rule. It raises `Impossible` if there is none."""
    if not problem.puzzle.separable:
        return find_one(problem, control, quiet)
    from tilefit.search.separable import find_separable

    return find_separable(problem, control, quiet)


def packing_for(puzzle: Puzzle, control: Control) -> PuzzlePacking:
    from tilefit.search.packing import PuzzlePacking

    return PuzzlePacking(puzzle, control)


def settle(best: PuzzlePacking, recorder: Recorder) -> Work[None]:
    """Searches until the best packing is proved, going on from the saved one."""
    from tilefit.cover.strategy.to_pack import pack_best

    if recorder.notes.packing:
        best.restore(recorder.notes.packing)
    if best.settled:
        return
    packing = pack_best(best, best.control)
    with recorder.following(lambda: recorder.note(packing=best.saved())), closing(packing):
        for done in packing:
            recorder.save_if_due()
            yield done
