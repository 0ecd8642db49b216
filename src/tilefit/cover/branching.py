"""Preparing a walk that always branches on the item with the fewest options.

See kernel/branch/branching.hpp. What is left to choose is whether it branches on optional cells,
and the item at which it breaks symmetry. Either can change its time many times over.
"""

from __future__ import annotations

from math import inf

from tilefit._kernel import Branching, branching
from tilefit.cover import tuning
from tilefit.cover.control import Control
from tilefit.cover.problem import Exhausted, Problem
from tilefit.record import Record


class SampledBranching(Record):
    branching: Branching
    log_cost: float  # of its walk, in base 2; infinite if the samples did not reach the bottom


def best_branching(
    problem: Problem, control: Control, rival_bits: float = inf, counting: bool = False
) -> SampledBranching | None:
    """The best that sampling finds, or None if the problem is too large for any.

    It looks no further than the first if that is far behind a rival. Raises `Exhausted` if some
    item has no useful option. With `counting`, it samples a walk that need not list solutions.
    """
    if problem.column_count > tuning.BRANCHING_ITEMS:
        return None
    cover = problem.lean_cover
    control.check()
    cover = cover if problem.is_bulky else cover and cover.unblocked()
    if not cover or cover.options > tuning.BRANCHING_OPTIONS:
        return None
    if cover.hopeless():
        raise Exhausted

    spent, best = 0.0, SampledBranching(branching(cover, gaps_as_moves=_suits_gaps(problem)), inf)

    if rival_bits <= 0 and not problem.optional and not problem.symmetries:
        return best  # there is nothing to choose, and nobody needs a forecast

    def allowance() -> float:
        return tuning.PROBING_SHARE * 2 ** min(best.log_cost, rival_bits, 60) - spent

    def sampled(plain: Branching, item: int | None, samples: int) -> SampledBranching:
        nonlocal spent
        control.check()
        opened = plain if item is None else plain.opened_at(item)
        least, most = tuning.OPENING_PROBE_MOVES
        moves = min(max(allowance(), least * (best.log_cost == inf), 1), most)
        walk = opened.walk(counting=counting)
        probe = walk.probe([], [], 1, samples, int(moves), samples)
        spent += walk.moves
        return SampledBranching(opened, probe.log_moves if probe.reached_bottom else inf)

    def first_of(plain: Branching) -> SampledBranching:
        return sampled(plain, next(iter(plain.opening_items()), None), tuning.LEAST_SAMPLES)

    best = first_of(best.branching)
    if problem.optional and problem.quantities[-1].max and allowance() > 0:
        other = first_of(branching(cover, gaps_as_moves=not _suits_gaps(problem)))
        best = min(best, other, key=lambda each: each.log_cost)
    items = best.branching.opening_items()[: tuning.OPENINGS_TRIED]
    is_far_behind = best.log_cost >= rival_bits + tuning.OPENING_SPREAD_BITS
    if len(items) < 2 or is_far_behind or allowance() < spent:
        return best
    affordable = tuning.OPENING_SAMPLES_PER_MOVE * 2 ** min(best.log_cost, 60)
    samples = int(min(max(affordable, tuning.LEAST_SAMPLES), tuning.MOST_SAMPLES))
    every = [sampled(best.branching, item, samples) for item in items if allowance() > 0]
    return min(every, key=lambda each: each.log_cost)


def _suits_gaps(problem: Problem) -> bool:
    """Where most cells must be covered, it is they that soonest run out of options."""
    return problem.is_mostly_optional and not problem.is_bulky
