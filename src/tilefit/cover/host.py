"""What the driver of a search may lend it: a clock, and threads."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence
from functools import cached_property
from time import perf_counter
from typing import TYPE_CHECKING

from tilefit.cover import tuning
from tilefit.cover.race import Result, Slice, Work

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

MAX_WORKERS = 1024
IN_BROWSER = sys.platform == "emscripten"

if IN_BROWSER:
    tuning.OFF.update(("cp-sat", "linear"))  # OR-Tools has no build for it


class Host:
    """It lends nothing. Time stands still, and all runs on the thread that drives the search."""

    def now(self) -> float:
        return 0.0

    def workers(self, asked: int | None) -> int:
        return 1

    def together(self, jobs: Sequence[Callable[[], Result]]) -> list[Result]:
        """The results of some jobs, of which none runs any more."""
        return [job() for job in jobs]

    def in_background(self, work: Callable[[], Result], stop: Callable[[], object]) -> Work[Result]:
        """A library's call that cannot work in slices. If it is dropped, it is told to `stop`."""
        yield Slice(0)
        return work()


class Clock(Host):
    """It lends the time alone, as a browser has no threads."""

    def now(self) -> float:
        return perf_counter()


class Machine(Clock):
    """It lends its clock and its cores."""

    def workers(self, asked: int | None) -> int:
        if asked:
            return asked
        has_affinity = hasattr(os, "sched_getaffinity")
        return min(
            len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1, MAX_WORKERS
        )

    def together(self, jobs: Sequence[Callable[[], Result]]) -> list[Result]:
        others = [self._threads.submit(job) for job in jobs[1:]]
        try:
            return [jobs[0](), *(each.result() for each in others)]
        finally:
            for each in others:
                each.exception()  # which waits for it

    def in_background(self, work: Callable[[], Result], stop: Callable[[], object]) -> Work[Result]:
        from concurrent.futures import wait

        future = self._threads.submit(work)
        try:
            while not wait([future], tuning.SLICE_SECONDS).done:
                yield Slice(0)
            return future.result()
        finally:
            stop()

    @cached_property
    def _threads(self) -> ThreadPoolExecutor:
        """They start as they are needed, and end once the search is forgotten."""
        from concurrent.futures import ThreadPoolExecutor

        return ThreadPoolExecutor(2 * MAX_WORKERS)
