"""Preparing a walk that always branches on the item with the fewest options.

See kernel/branch/branching.hpp. What is left to choose is the item at which it breaks symmetry,
which can change its time several times over.
"""

from __future__ import annotations

from tilefit._kernel import Branching, Cover, branching
from tilefit.cover import tuning
from tilefit.cover.control import Control


def cheaper_branching(cover: Cover, rival_bits: float, control: Control) -> Branching | None:
    """The best that sampling finds, if it is likely to make fewer than 2^`rival_bits` moves."""
    plain = branching(cover, None)
    items = plain.opening_items()[: tuning.OPENINGS_TRIED]
    first = branching(cover, items[0]) if items else plain
    bits = _log_moves(first, tuning.LEAST_SAMPLES, control)
    if bits >= rival_bits + tuning.OPENING_SPREAD_BITS:
        return None
    affordable = tuning.OPENING_SAMPLES_PER_MOVE * 2 ** min(bits, 60)
    samples = int(min(max(affordable, tuning.LEAST_SAMPLES), tuning.MOST_SAMPLES))
    every = [first, *(branching(cover, item) for item in items[1:])]
    costs = [_log_moves(each, samples, control) for each in every]
    return every[costs.index(min(costs))] if min(costs) < rival_bits else None


def _log_moves(candidate: Branching, samples: int, control: Control) -> float:
    control.check()
    probe = candidate.walk().probe([], [], 1, samples, tuning.OPENING_PROBE_MOVES, samples)
    return probe.log_moves if probe.reached_bottom else float("inf")
