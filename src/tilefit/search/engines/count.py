"""The methods that count. On the way they pass lower bounds to `Control.see`."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import ExitStack, closing
from math import inf
from time import perf_counter

from tilefit._kernel import Plan
from tilefit.record import replace
from tilefit.search import log
from tilefit.search.batch import Batch
from tilefit.search.checkpoint.recorder import Recorder
from tilefit.search.checkpoint.schema import saved_tally
from tilefit.search.checkpoint.states import RecordedSweep
from tilefit.search.compile.planning import AnyPlan, BarePlan, Forecast, best_plan
from tilefit.search.compile.problem import Problem
from tilefit.search.control import Control, Pacer
from tilefit.search.counting import NOTHING, Tally, added
from tilefit.search.engines.lookahead import looking_ahead
from tilefit.search.race import Method, Slice

SCOUT_SECONDS = 0.002
SCOUT_BATCH = 200
STATES_IN_GROUPS = 3e7  # about a tenth of a second
BYTES_PER_STATE_IN_GROUPS = 16
MARGIN_FOR_GROUPS = 4  # for a forecast that is too low, as nothing is kept if they do not finish


def at_a_glance(problem: Problem, moves: int) -> Tally | None:
    """The count, if a short walk without tables comes to its end."""
    walk = BarePlan.seeded(problem, 0).walk()
    walk.start([], [])
    return _tally_of([Batch(*walk.take())], problem) if walk.run(moves, moves) else None


def by_walking(
    problem: Problem, plan: AnyPlan, control: Control, recorder: Recorder
) -> Method[Tally]:
    from tilefit.search.engines.depth_first import MOVES_PER_ROUND, walking
    from tilefit.search.parallel.tasks import Backlog

    backlog = Backlog(plan.walk(), ordered=False, saved=recorder.notes.walk)
    control.see(backlog.counted)
    with (
        walking(problem, plan, control, backlog, every=False) as walk,
        recorder.following(lambda: recorder.note(walk=backlog.snapshot())),
    ):
        while not backlog.finished:
            walk.advance()
            backlog.counted = added(backlog.counted, _tally_of(backlog.due, problem))
            backlog.due.clear()
            control.see(backlog.counted)
            recorder.save_if_due()
            yield Slice(MOVES_PER_ROUND, backlog.fraction)
    return backlog.counted


def by_scouting(problem: Problem, plan: Plan, control: Control) -> Method[Tally]:
    """A walk in brief slices on one thread, for the sake of its first solutions."""
    walk, pacer = plan.walk(memory=control.memory // 4), Pacer(seconds=SCOUT_SECONDS)
    walk.start([], [])
    tally = NOTHING
    while True:
        before = walk.moves
        finished = pacer.run(walk.run, int(min(SCOUT_BATCH, control.enough)))
        control.see(tally := added(tally, _tally_of([Batch(*walk.take())], problem)))
        if finished:
            return tally
        yield Slice(max(walk.moves - before, 10_000))


def by_sweeping(
    problem: Problem,
    forecast: Forecast,
    control: Control,
    recorder: Recorder,
    *,
    in_tasks: bool = False,
) -> Method[Tally]:
    """A sweep gives the total. Gives up if the solutions that a symmetry fixes cannot be swept."""
    if not recorder.notes.counted:
        if in_tasks:
            swept = yield from _sweep_tasks(problem, forecast, control, recorder)
        elif recorder.file or not (swept := _in_groups(problem, forecast, control)):
            # A lookahead is not saved, so every run must leave time for work that is.
            until = (perf_counter() + control.deadline) / 2 if recorder.file else inf
            forecast = (yield from looking_ahead(forecast, control, until)) or forecast
            control.preparation = control.seconds
            swept = yield from RecordedSweep(forecast, problem, control, recorder).run()
        recorder.note(counted=saved_tally(swept or NOTHING))
        recorder.save_if_due()
    assert recorder.notes.counted
    tally = Tally(*recorder.notes.counted)
    control.see(_with_fewest_orbits(tally, problem))

    # Burnside's lemma: the orbits number the mean of the solutions that each symmetry fixes.
    for symmetry in range(len(recorder.notes.fixed), len(problem.symmetries) if tally.total else 0):
        fixed = yield from _fixed_by(symmetry, problem, control, recorder)
        if fixed is None:
            log.info("The symmetric solutions are too awkward to sweep, so all are walked.")
            return None
        recorder.note(fixed=(*recorder.notes.fixed, fixed))
        recorder.save_if_due()
    return replace(tally, unique=(tally.total + sum(recorder.notes.fixed)) // problem.group_size)


def _in_groups(problem: Problem, forecast: Forecast, control: Control) -> Tally | None:
    """The total of a count that is small enough for one slice; see kernel/sweep/grouped.hpp."""
    budget = min(int(STATES_IN_GROUPS), control.memory // BYTES_PER_STATE_IN_GROUPS)
    if MARGIN_FOR_GROUPS * 2 ** min(forecast.log_cost, 60) > budget or not (
        found := forecast.plan.count_in_groups(budget)
    ):
        return None
    total, moves = found
    log.info("The sweep made %s moves, each for all the states of one window.", f"{moves:,}")
    return Tally(total, 0, total * problem.labellings(()))


def _sweep_tasks(
    problem: Problem, forecast: Forecast, control: Control, recorder: Recorder
) -> Method[Tally]:
    """States merge only within a task, so this is more work than one sweep, but it divides."""
    from concurrent.futures import ThreadPoolExecutor

    from tilefit.search.engines.depth_first import MOVES_PER_ROUND
    from tilefit.search.engines.sweep import SHARE_OF_MEMORY
    from tilefit.search.parallel.executor import OnPool, Pool, job_for, sweep_grain
    from tilefit.search.parallel.tasks import Backlog

    backlog = Backlog(forecast.plan.walk(), ordered=False, saved=recorder.notes.swept_tasks)
    job = job_for(problem, forecast.plan, control, every=False)
    with ExitStack() as stack:
        if not (pool := control.pool):  # the checkpoint was begun on one
            pool = Pool(stack.enter_context(ThreadPoolExecutor(control.workers)), control.workers)
            job = replace(job, memory=int(control.memory * SHARE_OF_MEMORY) // control.workers)
        sweeps = OnPool(pool, job, problem, control, backlog, sweep_grain(forecast))
        stack.enter_context(closing(sweeps))
        with recorder.following(lambda: recorder.note(swept_tasks=backlog.snapshot())):
            while not backlog.finished:
                sweeps.advance()
                control.see(_with_fewest_orbits(backlog.counted, problem))
                recorder.save_if_due()
                yield Slice(MOVES_PER_ROUND, backlog.fraction)
    recorder.note(swept_tasks=None)
    return backlog.counted


def _fixed_by(symmetry: int, problem: Problem, control: Control, recorder: Recorder) -> Method[int]:
    if problem.cover and not recorder.notes.sweep and not problem.cover.may_be_symmetric(symmetry):
        return 0
    folded = problem.cover.fold(symmetry) if problem.cover else None
    if folded and folded.hopeless() and not recorder.notes.sweep:
        return 0
    forecast = recorder.plan(
        problem, lambda: best_plan(problem, folded, control) if folded else None, folded=True
    )
    if not forecast:
        return None
    tally = yield from RecordedSweep(forecast, None, control, recorder).run()
    return (tally or NOTHING).total


def _with_fewest_orbits(tally: Tally, problem: Problem) -> Tally:
    return replace(tally, unique=-(-tally.total // problem.group_size))


def _tally_of(batches: Iterable[Batch], problem: Problem) -> Tally:
    total = unique = labelled = 0
    for batch in batches:
        total, unique = total + batch.total, unique + len(batch)
        for orbit, codes in batch if problem.labelled else ():
            pieces = map(problem.placements.piece_of, codes)
            labelled += orbit * problem.labellings((piece, 1) for piece in pieces)
    return Tally(total, unique, labelled)
