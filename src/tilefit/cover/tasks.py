"""What is left of a depth-first search, as tasks that are cut to size when they are needed.

A task is a range of paths (see kernel/plan/task.hpp). The same tasks go to threads, to a cluster
and into a checkpoint, and how they are cut never changes the solutions or their order.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from math import ceil, inf
from threading import Lock

from tilefit._kernel import Walk
from tilefit.cover import tuning
from tilefit.cover.checkpoint.schema import SavedTask, SavedTasks, saved_tally
from tilefit.cover.solutions import NOTHING, Batch, Found, Tally, added
from tilefit.record import Record

Path = list[int]


class Grain(Record):
    """The bounds of a task's size, in moves."""

    least: float
    most: float
    rechecked: bool = False  # whether a task is measured again before it goes out
    per_worker: int = 0  # tasks in the work that is left, if not the usual number


class Task:
    def __init__(self, start: Path, stop: Path, share: float, moves: float | None) -> None:
        self.start, self.stop = start, stop
        self.share = share  # of the whole search
        self.moves = moves  # an estimate: infinite if too large to measure, and None before any
        self.found: list[Batch] = []  # before `start`, and not yet due
        self.finished = self.taken = self.rechecked = False
        self.spent = 0  # moves, since it was last cut


class Outcome(Record):
    """What came of working on a task."""

    rest: Path | None  # where the task now starts, unless it is finished
    moves: int
    found: Sequence[Batch] = ()
    counted: Tally = NOTHING  # solutions that a sweep counted, and so did not find


