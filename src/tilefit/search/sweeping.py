"""Running a sweep, and judging how far it has got."""

from collections.abc import Callable
from math import isqrt
from typing import NamedTuple

from tilefit._kernel import Sweep
from tilefit.search.control import SLICE_SECONDS, Control, Pacer
from tilefit.search.planning import Forecast, log_sum
from tilefit.search.problem import Problem
from tilefit.search.race import log

# More threads each keep blocks open for fewer parts, and merge less of a part at once. So merging
# stays whole only if the memory grows with the square of their number.
BYTES_PER_THREAD_SQUARED = 2**21
CHUNK_BYTES = 2**16  # at most
# Of the sweep's memory. What it saved itself fits in the first; a larger layer comes in small
# portions, which have room to grow.
WHOLE_LOAD, PART_LOAD = 0.55, 0.15
RECENT_MOVES = 0.5  # the part of the work so far against which the forecast is corrected


class Totals(NamedTuple):
    total: int = 0
    labelled: int = 0

    def plus(self, other: "Totals") -> "Totals":
        return Totals(self.total + other.total, self.labelled + other.labelled)


class Sweeping:
    """Of the whole search, or of as many `saved` chunks as it has room for."""

    def __init__(
        self,
        forecast: Forecast,
        control: Control,
        share_of_memory: float = 0.625,
        saved: tuple[range, Callable[[int], bytes]] | None = None,
    ) -> None:
        memory = int(control.memory * share_of_memory)
        threads = min(control.workers, 1 + isqrt(memory // BYTES_PER_THREAD_SQUARED))
        if threads < control.workers:
            log.info("The memory allows a sweep only %s threads.", threads)
        self.kernel = forecast.plan.sweep(threads, memory)
        self.loaded = 0  # chunks
        if saved:
            self._load(*saved, memory)
        else:
            self.kernel.start([], [])
        self.finished = False
        self._forecast = forecast
        self._pacer = Pacer(budget=400_000, seconds=2 * SLICE_SECONDS)
        self._moves_before = {self.kernel.step: 0}  # by step

    def _load(self, chunks: range, read: Callable[[int], bytes], memory: int) -> None:
        whole = len(chunks) * CHUNK_BYTES <= WHOLE_LOAD * memory
        for number in chunks:
            self.kernel.load(read(number))
            self.loaded += 1
            if self.kernel.bytes > (WHOLE_LOAD if whole else PART_LOAD) * memory:
                break

    def advance(self) -> int:
        """Run for a slice, and return how many moves it made."""
        before = self.kernel.moves
        self.finished = self._pacer.run(self.kernel.run)
        self.note_step()
        return self.kernel.moves - before

    def note_step(self) -> None:
        self._moves_before.setdefault(self.kernel.step, self.kernel.moves)

    def fraction(self) -> float:
        sweep = self.kernel
        if sweep.share < 1:
            return sweep.shares_done + sweep.share / 2
        # The forecast has the right shape but misses merging, so scale it by how it did lately.
        step, moves = sweep.step, self._moves_before[sweep.step]
        start = max(s for s, m in self._moves_before.items() if m <= moves * (1 - RECENT_MOVES))
        recent = log_sum(self._forecast.log_moves[start:step])
        ahead = log_sum(self._forecast.log_moves[step:])
        left = (moves - self._moves_before[start]) * 2 ** min(ahead - recent, 500)
        return sweep.moves / max(moves + left, 1.1 * sweep.moves) if moves else 0.0


def totals_of(sweep: Sweep, problem: Problem | None) -> Totals:
    """The solutions so far. They are labelled only if there is a problem that asks for it."""
    tallied = [n for n, stock in enumerate(problem.stock) if stock.tallied] if problem else []
    total = labelled = 0
    for copies, words in sweep.tally():
        solutions = sum(word << 64 * place for place, word in enumerate(words))
        total += solutions
        if problem and problem.labelled:
            labelled += solutions * problem.labellings(dict(zip(tallied, copies, strict=True)))
    return Totals(total, labelled)
