"""Choosing the order of a search by sampling, at a small fraction of the search's own cost."""

from dataclasses import dataclass
from math import log2

from tilefit._kernel import Cover, Plan
from tilefit.model.values import Cell
from tilefit.search.control import Control
from tilefit.search.orders import candidate_orders

SAMPLES = 24
MAX_SAMPLES = 1536
PLANNING_SHARE = 0.05  # of the search that the best plan so far would need

# Planning is budgeted in moves, not by the clock, so that a puzzle always gets the same plan.
MOVES_PER_OPTION = 25
MOVES_PER_SAMPLE = 8

# States that merge: measured on tilings by dominoes to pentominoes, a step has about
# 2^(0.6 * frontier) different windows.
BITS_PER_FRONTIER_CELL = 0.6
MOVES_PER_STATE_BITS = 2


@dataclass(frozen=True)
class Forecast:
    plan: Plan
    log_moves: list[float]  # for each step, in base 2

    @property
    def log_cost(self) -> float:
        peak = max(self.log_moves, default=0)
        if peak <= 0:
            return 0
        words = -(-self.plan.key_bits // 64)
        return peak + log2(sum(2 ** (each - peak) for each in self.log_moves) * (1 + words) / 2)


def best_plan(
    cells: list[Cell], cover: Cover, control: Control, effort: float = 1e9
) -> Forecast | None:
    """The cheapest plan found within `effort` moves, or None if the cover is too large for any."""
    memory = control.memory // 4
    sampling = SAMPLES * len(cells) * MOVES_PER_SAMPLE
    spent = 0.0
    best: list[Forecast] = []

    def affordable(cost: float) -> bool:
        share = PLANNING_SHARE * 2 ** min(best[0].log_cost, 100) if best else effort
        return spent + cost <= min(effort, share)

    trial = cover.options * MOVES_PER_OPTION + sampling
    for order in candidate_orders(cells, cover):
        control.check()
        if plan := cover.plan(order, control.seed, memory):
            control.check()
            best = sorted([*best, _forecast(plan, SAMPLES)], key=lambda f: f.log_cost)[:4]
        spent += trial
        if not affordable(trial):
            break

    # Small samples are noisy, so a long search looks again at the best few.
    samples = 8 * SAMPLES
    while best and samples <= MAX_SAMPLES and affordable(cost := len(best) * sampling * samples / SAMPLES):
        again = []
        for each in best:
            control.check()
            again.append(_forecast(each.plan, samples))
        best = sorted(again, key=lambda f: f.log_cost)[:2]
        spent += cost
        samples *= 8
    return best[0] if best else None


def _forecast(plan: Plan, samples: int) -> Forecast:
    counter_bits = plan.key_bits - plan.window_bits + MOVES_PER_STATE_BITS
    tree = plan.forecast(samples, 0)
    ceilings = (BITS_PER_FRONTIER_CELL * cells + counter_bits for cells in plan.frontier)
    return Forecast(plan, list(map(min, tree, ceilings)))
