"""`solutions`: every solution of a puzzle, one at a time."""

from collections.abc import Iterator
from typing import Unpack

from tilefit.errors import SearchStopped
from tilefit.model.arrangement import Arrangement
from tilefit.model.puzzle import Puzzle
from tilefit.model.values import instance
from tilefit.search.control import Control, Options
from tilefit.search.methods import plan_for, refute_quickly
from tilefit.search.problem import Problem
from tilefit.search.race import log, run
from tilefit.search.solving import problem_at_its_best
from tilefit.search.stock import Impossible
from tilefit.search.walking import Found, Walking

PLANNING_EFFORT = 3e6  # moves; the first solution should not wait long
ROUNDS_BEFORE_ARGUING = 4


def solutions(
    puzzle: Puzzle, *, unique: bool = True, **options: Unpack[Options]
) -> Iterator[Arrangement]:
    """A puzzle's solutions or best packings, found as they are asked for, in constant memory.

    Of solutions that are rotations or reflections of each other it gives one, unless `unique` is
    False. It takes the same options as `solve`, and the order does not depend on `workers`. At a
    limit the iterator raises `SearchStopped`, so a short list never passes for a whole one.
    """
    return _solutions(instance(puzzle, Puzzle, "the puzzle"), not unique, Control(**options))


def _solutions(puzzle: Puzzle, every: bool, control: Control) -> Iterator[Arrangement]:
    try:
        problem = problem_at_its_best(puzzle, control)
        for _, codes in walk_through(problem, every, control):
            yield problem.arrangement(codes)
    except Impossible as why:
        log.info("There is no solution: %s.", why.reason)
    except MemoryError:
        raise SearchStopped("memory") from None


def walk_through(problem: Problem, every: bool, control: Control) -> Iterator[Found]:
    """The solutions as the kernel gives them, which the studio keeps. May raise `Impossible`."""
    forecast = plan_for(problem, control, PLANNING_EFFORT)
    log.info("Trying depth-first search: it meets the solutions one at a time.")
    walking = Walking(problem, forecast.plan if forecast else None, control, every)
    rounds = 0
    while not walking.finished:
        control.check()
        for found in walking.advance():
            control.check()
            control.found += 1
            yield found
        control.report(walking.fraction)
        rounds += 1
        if rounds == ROUNDS_BEFORE_ARGUING and not control.found:
            run(refute_quickly(problem, forecast, control), control)
