"""Whether a problem goes to a plan or to a branching, as samples of the two suggest."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from math import inf, log2
from typing import TYPE_CHECKING

from tilefit.cover import tuning
from tilefit.cover.checkpoint.recorder import Recorder
from tilefit.cover.control import Control
from tilefit.cover.planning import BarePlan, Forecast, Walkable, closer_look, plan_for
from tilefit.cover.problem import Problem
from tilefit.cover.race import is_on
from tilefit.record import Record, replace

if TYPE_CHECKING:
    from tilefit._kernel import Branching
    from tilefit.cover.branching import Candidates, SampledBranching

TOO_LARGE = "the puzzle is too large for tables"


class Layout(Record):
    """The two ways through all of a problem. Either may be missing, and the likelier goes first."""

    forecast: Forecast | None = None
    sampled: SampledBranching | None = None
    bits_to_beat: float = inf  # the sweep's, as the branching's are measured

    @property
    def branching(self) -> Branching | None:
        """If it is likely to beat the plan."""
        if self.forecast and self.sampled and self.sampled.log_cost >= self.bits_to_beat:
            return None
        return self.sampled.branching if self.sampled else None


def layout_for(
    problem: Problem,
    control: Control,
    recorder: Recorder,
    effort: float,
    counts: bool = False,
    *,
    to_list: bool = False,
) -> Layout:
    """A checkpoint goes on in the way that it began."""
    setup = recorder.setup
    if setup.plan or setup.branching or setup.turns is not None:
        forecast = recorder.saved_plan(problem)
        if not forecast and not setup.branching:  # there may be more memory now
            forecast = recorder.keep_plan(plan_for(problem, control, effort))
        return Layout(forecast, recorder.saved_branching(problem))
    candidates = cache(partial(candidates_for, problem, control, counts))
    layout = _best_of(candidates, problem, control, effort, to_list=to_list)
    if to_list:
        layout = _with_a_flowing_walk(layout, candidates, problem, control)
    if not recorder.keep_branching(layout.branching):
        recorder.keep_plan(layout.forecast)
    return layout


def layout_for_a_graph(problem: Problem, control: Control) -> Layout:
    candidates = cache(partial(candidates_for, problem, control))
    return _best_of(candidates, problem, control, tuning.COUNTING_EFFORT, tuning.PASSES_FOR_A_GRAPH)


def _best_of(
    candidates: Callable[[], Candidates],
    problem: Problem,
    control: Control,
    effort: float,
    passes: float = 1,
    to_list: bool = False,
) -> Layout:
    """`effort` and `passes` are as for `best_plan`."""
    first_effort, glanced_bits = effort, inf
    if (problem.is_bulky or not is_on("sweep")) and (first := candidates().first):
        glanced_bits = first.log_cost
        if glanced_bits < _bits_worth_a_plan(problem) or not is_on("sweep"):
            return Layout(None, candidates().best())
        first_effort = min(tuning.BULKY_EFFORT, _share_of(glanced_bits))
    if not (forecast := plan_for(problem, control, first_effort, passes)):
        sampled = candidates().best()
        is_beaten = sampled and _bare_walk_beats(sampled, problem, control)
        return Layout(None, None if is_beaten else sampled)
    if forecast.is_tangled(problem) and not is_swept_well(forecast, problem):
        first = candidates().first
        bits = min(first.log_cost, forecast.log_cost) if first else inf
        return Layout(forecast, first and replace(first, log_cost=bits))

    forecast, bits = _weighed(forecast, glanced_bits, problem, to_list)
    if is_swept_well(forecast, problem):
        return Layout(forecast)
    control.check()
    # Where a list has no end in sight, only the flow of its solutions matters.
    is_endless = to_list and bits > tuning.ENDLESS_BITS
    if not (sampled := candidates().best(tuning.TRIAL_LEAST_BITS if is_endless else bits)):
        return Layout(forecast)
    if 2 * first_effort < (more := min(_share_of(min(sampled.log_cost, bits)), effort)):
        better = plan_for(problem, control, more, passes) or forecast
        forecast, bits = _weighed(better, sampled.log_cost, problem, to_list)
    if sampled.log_cost < bits and _is_soon_swept(forecast, sampled, problem, control):
        bits = -inf
    return Layout(forecast, sampled, bits)


def _share_of(bits: float) -> float:
    """The moves that may go on preparing a search."""
    return tuning.PLANNING_SHARE * 2 ** min(bits, 100)


def _weighed(
    forecast: Forecast, rival_bits: float, problem: Problem, to_list: bool
) -> tuple[Forecast, float]:
    """With a closer look, if that is needed; and the bits that a branching must beat."""
    # A branching lists as soon as it counts, but a plan needs its graph.
    handicap = log2(tuning.PASSES_FOR_A_GRAPH) * to_list
    if forecast.is_shallow and not is_swept_well(forecast, problem):
        likely = min(forecast.log_cost + tuning.SHALLOW_BITS + handicap, rival_bits)
        rough, forecast = forecast, closer_look(forecast, _share_of(likely))
        handicap += tuning.SHALLOW_BITS * (forecast is rough)
    return forecast, sweep_bits(forecast, problem) + handicap


def least_sweep_bits(forecast: Forecast, problem: Problem) -> float:
    """Samples cannot see states merge. Where some surely do, far more may."""
    signs = forecast.bits_saved + bool(problem.optional)
    return forecast.log_cost_for(problem) - tuning.MERGING_DOUBT * signs


def _is_soon_swept(
    forecast: Forecast, sampled: SampledBranching, problem: Problem, control: Control
) -> bool:
    """Whether a sweep that might be far quicker than its forecast ends within a trial."""
    moves = min(tuning.TRIAL_SWEEP_SHARE * 2 ** min(sampled.log_cost, 60), tuning.TRIAL_SWEEP_MOVES)
    if least_sweep_bits(forecast, problem) > log2(moves):
        return False
    sweep = forecast.plan.sweep(1, control.memory // 2)
    sweep.start([], [])
    with suppress(MemoryError):
        while sweep.moves * forecast.move_cost < moves:
            control.check()
            if sweep.run(tuning.SHORT_SLICE):
                return True
    return False


def _bare_walk_beats(sampled: SampledBranching, problem: Problem, control: Control) -> bool:
    """Its samples can be far too low, so only a walk that has reached its end is believed."""
    allowance = min(tuning.PROBING_SHARE * 2 ** min(sampled.log_cost, 60), tuning.MOST_PROBE_MOVES)
    moves = int(tuning.BARE_MOVES_PER_MOVE * allowance)
    walk = BarePlan.seeded(problem, control.seed).walk()
    probe = walk.probe([], [], 1, tuning.LEAST_SAMPLES, tuning.GLANCE_MOVES, 0)
    while probe.reached_bottom and probe.log_moves < log2(moves + 1) and walk.moves < moves:
        control.check()
        if walk.run(tuning.LONG_SLICE, tuning.SCOUT_BATCH):
            return True
        walk.take()
    return False


def _bits_worth_a_plan(problem: Problem) -> float:
    """Bulky pieces make keys about as wide as the board, with a table for each step."""
    tables = tuning.MOVES_PER_CELL_SQUARED * problem.cell_count**2 + tuning.GLANCE_MOVES / 3
    return log2(tables / tuning.PLANNING_SHARE)


def _with_a_flowing_walk(
    layout: Layout, candidates: Callable[[], Candidates], problem: Problem, control: Control
) -> Layout:
    """Before a long list ends, one walk may give solutions far faster than the favourite does."""
    favourite = layout.sampled if layout.branching else layout.forecast
    least = tuning.TRIAL_LEAST_BITS_WITH_GAPS if problem.optional else tuning.TRIAL_LEAST_BITS
    if not favourite or favourite.log_cost < least:
        return layout
    from tilefit.cover.branching import SampledBranching

    moves = int(min(_share_of(favourite.log_cost), tuning.TRIAL_WALK_MOVES))
    plenty = moves // tuning.MOVES_PER_LINE + 1

    def flow(plan: Walkable) -> float:
        """The solutions that it finds in the trial, or would if it went on."""
        control.check()
        walk = plan.walk(memory=tuning.PART_WALK_BYTES)
        walk.start([], [])
        return inf if walk.run(moves, plenty) else walk.found * moves / max(walk.moves, 1)

    least_flow = tuning.LEAST_FLOW_WITH_GAPS if problem.optional else tuning.LEAST_FLOW
    to_beat = flow(favourite.plan if isinstance(favourite, Forecast) else favourite.branching)
    for rival in candidates().each_way() if to_beat < plenty else ():
        if (own := flow(rival)) > tuning.TRIAL_LEAD * max(to_beat, least_flow * plenty):
            layout = Layout(None, SampledBranching(rival, favourite.log_cost))
            to_beat = own / tuning.TRIAL_LEAD
    return layout


def is_swept_well(forecast: Forecast, problem: Problem) -> bool:
    if problem.sharing.totals:
        return False
    bits = forecast.log_cost + forecast.is_shallow * tuning.SHALLOW_BITS
    least = tuning.BRANCHING_LEAST_BITS - tuning.WIDE_KEY_DOUBT * (not _is_narrow(forecast))
    return bits < least or forecast.bits_saved > tuning.MUCH_MERGING_BITS


def _is_narrow(forecast: Forecast) -> bool:
    return forecast.plan.key_bits <= tuning.NARROW_KEY_BITS


def sweep_bits(forecast: Forecast, problem: Problem) -> float:
    """Those of a branching that would take as long as the sweep."""
    if problem.sharing.totals:
        return forecast.log_cost + tuning.TOTALS_HANDICAP_BITS
    return forecast.log_cost_for(problem) - tuning.NARROW_KEY_LEAD * _is_narrow(forecast)


def candidates_for(problem: Problem, control: Control, counts: bool = False) -> Candidates:
    from tilefit.cover.branching import Candidates

    return Candidates(problem, control, counts)


def size_of(problem: Problem) -> int:
    return len(problem.placements.shapes) * (problem.cell_count if problem.placements.slide else 1)


def is_tiny(problem: Problem) -> bool:
    return problem.cell_count <= tuning.TINY_CELLS and size_of(problem) <= tuning.TINY_SIZE
