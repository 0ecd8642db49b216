"""Running a search's tasks on an executor, which may be a cluster's."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import suppress
from time import perf_counter

from tilefit.errors import PuzzleError
from tilefit.formats.toml.writer import to_toml
from tilefit.model.wording import printable
from tilefit.search.control import SLICE_SECONDS, Control
from tilefit.search.jobs import BATCHES_PER_TASK, Job, abandon, sweep_task, walk_task
from tilefit.search.planning import Forecast
from tilefit.search.problem import Problem
from tilefit.search.recipe import Recipe
from tilefit.search.sweeping import Totals
from tilefit.search.tasks import Backlog, Grain, Outcome, Path, Task
from tilefit.search.walking import full_batch

WALK_GRAIN = Grain(2**16, 2**25, rechecked=True)
SWEEP_GRAIN = Grain(2**15, 2**27)  # in a sweep's moves, each of which stands for many of a walk's
TASKS_OUT_PER_WORKER = 2  # so that the next is at hand when one ends
TASKS_IN_WAITING = 16  # whose solutions are held back for the sake of the order


class Farm:
    """An executor, and what a search must know about it."""

    def __init__(self, executor: Executor, workers: int) -> None:
        self.executor, self._workers = executor, workers

    def workers(self) -> int:
        return self._workers

    def room(self) -> int:
        """How many tasks may be out at once."""
        return TASKS_OUT_PER_WORKER * self.workers()

    def abandon(self, job: str, futures: Iterable[Future[Outcome]]) -> None:
        abandon(job)
        for future in futures:
            with suppress(Exception):  # the executor may be what failed
                future.cancel()

    def failure(self, error: BaseException) -> PuzzleError:
        cause = printable(str(error))[:300] or type(error).__name__
        return PuzzleError(f"a worker failed: {cause}")


def job_for(problem: Problem, forecast: Forecast | None, control: Control, every: bool) -> Job:
    recipe = Recipe.of(problem, forecast, control.seed)
    name, puzzle, memory = os.urandom(8).hex(), to_toml(problem.puzzle), control.memory // 4
    return Job(name, puzzle, problem.target, problem.labelled, every, control.seed, memory, recipe)


def sweep_grain(forecast: Forecast) -> Grain:
    saving = 2**forecast.bits_saved
    return Grain(SWEEP_GRAIN.least * saving, SWEEP_GRAIN.most * saving, rechecked=True)


class Farming:
    """Like `Walking`, but tasks stay out between rounds, so it must be closed.

    An outcome is settled once, whatever the executor does to get it, so no solution counts twice.
    """

    def __init__(
        self,
        farm: Farm,
        job: Job,
        problem: Problem,
        control: Control,
        backlog: Backlog,
        sweeps: Grain | None = None,
    ) -> None:
        self._farm, self._job, self._control, self._backlog = farm, job, control, backlog
        self._work: Callable[[Job, Path, Path, float], Outcome] = walk_task
        self._grain = sweeps or WALK_GRAIN
        if sweeps:
            self._work = sweep_task
        self._most_waiting = TASKS_IN_WAITING * BATCHES_PER_TASK * full_batch(problem)
        self._out: dict[Future[Outcome], Task] = {}
        self.totals = Totals()  # of the tasks that were swept

    def advance(self) -> None:
        self._send()
        wait(self._out, SLICE_SECONDS, FIRST_COMPLETED)  # it does not notice every cancellation
        for future in [each for each in self._out if each.done()]:
            try:
                outcome = future.result()
            except MemoryError:
                raise
            except Exception as error:
                raise self._farm.failure(error) from error
            self._backlog.settle(self._out.pop(future), outcome)
            self.totals = self.totals.plus(outcome.totals)
        self._backlog.collect()

    def close(self) -> None:
        if self._out:
            self._farm.abandon(self._job.name, self._out)

    def _send(self) -> None:
        workers, room = self._farm.workers(), self._farm.room()
        crowded = self._backlog.waiting > self._most_waiting
        until = perf_counter() + 4 * SLICE_SECONDS
        while len(self._out) < room and perf_counter() < until:
            task = self._backlog.take(workers, self._grain, only_first=crowded)
            if not task:
                return
            seconds = self._control.deadline - perf_counter()
            try:
                submit = self._farm.executor.submit
                self._out[submit(self._work, self._job, task.start, task.stop, seconds)] = task
            except Exception as error:
                raise self._farm.failure(error) from error
