"""Running a search's tasks on an executor, which may be a cluster's."""

import os
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import suppress
from time import perf_counter

from tilefit._kernel import Branching
from tilefit.errors import PuzzleError, WorkerError
from tilefit.model.wording import printable, shown
from tilefit.search.checkpoint.saved_plan import saved_branching, saved_plan, saved_problem
from tilefit.search.checkpoint.schema import Setup
from tilefit.search.checkpoint.serialiser import to_json
from tilefit.search.compile.planning import AnyPlan, BarePlan, Forecast
from tilefit.search.compile.problem import Problem
from tilefit.search.control import SLICE_SECONDS, Control
from tilefit.search.engines.depth_first import full_batch
from tilefit.search.parallel.tasks import Backlog, Grain, Outcome, Path, Task
from tilefit.search.parallel.worker import BATCHES_PER_TASK, Job, abandon, sweep_task, walk_task

WALK_GRAIN = Grain(2**16, 2**25, rechecked=True)
SWEEP_GRAIN = Grain(2**15, 2**27)  # in a sweep's moves, each of which stands for many of a walk's
TASKS_OUT_PER_WORKER = 2  # so that the next is at hand when one ends
MOST_RETRIES = 4  # of one task; past that, it is probably the task that kills the workers
TASKS_IN_WAITING = 16  # whose solutions are held back for the sake of the order


class Pool:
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

    def may_retry(self, error: BaseException) -> bool:
        """Whether a task that failed like this may do better on another worker."""
        return False

    def failure(self, error: BaseException) -> WorkerError:
        cause = printable(str(error))[:300] or type(error).__name__
        return WorkerError(f"a worker failed: {cause}")


def pool_of(executor: Executor, control: Control, workers: int | None) -> Pool:
    """No executor tells its size in public, but those of the standard library let it be seen."""
    if not isinstance(executor, Executor):
        raise PuzzleError(f"the executor must be an Executor, not {shown(executor)}")
    size = getattr(executor, "_max_workers", None) if workers is None else None
    return Pool(executor, size if isinstance(size, int) else control.workers)


def job_for(problem: Problem, plan: AnyPlan, control: Control, *, every: bool) -> Job:
    if isinstance(plan, BarePlan):
        setup = Setup(saved_problem(problem), turns=list(plan.turns))
    elif isinstance(plan, Branching):
        setup = Setup(saved_problem(problem), branching=saved_branching(plan))
    else:
        setup = Setup(saved_problem(problem), saved_plan(plan))
    return Job(os.urandom(8).hex(), zlib.compress(to_json(setup), 1), every, control.memory // 4)


def sweep_grain(forecast: Forecast) -> Grain:
    saving = 2**forecast.bits_saved
    return Grain(SWEEP_GRAIN.least * saving, SWEEP_GRAIN.most * saving, rechecked=True)


class OnPool:
    """Like `OnThreads`, but tasks stay out between rounds, so it must be closed.

    An outcome is settled once, whatever the executor does to get it, so no solution counts twice.
    """

    def __init__(
        self,
        pool: Pool,
        job: Job,
        problem: Problem,
        control: Control,
        backlog: Backlog,
        sweeps: Grain | None = None,
    ) -> None:
        self._pool, self._job, self._control, self._backlog = pool, job, control, backlog
        self._work: Callable[[Job, Path, Path, float], Outcome] = walk_task
        self._grain = sweeps or WALK_GRAIN
        if sweeps:
            self._work = sweep_task
        self._most_waiting = TASKS_IN_WAITING * BATCHES_PER_TASK * full_batch(problem)
        self._out: dict[Future[Outcome], Task] = {}
        self._failures: Counter[Task] = Counter()

    def advance(self) -> None:
        self._send()
        wait(self._out, SLICE_SECONDS, FIRST_COMPLETED)  # it does not notice every cancellation
        for future in [each for each in self._out if each.done()]:
            try:
                outcome = future.result()
            except MemoryError:
                raise
            except Exception as error:
                task = self._out[future]
                self._failures[task] += 1
                if not self._pool.may_retry(error) or self._failures[task] > MOST_RETRIES:
                    raise self._pool.failure(error) from error
                outcome = Outcome(task.start, 0)
            self._backlog.settle(self._out.pop(future), outcome)
        self._backlog.collect()

    def close(self) -> None:
        if self._out:
            self._pool.abandon(self._job.name, self._out)

    def _send(self) -> None:
        workers, room = self._pool.workers(), self._pool.room()
        crowded = self._backlog.waiting > self._most_waiting
        until = perf_counter() + 4 * SLICE_SECONDS
        while len(self._out) < room and perf_counter() < until:
            task = self._backlog.take(workers, self._grain, only_first=crowded)
            if not task:
                return
            seconds = self._control.deadline - perf_counter()
            try:
                submit = self._pool.executor.submit
                self._out[submit(self._work, self._job, task.start, task.stop, seconds)] = task
            except Exception as error:
                raise self._pool.failure(error) from error
