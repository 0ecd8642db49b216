"""`solve`: one solution of a puzzle, or why there is none."""

from dataclasses import dataclass
from typing import Literal, Unpack

from tilefit.errors import SearchStopped, Stop
from tilefit.model.arrangement import Arrangement
from tilefit.model.puzzle import Puzzle
from tilefit.search.control import Control, Options
from tilefit.search.planning import best_plan
from tilefit.search.problem import Problem
from tilefit.search.stock import Impossible
from tilefit.search.walking import Walking

PLANNING_EFFORT = 2e5  # moves; one solution is usually near


@dataclass(frozen=True)
class Answer:
    """ "solved" with a `solution`, "impossible" with a `reason`, or "unknown" when `stopped`."""

    status: Literal["solved", "impossible", "unknown"]
    milliseconds: float
    solution: Arrangement | None = None
    reason: str | None = None
    stopped: Stop | None = None


def solve(puzzle: Puzzle, **options: Unpack[Options]) -> Answer:
    """Find one solution, or show that there is none.

    Options:
        workers: the number of threads; by default, one for each core.
        timeout: the seconds after which to give up.
        seed: another number gives the search another order, and so often another solution.
        memory: the bytes that the search's tables may take; by default, 2 GB.
        progress: a function that is given a `Progress` up to ten times a second.
        cancel: a `threading.Event`; setting it stops the search.
    """
    return solve_within(puzzle, Control(**options))


def solve_within(puzzle: Puzzle, control: Control) -> Answer:
    try:
        solution = _first_solution(Problem(puzzle, control), control)
    except Impossible as why:
        return Answer("impossible", control.milliseconds, reason=str(why))
    except SearchStopped as stop:
        return Answer("unknown", control.milliseconds, stopped=stop.cause)
    except MemoryError:
        return Answer("unknown", control.milliseconds, stopped="memory")
    return Answer("solved", control.milliseconds, solution)


def _first_solution(problem: Problem, control: Control) -> Arrangement:
    cover = problem.kernel.cover()
    if not (cover and cover.hopeless()):
        forecast = best_plan(problem, cover, control, PLANNING_EFFORT) if cover else None
        walking = Walking(problem, forecast.plan if forecast else None, control, ordered=False)
        while not walking.finished:
            control.check()
            for _, codes in walking.advance():
                return problem.arrangement(codes)
            control.report(walking.fraction, 0)
    raise Impossible("a complete search found no solution")
