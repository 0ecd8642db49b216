"""What is left of a depth-first search, as tasks that are cut to size when they are needed.

A task is a range of paths (see kernel/task.hpp). The same tasks go to threads, to a cluster and
into a checkpoint, and how they are cut never changes the solutions or their order.
"""

from collections import deque
from dataclasses import dataclass, field
from math import ceil, inf
from threading import Lock
from typing import Any, NamedTuple

from tilefit._kernel import Walk
from tilefit.search.sweeping import Totals

Path = list[int]
Found = tuple[int, list[int]]  # the size of a solution's orbit, and its placements' codes

TASKS_PER_WORKER = 8  # of the work that is left, so tasks shrink towards the end
MOST_PARTS = 64
FIRST_PARTS = 16
SAMPLES_PER_PART = 8
SAMPLES_TO_RECHECK = 32
SURVEY_BUDGET = 1_000_000
MEASURABLE_BITS = 70  # cutting a larger task down to size would be wasted on it
BLIND_SHARE = 0.02  # of the work, for cutting tasks that could not be measured


class Grain(NamedTuple):
    """The bounds of a task's size, in moves."""

    least: float
    most: float
    rechecked: bool = False  # whether a task is measured again before it goes out


@dataclass(eq=False)
class Task:
    start: Path
    stop: Path
    share: float  # of the whole search
    moves: float | None  # an estimate: infinite if too large to measure, and None before any
    found: list[Found] = field(default_factory=list)  # before `start`, and not yet due
    finished: bool = False
    taken: bool = False
    spent: int = 0  # moves, since it was last cut
    rechecked: bool = False


class Outcome(NamedTuple):
    """What came of working on a task."""

    rest: Path | None  # where the task now starts, unless it is finished
    moves: int
    found: list[Found]
    totals: Totals = Totals()  # of solutions that were only counted


class Backlog:
    """The tasks, in the search's order. Threads may `take` and `settle` them at the same time.

    Solutions pass to `due`: with `ordered`, only once all before them are known.
    """

    def __init__(self, surveyor: Walk, ordered: bool, saved: dict[str, Any] | None = None) -> None:
        self._surveyor, self._ordered = surveyor, ordered
        self._lock = Lock()
        self._sum, self._uses_of_sum = 0.0, inf
        self._allowance = 4.0 * SURVEY_BUDGET  # moves, for those blind cuts
        self._tasks = [Task(*each) for each in saved["tasks"]] if saved else [Task([], [], 1, None)]
        self._done: float = saved["done"] if saved else 0.0
        self.due: deque[Found] = deque(saved["due"] if saved else ())

    def snapshot(self) -> dict[str, Any]:
        """A task that is out with a worker is saved as if it had not been taken."""
        tasks = [(t.start, t.stop, t.share, t.moves, t.found, t.finished) for t in self._tasks]
        return {"tasks": tasks, "done": self._done, "due": list(self.due)}

    @property
    def finished(self) -> bool:
        return not self._tasks and not self.due

    @property
    def waiting(self) -> int:
        """The solutions that are held back for the sake of the order."""
        return sum(len(task.found) for task in self._tasks)

    def fraction(self) -> float:
        return self._done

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
            task.spent += outcome.moves
            self._allowance += BLIND_SHARE * outcome.moves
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
                survey = self._surveyor.survey(*bounds, 1, SAMPLES_TO_RECHECK, SURVEY_BUDGET, 0)
                task.moves = 2 ** min(survey.log_moves, MEASURABLE_BITS)
            else:
                return

    def _parts_for(self, task: Task, workers: int, grain: Grain) -> int:
        if task.moves is None:
            return FIRST_PARTS
        if task.moves < 2 * grain.least:
            return 1
        wanted = TASKS_PER_WORKER * workers
        if task.moves == inf:
            too_few = workers > 1 and sum(not each.finished for each in self._tasks) < wanted
            return FIRST_PARTS if too_few and self._allowance > 0 else 1
        size = min(max(self._moves_left() / wanted, grain.least), grain.most)
        return 1 if task.moves < 2 * size else ceil(min(task.moves / size, MOST_PARTS))

    def _moves_left(self) -> float:
        """Among thousands of tasks it changes slowly, and adding it up each time would be slow."""
        self._uses_of_sum += 1
        if self._uses_of_sum > len(self._tasks) // 32:
            self._sum = sum(task.moves or 0 for task in self._tasks if not task.finished)
            self._uses_of_sum = 0
        return self._sum

    def _cut(self, task: Task, parts: int) -> list[Task]:
        samples = SAMPLES_PER_PART * max(parts, 8)
        survey = self._surveyor.survey(task.start, task.stop, parts, samples, SURVEY_BUDGET, parts)
        measured = survey.reached_bottom and survey.log_moves < MEASURABLE_BITS
        moves = 2**survey.log_moves if measured else inf
        if task.moves == inf:
            self._allowance -= SURVEY_BUDGET
        starts, stops = [task.start, *survey.cuts], [*survey.cuts, task.stop]
        if len(starts) == 1:
            moves = 0  # it is tried again once work on it has shown that it is large
        tasks = [
            Task(start, stop, task.share * share, moves * share if measured else moves)
            for start, stop, share in zip(starts, stops, survey.shares, strict=True)
        ]
        tasks[0].found = task.found
        return tasks
