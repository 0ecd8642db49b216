"""What a worker of an executor or a cluster runs: one task of a job."""

import zlib
from collections import deque
from collections.abc import Callable
from functools import partial
from math import inf, log2
from threading import Lock
from time import perf_counter

from tilefit._kernel import Lookahead, Plan
from tilefit.cover import tuning
from tilefit.cover.checkpoint.saved_plan import restored_branching, restored_plan, restored_problem
from tilefit.cover.checkpoint.schema import Setup
from tilefit.cover.checkpoint.serialiser import from_json
from tilefit.cover.control import Control, Pacer
from tilefit.cover.host import Machine
from tilefit.cover.lookahead import looking_ahead
from tilefit.cover.planning import AnyPlan, BarePlan, Forecast
from tilefit.cover.problem import Problem
from tilefit.cover.race import Work
from tilefit.cover.sweep import tally_of
from tilefit.cover.tasks import Outcome, Path
from tilefit.cover.walk import full_batch, walk_task
from tilefit.record import Record

JOBS_KEPT = 4

_abandoned: deque[str] = deque(maxlen=100)
_set_ups: dict[str, "_SetUp"] = {}
_setting_up = Lock()


class Job(Record):
    """A search, in a form that can be sent. A worker makes no choice that changes a path."""

    name: str  # of this run alone
    setup: bytes  # a `Setup`, as compressed JSON
    every: bool
    memory: int  # for one task
    log_moves: tuple[float, ...]  # the plan's forecast, which says how far to look ahead
    workers: int  # in all; so many threads at most grow the lookahead in one process


def abandon(name: str) -> None:
    """Makes a job's tasks in this process return at once, and frees its tables."""
    _abandoned.append(name)
    _set_ups.pop(name, None)


class _SetUp:
    """A job as one process has it. Its threads share a lookahead, which the first to come grows."""

    def __init__(self, job: Job) -> None:
        setup = from_json(Setup, zlib.decompress(job.setup))
        assert setup.problem
        self.problem = problem = restored_problem(setup.problem, Problem)
        self.plan: AnyPlan = BarePlan(problem, setup.turns or ())
        self.lookahead: Lookahead | None = None
        self._growing: Work[None] | None = None
        self._lock = Lock()
        if setup.branching:
            self.plan = restored_branching(setup.branching, problem)
        elif setup.plan:
            self.plan = restored_plan(setup.plan, problem, inf)
            self._growing = self._grow(self.plan, job)

    def is_ready_before(self, is_over: Callable[[], bool]) -> bool:
        while self._growing and not is_over():
            with self._lock:
                if self._growing and next(self._growing, None) is None:
                    self._growing = None
        return not self._growing

    def _grow(self, plan: Plan, job: Job) -> Work[None]:
        threads = min(job.workers, Machine().workers(None))
        control = Control(Machine(), workers=threads, memory=job.memory)
        # Each machine grows its own, but makes only a share of the moves that it saves.
        shared_bits = min(log2(job.workers / threads), tuning.MOST_SHARED_BITS)
        forecast = Forecast(plan, [], [bits - shared_bits for bits in job.log_moves])
        self.lookahead = (yield from looking_ahead(forecast, control)).lookahead


def walked(job: Job, start: Path, stop: Path, seconds: float) -> Outcome:
    """It grows the lookahead for as long as it walks, so that the first solutions do not wait."""
    own, seconds = _set_up(job), min(seconds, tuning.TASK_SECONDS)
    walk = (own.lookahead or own.plan).walk(memory=job.memory, every=job.every)
    pacer, started = Pacer(Machine(), tuning.SLICE_SECONDS), perf_counter()
    wanted = tuning.BATCHES_PER_TASK * full_batch(own.problem)
    outcome = walk_task(walk, pacer, start, stop, wanted, partial(_over, job, started + seconds))
    own.is_ready_before(partial(_over, job, 2 * perf_counter() - started))
    return outcome


def swept(job: Job, start: Path, stop: Path, seconds: float) -> Outcome:
    """Counts a task's solutions. If the search is over first, it hands the whole task back."""
    own, is_over = _set_up(job), partial(_over, job, perf_counter() + seconds)
    assert isinstance(own.plan, Plan)
    if not own.is_ready_before(is_over):
        return Outcome(start, 0)
    sweep, pacer = own.plan.sweep(1, job.memory), Pacer(Machine(), tuning.SLICE_SECONDS)
    if own.lookahead:
        sweep.use(own.lookahead)
    sweep.start(start, stop)
    while not pacer.run(sweep.run):
        if is_over():
            return Outcome(start, 0)
    return Outcome(None, sweep.moves, counted=tally_of(sweep, own.problem))


def _over(job: Job, until: float) -> bool:
    return perf_counter() > until or job.name in _abandoned


def _set_up(job: Job) -> _SetUp:
    with _setting_up:
        own = _set_ups.get(job.name) or _SetUp(job)
        if job.name not in _abandoned:
            _set_ups[job.name] = own
        for name in list(_set_ups)[:-JOBS_KEPT]:
            _set_ups.pop(name, None)
        return own
