"""The trials behind an estimate.

Probes give the size of the search's tree and its solutions. They cannot know what remembering dead
states saves, so the real walk is then timed on stretches of the tree that are chosen at random.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, count, islice
from math import inf, log2
from random import Random
from time import perf_counter, thread_time

from tilefit._kernel import Branching, Probe
from tilefit.search.batch import Batch, Found
from tilefit.search.compile.planning import BarePlan, Forecast
from tilefit.search.compile.puzzle import PuzzleProblem
from tilefit.search.control import Control, Pacer
from tilefit.search.engines.depth_first import Lane, full_batch
from tilefit.search.lines import BatchWriter
from tilefit.search.parallel.tasks import Path

STRETCHES = 24
LEAST_TRIALS = 4
PROBE_MOVES = 1_000_000  # what one should make; it is given up at ten times that
SOLUTIONS_TO_TIME = 200


class Probing:
    """It goes by processor time, so that a busy machine does not spoil the trials."""

    def __init__(
        self,
        problem: PuzzleProblem,
        forecast: Forecast | None,
        control: Control,
        branching: Branching | None = None,
    ) -> None:
        self.problem, self.control = problem, control
        self.forecast = None if branching else forecast  # of the sweep that a count would make
        plan = branching or (forecast.plan if forecast else BarePlan.seeded(problem, control.seed))
        self._prober, walk = plan.walk(), plan.walk(memory=control.memory // 4)
        self._lane = Lane(walk, Pacer(seconds=0.003))
        self._random = Random(control.seed)
        self.samples = 1
        self.examples: list[Found] = []
        self.seconds_walked = 0.0

    @property
    def seconds_per_move(self) -> float:
        return self.seconds_walked / max(self._lane.walk.moves, 1)

    def walk(self, start: Path, seconds: float) -> tuple[Path | None, float]:
        """How far the walk gets from `start`, and in what time."""
        started, until, batch = thread_time(), perf_counter() + seconds, full_batch(self.problem)

        def enough() -> bool:
            self.control.check()
            return perf_counter() > until

        place: Path | None = start
        while place is not None and (place is start or not enough()):
            outcome = self._lane.work(place, [], batch, enough)
            self.examples += islice(chain(*outcome.found), SOLUTIONS_TO_TIME - len(self.examples))
            place = outcome.rest
        took = max(thread_time() - started, 1e-6)
        self.seconds_walked += took
        return place, took

    def probes(self, seconds: float) -> list[Probe]:
        """Independent ones of the whole tree, as large as they can be and still be brief."""
        until = perf_counter() + seconds
        while self.samples < 2**16:
            before = self._prober.moves
            self._probe([], [], 1, self.samples)
            if self._prober.moves - before > PROBE_MOVES / 2:
                break
            self.samples *= 2
        probes: list[Probe] = []
        while len(probes) < LEAST_TRIALS or perf_counter() < until:
            probes.append(self._probe([], [], 8 * STRETCHES, self.samples))
        # A few small probes of a deep tree can all end badly by chance.
        while len(probes) < 3 * LEAST_TRIALS and all(each.log_total == -inf for each in probes):
            probes.append(self._probe([], [], 8 * STRETCHES, self.samples))
        return probes

    def paces(self, probes: Sequence[Probe], seconds: float) -> list[float]:
        """For each stretch, the logarithm of the walk's seconds for a move of the tree."""
        until, paces = perf_counter() + seconds, list[float]()
        for start in self._starts(probes):
            if len(paces) >= LEAST_TRIALS and perf_counter() > until:
                break
            place, took = self.walk(start, 0.8 * seconds / STRETCHES)
            passed = self._probe(start, place or [], 1, -(-self.samples // 8))
            paces.append(log2(took) - passed.log_moves)
        return paces

    def seconds_per_line(self) -> float:
        write, batch = BatchWriter(self.problem, False), Batch.from_solutions(self.examples)
        started = thread_time()
        lines, _ = next(write(batch), (1, b""))
        return (thread_time() - started) / lines

    def _starts(self, probes: Sequence[Probe]) -> Iterator[Path]:
        """Spread evenly by moves however many are taken, as multiples of the golden ratio are."""
        offset = self._random.random()
        for number in count():
            starts = [[], *probes[number % len(probes)].cuts]
            yield starts[int((offset + 0.618034 * number) % 1 * len(starts))]

    def _probe(self, start: Path, stop: Path, parts: int, samples: int) -> Probe:
        self.control.check()
        seed = self._random.getrandbits(64)
        return self._prober.probe(start, stop, parts, samples, 10 * PROBE_MOVES, seed)
