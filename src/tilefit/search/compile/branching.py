"""Preparing a walk that always branches on the item with the fewest options.

See kernel/branch/branching.hpp. What is left to choose is the item at which it breaks symmetry,
which can change its time several times over.
"""

from __future__ import annotations

from tilefit._kernel import Branching, Cover, branching
from tilefit.search.control import Control

MOST_OPENINGS_TRIED = 5  # they come with the fewest options first, and the best is seldom later
LEAST_SAMPLES, MOST_SAMPLES = 16, 256
MOVES_PER_SAMPLE = 5000
SHARE_FOR_A_PROBE = 0.0015  # of the search
MOST_MOVES = 4_000_000  # for a probe
SPREAD_BITS = 2  # the first opening is seldom so much worse than the best


def cheaper_branching(cover: Cover, rival_bits: float, control: Control) -> Branching | None:
    """The best that sampling finds, if it is likely to make fewer than 2^`rival_bits` moves."""
    plain = branching(cover, None)
    items = plain.opening_items()[:MOST_OPENINGS_TRIED]
    first = branching(cover, items[0]) if items else plain
    bits = _log_moves(first, LEAST_SAMPLES, control)
    if bits >= rival_bits + SPREAD_BITS:
        return None
    affordable = SHARE_FOR_A_PROBE * 2 ** min(bits, 60) / MOVES_PER_SAMPLE
    samples = int(min(max(affordable, LEAST_SAMPLES), MOST_SAMPLES))
    every = [first, *(branching(cover, item) for item in items[1:])]
    costs = [_log_moves(each, samples, control) for each in every]
    return every[costs.index(min(costs))] if min(costs) < rival_bits else None


def _log_moves(candidate: Branching, samples: int, control: Control) -> float:
    control.check()
    probe = candidate.walk().probe([], [], 1, samples, MOST_MOVES, samples)
    return probe.log_moves if probe.reached_bottom else float("inf")
