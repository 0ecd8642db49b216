"""Choosing the order of a search by sampling, at a small fraction of the search's own cost."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from math import inf, log2
from typing import Protocol

from tilefit._kernel import Branching, Cover, Lookahead, Plan, Walk
from tilefit.cover import tuning
from tilefit.cover.control import Control
from tilefit.cover.problem import Exhausted, Problem
from tilefit.cover.race import is_on
from tilefit.record import Record


class BarePlan:
    """Stands in for a plan where a walk has no tables. `turns` give the order of the shapes."""

    def __init__(self, problem: Problem, turns: Sequence[int]) -> None:
        self.problem, self.turns = problem, turns

    @classmethod
    def seeded(cls, problem: Problem, seed: int) -> BarePlan:
        return cls(problem, problem.kernel.trial_turns(seed))

    def walk(self, *, memory: int = 0, every: bool = False) -> Walk:
        return self.problem.kernel.walk(self.turns, every=every)


AnyPlan = Plan | BarePlan | Branching


class Walkable(Protocol):
    def walk(self, *, memory: int = 0, every: bool = False) -> Walk: ...


class Forecast(Record):
    """A plan, and how much work it is likely to be."""

    plan: Plan
    log_tree: list[float]  # a walk's moves at each step, in base 2
    log_moves: list[float]  # a sweep's
    lookahead: Lookahead | None = None

    @property
    def bits_saved(self) -> float:
        """By merging, over the whole search."""
        return log_sum(self.log_tree) - log_sum(self.log_moves)

    @property
    def is_shallow(self) -> bool:
        """Whether all its samples died early. It may then be far too low."""
        return self.log_tree[int(tuning.SHALLOW_DEPTH * len(self.log_tree))] == -inf

    def is_tangled(self, problem: Problem) -> bool:
        """No order keeps a sudoku's items near their options, and its forecast is far too low."""
        is_wide = not problem.is_spatial and self.plan.window_bits > tuning.TANGLED_BITS
        return is_wide and self.is_shallow and self.bits_saved <= tuning.MUCH_MERGING_BITS

    @property
    def move_cost(self) -> float:
        """That of a move on a key of one word is 1."""
        return 1 + tuning.COST_PER_KEY_WORD * ((self.plan.key_bits - 1) // 64)

    @cached_property
    def log_cost(self) -> float:
        peak = max(self.log_moves, default=0)
        if peak <= 0:
            return 0
        return peak + log2(sum(2 ** (each - peak) for each in self.log_moves) * self.move_cost)

    def log_cost_for(self, problem: Problem) -> float:
        """More states merge than the rules of thumb allow for, with gaps or where many do."""
        if problem.optional:
            more = problem.is_mostly_optional + 2 * self.bits_saved
        else:
            more = 2 * max(self.bits_saved - tuning.SLIGHT_MERGING_BITS, 0)
        return self.log_cost - min(more, tuning.MORE_MERGING_BITS)

    @property
    def suits_lookahead(self) -> bool:
        plan = self.plan
        return (
            self.log_cost >= tuning.LOOKAHEAD_LEAST_BITS
            and plan.key_bits - plan.window_bits >= tuning.LOOKAHEAD_COUNTER_BITS
            and is_on("lookahead")
            and plan.lookahead_builder([0] * (len(self.log_moves) + 1), 0, 1) is not None
        )

    @cached_property
    def log_likely_cost(self) -> float:
        """A lookahead solves the later steps outright, so only the earlier ones count."""
        if not self.suits_lookahead:
            return self.log_cost
        return log_sum(self.log_moves[: int(tuning.LOOKAHEAD_MEETS * len(self.log_moves))])


def plan_for(
    problem: Problem, control: Control, effort: float, passes: float = 1
) -> Forecast | None:
    """As `best_plan`, for the problem's own cover. Raises `Exhausted` if that is hopeless."""
    if problem.lean_cover and problem.lean_cover.hopeless():
        raise Exhausted
    return (
        best_plan(problem, problem.lean_cover, control, effort, passes)
        if problem.lean_cover
        else None
    )


def best_plan(
    problem: Problem, cover: Cover, control: Control, effort: float, passes: float = 1
) -> Forecast | None:
    """The cheapest plan found within `effort` moves, or None if the cover is too large for any.

    A search that costs several `passes` of a sweep is worth a closer look at the best few.
    """
    if problem.sharing.colours:  # a key has no place for them
        return None
    compiling = cover.options * tuning.MOVES_PER_OPTION
    # With more options to a cell, a sample has more moves, and each has more tables to consult.
    crowding = max(cover.options / (tuning.USUAL_OPTIONS_PER_CELL * problem.cell_count + 1), 1)
    sampling = problem.cell_count * tuning.MOVES_PER_SAMPLED_CELL * crowding**2 + 1
    wanted = min(max(compiling / (2 * sampling), tuning.LEAST_SAMPLES), tuning.MOST_SAMPLES)
    samples = int(min(wanted, 1 + tuning.MOST_MOVES_PER_FORECAST / sampling))
    spent = 0.0
    best: list[Forecast] = []
    first: Plan | None = None

    def affordable(cost: float, passes: float = 1) -> bool:
        if not best:
            return spent + cost <= tuning.FIRST_PLAN_EFFORT
        return spent + cost <= min(
            effort, passes * tuning.PLANNING_SHARE * 2 ** min(best[0].log_cost, 100)
        )

    def error() -> float:
        return log2(1 + tuning.FORECAST_NOISE / samples**0.5)

    def merit(forecast: Forecast) -> float:
        """The first order is usually good, so a rival must lead by more than the sampling error."""
        return forecast.log_likely_cost - (forecast.plan is first) * error()

    for order in problem.orders():
        control.check()
        bits = best[0].plan.key_bits + best[0].plan.window_bits // 2 if best else 2**16
        if plan := cover.plan(order, control.seed, control.memory // 8, bits):
            control.check()
            first = first or plan
            best = sorted([*best, forecast_for(plan, samples)], key=merit)
            del best[tuning.FINALISTS if plan.bytes < control.memory // 64 else 1 :]
        cost = compiling + samples * sampling + (plan.bytes / tuning.BYTES_PER_MOVE if plan else 0)
        spent += cost
        if not affordable(cost) or (best and best[0].is_tangled(problem)):
            break

    # Small samples are noisy, so a long search looks again at the best few.
    while best and 4 * samples * sampling <= tuning.MOST_MOVES_PER_FORECAST:
        best = [each for each in best if merit(each) <= merit(best[0]) + error()]
        samples *= 4
        if len(best) == 1 or not affordable(cost := len(best) * samples * sampling, passes):
            break
        for number, each in enumerate(best):
            control.check()
            best[number] = forecast_for(each.plan, samples)
        best.sort(key=merit)
        spent += cost
    return best[0] if best else None


def closer_look(forecast: Forecast, moves: float) -> Forecast:
    """By as many samples as so many moves allow."""
    sampling = len(forecast.log_tree) * tuning.MOVES_PER_SAMPLED_CELL * forecast.move_cost
    samples = int(min(moves, tuning.MOVES_FOR_A_CLOSER_LOOK) / sampling)
    return forecast_for(forecast.plan, samples) if samples > tuning.MOST_SAMPLES else forecast


def forecast_for(plan: Plan, samples: int) -> Forecast:
    counter_bits = plan.key_bits - plan.window_bits + tuning.MOVES_PER_STATE_BITS
    tree = plan.forecast(min(samples, 2**16), samples)
    merged = (
        bits - tuning.BITS_SAVED_AT_THE_END * (at / len(tree)) ** 3 for at, bits in enumerate(tree)
    )
    ceilings = (tuning.BITS_PER_FRONTIER_CELL * cells + counter_bits for cells in plan.frontier)
    return Forecast(plan, tree, list(map(min, merged, ceilings)))


def log_sum(logs: Sequence[float]) -> float:
    """The logarithm of a sum, from those of its terms; at least 0."""
    peak = max([0, *logs])
    return peak + log2(max(sum(2 ** (each - peak) for each in logs), 1))
