"""Running a sweep, and judging how far it has got."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from math import inf, isqrt

from tilefit._kernel import Sweep
from tilefit.cover import log, tuning
from tilefit.cover.control import Control
from tilefit.cover.planning import Forecast, closer_look, log_sum
from tilefit.cover.problem import Problem
from tilefit.cover.race import Slice
from tilefit.cover.solutions import Tally


class Sweeping:
    """Before it advances, its `kernel` must be started or be given saved states."""

    def __init__(self, forecast: Forecast, control: Control, share_of_memory: float = 0) -> None:
        lookahead = forecast.lookahead
        free = control.memory - (lookahead.bytes if lookahead else 0)
        self.memory = int(free * (share_of_memory or tuning.SWEEP_MEMORY))
        # Each thread keeps a block open for every part of a step, so memory must grow as a square.
        threads = min(
            control.workers, 1 + isqrt(self.memory // tuning.SWEEP_BYTES_PER_THREAD_SQUARED)
        )
        if threads < control.workers:
            log.info("The memory allows a sweep only %s threads.", threads)
        self.kernel = forecast.plan.sweep(threads, self.memory)
        if lookahead:
            self.kernel.use(lookahead)
        self.finished = False
        self._forecast, self._shape = forecast, forecast.log_moves
        self._pacer = control.pacer(2 * tuning.SLICE_SECONDS, tuning.SWEEP_FIRST_SLICE)
        self._moves_before: dict[int, int] = {}  # by step

    def slices(self) -> Iterator[Slice]:
        """Sweeps the whole plan."""
        self.kernel.start([], [])
        while not self.finished:
            yield Slice(self.advance(), self.fraction)

    def advance(self) -> float:
        """Run for a slice, and return its cost in moves."""
        self.note_step()
        before = self.kernel.moves
        self.finished = self._pacer.run(self.kernel.run)
        return (self.kernel.moves - before) * self._forecast.move_cost

    def note_step(self) -> None:
        self._moves_before.setdefault(self.kernel.step, self.kernel.moves)

    def fraction(self) -> float:
        sweep = self.kernel
        if sweep.share < 1:
            return sweep.shares_done + sweep.share / 2
        self.note_step()
        step, moves = sweep.step, self._moves_before[sweep.step]
        if moves > tuning.MOVES_FOR_A_CLOSER_LOOK / tuning.PLANNING_SHARE:
            self._shape = self._closer_shape
        # The forecast has the right shape but misses merging, so scale it by how it did lately.
        start = max(
            s for s, m in self._moves_before.items() if m <= moves * (1 - tuning.RECENT_MOVES)
        )
        recent = log_sum(self._shape[start:step])
        ahead = log_sum(self._shape[step:])
        left = (moves - self._moves_before[start]) * 2 ** min(ahead - recent, 500)
        return sweep.moves / max(moves + left, 1.1 * sweep.moves) if moves else 0.0

    def evident_fraction(self) -> float:
        """The first steps say little of the later ones; nor do samples that died before this."""
        fraction, sweep = self.fraction(), self.kernel
        is_foreseen = (
            fraction > tuning.EVIDENT_FRACTION and max(self._shape[sweep.step :], default=0) > -inf
        )
        return fraction if sweep.shares_done or (is_foreseen and sweep.share == 1) else 0.0

    @cached_property
    def _closer_shape(self) -> list[float]:
        forecast = self._forecast
        is_rough = forecast.is_shallow and not forecast.lookahead
        return (closer_look(forecast, inf) if is_rough else forecast).log_moves


def tally_of(sweep: Sweep, problem: Problem | None) -> Tally:
    """The solutions so far, less their `unique`. They are labelled if a problem asks for that."""
    totals, labelled = sweep.tally(), 0
    if problem and problem.labelled:
        labelled = sum(n * problem.labellings(copies_in(used)) for used, n in totals.items())
    return Tally(sum(totals.values()), 0, labelled)


def copies_in(used: bytes) -> Iterator[tuple[int, int]]:
    """A key of a sweep's tally, as pieces with their numbers of copies."""
    numbers = memoryview(used).cast("H")
    return zip(numbers[::2], numbers[1::2], strict=True)
