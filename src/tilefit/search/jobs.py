"""What a worker of an executor or a cluster runs: one task of a job."""

from collections import deque
from functools import lru_cache
from time import perf_counter
from typing import NamedTuple

from tilefit._kernel import Plan
from tilefit.errors import PuzzleError
from tilefit.formats.toml import reader as toml
from tilefit.search.control import Control, Pacer
from tilefit.search.problem import Problem
from tilefit.search.recipe import OtherSearch, Recipe
from tilefit.search.sweeping import totals_of
from tilefit.search.tasks import Outcome, Path
from tilefit.search.walking import Lane, full_batch, new_walk

WALK_SECONDS = 1.0  # then the rest is handed back, so that it can be shared out and saved
BATCHES_PER_TASK = 4

_abandoned: deque[str] = deque(maxlen=100)


class Job(NamedTuple):
    """A search, in a form that can be sent."""

    name: str  # of this run alone
    puzzle: str  # as a file would give it
    target: int | None
    labelled: bool
    every: bool
    seed: int
    memory: int  # for one task
    recipe: Recipe


def abandon(name: str) -> None:
    """Makes a job's tasks in this process return at once."""
    _abandoned.append(name)


def walk_task(job: Job, start: Path, stop: Path, seconds: float) -> Outcome:
    problem, plan = _set_up(job)
    lane = Lane(new_walk(problem, plan, job.every, job.seed, job.memory), Pacer())
    until = perf_counter() + min(seconds, WALK_SECONDS)
    wanted = BATCHES_PER_TASK * full_batch(problem)
    return lane.work(start, stop, wanted, lambda: _over(job, until))


def sweep_task(job: Job, start: Path, stop: Path, seconds: float) -> Outcome:
    """Counts a task's solutions. If the search is over first, it hands the whole task back."""
    problem, plan = _set_up(job)
    assert plan
    sweep, pacer, until = plan.sweep(1, job.memory), Pacer(), perf_counter() + seconds
    sweep.start(start, stop)
    while not pacer.run(sweep.run):
        if _over(job, until):
            return Outcome(start, 0, [])
    return Outcome(None, sweep.moves, [], totals_of(sweep, problem))


def _over(job: Job, until: float) -> bool:
    return perf_counter() > until or job.name in _abandoned


@lru_cache(maxsize=4)
def _set_up(job: Job) -> tuple[Problem, Plan | None]:
    puzzle = toml.read(job.puzzle).draft.puzzle()
    problem = Problem(puzzle, Control(), job.labelled, job.target)
    try:
        return problem, job.recipe.plan(problem, problem.cover, job.seed, 2**62)
    except OtherSearch:
        raise PuzzleError("its release of tilefit searches differently from this one") from None
