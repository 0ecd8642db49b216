"""The methods that count. On the way they pass lower bounds to `Control.see`."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import closing
from typing import TYPE_CHECKING

from tilefit._kernel import Branching, Plan, Walk
from tilefit.cover import log, tuning
from tilefit.cover.checkpoint.recorder import Recorder
from tilefit.cover.checkpoint.schema import saved_tally
from tilefit.cover.control import Control, Pacer
from tilefit.cover.planning import AnyPlan, BarePlan, Forecast, best_plan
from tilefit.cover.problem import Problem
from tilefit.cover.race import Method, Slice, Work, is_on
from tilefit.cover.solutions import NOTHING, Batch, Tally, added, with_fewest_orbits
from tilefit.record import Record, replace

if TYPE_CHECKING:
    from tilefit.cover.cluster.executor import Pool


class _CountingBranching(Record):
    """Its walks may count solutions and not list them, so what they find cannot be saved."""

    branching: Branching

    def walk(self, *, memory: int = 0, every: bool = False) -> Walk:
        return self.branching.walk(counting=True)


def by_short_walk(problem: Problem, moves: int) -> Tally | None:
    """The count, if a short walk without tables comes to its end."""
    walk = BarePlan.seeded(problem, 0).walk()
    walk.start([], [])
    return tally_of([Batch(*walk.take())], problem) if walk.run(moves, moves) else None


def only_counts(problem: Problem, recorder: Recorder, pool: Pool | None) -> bool:
    """Whether a count's walk may leave its solutions unlisted."""
    return not (recorder.file or pool or problem.labelled)


def by_walking(
    problem: Problem, plan: AnyPlan, control: Control, recorder: Recorder, pool: Pool | None
) -> Work[Tally]:
    from tilefit.cover.tasks import Backlog
    from tilefit.cover.walk import LocalWalk

    backlog = Backlog(plan.walk(), ordered=False, saved=recorder.notes.walk)
    control.see(backlog.counted)
    may_count = only_counts(problem, recorder, pool)
    local = _CountingBranching(plan) if isinstance(plan, Branching) and may_count else plan
    walk = (
        pool.walk(problem, plan, control, backlog, every=False)
        if pool
        else LocalWalk(problem, local, control, backlog, every=False)
    )
    with closing(walk), recorder.following(lambda: recorder.note(walk=backlog.snapshot())):
        while not backlog.finished:
            before = backlog.moves
            walk.advance()
            backlog.counted = added(backlog.counted, tally_of(backlog.due, problem))
            backlog.due.clear()
            control.see(backlog.counted)
            recorder.save_if_due()
            yield Slice(backlog.moves - before, backlog.fraction)
    return backlog.counted


def by_scouting(problem: Problem, plan: Plan, control: Control) -> Method[Tally]:
    """A walk in brief slices on one thread, for the sake of its first solutions."""
    walk, pacer = plan.walk(memory=control.memory // 4), Pacer(control.host, tuning.SCOUT_SECONDS)
    walk.start([], [])
    tally, wanted = NOTHING, int(min(tuning.SCOUT_BATCH, control.enough))
    while True:
        before = walk.moves
        finished = pacer.run(lambda budget: walk.run(budget, wanted))
        control.see(tally := added(tally, tally_of([Batch(*walk.take())], problem)))
        if finished:
            return tally
        yield Slice(max(walk.moves - before, 10_000))


def by_sweeping(
    problem: Problem,
    forecast: Forecast,
    control: Control,
    recorder: Recorder,
    pool: Pool | None = None,
) -> Method[Tally]:
    """A sweep gives the total; with a `pool`, or if it began on one, a sweep for each task.

    Gives up if the solutions that a symmetry fixes cannot be swept.
    """
    if not recorder.notes.counted:
        swept: Tally | None
        if pool or recorder.notes.swept_tasks:
            from tilefit.cover.cluster.sweeps import sweep_in_tasks

            swept = yield from sweep_in_tasks(problem, forecast, control, recorder, pool)
        elif recorder.file or not (swept := _in_groups(problem, forecast, control)):
            from tilefit.cover.recorded_sweep import sweep_whole

            swept = yield from sweep_whole(problem, forecast, control, recorder)
        recorder.note(counted=saved_tally(swept))
        recorder.save_if_due()
    assert recorder.notes.counted
    tally = Tally(*recorder.notes.counted)
    control.see(with_fewest_orbits(tally, problem.group_size))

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
    budget = min(tuning.GROUPED_STATES, control.memory // tuning.GROUPED_STATE_BYTES)
    is_small = tuning.GROUPED_MARGIN * 2 ** min(forecast.log_cost_for(problem), 60) <= budget
    suits = is_small and forecast.bits_saved >= tuning.GROUPED_LEAST_SAVED
    found = suits and is_on("grouped-sweep") and forecast.plan.count_in_groups(budget)
    if not found:
        return None
    total, moves = found
    log.info("The sweep made %s moves, each for all the states of one window.", f"{moves:,}")
    return Tally(total, 0, total * problem.labellings(()))


def _fixed_by(symmetry: int, problem: Problem, control: Control, recorder: Recorder) -> Method[int]:
    if (
        problem.lean_cover
        and not recorder.notes.sweep
        and not problem.lean_cover.may_be_symmetric(symmetry)
    ):
        return 0
    folded = problem.lean_cover.fold(symmetry) if problem.lean_cover else None
    if folded and folded.hopeless() and not recorder.notes.sweep:
        return 0
    from tilefit.cover.recorded_sweep import RecordedSweep

    forecast = recorder.saved_plan(problem, folded=True)
    if folded and not forecast:
        chosen = best_plan(problem, folded, control, tuning.COUNTING_EFFORT)
        forecast = recorder.keep_plan(chosen, folded=True)
    if not forecast:
        return None
    return (yield from RecordedSweep(forecast, None, control, recorder).run()).total


def tally_of(batches: Iterable[Batch], problem: Problem) -> Tally:
    total = unique = labelled = 0
    for batch in batches:
        total, unique = total + batch.total, unique + len(batch)
        for orbit, codes in batch if problem.labelled else ():
            pieces = map(problem.placements.piece_of, codes)
            labelled += orbit * problem.labellings((piece, 1) for piece in pieces)
    return Tally(total, unique if problem.symmetries else total, labelled)
