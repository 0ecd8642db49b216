"""The methods that take turns with a listing's walk."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, Any

from tilefit.cover import tuning
from tilefit.cover.control import Control
from tilefit.cover.planning import Forecast, Walkable
from tilefit.cover.problem import Problem
from tilefit.cover.race import Method, is_on
from tilefit.cover.strategy.arguing import refute
from tilefit.cover.strategy.layout import (
    Layout,
)
from tilefit.cover.strategy.to_find import (
    find_one,
    kinds_in_a_solution,
)
from tilefit.record import Record

if TYPE_CHECKING:
    from tilefit.cover.other_solutions import OtherSolutions


class Walked(Record):
    """How a listing's walk has gone so far."""

    moves: float
    dry_moves: float  # since it last found a solution
    given: int  # solutions from any method, and by earlier runs too


# A method, and the share of the work that it has beside the walk's 1, for now.
Aid = tuple[Method[Any], Callable[[Walked], float]]


def room_for_others(problem: Problem, layout: Layout, control: Control) -> int:
    """How many solutions a listing may give with the help of the methods that find one.

    They upset its order, so they join only a short list, or one that no walk will ever finish.
    """
    room = control.memory // (tuning.BYTES_PER_LISTED_CELL * (problem.cell_count + 1))
    bits = min((each.log_cost for each in (layout.forecast, layout.sampled) if each), default=inf)
    is_endless = bits > tuning.ENDLESS_BITS or kinds_in_a_solution(problem) > tuning.MANY_PIECES
    return room if (control.enough <= room or is_endless) and is_on("other-solutions") else 0


def aids_to_listing(
    problem: Problem,
    forecast: Forecast | None,
    control: Control,
    follow: Callable[[Walkable], None] | None,
    others: OtherSolutions | None,
) -> list[Aid]:
    """What takes turns with a listing's walk. `follow` gives it a guide, if it can take one."""
    from tilefit.cover.graph import guiding

    graph_moves = 2 ** min(forecast.log_cost, 100) if forecast else inf

    def for_arguing(walked: Walked) -> float:
        return inf if not walked.given and walked.moves > tuning.DRY_MOVES_BEFORE_ARGUING else 0

    def for_guiding(walked: Walked) -> float:
        if walked.dry_moves < walked.moves:
            # Near its limit, a walk that finds plenty is done long before a graph could be.
            moves_left = walked.moves * (control.enough / max(walked.given, 1) - 1)
            share = min(
                max(moves_left / graph_moves, tuning.GUIDES_LEAST_SHARE), tuning.GUIDES_SHARE
            )
            return share * (walked.moves > tuning.MOVES_BEFORE_GUIDING)
        share = 1 if others else tuning.GUIDES_SHARE
        return share * (walked.moves > tuning.DRY_MOVES_BEFORE_GUIDING)

    def for_others(walked: Walked) -> float:
        return tuning.OTHERS_SHARE * (walked.dry_moves > tuning.DRY_MOVES_BEFORE_OTHERS)

    aids: list[Aid] = [(refute(problem, forecast, control), for_arguing)]
    if forecast and follow:
        aids.append((guiding(forecast, control, follow), for_guiding))
    if others:
        aids.append(
            (others.find(lambda own: find_one(problem, own, quiet=True), control), for_others)
        )
    return aids
