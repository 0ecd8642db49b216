"""The methods that a count gets, and those that build the graph of solutions."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf, log2
from typing import TYPE_CHECKING

from tilefit.cover import counting, log, tuning
from tilefit.cover.checkpoint.recorder import Recorder
from tilefit.cover.control import Control
from tilefit.cover.planning import Forecast, closer_look, plan_for
from tilefit.cover.problem import Problem
from tilefit.cover.race import Entrant, Method, Slice, Work, is_on, race, while_needed
from tilefit.cover.solutions import Tally
from tilefit.cover.strategy.arguing import argue_before_planning, arguments, doubting
from tilefit.cover.strategy.layout import (
    TOO_LARGE,
    candidates_for,
    is_tiny,
    layout_for,
    layout_for_a_graph,
    least_sweep_bits,
)

if TYPE_CHECKING:
    from tilefit._kernel import Graph
    from tilefit.cover.branching import SampledBranching
    from tilefit.cover.cluster.executor import Pool


def count_all(
    problem: Problem, control: Control, recorder: Recorder, pool: Pool | None = None
) -> Work[Tally]:
    """Returns the three counts, or raises `Impossible`."""
    if is_tiny(problem) and not recorder.file and not pool and is_on("short-walk"):
        log.info("Trying a short search without tables: the puzzle is tiny.")
        if tally := counting.by_short_walk(problem, tuning.MOVES_FOR_TINY):
            return tally
    yield from argue_before_planning(problem, control)
    effort = tuning.COUNTING_EFFORT if control.enough == inf else tuning.LISTING_EFFORT
    layout = layout_for(
        problem, control, recorder, effort, counting.only_counts(problem, recorder, pool)
    )
    doubts: Method[None] = while_needed(
        lambda _: not control.seen.total, doubting(problem, layout.forecast, control)
    )
    entrants: list[Entrant[Tally]] = [*arguments(problem, doubts, *tuning.ARGUMENTS_IN_COUNTING)]
    forecast, sampled = layout.forecast, layout.sampled
    if sampled and layout.branching:
        why = "it makes far fewer moves than a sweep, in which few states would merge"
        walk = counting.by_walking(problem, sampled.branching, control, recorder, pool)
        entrants.append(Entrant("fewest-options", why, walk))
        sweep = _sweep_in_reserve(problem, forecast, control, recorder)
        share, after = tuning.SWEEP_THAT_MAY_WIN
        room = sampled.log_cost + log2(share)  # the bits that the sweep would get
        if not pool and forecast and max(least_sweep_bits(forecast, problem), log2(after)) < room:
            why = "more of its states may merge than was forecast"
            entrants.append(Entrant("sweep", why, sweep, share, after))
        elif not pool:
            entrants.append(_in_reserve("sweep", sweep, sampled.log_cost))
    else:
        entrants += _counters(problem, forecast, control, recorder, pool)
        has_other_walk = recorder.setup.turns or (recorder.notes.walk and not sampled)
        if forecast and not pool and not has_other_walk:
            rival = _branching_in_reserve(problem, sampled, control, recorder)
            entrants.append(_in_reserve("fewest-options", rival, forecast.log_cost))
    if tally := (yield from race(entrants)):
        return tally
    assert forecast  # only a sweep gives up
    return (yield from counting.by_walking(problem, forecast.plan, control, recorder, pool))


# Forecasts can be wrong by any factor. So once the favourite has overrun its own, the other method
# is sampled. It waits for a part of the time that it would take, and then joins in.


def _in_reserve(name: str, method: Method[Tally], favourite_bits: float) -> Entrant[Tally]:
    after = max(tuning.OVERRUN * 2 ** min(favourite_bits, 100), tuning.MOVES_BEFORE_RESERVES)
    why = "the first choice is slower than was forecast"
    return Entrant(name, why, method, tuning.RESERVES_SHARE[name], after)


def _branching_in_reserve(
    problem: Problem, sampled: SampledBranching | None, control: Control, recorder: Recorder
) -> Method[Tally]:
    candidates, bits = candidates_for(problem, control), log2(tuning.MOVES_BEFORE_RESERVES)
    while not sampled or (sampled.log_cost == inf and bits < tuning.ENDLESS_BITS):
        if not (sampled := candidates.best(bits := bits + 2)):
            return None
        if sampled.log_cost == inf:  # it waits, so that sampling stays a small part of the whole
            yield Slice(2**bits)
    yield Slice(tuning.RESERVES_WAIT["fewest-options"] * 2 ** min(sampled.log_cost, 100))
    recorder.keep_branching(sampled.branching)
    return (yield from counting.by_walking(problem, sampled.branching, control, recorder, None))


def _sweep_in_reserve(
    problem: Problem, forecast: Forecast | None, control: Control, recorder: Recorder
) -> Method[Tally]:
    if not (forecast := forecast or plan_for(problem, control, tuning.LISTING_EFFORT)):
        return None
    if not recorder.setup.plan:
        forecast = closer_look(forecast, inf) if forecast.is_shallow else forecast
        yield Slice(
            tuning.RESERVES_WAIT["sweep"] * 2 ** min(least_sweep_bits(forecast, problem), 100)
        )
        recorder.keep_plan(forecast)
    with suppress(MemoryError):
        return (yield from counting.by_sweeping(problem, forecast, control, recorder))
    return None


def _counters(
    problem: Problem,
    forecast: Forecast | None,
    control: Control,
    recorder: Recorder,
    pool: Pool | None,
) -> Iterator[Entrant[Tally]]:
    # A walk that was begun for lack of memory goes on, but a sweep that now fits may overtake it.
    is_begun_bare = recorder.setup.turns is not None
    if not forecast or is_begun_bare:
        why = "the checkpoint holds one" if forecast else TOO_LARGE
        walk = counting.by_walking(problem, recorder.bare_plan(problem), control, recorder, pool)
        yield Entrant("walk", why, walk, tuning.HUGE_SEARCH_SHARE if forecast else 1)
    if not forecast:
        return
    sweeps_pool = pool if pool and _divides(forecast, recorder) else None
    scout = counting.by_scouting(problem, forecast.plan, control)
    if control.enough < inf:
        yield Entrant(
            "scouting", "it may soon see enough solutions", scout, *tuning.SCOUT_FOR_A_LIMIT
        )
    elif control.watched and not (sweeps_pool or recorder.notes.swept_tasks):
        why = "a sweep has no solution to show until its end"
        yield Entrant("scouting", why, scout, *tuning.SCOUT_FOR_A_BOUND)
    why = f"a state takes only {forecast.plan.key_bits} bits, so equal ones can merge"
    yield Entrant(
        "sweep", why, counting.by_sweeping(problem, forecast, control, recorder, sweeps_pool)
    )


def _divides(forecast: Forecast, recorder: Recorder) -> bool:
    """Whether a count's main sweep is cut into tasks for a pool."""
    notes = recorder.notes
    if notes.swept_tasks:
        return True
    if notes.counted:
        why = "only the small sweeps for the symmetries are left"
    elif notes.sweep:
        why = "the checkpoint holds a single sweep, which cannot be divided"
    elif forecast.bits_saved > tuning.DIVISIBLE_BITS:
        why = "so many states merge that each task would take about as long as the whole"
    else:
        return True
    log.warning("This count runs on this machine alone: %s.", why)
    return False


