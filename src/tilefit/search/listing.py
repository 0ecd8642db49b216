"""`solutions`: every solution of a puzzle, one at a time."""

from collections.abc import Iterator
from typing import Unpack

from tilefit.errors import SearchStopped
from tilefit.model.arrangement import Arrangement
from tilefit.model.puzzle import Puzzle
from tilefit.model.values import instance
from tilefit.search.control import Control, Options
from tilefit.search.planning import best_plan
from tilefit.search.problem import Problem
from tilefit.search.stock import Impossible
from tilefit.search.walking import Walking

PLANNING_EFFORT = 3e6  # moves; the first solution should not wait long


def solutions(
    puzzle: Puzzle, *, unique: bool = True, **options: Unpack[Options]
) -> Iterator[Arrangement]:
    """A puzzle's solutions, found as they are asked for, in constant memory.

    Of solutions that are rotations or reflections of each other it gives one, unless `unique` is
    False. It takes the same options as `solve`, and the order does not depend on `workers`. At a
    limit the iterator raises `SearchStopped`, so a short list never passes for a whole one.
    """
    return _solutions(instance(puzzle, Puzzle, "the puzzle"), not unique, Control(**options))


def _solutions(puzzle: Puzzle, every: bool, control: Control) -> Iterator[Arrangement]:
    try:
        problem = Problem(puzzle, control)
        cover = problem.kernel.cover()
        if cover and cover.hopeless():
            return
        forecast = best_plan(problem, cover, control, PLANNING_EFFORT) if cover else None
        walking = Walking(problem, forecast.plan if forecast else None, control, every)
        found = 0
        while not walking.finished:
            control.check()
            for _, codes in walking.advance():
                control.check()
                found += 1
                yield problem.arrangement(codes)
            control.report(walking.fraction, found)
    except Impossible:
        return
    except MemoryError:
        raise SearchStopped("memory") from None
