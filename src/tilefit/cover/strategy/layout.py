"""Whether a problem goes to a plan or to a branching, as samples of the two suggest."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING

from tilefit.cover import tuning
from tilefit.cover.checkpoint.recorder import Recorder
from tilefit.cover.control import Control
from tilefit.cover.planning import Forecast, Walkable, closer_look, plan_for
from tilefit.cover.problem import Problem
from tilefit.cover.race import is_on
from tilefit.record import Record, replace

if TYPE_CHECKING:
    from tilefit._kernel import Branching
    from tilefit.cover.branching import SampledBranching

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
    layout = best_layout(problem, control, effort, counts=counts)
    if to_list and not layout.branching:
        layout = _with_a_flowing_walk(layout, problem, control)
    if not recorder.keep_branching(layout.branching):
        recorder.keep_plan(layout.forecast)
    return layout


def best_layout(
    problem: Problem, control: Control, effort: float, passes: float = 1, counts: bool = False
) -> Layout:
    """Bulky pieces make wide keys, whose tables alone may take longer than a whole branching."""
    if problem.is_bulky or not is_on("sweep"):
        sampled = branching_for(problem, control, inf, counts)
        if sampled and (sampled.log_cost < tuning.BITS_WORTH_A_PLAN or not is_on("sweep")):
            return Layout(None, sampled)
        most = tuning.PLANNING_SHARE * 2 ** min(sampled.log_cost, 100) if sampled else inf
        forecast = plan_for(problem, control, min(effort, most), passes)
        if (
            forecast
            and forecast.bits_saved > tuning.MUCH_MERGING_BITS
            and not problem.sharing.totals
        ):
            return Layout(forecast)
    else:
        forecast = plan_for(problem, control, effort, passes)
        if forecast and is_swept_well(forecast) and not problem.sharing.totals:
            return Layout(forecast)
        if forecast and _is_tangled(forecast, problem):
            first = branching_for(problem, control, 0, counts)
            return Layout(
                forecast, first and replace(first, log_cost=min(first.log_cost, forecast.log_cost))
            )
        sampled = branching_for(problem, control, sweep_bits(forecast, problem), counts)
    if (
        forecast
        and sampled
        and forecast.is_shallow
        and sampled.log_cost > sweep_bits(forecast, problem)
    ):
        control.check()
        forecast = closer_look(forecast, tuning.PLANNING_SHARE * 2 ** min(sampled.log_cost, 100))
    return Layout(forecast, sampled, sweep_bits(forecast, problem))


def _with_a_flowing_walk(layout: Layout, problem: Problem, control: Control) -> Layout:
    """Until a large graph is built, a plan's walk may find far fewer than a branching's would."""

    def found_by(plan: Walkable, enough: int) -> int:
        control.check()
        walk = plan.walk(memory=tuning.PART_WALK_BYTES)
        walk.start([], [])
        return enough if walk.run(tuning.TRIAL_WALK_MOVES, enough) else walk.found

    if not layout.forecast or layout.forecast.log_cost < tuning.TRIAL_LEAST_BITS:
        return layout
    if (by_plan := found_by(layout.forecast.plan, tuning.PLENTY_FOUND)) == tuning.PLENTY_FOUND:
        return layout
    sampled = layout.sampled or branching_for(problem, control, tuning.TRIAL_RIVAL_BITS)
    wanted = max(tuning.PLENTY_FOUND // 2, tuning.TRIAL_LEAD * by_plan)
    is_better = sampled and found_by(sampled.branching, wanted) == wanted
    return Layout(None, sampled) if is_better else layout


def is_swept_well(forecast: Forecast) -> bool:
    is_short = (
        forecast.log_cost < tuning.BRANCHING_LEAST_BITS - forecast.is_shallow * tuning.SHALLOW_BITS
    )
    return is_short or forecast.bits_saved > tuning.MUCH_MERGING_BITS


def _is_tangled(forecast: Forecast, problem: Problem) -> bool:
    """No order keeps a sudoku's items near their options, and its forecast is far too low."""
    is_wide = not problem.is_spatial and forecast.plan.window_bits > tuning.TANGLED_BITS
    return is_wide and forecast.is_shallow and forecast.bits_saved <= tuning.MUCH_MERGING_BITS


def sweep_bits(forecast: Forecast | None, problem: Problem) -> float:
    """Where most cells may stay empty, far more states merge than any forecast allows for."""
    handicap = 0 if problem.is_mostly_optional else tuning.SWEEP_HANDICAP_BITS
    if forecast and forecast.plan.key_bits <= tuning.NARROW_KEY_BITS:
        handicap = tuning.NARROW_HANDICAP_BITS
    handicap = tuning.TOTALS_HANDICAP_BITS if problem.sharing.totals else handicap
    return forecast.log_cost + handicap if forecast else inf


def branching_for(
    problem: Problem, control: Control, rival_bits: float = inf, counts: bool = False
) -> SampledBranching | None:
    from tilefit.cover.branching import best_branching

    return best_branching(problem, control, rival_bits, counts) if is_on("fewest-options") else None


def size_of(problem: Problem) -> int:
    return len(problem.placements.shapes) * (problem.cell_count if problem.placements.slide else 1)


def is_tiny(problem: Problem) -> bool:
    return problem.cell_count <= tuning.TINY_CELLS and size_of(problem) <= tuning.TINY_SIZE
