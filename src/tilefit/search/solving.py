"""`solve`: one solution of a puzzle, or why there is none."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, Unpack

from tilefit.errors import SearchStopped, Stop
from tilefit.model.arrangement import Arrangement
from tilefit.model.marking import Marking
from tilefit.model.puzzle import BEST_GOALS, Puzzle
from tilefit.model.validation import instance
from tilefit.search.control import Control, Options
from tilefit.search.finding import Exhausted
from tilefit.search.methods import find_one, pack_best
from tilefit.search.packing import Standing
from tilefit.search.problem import Problem
from tilefit.search.race import log, run
from tilefit.search.reasons.arguments import by_argument
from tilefit.search.reasons.suggestions import Suggestion, suggestion_for
from tilefit.search.stock import Impossible
from tilefit.search.venue import Venue

SECONDS_TO_EXPLAIN = 0.6
SECONDS_TO_SUGGEST = 0.2


@dataclass(frozen=True)
class Answer:
    """What `solve` found. Its `status` is one of:

    "solved", with a `solution`. Under the two "most" goals, `score` is its cells or pieces and no
    packing passes `bound`. Unless it is `optimal`, the search was `stopped` before those two met.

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


def solve(puzzle: Puzzle, **options: Unpack[Options]) -> Answer:
    """Find one solution, or a best packing, or say why there is none.

    Options:
        workers: the number of threads; by default, one for each core.
        timeout: the seconds after which to give up.
        seed: another number gives the search another order, and so often another solution.
        memory: the bytes that the search's tables may take; by default, 2 GB.
        progress: a function that is given a `Progress` up to ten times a second.
        cancel: a `threading.Event`; setting it stops the search.
    """
    return solve_and_advise(instance(puzzle, Puzzle, "the puzzle"), Control(**options))


def solve_and_advise(puzzle: Puzzle, control: Control) -> Answer:
    answer = solve_within(puzzle, control, explain=True)
    if answer.status == "impossible":
        with suppress(SearchStopped, MemoryError), control.at_most(SECONDS_TO_SUGGEST):
            answer = replace(answer, suggestion=run(suggestion_for(puzzle, control), control))
    return replace(answer, milliseconds=control.milliseconds)


def solve_within(puzzle: Puzzle, control: Control, explain: bool = False) -> Answer:
    """With `explain`, it looks for a better reason than that a complete search found nothing."""
    standing: Standing | None = None
    stopped: Stop | None = None
    try:
        if puzzle.goal in BEST_GOALS:
            standing = Standing(puzzle, control)
            problem = standing.problem
            run(pack_best(standing, control), control)
        else:
            problem = Problem(puzzle, control)
            codes = run(find_one(problem, control), control)
            assert codes is not None  # a complete search never gives up
            return Answer("solved", control.milliseconds, problem.arrangement(codes))
    except Impossible as why:
        if explain and isinstance(why, Exhausted):
            why = _shorter_argument(problem, control) or why
        return Answer("impossible", control.milliseconds, reason=why.reason, marking=why.marking)
    except SearchStopped as stop:
        stopped = stop.cause
    except MemoryError:
        stopped = "memory"
    if not standing or not standing.best:
        return Answer("unknown", control.milliseconds, stopped=stopped)
    return Answer(
        "solved",
        control.milliseconds,
        standing.best,
        stopped=None if standing.settled else stopped,
        score=standing.score,
        bound=standing.bound,
    )


def _shorter_argument(problem: Problem, control: Control) -> Impossible | None:
    try:
        with suppress(SearchStopped, MemoryError), control.at_most(SECONDS_TO_EXPLAIN):
            run(by_argument(problem), control)
    except Impossible as why:
        return why
    return None


def problem_at_its_best(
    puzzle: Puzzle, control: Control, labelled: bool = False, venue: Venue | None = None
) -> Problem:
    """The problem whose solutions are the puzzle's. For the "most" goals, that takes a search."""
    if instance(puzzle, Puzzle, "the puzzle").goal not in BEST_GOALS:
        return Problem(puzzle, control, labelled)
    facts = venue.ledger.facts if venue else {}
    if "best" not in facts:
        if venue and (venue.farm or venue.ledger.file):
            log.warning("Finding the best score first, on this machine and with nothing to save.")
        standing = Standing(puzzle, control)
        run(pack_best(standing, control), control)
        control.standing = None
        facts["best"] = standing.score
        if venue:
            venue.ledger.save()
    return Problem(puzzle, control, labelled, facts["best"])
