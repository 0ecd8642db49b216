"""Walking a backlog of tasks depth first, on as many threads as the host lends."""

from collections.abc import Callable
from functools import partial
from math import inf

from tilefit._kernel import Walk
from tilefit.cover import tuning
from tilefit.cover.control import Control, Pacer
from tilefit.cover.planning import Walkable
from tilefit.cover.problem import Problem
from tilefit.cover.solutions import Batch
from tilefit.cover.tasks import Backlog, Grain, Outcome, Path

STEPS_PER_ROUND = 4  # so that threads which go at different speeds end a round close together


def full_batch(problem: Problem) -> int:
    return max(tuning.CELLS_PER_BATCH // (problem.cell_count + 1), 1)


def walk_task(
    walk: Walk, pacer: Pacer, start: Path, stop: Path, wanted: int, enough: Callable[[], bool]
) -> Outcome:
    """Until the task ends, `wanted` solutions are found, or it has been long `enough`."""
    before = walk.moves
    walk.start(start, stop)
    while True:
        finished = pacer.run(lambda budget: walk.run(budget, wanted))
        if finished or walk.found >= wanted or enough():
            rest, batch = None if finished else walk.place(), Batch(*walk.take())
            return Outcome(rest, walk.moves - before, [batch] if batch.total else [])


class LocalWalk:
    """A search that moves on in rounds. No thread runs between rounds, so it can be dropped."""

    def __init__(
        self, problem: Problem, plan: Walkable, control: Control, backlog: Backlog, *, every: bool
    ) -> None:
        room = control.memory // (tuning.WALK_BYTES_PER_CELL * (problem.cell_count + 1))
        self._host, self._workers = control.host, max(min(control.workers, room), 1)
        self._pacer = control.pacer
        self._memory = control.memory // 8 // self._workers
        self._every, self._backlog = every, backlog
        self._moves_before_cutting: float = 2 * tuning.THREAD_GRAIN[1]
        if self._workers == 1:
            self._moves_before_cutting = tuning.MOVES_BEFORE_MEASURING if control.progress else inf
        self._batch = 1  # grows, so that the first solution comes as soon as it is found
        self._full_batch = full_batch(problem)
        self._begin(plan)

    def _begin(self, plan: Walkable) -> None:
        self._plan, self._moves_since_a_batch = plan, 0.0
        self._grain: Grain | None = None  # a brief search is not worth cutting up
        self._walks = [self._new_walk()]

    def advance(self) -> float:
        """Search for one round, which may make solutions due. Returns each thread's moves."""
        is_slow = self._moves_since_a_batch >= tuning.MOVES_BEFORE_THREADS
        if is_slow:  # each takes a while to make, so their number only doubles
            wanted = min(2 * len(self._walks), self._workers)
            self._walks += [self._new_walk() for _ in range(len(self._walks), wanted)]
        if (is_slow and self._workers > 1) or self._walks[0][0].moves > self._moves_before_cutting:
            self._grain = Grain(*tuning.THREAD_GRAIN)
        has_room = self._backlog.waiting < tuning.BATCHES_IN_WAITING * self._full_batch
        walks = self._walks if is_slow and has_room else self._walks[:1]
        before, self._steps_left = self._backlog.moves, STEPS_PER_ROUND * len(walks)
        are_full = self._host.together([partial(self._work, *each) for each in walks])
        moves = (self._backlog.moves - before) / len(walks)
        self._moves_since_a_batch = 0 if all(are_full) else self._moves_since_a_batch + moves
        self._backlog.collect()
        if self._backlog.due:
            self._batch = min(4 * self._batch, self._full_batch)
        return moves

    def follow(self, guide: Walkable) -> None:
        """Goes on with a walk that meets the same solutions sooner."""
        self._begin(guide)
        self._backlog.remeasure(guide.walk())

    def close(self) -> None:
        self._walks.clear()

    def _new_walk(self) -> tuple[Walk, Pacer]:
        pacer = self._pacer(tuning.SLICE_SECONDS / STEPS_PER_ROUND)
        return self._plan.walk(memory=self._memory, every=self._every), pacer

    def _work(self, walk: Walk, pacer: Pacer) -> bool:
        """Takes steps until the round has none left. Returns whether it filled a batch first."""

        def is_last_step() -> bool:
            self._steps_left -= 1
            return self._steps_left <= 0

        wanted = self._batch
        while wanted > 0 and (task := self._backlog.take(self._workers, self._grain)):
            outcome = walk_task(walk, pacer, task.start, task.stop, wanted, is_last_step)
            self._backlog.settle(task, outcome)
            wanted -= sum(map(len, outcome.found))
            if wanted > 0 and (self._steps_left <= 0 or is_last_step()):
                break
        return wanted <= 0
