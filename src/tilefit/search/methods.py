"""Which methods a puzzle gets, and why. This is the one place that decides.

Methods race by turns. Costs are in moves, of which a core makes some 50 million a second.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from tilefit.search import cpsat, finding, packing, tallying
from tilefit.search.control import Control
from tilefit.search.finding import Exhausted
from tilefit.search.ledger import Ledger
from tilefit.search.planning import Forecast, best_plan
from tilefit.search.problem import Codes, Problem
from tilefit.search.race import Entrant, Method, log, race, within
from tilefit.search.reasons.arguments import by_argument
from tilefit.search.venue import Venue

LARGE = 200_000  # cells times orientations, from which writing out the placements takes a while
SWEEPABLE_BITS = 33  # a search of more than 2^this moves will not end soon
OPTIONS_SLOW_TO_PLAN = 20_000
FEW_OPTIONS_PER_CELL = 20
MANY_PIECES = 30
COUNTING_EFFORT = 1e9  # moves, for planning
DIVISIBLE_BITS = 10  # a sweep that merging speeds up by more than 2^this is not cut into tasks
TOO_LARGE = "the puzzle is too large for tables"


def plan_for(problem: Problem, control: Control, effort: float) -> Forecast | None:
    if problem.cover and problem.cover.hopeless():
        raise Exhausted
    return best_plan(problem, problem.cover, control, effort) if problem.cover else None


def find_one(problem: Problem, control: Control, quiet: bool = False) -> Method[Codes]:
    """Returns a solution or raises `Impossible`."""
    size = len(problem.cells) * len(problem.orientations)
    if size > LARGE or len(problem.cells) > 2000:
        greedy = within(
            10 * min(size, 2e6), finding.by_walk(problem.kernel.walk(False, control.seed))
        )
        first = Entrant("a short search without tables", "a large puzzle is often easy", greedy)
        if (codes := (yield from race([first], quiet))) is not None:
            return codes
    forecast = plan_for(problem, control, effort=1e5)
    return (yield from race(list(_finders(problem, forecast, control)), quiet))


def _finders(
    problem: Problem, forecast: Forecast | None, control: Control
) -> Iterator[Entrant[Codes]]:
    yield from _arguments(problem, by_argument(problem), after=1e6)
    cover, cells = problem.cover, len(problem.cells)
    few_shapes = cover is not None and cover.options <= FEW_OPTIONS_PER_CELL * cells
    if cover and few_shapes and cover.options * cells <= control.memory // 16 // control.workers:
        why = "with few shapes, taking the tightest cell first meets dead ends soonest"
        restarts = finding.by_restarts(cover, control)
        yield Entrant("random restarts", why, restarts, share=1 / 2, after=200_000, sprint=1e7)
    if not forecast:
        yield Entrant("depth-first search", TOO_LARGE, finding.by_parallel_walk(problem, control))
        why = "on a large board, one order may stall where another goes straight through"
        yield Entrant("other orders", why, finding.by_reshuffling(problem, control), share=2)
        return
    # Where solutions are very rare, every sample dies early and the forecast is far too low.
    huge = forecast.log_cost > SWEEPABLE_BITS or len(problem.stock) > MANY_PIECES
    yield Entrant(
        "depth-first search",
        "it is the quickest on most puzzles, and complete",
        finding.by_walk(forecast.plan.walk(False, control.memory // 8)),
        share=1 / 8 if huge else 1,
    )
    yield Entrant(
        "beam search",
        "depth-first search is slow here, and tends to leave the awkward pieces for last",
        finding.by_beams(forecast.plan, control),
        share=1 if huge else 1 / 4,
        after=100_000 if huge else 500_000,
    )
    if forecast.log_cost <= SWEEPABLE_BITS:
        why = "it is the quickest to show that there is no solution"
        yield Entrant(
            "a sweep", why, finding.by_counting(problem, control), 1 / 8 if huge else 1, after=3e6
        )


def noted_plan(
    problem: Problem, control: Control, effort: float, ledger: Ledger
) -> Forecast | None:
    return ledger.plan("plan", problem, problem.cover, lambda: plan_for(problem, control, effort))


def count_all(
    problem: Problem, control: Control, tally: tallying.Tally, venue: Venue
) -> Method[bool]:
    """Fills in the tally, or raises `Impossible`."""
    if problem.cover and problem.cover.options > OPTIONS_SLOW_TO_PLAN:
        yield from refute_quickly(problem, None, control)
    forecast = noted_plan(problem, control, COUNTING_EFFORT, venue.ledger)
    return (yield from race(list(_counters(problem, forecast, control, tally, venue))))


def _counters(
    problem: Problem,
    forecast: Forecast | None,
    control: Control,
    tally: tallying.Tally,
    venue: Venue,
) -> Iterator[Entrant[bool]]:
    yield from _arguments(problem, _doubting(problem, forecast, control), after=2e6)
    if not forecast or "walk" in venue.ledger.facts:
        walk = tallying.by_walking(problem, forecast, control, tally, venue)
        yield Entrant("depth-first search", TOO_LARGE, walk)
        return
    why = f"a state takes only {forecast.plan.key_bits} bits, so equal ones can merge"
    if _in_tasks(forecast, venue):
        sweeps = tallying.by_sweeping(problem, forecast, control, tally, venue, in_tasks=True)
        yield Entrant("a sweep for each task", why, sweeps)
        return
    yield Entrant("a sweep", why, tallying.by_sweeping(problem, forecast, control, tally, venue))
    if control.watched:
        why = "a sweep has no solution to show until its end"
        scout = tallying.by_scouting(problem, forecast.plan, control, tally)
        yield Entrant("a little depth-first search", why, scout, share=1 / 50, after=2e6)


def _in_tasks(forecast: Forecast, venue: Venue) -> bool:
    """Whether a count's main sweep is divided. A checkpoint goes on in the way that it began."""
    facts = venue.ledger.facts
    if "tasks" in facts or not venue.farm:
        return "tasks" in facts
    if "swept" in facts:
        why = "only the small sweeps for the symmetries are left"
    elif "sweep" in facts:
        why = "the checkpoint holds a single sweep, which cannot be divided"
    elif forecast.bits_saved > DIVISIBLE_BITS:
        why = "so many states merge that each task would take about as long as the whole"
    else:
        return True
    log.warning("This count runs on this machine alone: %s.", why)
    return False