class Backlog:
    """The tasks, in the search's order. Threads may `take` and `settle` them at the same time.

    Solutions pass to `due`: with `ordered`, only once all before them are known.
    """

    def __init__(self, prober: Walk, ordered: bool, saved: SavedTasks | None = None) -> None:
        self._prober, self._ordered = prober, ordered
        self._lock = Lock()
        self.moves = 0  # in this run
        self._sum, self._uses_of_sum = 0.0, inf
        self._allowance = (
            4.0 * tuning.PROBE_MOVES
        )  # moves, for cutting tasks that cannot be measured
        self._tasks = list(map(_restored, saved.tasks)) if saved else [Task([], [], 1, None)]
        self._done = saved.done if saved else 0.0
        self.due = deque(_packed(saved.due) if saved else ())
        self.counted = Tally(*saved.counted) if saved else NOTHING

    def snapshot(self) -> SavedTasks:
        """A task that is out with a worker is saved as if it had not been taken."""
        tasks = [
            SavedTask(t.start, t.stop, t.share, t.moves, _unpacked(t.found), t.finished)
            for t in self._tasks
        ]
        return SavedTasks(tasks, self._done, _unpacked(self.due), saved_tally(self.counted))

    @property
    def finished(self) -> bool:
        return not self._tasks and not self.due

    @property
    def waiting(self) -> int:
        """The solutions that are held back for the sake of the order."""
        return sum(len(batch) for task in self._tasks for batch in task.found)

    def fraction(self) -> float:
        return self._done

    def remeasure(self, prober: Walk) -> None:
        """For when a better walk takes over, which makes the tasks far smaller."""
        self._prober = prober
        for task in self._tasks:
            task.moves, task.spent = None, 0

    def take(self, workers: int, grain: Grain | None, only_first: bool = False) -> Task | None:
        """The earliest task that is free. It is cut to suit so many workers, if given a grain."""
        with self._lock:
            tasks = self._tasks[:1] if only_first else self._tasks
            at = next((n for n, t in enumerate(tasks) if not (t.taken or t.finished)), None)
            if at is None:
                return None
            if grain:
                self._cut_to_size(at, workers, grain)
            self._tasks[at].taken = True
            return self._tasks[at]

    def settle(self, task: Task, outcome: Outcome) -> None:
        with self._lock:
            task.found += outcome.found
            self.counted = added(self.counted, outcome.counted)
            self.moves += outcome.moves
            task.spent += outcome.moves
            self._allowance += tuning.BLIND_SHARE * outcome.moves
            task.taken, task.finished = False, outcome.rest is None
            done = task.share
            if outcome.rest is not None:
                task.start = outcome.rest
                if task.moves is None:
                    return
                # A task that outlasts its estimate is taken to be half done.
                task.moves = max(task.moves - outcome.moves, task.spent, 1)
                done *= outcome.moves / (outcome.moves + task.moves)
            task.share -= done
            self._done += done

    def collect(self) -> None:
        """Move the solutions that are due, and forget the tasks that are done with."""
        for task in self._tasks:
            self.due += task.found
            task.found = []
            if self._ordered and not task.finished:
                break
        self._tasks = [task for task in self._tasks if task.found or not task.finished]

    def _cut_to_size(self, at: int, workers: int, grain: Grain) -> None:
        while True:
            task = self._tasks[at]
            if (parts := self._parts_for(task, workers, grain)) > 1:
                self._tasks[at : at + 1] = self._cut(task, parts)
                if self._tasks[at].moves == inf:
                    return
            elif grain.rechecked and not task.rechecked and task.moves and task.moves < inf:
                # Now and then the sample behind a cut misses a large branch, which would keep
                # all other workers waiting at the end.
                task.rechecked = True
                bounds = task.start, task.stop
                probe = self._prober.probe(
                    *bounds, 1, tuning.SAMPLES_TO_RECHECK, tuning.PROBE_MOVES, 0
                )
                task.moves = 2 ** min(probe.log_moves, tuning.MEASURABLE_BITS)
            else:
                return

    def _parts_for(self, task: Task, workers: int, grain: Grain) -> int:
        if task.moves is None:
            return tuning.FIRST_PARTS
        if task.moves < 2 * grain.least:
            return 1
        wanted = (grain.per_worker or tuning.TASKS_PER_WORKER) * workers
        if task.moves == inf:
            too_few = workers > 1 and sum(not each.finished for each in self._tasks) < wanted
            return tuning.FIRST_PARTS if too_few and self._allowance > 0 else 1
        size = min(max(self._moves_left() / wanted, grain.least), grain.most)
        return 1 if task.moves < 2 * size else ceil(min(task.moves / size, tuning.MOST_PARTS))

    def _moves_left(self) -> float:
        """Among thousands of tasks it changes slowly, and adding it up each time would be slow."""
        self._uses_of_sum += 1
        if self._uses_of_sum > len(self._tasks) // 32:
            self._sum = sum(task.moves or 0 for task in self._tasks if not task.finished)
            self._uses_of_sum = 0
        return self._sum

    def _cut(self, task: Task, parts: int) -> list[Task]:
        samples = tuning.SAMPLES_PER_PART * max(parts, 8)
        probe = self._prober.probe(task.start, task.stop, parts, samples, tuning.PROBE_MOVES, parts)
        measured = probe.reached_bottom and probe.log_moves < tuning.MEASURABLE_BITS
        moves = 2**probe.log_moves if measured else inf
        if task.moves == inf:
            self._allowance -= tuning.PROBE_MOVES
        if task.moves is None and task.spent:  # what was walked before counts too
            done = task.share * task.spent / (task.spent + moves)
            task.share, self._done = task.share - done, self._done + done
        starts, stops = [task.start, *probe.cuts], [*probe.cuts, task.stop]
        if len(starts) == 1:
            moves = 0  # it is tried again once work on it has shown that it is large
        tasks = [
            Task(start, stop, task.share * share, moves * share if measured else moves)
            for start, stop, share in zip(starts, stops, probe.shares, strict=True)
        ]
        tasks[0].found = task.found
        return tasks


def _restored(saved: SavedTask) -> Task:
    task = Task(saved.start, saved.stop, saved.share, saved.moves)
    task.found, task.finished = _packed(saved.found), saved.finished
    return task


def _packed(solutions: list[Found]) -> list[Batch]:
    return [Batch.from_solutions(solutions)] if solutions else []


def _unpacked(batches: Iterable[Batch]) -> list[Found]:
    return [solution for batch in batches for solution in batch]
