"""Running the depth-first search's tasks, on one thread or several."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from time import perf_counter

from tilefit._kernel import Plan, Walk
from tilefit.search.control import SLICE_SECONDS, Control, Pacer
from tilefit.search.problem import Problem

Found = tuple[int, list[int]]  # the size of a solution's orbit, and its placements' codes

TASKS_PER_WORKER = 64
BYTES_PER_CELL = 400  # for one worker's stacks and solutions
CELLS_PER_BATCH = 50_000
BATCHES_IN_WAITING = 16


@dataclass
class _Lane:
    walk: Walk
    pacer: Pacer
    task: int | None = None


@dataclass
class _Output:
    found: list[Found] = field(default_factory=list)
    finished: bool = False


class Walking:
    """A search that moves on in rounds. No thread runs between rounds, so it can just be dropped.

    With `ordered`, solutions come in the same order for any number of workers.
    """

    MOVES_PER_ROUND = 1_000_000  # roughly

    def __init__(
        self,
        problem: Problem,
        plan: Plan | None,
        control: Control,
        every: bool = False,
        ordered: bool = True,
        seconds: float = SLICE_SECONDS,
        workers: int | None = None,
    ) -> None:
        room = control.memory // (BYTES_PER_CELL * (len(problem.cells) + 1))
        self._workers = workers or max(min(control.workers, room), 1)
        memory = control.memory // 4 // self._workers
        self._new_lane: Callable[[], _Lane] = lambda: _Lane(
            plan.walk(every, memory) if plan else problem.kernel.walk(every, control.seed),
            Pacer(seconds=seconds / 4),
        )
        self._lanes = [self._new_lane()]
        self._tasks = self._lanes[0].walk.split(min(TASKS_PER_WORKER * self._workers, 2**14))
        self._unstarted = iter(range(len(self._tasks)))
        self._outputs: dict[int, _Output] = {}
        self._delivered = 0  # tasks
        self._ordered = ordered
        self._seconds = seconds
        self._batch = 1  # grows, so that the first solution comes as soon as it is found
        self._full_batch = max(CELLS_PER_BATCH // (len(problem.cells) + 1), 1)
        self._slow = False  # whether the last round ran out of time before it filled a batch

    @property
    def finished(self) -> bool:
        return self._delivered == len(self._tasks)

    def fraction(self) -> float:
        done = self._delivered + sum(output.finished for output in self._outputs.values())
        begun = sum(lane.walk.progress() for lane in self._lanes if lane.task is not None)
        return (done + begun) / len(self._tasks) if self._tasks else 1.0

    def advance(self) -> list[Found]:
        """Search for one round, and return the solutions that are due."""
        until = perf_counter() + self._seconds
        while self._slow and len(self._lanes) < self._workers and perf_counter() < until:
            self._lanes.append(self._new_lane())
        self._lanes.sort(key=lambda lane: len(self._tasks) if lane.task is None else lane.task)
        waiting = sum(len(output.found) for output in self._outputs.values())
        until = perf_counter() + self._seconds
        if self._slow and len(self._lanes) > 1 and waiting < BATCHES_IN_WAITING * self._full_batch:
            with ThreadPoolExecutor(len(self._lanes) - 1) as pool:
                others = [pool.submit(self._work, lane, until) for lane in self._lanes[1:]]
                self._slow = self._work(self._lanes[0], until)
                for other in others:
                    other.result()
        else:
            self._slow = self._work(self._lanes[0], until)
        due = self._take_due()
        if due:
            self._batch = min(4 * self._batch, self._full_batch)
        return due

    def _work(self, lane: _Lane, until: float) -> bool:
        wanted = self._batch
        while wanted > 0:
            if lane.task is None:
                lane.task = next(self._unstarted, None)
                if lane.task is None:
                    return False
                self._outputs[lane.task] = _Output()
                lane.walk.start(self._tasks[lane.task])
            output = self._outputs[lane.task]
            output.finished = lane.pacer.run(lane.walk.run, wanted)
            found = lane.walk.take()
            output.found += found
            wanted -= len(found)
            if output.finished:
                lane.task = None
            if perf_counter() > until:
                return True
        return False

    def _take_due(self) -> list[Found]:
        due: list[Found] = []
        for task, output in sorted(self._outputs.items()):
            due += output.found
            output.found = []
            if output.finished:
                del self._outputs[task]
                self._delivered += 1
            elif self._ordered:
                break
        return due
