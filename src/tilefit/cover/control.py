"""A search's limits and progress, and the driver that minds them between slices."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from math import inf
from typing import Any, Protocol

from tilefit.cover import tuning
from tilefit.cover.host import Host
from tilefit.cover.progress import Predictions, Progress
from tilefit.cover.race import Method, Result, Work
from tilefit.cover.solutions import NOTHING, Tally, highest
from tilefit.errors import SearchStopped, Stop

DEFAULT_MEMORY = 2 * 2**30


class Scores(Protocol):
    score: int

    @property
    def bound(self) -> int: ...


# Starts one of the methods that need to know where cells lie, by its name in `tuning.METHODS`.
Geometry = Callable[[str, Any, "Control"], Method[Any]]


def _without_geometry(name: str, subject: object, control: Control) -> Method[None]:
    yield from ()
    return None


class Control:
    """What every method is given: the limits to mind, and where to say how the search stands."""

    def __init__(
        self,
        host: Host | None = None,
        geometry: Geometry = _without_geometry,
        *,
        workers: int | None = None,
        timeout: float = inf,
        seed: int = 0,
        memory: int = DEFAULT_MEMORY,
        progress: Callable[[Progress], object] | None = None,
        is_cancelled: Callable[[], bool] | None = None,
    ) -> None:
        self.host, self._geometry = host or Host(), geometry
        self._workers_asked, self.seed, self.memory = workers, seed, memory
        self.started = self.host.now()
        self.deadline = self.started + timeout
        self.is_interrupted = False  # by a Ctrl-C that is held back
        self.enough: float = inf  # solutions, at which a count or a listing stops
        self.seen = NOTHING  # lower bounds for a count
        self.found = 0
        self.has_end = True  # a search for one solution may end at any moment, so has no fraction
        self.is_paced = (
            True  # by the clock; if not, slices have fixed budgets and so are repeatable
        )
        self.preparation = 0.0  # seconds of work that came before what the fraction measures
        self.earlier_seconds = 0.0  # of the runs that this one resumes
        self.packing: Scores | None = None  # while a best packing is sought
        self.progress, self._is_cancelled = progress, is_cancelled
        self._predictions = Predictions()
        self._part: tuple[int, int] | None = None
        self._next_report = self.started + tuning.REPORT_SECONDS

    @cached_property
    def workers(self) -> int:
        return self.host.workers(self._workers_asked)

    @property
    def seconds(self) -> float:
        return self.host.now() - self.started

    @property
    def milliseconds(self) -> float:
        return round(1000 * self.seconds, 3)

    @property
    def watched(self) -> bool:
        """Whether anyone can learn what the search has found before its end."""
        return bool(self.progress or self._is_cancelled) or self.deadline < inf

    def run(self, work: Work[Result]) -> Result:
        """Drives some work to its end."""
        slices = self.drive(work)
        try:
            while True:
                next(slices)
        except StopIteration as end:
            result: Result = end.value
            return result

    def drive(self, work: Work[Result]) -> Work[Result]:
        """The same work, with its progress reported.

        At a limit, `SearchStopped` is raised within it, so that it can return what it has so far.
        """
        with closing(work):
            try:
                done = next(work)
                while True:
                    if done.found is None:
                        self.report(done.fraction or float)
                    yield done
                    stop = self._stop() if done.found is None else None
                    done = work.throw(SearchStopped(stop)) if stop else next(work)
            except StopIteration as end:
                result: Result = end.value
                return result

    def check(self) -> None:
        """For set-up that is too long to wait for the next slice."""
        if stop := self._stop():
            raise SearchStopped(stop)

    def by_geometry(self, method: str, subject: object) -> Method[Any]:
        return self._geometry(method, subject, self)

    def alone(self, seed: int) -> Control:
        """For a search within this one, which with one worker and its own seed can be repeated."""
        return Control(self.host, self._geometry, workers=1, seed=seed, memory=self.memory)

    def pacer(self, seconds: float, budget: int = 0) -> Pacer:
        if self.is_paced:
            return Pacer(self.host, seconds, budget)
        return Pacer(self.host, 0, tuning.SHARED_SLICE)

    def see(self, tally: Tally) -> None:
        self.seen = highest(self.seen, tally)
        self.found = self.seen.total

    @contextmanager
    def at_most(self, seconds: float) -> Iterator[None]:
        """Brings the deadline forward for a while."""
        deadline, self.deadline = self.deadline, min(self.deadline, self.host.now() + seconds)
        try:
            yield
        finally:
            self.deadline = deadline

    @contextmanager
    def off_the_clock(self) -> Iterator[None]:
        """For reading a checkpoint, which might otherwise leave a short run no time to search."""
        started = self.host.now()
        yield
        self.deadline += self.host.now() - started

    @contextmanager
    def as_part(self, done: int, parts: int) -> Iterator[None]:
        """For a while, the search is one of several, and reports how many are done."""
        self._part, self.preparation = (done, parts), 0.0
        try:
            self.check()
            yield
        finally:
            self._part = None

    def report(self, fraction: Callable[[], float]) -> None:
        """Pass on progress now and then; `fraction` is only worked out when it is."""
        if self.progress and (now := self.host.now()) >= self._next_report:
            self._next_report = now + tuning.REPORT_SECONDS
            of_limit = self.found / self.enough if self.found < self.enough < inf else 0.0
            done = min(max(fraction(), of_limit), 1.0) if self.has_end else 0.0
            seconds = self.earlier_seconds + self.seconds
            if 0 < self.preparation < seconds:
                done /= done + (1 - done) * (1 - self.preparation / seconds)
            found, packing = self.found, self.packing
            if self._part:
                done, found, packing = self._part[0] / self._part[1], self._part[0], None
            score, bound = (packing.score, packing.bound) if packing else (None, None)
            is_steady = self._predictions.agree_with(seconds, done) and self.has_end
            self.progress(Progress(seconds, done, found, score, bound, is_steady))

    def _stop(self) -> Stop | None:
        if self.is_interrupted or (self._is_cancelled and self._is_cancelled()):
            return "cancelled"
        if self.deadline < inf and self.host.now() > self.deadline:
            return "time"
        return "limit" if self.seen.total >= self.enough else None


class Pacer:
    """Keeps the `budget` of moves with which a slice lasts about so many `seconds`.

    With no seconds the budget is fixed, so that slices end in the same places on any machine.
    """

    def __init__(self, host: Host, seconds: float, budget: int = 0) -> None:
        self._now, self._seconds, self.budget = host.now, seconds, budget or tuning.SHORT_SLICE

    def run(self, run_slice: Callable[[int], Result]) -> Result:
        if not self._seconds:
            return run_slice(self.budget)
        start = self._now()
        result = run_slice(self.budget)
        ratio = self._seconds / max(self._now() - start, 1e-9)
        # A slice may end early, so a short one is no proof that a far larger budget is safe.
        self.budget = int(
            min(max(self.budget * min(ratio, 4), tuning.LEAST_SLICE), tuning.MOST_SLICE)
        )
        return result


def cause_of(stop: SearchStopped | MemoryError) -> Stop:
    return stop.cause if isinstance(stop, SearchStopped) else "memory"
