"""Running the depth-first search's tasks, on one thread or several."""

from collections.abc import Callable
from contextlib import closing
from time import perf_counter
from typing import TYPE_CHECKING

from tilefit._kernel import Walk
from tilefit.search.batch import Batch
from tilefit.search.compile.planning import AnyPlan, Walkable
from tilefit.search.compile.problem import Problem
from tilefit.search.control import SLICE_SECONDS, Control, Pacer
from tilefit.search.parallel.tasks import Backlog, Grain, Outcome, Path

if TYPE_CHECKING:
    from tilefit.search.parallel.executor import OnPool

GRAIN = Grain(500_000, 1_000_000)  # less than a round's work, so that threads keep close together
MOVES_PER_ROUND = 1_000_000  # roughly
BYTES_PER_CELL = 400  # for one worker's stacks and solutions
CELLS_PER_BATCH = 200_000
BATCHES_IN_WAITING = 16


def full_batch(problem: Problem) -> int:
    """So many solutions take little memory, and little time to pass on."""
    return max(CELLS_PER_BATCH // (problem.cell_count + 1), 1)


def walking(
    problem: Problem, plan: AnyPlan, control: Control, backlog: Backlog, *, every: bool
) -> "closing[OnThreads | OnPool]":
    """Walks the backlog's tasks wherever the search was told to run."""
    if not control.pool:
        return closing(OnThreads(problem, plan, control, backlog, every=every))
    from tilefit.search.parallel.executor import OnPool, job_for

    job = job_for(problem, plan, control, every=every)
    return closing(OnPool(control.pool, job, problem, control, backlog))


class Lane:
    """One thread's walk."""

    def __init__(self, walk: Walk, pacer: Pacer) -> None:
        self.walk, self._pacer = walk, pacer

    def work(self, start: Path, stop: Path, wanted: int, enough: Callable[[], bool]) -> Outcome:
        """Walk until the task ends, `wanted` solutions are found, or it has been long enough."""
        before = self.walk.moves
        self.walk.start(start, stop)
        while True:
            finished = self._pacer.run(self.walk.run, wanted)
            if finished or self.walk.found >= wanted or enough():
                rest, batch = None if finished else self.walk.place(), Batch(*self.walk.take())
                return Outcome(rest, self.walk.moves - before, [batch] if batch else [])


class OnThreads:
    """A search that moves on in rounds. No thread runs between rounds, so it can be dropped."""

    def __init__(
        self, problem: Problem, plan: AnyPlan, control: Control, backlog: Backlog, *, every: bool
    ) -> None:
        room = control.memory // (BYTES_PER_CELL * (problem.cell_count + 1))
        self._workers = max(min(control.workers, room), 1)
        self._memory = control.memory // 8 // self._workers
        self._plan: Walkable = plan
        self._every = every
        self._lanes = [self._new_lane()]
        self._backlog = backlog
        self._batch = 1  # grows, so that the first solution comes as soon as it is found
        self._full_batch = full_batch(problem)
        self._slow = False  # whether the last round ran out of time before it filled a batch
        self._grain: Grain | None = None  # a brief search is not worth cutting up

    def advance(self) -> None:
        """Search for one round, which may make solutions due."""
        until = perf_counter() + SLICE_SECONDS
        while self._slow and len(self._lanes) < self._workers and perf_counter() < until:
            self._lanes.append(self._new_lane())
        room = self._backlog.waiting < BATCHES_IN_WAITING * self._full_batch
        until = perf_counter() + SLICE_SECONDS
        if self._slow and len(self._lanes) > 1 and room:
            from concurrent.futures import ThreadPoolExecutor

            with ThreadPoolExecutor(len(self._lanes) - 1) as pool:
                others = [pool.submit(self._work, lane, until) for lane in self._lanes[1:]]
                slow = [self._work(self._lanes[0], until), *(each.result() for each in others)]
            self._slow = any(slow)
        else:
            self._slow = self._work(self._lanes[0], until)
        if self._slow or self._lanes[0].walk.moves > 2 * GRAIN.most:
            self._grain = GRAIN
        self._backlog.collect()
        if self._backlog.due:
            self._batch = min(4 * self._batch, self._full_batch)

    def follow(self, guide: Walkable) -> None:
        """Goes on with a walk that meets the same solutions sooner."""
        self._plan, self._grain, self._slow = guide, None, False
        self._lanes = [self._new_lane()]
        self._backlog.remeasure(guide.walk())

    def close(self) -> None:
        self._lanes.clear()

    def _new_lane(self) -> Lane:
        return Lane(
            self._plan.walk(memory=self._memory, every=self._every),
            Pacer(seconds=SLICE_SECONDS / 4),
        )

    def _work(self, lane: Lane, until: float) -> bool:
        """Returns whether the time ran out."""

        def late() -> bool:
            return perf_counter() > until

        wanted = self._batch
        while wanted > 0 and (task := self._backlog.take(self._workers, self._grain)):
            outcome = lane.work(task.start, task.stop, wanted, late)
            self._backlog.settle(task, outcome)
            wanted -= sum(map(len, outcome.found))
            if late():
                return True
        return False
