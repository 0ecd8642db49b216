"""Preparing a walk that always branches on the item with the fewest options.

See kernel/branch/branching.hpp. What is left to choose is whether it branches on optional cells,
and the item at which it breaks symmetry. Either can change its time many times over.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from math import ceil, inf

from tilefit._kernel import Branching, Cover, branching
from tilefit.cover import tuning
from tilefit.cover.control import Control
from tilefit.cover.problem import Exhausted, Problem
from tilefit.cover.race import is_on
from tilefit.record import Record


class SampledBranching(Record):
    branching: Branching
    log_cost: float  # of its walk, in base 2; infinite if the samples did not reach the bottom


class Candidates:
    """A problem's branchings, which are sampled only as far as a choice needs.

    There are none if the problem is too large. Asking for one raises `Exhausted` if some item has
    no useful option. With `counting`, it samples a walk that need not list solutions.
    """

    def __init__(self, problem: Problem, control: Control, counting: bool = False) -> None:
        self._problem, self._control, self._counting = problem, control, counting
        self._spent = self._last_probe = 0  # moves
        self._has_gaps = bool(problem.optional and problem.quantities[-1].max)

    @cached_property
    def first(self) -> SampledBranching | None:
        """After a glance."""
        plain = self._plain(_suits_gaps(self._problem))
        return self._opened(plain, tuning.GLANCE_MOVES) if plain else None

    def to_find_one(self) -> Branching | None:
        """The first, unsampled: one solution needs no forecast."""
        plain = self._plain(_suits_gaps(self._problem))
        return plain and _with_first_opening(plain)

    def each_way(self) -> Iterator[Branching]:
        """With gaps as moves and without, if there is a choice. Neither is sampled."""
        for gaps_as_moves in (False, True) if self._has_gaps else (False,):
            if plain := self._plain(gaps_as_moves):
                yield _with_first_opening(plain)

    def best(self, rival_bits: float = inf) -> SampledBranching | None:
        """It looks no further than the first if that is far behind a rival."""
        if not self.first:
            return None
        best, self._spent = self.first, 0

        def allowance() -> float:
            return tuning.PROBING_SHARE * 2 ** min(best.log_cost, rival_bits, 60) - self._spent

        if rival_bits == inf and not (self._has_gaps or best.branching.opening_items()):
            return best  # there is nothing to choose
        if best.log_cost == inf and allowance() > tuning.GLANCE_MOVES:
            best = self._opened(best.branching, allowance())
        is_settled = self._problem.is_bulky and best.log_cost < tuning.BULKY_GAPS_BITS
        if self._has_gaps and not is_settled and allowance() > 0:
            other = self._plain(not _suits_gaps(self._problem))
            assert other
            best = min(best, self._opened(other, allowance()), key=_cost)
        items = best.branching.opening_items()[: tuning.OPENINGS_TRIED]
        is_far_behind = best.log_cost >= rival_bits + tuning.OPENING_SPREAD_BITS
        if len(items) < 2 or is_far_behind or allowance() < self._last_probe:
            return best
        affordable = tuning.OPENING_SAMPLES_PER_MOVE * 2 ** min(best.log_cost, 60)
        samples = int(min(max(affordable, tuning.LEAST_SAMPLES), tuning.MOST_SAMPLES))
        every = [
            self._sampled(best.branching.opened_at(item), samples, allowance())
            for item in items
            if allowance() > 0
        ]
        return min((each for each in every if each.log_cost < inf), key=_cost, default=best)

    @cached_property
    def _cover(self) -> Cover | None:
        """None if the problem is too large for any branching."""
        problem = self._problem
        if problem.column_count > tuning.BRANCHING_ITEMS or not is_on("fewest-options"):
            return None
        cover = problem.lean_cover
        self._control.check()
        cover = cover if problem.is_bulky else cover and cover.unblocked()
        if not cover or cover.options > tuning.BRANCHING_OPTIONS:
            return None
        if cover.hopeless():
            raise Exhausted
        return cover

    def _plain(self, gaps_as_moves: bool) -> Branching | None:
        return branching(self._cover, gaps_as_moves=gaps_as_moves) if self._cover else None

    def _opened(self, plain: Branching, moves: float) -> SampledBranching:
        return self._sampled(_with_first_opening(plain), tuning.LEAST_SAMPLES, moves)

    def _sampled(self, opened: Branching, samples: int, moves: float) -> SampledBranching:
        self._control.check()
        walk, moves = opened.walk(counting=self._counting), min(moves, tuning.MOST_PROBE_MOVES)
        probe = walk.probe([], [], 1, samples, ceil(moves), samples)
        self._spent, self._last_probe = self._spent + walk.moves, walk.moves
        return SampledBranching(opened, probe.log_moves if probe.reached_bottom else inf)


def _with_first_opening(plain: Branching) -> Branching:
    return next(map(plain.opened_at, plain.opening_items()), plain)


def _cost(sampled: SampledBranching) -> float:
    return sampled.log_cost


def _suits_gaps(problem: Problem) -> bool:
    """Where most cells must be covered, it is they that soonest run out of options."""
    return problem.is_mostly_optional and not problem.is_bulky
