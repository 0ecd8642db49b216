"""A sweep that saves its states, and goes on from saved ones.

States add up: a count is the sum of what each leads to. So a later run takes as many of the saved
chunks as fit in its own memory, sweeps them, and leaves the rest in the file until their turn.
"""

from __future__ import annotations

from collections.abc import Callable

from tilefit.cover import log, tuning
from tilefit.cover.checkpoint.recorder import Recorder
from tilefit.cover.checkpoint.schema import Portion, SavedSweep, saved_tally
from tilefit.cover.control import Control
from tilefit.cover.planning import Forecast
from tilefit.cover.problem import Problem
from tilefit.cover.race import Slice, Work
from tilefit.cover.recorded_lookahead import RecordedLookahead
from tilefit.cover.solutions import NOTHING, Tally, added
from tilefit.cover.sweep import Sweeping, tally_of

NEARLY_DONE = 0.99  # when only the folded sweeps are left
CHUNK_BYTES = 2**16  # at most


def sweep_whole(
    problem: Problem, forecast: Forecast, control: Control, recorder: Recorder
) -> Work[Tally]:
    lookahead = RecordedLookahead(forecast, control, recorder)
    with recorder.following(lookahead.take_notes):
        forecast = yield from lookahead.added()
        control.preparation = control.seconds
        sweep = RecordedSweep(forecast, problem, control, recorder)
        tally = yield from sweep.run(lambda: lookahead.unsaved_bytes)
    recorder.note(lookahead=None)
    return tally


class RecordedSweep:
    """`problem` is None for a folded cover, which has no labels and no part in the progress."""

    def __init__(
        self, forecast: Forecast, problem: Problem | None, control: Control, recorder: Recorder
    ) -> None:
        self._forecast, self._problem = forecast, problem
        self._control, self._recorder = control, recorder
        saved = recorder.notes.sweep
        self._counted = Tally(*saved.counted) if saved else NOTHING  # before the sweep in hand
        self._portions = list(saved.portions) if saved else []
        self._done = saved.done if saved else 0.0
        self._share = 1.0  # of the sweep in hand
        self._sweeping = None if saved else Sweeping(forecast, control)
        if self._sweeping:
            self._sweeping.kernel.start([], [])

    def run(self, other_bytes: Callable[[], int] = int) -> Work[Tally]:
        """`other_bytes` says how much else the next save will write."""
        moves = most_states = 0
        with self._recorder.following(self._take_notes):
            while self._sweeping or self._portions:
                if not self._sweeping:
                    with self._control.off_the_clock():
                        self._sweeping = self._load()
                moved = self._sweeping.advance()
                yield Slice(moved, self._evident_fraction if self._problem else lambda: NEARLY_DONE)
                if not self._sweeping.finished:
                    self._recorder.save_if_due(self._sweeping.kernel.bytes + other_bytes())
                    continue
                moves += self._sweeping.kernel.moves
                most_states = max(most_states, self._sweeping.kernel.most_states)
                self._counted = added(self._counted, tally_of(self._sweeping.kernel, self._problem))
                self._done += self._share
                self._sweeping = None  # the next needs the memory
                if self._portions:
                    self._recorder.save_if_due()
        if self._recorder.notes.sweep:
            self._recorder.note(sweep=None)
        if self._problem:
            figures = f"{moves:,}", f"{most_states:,}"
            log.info("The sweep made %s moves, with at most %s states at a step.", *figures)
        return self._counted

    def _evident_fraction(self) -> float:
        return self._fraction(Sweeping.evident_fraction)

    def _fraction(self, of: Callable[[Sweeping], float] = Sweeping.fraction) -> float:
        begun = self._share * of(self._sweeping) if self._sweeping else 0
        return min(self._done + begun, NEARLY_DONE)

    def _load(self) -> Sweeping:
        """Portions that are loaded together merge again, however little memory once parted them.

        One that was saved with more memory is loaded in parts, so that each has room to grow.
        """
        file, sweeping = self._recorder.file, Sweeping(self._forecast, self._control)
        assert file
        self._share = 0.0
        while self._portions:
            portion = self._portions[0]
            size = portion.stop - portion.start
            whole = (
                sweeping.kernel.bytes + size * CHUNK_BYTES <= tuning.WHOLE_LOAD * sweeping.memory
            )
            if sweeping.kernel.bytes and not whole:
                break
            del self._portions[0]
            for loaded, number in enumerate(range(portion.start, portion.stop), 1):
                sweeping.kernel.load(file.chunk(number))
                if (
                    sweeping.kernel.bytes
                    > (tuning.WHOLE_LOAD if whole else tuning.PART_LOAD) * sweeping.memory
                ):
                    self._share += (share := portion.share * loaded / size)
                    if loaded < size:
                        rest = Portion(number + 1, portion.stop, portion.share - share)
                        self._portions.insert(0, rest)
                    return sweeping
            self._share += portion.share
        return sweeping

    def _take_notes(self) -> None:
        counted, portions = self._counted, self._portions
        if self._sweeping:
            counted = added(counted, tally_of(self._sweeping.kernel, self._problem))
            portions = self._write(self._sweeping) + portions
        self._recorder.note(sweep=SavedSweep(saved_tally(counted), [*portions], self._fraction()))

    def _write(self, sweeping: Sweeping) -> list[Portion]:
        """A portion for each of the sweep's shares."""
        file, written = self._recorder.file, dict[int, Portion]()
        assert file

        def keep(number: int, share: float, states: bytes) -> None:
            start = written[number].start if number in written else file.next_chunk
            file.add_chunk(states)
            written[number] = Portion(start, file.next_chunk, share)

        sweeping.kernel.save(keep)
        left = self._share * max(1 - sweeping.fraction(), 0)
        shares = sum(each.share for each in written.values()) or 1
        return [Portion(p.start, p.stop, left * p.share / shares) for p in written.values()]
