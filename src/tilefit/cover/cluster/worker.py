"""What a worker of an executor or a cluster runs: one task of a job."""

import zlib
from collections import deque
from functools import lru_cache
from math import inf
from time import perf_counter

from tilefit._kernel import Plan
from tilefit.cover import tuning
from tilefit.cover.checkpoint.saved_plan import restored_branching, restored_plan, restored_problem
from tilefit.cover.checkpoint.schema import Setup
from tilefit.cover.checkpoint.serialiser import from_json
from tilefit.cover.control import Pacer
from tilefit.cover.host import Machine
from tilefit.cover.planning import AnyPlan, BarePlan
from tilefit.cover.problem import Problem
from tilefit.cover.sweep import tally_of
from tilefit.cover.tasks import Outcome, Path
from tilefit.cover.walk import full_batch, walk_task
from tilefit.record import Record

_abandoned: deque[str] = deque(maxlen=100)


class Job(Record):
    """A search, in a form that can be sent. A worker makes no choice of its own."""

    name: str  # of this run alone
    setup: bytes  # a `Setup`, as compressed JSON
    every: bool
    memory: int  # for one task


def abandon(name: str) -> None:
    """Makes a job's tasks in this process return at once."""
    _abandoned.append(name)


def walked(job: Job, start: Path, stop: Path, seconds: float) -> Outcome:
    problem, plan = _set_up(job)
    walk, pacer = (
        plan.walk(memory=job.memory, every=job.every),
        Pacer(Machine(), tuning.SLICE_SECONDS),
    )
    until = perf_counter() + min(seconds, tuning.TASK_SECONDS)
    wanted = tuning.BATCHES_PER_TASK * full_batch(problem)
    return walk_task(walk, pacer, start, stop, wanted, lambda: _over(job, until))


def swept(job: Job, start: Path, stop: Path, seconds: float) -> Outcome:
    """Counts a task's solutions. If the search is over first, it hands the whole task back."""
    problem, plan = _set_up(job)
    assert isinstance(plan, Plan)
    sweep, pacer = plan.sweep(1, job.memory), Pacer(Machine(), tuning.SLICE_SECONDS)
    until = perf_counter() + seconds
    sweep.start(start, stop)
    while not pacer.run(sweep.run):
        if _over(job, until):
            return Outcome(start, 0)
    return Outcome(None, sweep.moves, counted=tally_of(sweep, problem))


def _over(job: Job, until: float) -> bool:
    return perf_counter() > until or job.name in _abandoned


@lru_cache(maxsize=4)
def _set_up(job: Job) -> tuple[Problem, AnyPlan]:
    setup = from_json(Setup, zlib.decompress(job.setup))
    assert setup.problem
    problem = restored_problem(setup.problem, Problem)
    if setup.branching:
        return problem, restored_branching(setup.branching, problem)
    if setup.plan:
        return problem, restored_plan(setup.plan, problem, inf)
    return problem, BarePlan(problem, setup.turns or ())
