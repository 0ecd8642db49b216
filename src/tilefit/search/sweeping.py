"""Running a sweep, and judging how far it has got."""

from math import log2

from tilefit.search.control import SLICE_SECONDS, Control, Pacer
from tilefit.search.planning import Forecast

RECENT_MOVES = 0.5  # the part of the work so far against which the forecast is corrected


class Sweeping:
    def __init__(
        self, forecast: Forecast, control: Control, share_of_memory: float = 0.625
    ) -> None:
        self.kernel = forecast.plan.sweep(control.workers, int(control.memory * share_of_memory))
        self.finished = False
        self._forecast = forecast
        self._pacer = Pacer(budget=400_000, seconds=2 * SLICE_SECONDS)
        self._moves_before = {0: 0}  # by step

    def advance(self) -> int:
        """Run for a slice, and return how many moves it made."""
        before = self.kernel.moves
        self.finished = self._pacer.run(self.kernel.run)
        self.note_step()
        return self.kernel.moves - before

    def note_step(self) -> None:
        self._moves_before.setdefault(self.kernel.step, self.kernel.moves)

    def tally(self) -> list[tuple[list[int], int]]:
        """Numbers of solutions, by the copies that they use of each tallied piece."""
        return [
            (copies, sum(word << 64 * place for place, word in enumerate(words)))
            for copies, words in self.kernel.tally()
        ]

    def fraction(self) -> float:
        sweep = self.kernel
        if sweep.share < 1:
            return sweep.shares_done + sweep.share / 2
        # The forecast has the right shape but misses merging, so scale it by how it did lately.
        step, moves = sweep.step, self._moves_before[sweep.step]
        start = max(s for s, m in self._moves_before.items() if m <= moves * (1 - RECENT_MOVES))
        recent = _log_sum(self._forecast.log_moves[start:step])
        ahead = _log_sum(self._forecast.log_moves[step:])
        left = (moves - self._moves_before[start]) * 2 ** min(ahead - recent, 500)
        return sweep.moves / max(moves + left, 1.1 * sweep.moves) if moves else 0.0


def _log_sum(logs: list[float]) -> float:
    peak = max([0, *logs])
    return peak + log2(max(sum(2 ** (each - peak) for each in logs), 1))