def refute_quickly(problem: Problem, forecast: Forecast | None, control: Control) -> Method[bool]:
    """Raises `Impossible`, or gives up."""
    return race(list(_arguments(problem, _doubting(problem, forecast, control), after=0)))


def _doubting(problem: Problem, forecast: Forecast | None, control: Control) -> Method[None]:
    """Argues only if a brief search finds no solution."""
    walk = (
        forecast.plan.walk(False, control.memory // 8)
        if forecast
        else problem.kernel.walk(False, 0)
    )
    with suppress(Exhausted):
        if (yield from within(300_000, finding.by_walk(walk))) is not None:
            return None
    return (yield from by_argument(problem))


def _arguments(problem: Problem, method: Method[None], after: float) -> Iterator[Entrant[Any]]:
    if problem.target is None:  # an argument speaks of the puzzle as it was given
        why = "it could show at once that there is no solution"
        yield Entrant("an argument by regions or colours", why, method, share=1 / 4, after=after)


def pack_best(standing: packing.Standing, control: Control) -> Method[bool]:
    """Brings the best packing and the bound together, or raises `Impossible`."""

    def find(problem: Problem) -> Method[Codes]:
        return find_one(problem, control, quiet=True)

    standing.offer(standing.problem, (yield from find(standing.problem)))
    entrants = [
        Entrant("to beat the best so far", "failing proves it best", packing.climb(standing, find)),
        Entrant("to reach the bound", "failing lowers it", packing.descend(standing, find), 1 / 2),
    ]
    if not standing.settled and cpsat.suits(standing.problem, control):
        why = "its linear bounds beat the kernel on large boards, though it is slow to load"
        entrants.append(Entrant("CP-SAT", why, cpsat.by_cpsat(standing, control), 3, after=2e7))
    return standing.settled or (yield from race(entrants))
