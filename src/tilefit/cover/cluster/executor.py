"""Running a search's tasks on an executor, which may be a cluster's."""

import os
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import suppress

from tilefit._kernel import Branching, Plan
from tilefit.cover import tuning
from tilefit.cover.checkpoint.saved_plan import saved_branching, saved_plan, saved_problem
from tilefit.cover.checkpoint.schema import Setup
from tilefit.cover.checkpoint.serialiser import to_json
from tilefit.cover.cluster.worker import Job, abandon, swept, walked
from tilefit.cover.control import Control
from tilefit.cover.planning import AnyPlan, BarePlan, Forecast, forecast_for
from tilefit.cover.problem import Problem
from tilefit.cover.tasks import Backlog, Grain, Outcome, Path, Task
from tilefit.cover.walk import full_batch
from tilefit.errors import WorkerError

MOST_RETRIES = 4  # of one task; past that, it is probably the task that kills the workers


class Pool:
    """An executor, and what a search must know about it."""

    def __init__(self, executor: Executor, workers: int) -> None:
        self.executor, self._workers = executor, workers

    def workers(self) -> int:
        return self._workers

    def room(self) -> int:
        """How many tasks may be out at once."""
        return tuning.TASKS_OUT_PER_WORKER * self.workers()

    def walk(
        self, problem: Problem, plan: AnyPlan, control: Control, backlog: Backlog, *, every: bool
    ) -> "RemoteWalk":
        return RemoteWalk(
            self,
            job_for(problem, plan, control, self.workers(), every=every),
            problem,
            control,
            backlog,
        )

    def abandon(self, job: str, futures: Iterable[Future[Outcome]]) -> None:
        for future in futures:
            with suppress(Exception):  # the executor may be what failed
                future.cancel()

    def may_retry(self, error: BaseException) -> bool:
        """Whether a task that failed like this may do better on another worker."""
        return False

    def failure(self, error: BaseException) -> WorkerError:
        cause = " ".join(str(error).split())[:300] or type(error).__name__
        return WorkerError(f"a worker failed: {cause}")


def job_for(problem: Problem, plan: AnyPlan, control: Control, workers: int, *, every: bool) -> Job:
    if isinstance(plan, BarePlan):
        setup = Setup(saved_problem(problem), turns=list(plan.turns))
    elif isinstance(plan, Branching):
        setup = Setup(saved_problem(problem), branching=saved_branching(plan))
    else:
        setup = Setup(saved_problem(problem), saved_plan(plan))
    log_moves = forecast_for(plan, tuning.MOST_SAMPLES).log_moves if isinstance(plan, Plan) else ()
    name, text = os.urandom(8).hex(), zlib.compress(to_json(setup), 1)
    return Job(name, text, every, control.memory // 4, tuple(log_moves), workers)


def sweep_grain(forecast: Forecast) -> Grain:
    """Tasks are measured by a walk, and each of a sweep's moves stands for many of those."""
    by_lookahead = min(forecast.log_cost - forecast.log_likely_cost, 100)
    saving, (least, most) = (
        2**forecast.bits_saved,
        tuning.CLUSTER_SWEEP_GRAIN,
    )
    return Grain(least * saving, most * saving * 2**by_lookahead, True, tuning.SWEEPS_PER_WORKER)


class RemoteWalk:
    """Like `LocalWalk`, but tasks stay out between rounds, so it must be closed.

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
        self._work: Callable[[Job, Path, Path, float], Outcome] = swept if sweeps else walked
        self._grain = sweeps or Grain(*tuning.CLUSTER_WALK_GRAIN, rechecked=True)
        self._most_waiting = (
            tuning.BATCHES_IN_WAITING * tuning.BATCHES_PER_TASK * full_batch(problem)
        )
        self._out: dict[Future[Outcome], Task] = {}
        self._failures: Counter[Task] = Counter()

    def advance(self) -> float:
        """Returns the moves that one thread would have made meanwhile."""
        self._send()
        wait(
            self._out, tuning.SLICE_SECONDS, FIRST_COMPLETED
        )  # it does not notice every cancellation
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
        return tuning.LONG_SLICE

    def close(self) -> None:
        abandon(self._job.name)
        if self._out:
            self._pool.abandon(self._job.name, self._out)

    def _send(self) -> None:
        workers, room = self._pool.workers(), self._pool.room()
        crowded = self._backlog.waiting > self._most_waiting
        now = self._control.host.now
        until = now() + 4 * tuning.SLICE_SECONDS
        while len(self._out) < room and now() < until:
            task = self._backlog.take(workers, self._grain, only_first=crowded)
            if not task:
                return
            seconds = self._control.deadline - now()
            try:
                submit = self._pool.executor.submit
                self._out[submit(self._work, self._job, task.start, task.stop, seconds)] = task
            except Exception as error:
                raise self._pool.failure(error) from error
