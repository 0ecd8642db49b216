"""When to argue that there is no solution. Each of these raises `Impossible`, or gives up."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from tilefit.cover import finding, tuning
from tilefit.cover.control import Control
from tilefit.cover.planning import Forecast
from tilefit.cover.problem import Exhausted, Problem
from tilefit.cover.race import Entrant, Method, race, within

if TYPE_CHECKING:
    pass


def argue_before_planning(problem: Problem, control: Control) -> Method[None]:
    if (
        not problem.is_bulky
        and problem.lean_cover
        and problem.lean_cover.options > tuning.OPTIONS_SLOW_TO_PLAN
    ):
        yield from refute(problem, None, control)
    return None


def refute(problem: Problem, forecast: Forecast | None, control: Control) -> Method[None]:
    return race(list(arguments(problem, doubting(problem, forecast, control))))


def doubting(problem: Problem, forecast: Forecast | None, control: Control) -> Method[None]:
    """Argues only if a brief search finds no solution."""
    memory = control.memory // 8
    walk = forecast.plan.walk(memory=memory) if forecast else finding.bare_walk(problem, 0)
    with suppress(Exhausted):
        if (yield from within(tuning.MOVES_BEFORE_DOUBTING, finding.by_walk(walk))) is not None:
            return None
    return (yield from control.by_geometry("arguments", problem))


def arguments(problem: Problem, method: Method[None], *terms: float) -> Iterator[Entrant[Any]]:
    if not problem.argued:
        yield Entrant(
            "arguments", "it could show at once that there is no solution", method, *terms
        )