def graph_of_solutions(problem: Problem, control: Control, walks: int = 1) -> Method[Graph]:
    """Gives up without tables, or if the `walks` that would take its place are quicker.

    Raises `Impossible` or `MemoryError`.
    """
    from tilefit.cover.graph import graph_by_lookahead

    yield from argue_before_planning(problem, control)
    layout = layout_for_a_graph(problem, control)
    if not (forecast := layout.forecast) or not is_on("graph"):
        return None
    # Each of several walks has its own set-up, and between them they make the one walk's moves.
    if layout.branching and log2(1 + (walks - 1) * tuning.MOVES_PER_CASE) < layout.bits_to_beat:
        return None
    why = "the states of a sweep that lead to a solution hold them all"
    entrants = [
        *arguments(problem, doubting(problem, forecast, control), *tuning.ARGUMENTS_IN_COUNTING),
        Entrant("graph", why, graph_by_lookahead(forecast, control)),
    ]
    return (yield from race(entrants))


def suits_rows(by_rows: Forecast, best: Callable[[], Forecast | None], rows: int) -> bool:
    """Whether one sweep down a board beats a count for each height, each in its own best order."""
    if by_rows.log_cost < tuning.QUICK_BITS or not (other := best()):
        return True
    return by_rows.log_cost < other.log_cost + log2(rows)
