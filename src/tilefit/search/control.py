"""A search's limits, and the one mechanism that enforces them.

The kernel runs for a budget of moves and returns. Between two such slices, `Control.check` looks at
the clock and for a cancellation, and Python handles Ctrl-C.
"""

import math
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from threading import Event
from time import perf_counter
from typing import TYPE_CHECKING, TypedDict

from tilefit.errors import PuzzleError, SearchStopped, Stop
from tilefit.model.arrangement import Arrangement
from tilefit.model.limits import within_limit
from tilefit.model.validation import instance, whole_number
from tilefit.model.wording import shown
from tilefit.record import Record
from tilefit.search.counting import NOTHING, Tally, highest

if TYPE_CHECKING:
    from tilefit.search.parallel.executor import Pool

DEFAULT_MEMORY = 2 * 2**30
LEAST_MEMORY = 2**20
MAX_WORKERS = 1024
SLICE_SECONDS = 0.025
REPORT_SECONDS = 0.1


class Progress(Record):
    """How a search stands. `fraction` is an estimate; `found` counts solutions seen so far.

    A search for one solution has no estimate, and its `fraction` stays 0. While it looks for a best
    packing, it has the `score` so far and a `bound`.
    After a checkpoint, the figures include the earlier runs.
    """

    seconds: float
    fraction: float
    found: int
    score: int | None = None
    bound: int | None = None

    @property
    def seconds_left(self) -> float | None:
        """An estimate, or None where too little is done to make one."""
        return self.seconds * (1 - self.fraction) / self.fraction if self.fraction > 1e-30 else None


class Options(TypedDict, total=False):
    """The keyword arguments of every search."""

    workers: int | None
    timeout: float | None
    seed: int
    memory: int
    progress: Callable[[Progress], object] | None
    cancel: Event | None


class Control:
    """What every method is given: the limits to mind, and where to say how the search stands."""

    def __init__(
        self,
        *,
        workers: int | None = None,
        timeout: float | None = None,
        seed: int = 0,
        memory: int = DEFAULT_MEMORY,
        progress: Callable[[Progress], object] | None = None,
        cancel: Event | None = None,
    ) -> None:
        self.started = perf_counter()
        if workers is not None:
            self.workers = whole_number(workers, "workers", 1)
            within_limit(self.workers, MAX_WORKERS, "workers")
        self.seed = whole_number(seed, "the seed", -(2**63)) % 2**64
        self.memory = whole_number(memory, "memory, in bytes,", LEAST_MEMORY)
        if progress is not None and not callable(progress):
            raise PuzzleError(f"progress must be a function, not {shown(progress)}")
        self.deadline = self.started + (math.inf if timeout is None else _seconds(timeout))
        self._cancel = None if cancel is None else instance(cancel, Event, "cancel")
        self.is_interrupted = False  # by a Ctrl-C that is held back
        self.pool: Pool | None = None  # takes the tasks of a count or a listing
        self.enough: float = math.inf  # solutions, at which a count or a listing stops
        self.seen = NOTHING  # lower bounds for a count
        self.found = 0
        self.has_end = True  # a search for one solution may end at any moment, so has no fraction
        self.preparation = 0.0  # seconds of work that came before what the fraction measures
        self.earlier_seconds = 0.0  # of the runs that this one resumes
        self.standing: tuple[int, int] | None = None  # a score and a bound
        self.packing: Arrangement | None = None  # the one with that score
        self._progress = progress
        self._part: tuple[int, int] | None = None
        self._next_report = self.started + REPORT_SECONDS

    @cached_property
    def workers(self) -> int:
        return cores()

    @property
    def seconds(self) -> float:
        return perf_counter() - self.started

    @property
    def milliseconds(self) -> float:
        return round(1000 * self.seconds, 3)

    @property
    def watched(self) -> bool:
        """Whether anyone can learn what the search has found before its end."""
        return bool(self._progress or self._cancel) or self.deadline < math.inf

    def check(self) -> None:
        if self.is_interrupted or (self._cancel and self._cancel.is_set()):
            raise SearchStopped("cancelled")
        if perf_counter() > self.deadline:
            raise SearchStopped("time")
        if self.seen.total >= self.enough:
            raise SearchStopped("limit")

    def see(self, tally: Tally) -> None:
        self.seen = highest(self.seen, tally)
        self.found = self.seen.total

    @contextmanager
    def at_most(self, seconds: float) -> Iterator[None]:
        """Brings the deadline forward for a while."""
        deadline, self.deadline = self.deadline, min(self.deadline, perf_counter() + seconds)
        try:
            yield
        finally:
            self.deadline = deadline

    @contextmanager
    def as_part(self, done: int, parts: int) -> Iterator[None]:
        """For a while, the search is one of several, and reports how many are done."""
        self._part, self.preparation = (done, parts), 0.0
        try:
            self.check()
            self.report(float)
            yield
        finally:
            self._part = None

    def report(self, fraction: Callable[[], float]) -> None:
        """Pass on progress now and then; `fraction` is only worked out when it is."""
        if self._progress and perf_counter() >= self._next_report:
            self._next_report = perf_counter() + REPORT_SECONDS
            of_limit = self.found / self.enough if self.found < self.enough < math.inf else 0.0
            done = min(max(fraction(), of_limit), 1.0) if self.has_end else 0.0
            seconds = self.earlier_seconds + self.seconds
            if 0 < self.preparation < seconds:
                done /= done + (1 - done) * (1 - self.preparation / seconds)
            if self._part:
                self._progress(Progress(seconds, self._part[0] / self._part[1], self._part[0]))
            else:
                self._progress(Progress(seconds, done, self.found, *(self.standing or ())))


class Pacer:
    """Runs slices of a search, adjusting their budget so that each takes about `seconds`."""

    def __init__(self, budget: int = 50_000, seconds: float = SLICE_SECONDS) -> None:
        self._budget = budget
        self._seconds = seconds

    def run(self, run_slice: Callable[..., bool], *arguments: object) -> bool:
        start = perf_counter()
        finished = run_slice(self._budget, *arguments)
        ratio = self._seconds / max(perf_counter() - start, 1e-9)
        # A slice may end early, so a short one is no proof that a far larger budget is safe.
        self._budget = int(min(max(self._budget * min(ratio, 4), 1000), 5_000_000))
        return finished


def cause_of(stop: SearchStopped | MemoryError) -> Stop:
    return stop.cause if isinstance(stop, SearchStopped) else "memory"


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return min(len(os.sched_getaffinity(0)), MAX_WORKERS)
    return min(os.cpu_count() or 1, MAX_WORKERS)


def _seconds(timeout: object) -> float:
    if isinstance(timeout, bool) or not isinstance(timeout, int | float) or not timeout >= 0:
        raise PuzzleError(f"the timeout must be 0 or more seconds, not {shown(timeout)}")
    return float(min(timeout, 1e300))
