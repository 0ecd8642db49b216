"""A sweep that saves its states, and goes on from saved ones.

States add up: a count is the sum of what each leads to. So a later run takes the saved chunks in
portions that fit its own memory, sweeps one after another, and leaves the rest in the file.
"""

from dataclasses import dataclass

from tilefit.search.control import Control
from tilefit.search.ledger import Ledger, from_hex, to_hex
from tilefit.search.planning import Forecast
from tilefit.search.problem import Problem
from tilefit.search.race import Method, Slice, log
from tilefit.search.sweeping import Sweeping, Totals, totals_of

NEARLY_DONE = 0.99  # when only the folded sweeps are left


@dataclass
class _Portion:
    chunks: range
    share: float  # of the whole search


class LayeredSweep:
    """`problem` is None for a folded cover, which has no labels and no part in the progress."""

    def __init__(
        self, forecast: Forecast, problem: Problem | None, control: Control, ledger: Ledger
    ) -> None:
        self._forecast, self._problem = forecast, problem
        self._control, self._ledger = control, ledger
        saved = ledger.facts.get("sweep", {"totals": [], "portions": [], "done": 0.0})
        self._totals = Totals(*from_hex(saved["totals"]))  # apart from the sweep in hand
        self._portions = [_Portion(range(a, b), share) for a, b, share in saved["portions"]]
        self._done: float = saved["done"]
        self._share = 1.0  # of the sweep in hand
        self._sweeping = None if "sweep" in ledger.facts else Sweeping(forecast, control)

    def run(self) -> Method[Totals]:
        moves = most_states = 0
        with self._ledger.following(self._note):
            while self._sweeping or self._portions:
                self._sweeping = self._sweeping or self._load()
                moved = self._sweeping.advance()
                yield Slice(moved, self._fraction if self._problem else lambda: NEARLY_DONE)
                if not self._sweeping.finished:
                    self._ledger.save_if_due(self._sweeping.kernel.bytes)
                    continue
                moves += self._sweeping.kernel.moves
                most_states = max(most_states, self._sweeping.kernel.most_states)
                self._totals = self._totals.plus(totals_of(self._sweeping.kernel, self._problem))
                self._done += self._share
                self._sweeping = None  # the next needs the memory
                if self._portions:
                    self._ledger.save_if_due()
        self._ledger.facts.pop("sweep", None)
        if self._problem:
            figures = f"{moves:,}", f"{most_states:,}"
            log.info("The sweep made %s moves, with at most %s states at a step.", *figures)
        return self._totals

    def _fraction(self) -> float:
        begun = self._share * self._sweeping.fraction() if self._sweeping else 0
        return min(self._done + begun, NEARLY_DONE)

    def _load(self) -> Sweeping:
        assert self._ledger.file
        portion = self._portions.pop(0)
        saved = portion.chunks, self._ledger.file.chunk
        sweeping = Sweeping(self._forecast, self._control, saved=saved)
        self._share = portion.share * sweeping.loaded / len(portion.chunks)
        if rest := portion.chunks[sweeping.loaded :]:
            self._portions.insert(0, _Portion(rest, portion.share - self._share))
        return sweeping

    def _note(self) -> list[range]:
        totals, portions = self._totals, self._portions
        if self._sweeping:
            totals = totals.plus(totals_of(self._sweeping.kernel, self._problem))
            portions = self._write(self._sweeping) + portions
        self._ledger.facts["sweep"] = {
            "totals": to_hex(*totals),
            "portions": [(each.chunks.start, each.chunks.stop, each.share) for each in portions],
            "done": self._fraction(),
        }
        return [each.chunks for each in portions]

    def _write(self, sweeping: Sweeping) -> list[_Portion]:
        """A portion for each of the sweep's shares."""
        file, written = self._ledger.file, dict[int, _Portion]()
        assert file

        def keep(number: int, share: float, states: bytes) -> None:
            portion = written.setdefault(number, _Portion(range(file.next_chunk, 0), share))
            file.add_chunk(states)
            portion.chunks = range(portion.chunks.start, file.next_chunk)

        sweeping.kernel.save(keep)
        left = self._share * max(1 - sweeping.fraction(), 0)
        shares = sum(each.share for each in written.values()) or 1
        return [_Portion(each.chunks, left * each.share / shares) for each in written.values()]
