"""One solution of a puzzle, or why there is none."""

from __future__ import annotations

from contextlib import closing, suppress
from typing import TYPE_CHECKING, Literal

from tilefit.errors import SearchStopped, Stop
from tilefit.model.arrangement import Arrangement
from tilefit.model.check import has_rules
from tilefit.model.drawable import Exhibit, Pictured
from tilefit.model.puzzle import BEST_GOALS, Puzzle
from tilefit.record import Record, replace
from tilefit.search import log
from tilefit.search.checkpoint.recorder import Recorder
from tilefit.search.compile.problem import Exhausted, Impossible
from tilefit.search.compile.puzzle import PuzzleProblem, compile_puzzle
from tilefit.search.control import Control, cause_of
from tilefit.search.race import Method, run
from tilefit.search.strategy import find_one, pack_best

if TYPE_CHECKING:
    from tilefit.model.marking import Marking
    from tilefit.search.engines.packing import Standing
    from tilefit.search.reasons.suggestions import Suggestion

SECONDS_TO_EXPLAIN = 0.6
SECONDS_TO_SUGGEST = 0.2
SCORES_TO_EXPLAIN = 2  # a familiar colouring seldom rules out more


class Answer(Pictured, Record):
    """What `solve` found. Its `status` is one of:

    "solved", with a `solution`. Under the "most" goals, `score` is its cells, pieces or value, and
    no packing passes `bound`. Unless it is `optimal`, the search was `stopped` before those two
    met. Where a colouring gives the bound, it is in `reason` and `marking`.

    "impossible", with a `reason`, and perhaps a `marking` that pictures it and a `suggestion`.

    "unknown", when the search was `stopped`.
    """

    status: Literal["solved", "impossible", "unknown"]
    milliseconds: float
    solution: Arrangement | None = None
    reason: str | None = None
    stopped: Stop | None = None
    score: int | None = None
    bound: int | None = None
    marking: Marking | None = None
    suggestion: Suggestion | None = None

    @property
    def optimal(self) -> bool | None:
        return None if self.score is None else self.score == self.bound

    def _exhibit(self) -> Exhibit:
        from tilefit.search.telling import exhibit_of

        return exhibit_of(self)


def answer_for(puzzle: Puzzle, control: Control, recorder: Recorder, *, explain: bool) -> Answer:
    standing: Standing | None = None
    problem: PuzzleProblem | None = None
    stopped: Stop | None = None
    try:
        if puzzle.goal in BEST_GOALS:
            standing = _standing_for(puzzle, control)
            problem = standing.problem
            _settle(standing, control, recorder)
            if explain:
                _explain_bound(standing, control)
            recorder.finish(packing=standing.saved() if recorder.file else None)
        else:
            problem = compile_puzzle(puzzle, control)
            codes = run(find_one(problem, control), control)
            assert codes is not None  # a complete search never gives up
            return Answer("solved", control.milliseconds, problem.arrangement(codes))
    except Impossible as why:
        if not explain:
            return Answer("impossible", control.milliseconds)
        return replace(_explained(why, puzzle, problem, control), milliseconds=control.milliseconds)
    except (SearchStopped, MemoryError) as stop:
        stopped = cause_of(stop)
    if not standing or not standing.best:
        return Answer("unknown", control.milliseconds, stopped=stopped)
    return Answer(
        "solved",
        control.milliseconds,
        standing.best,
        stopped=None if standing.settled else stopped,
        score=standing.score,
        bound=standing.bound,
        reason=standing.reason if explain else None,
        marking=standing.marking if explain else None,
    )


def _explained(
    why: Impossible, puzzle: Puzzle, problem: PuzzleProblem | None, control: Control
) -> Answer:
    """Looks for a better reason than that a complete search found nothing, and for a way out."""
    from tilefit.search.reasons.arguments import by_argument
    from tilefit.search.reasons.suggestions import suggestion_for

    if problem and isinstance(why, Exhausted):
        try:
            with suppress(SearchStopped, MemoryError), control.at_most(SECONDS_TO_EXPLAIN):
                run(by_argument(problem), control)
        except Impossible as shorter:
            why = shorter
    reason, suggestion = _with_blame(why.reason, puzzle, control)
    with suppress(SearchStopped, MemoryError), control.at_most(SECONDS_TO_SUGGEST):
        suggestion = suggestion or run(suggestion_for(puzzle, control), control)
    return Answer("impossible", 0, reason=reason, marking=why.marking, suggestion=suggestion)


def _with_blame(reason: str, puzzle: Puzzle, control: Control) -> tuple[str, Suggestion | None]:
    """The reason, made to name the rules that lie behind it."""
    if not has_rules(puzzle):
        return reason, None
    from tilefit.search.reasons.blame import limiting_rules, named, rules_to_blame

    if not (keys := limiting_rules(puzzle)):
        return reason, None
    blame = None
    with suppress(SearchStopped, MemoryError), control.at_most(SECONDS_TO_EXPLAIN):
        blame = run(rules_to_blame(puzzle, control), control)
    ending, suggestion = blame or (f"That is under {named(keys)}", None)
    is_said = any(repr(key) in reason for key in keys)
    return reason if is_said or not ending else f"{reason}. {ending}", suggestion


def _explain_bound(standing: Standing, control: Control) -> None:
    if not standing.reason and 0 < standing.ruled_out <= SCORES_TO_EXPLAIN:
        from tilefit.search.reasons.bounds import explain

        with suppress(SearchStopped, MemoryError), control.at_most(SECONDS_TO_EXPLAIN):
            run(explain(standing), control)


def _standing_for(puzzle: Puzzle, control: Control) -> Standing:
    from tilefit.search.engines.packing import Standing

    return Standing(puzzle, control)


def _settle(standing: Standing, control: Control, recorder: Recorder) -> None:
    """Searches until the best packing is proved, going on from the saved one."""
    if recorder.notes.packing:
        standing.restore(recorder.notes.packing)

    def saving(method: Method[bool]) -> Method[bool]:
        with closing(method):
            for done in method:
                recorder.save_if_due()
                yield done
        return True

    if not standing.settled:
        with recorder.following(lambda: recorder.note(packing=standing.saved())):
            run(saving(pack_best(standing, control)), control)


def problem_at_its_best(
    puzzle: Puzzle, control: Control, recorder: Recorder, *, labelled: bool = False
) -> PuzzleProblem:
    """The problem whose solutions are the puzzle's. For the "most" goals, that takes a search."""
    if puzzle.goal in BEST_GOALS and recorder.notes.best_score is None:
        if control.pool:
            log.warning("Finding the best score first, on this machine.")
        standing = _standing_for(puzzle, control)
        _settle(standing, control, recorder)
        control.standing = None
        recorder.note(best_score=standing.score, packing=None)
        recorder.save()
    target = recorder.notes.best_score
    return recorder.problem(
        puzzle, lambda: compile_puzzle(puzzle, control, labelled=labelled, target=target)
    )
