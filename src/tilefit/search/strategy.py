"""Which methods a puzzle gets, and why. This is the one place that decides.

Methods race by turns. Costs are in moves, of which a core makes some 50 million a second. A method
that most searches never reach is imported when its turn comes, so that they start sooner.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from math import inf
from typing import TYPE_CHECKING, Any

from tilefit.search import log
from tilefit.search.checkpoint.recorder import Recorder
from tilefit.search.compile.planning import Forecast, best_plan
from tilefit.search.compile.problem import Codes, Exhausted, Problem
from tilefit.search.compile.puzzle import PuzzleProblem
from tilefit.search.control import Control
from tilefit.search.counting import Tally
from tilefit.search.engines import count, seekers
from tilefit.search.race import Entrant, Method, race, within

if TYPE_CHECKING:
    from tilefit.search.engines.packing import Standing

# A problem's size is its cells times its shapes.
TINY_CELLS, TINY_SIZE = 32, 2500  # up to these, a walk usually ends before tables could be made
MOVES_FOR_TINY = 200_000
LARGE_CELLS, LARGE_SIZE = 2000, 200_000  # from these, writing out the placements takes a while
SWEEPABLE_BITS = 33  # a search of more than 2^this moves will not end soon
OPTIONS_SLOW_TO_PLAN = 20_000
FEW_OPTIONS_PER_CELL = 20
MANY_PIECES = 30
FINDING_EFFORT, LISTING_EFFORT, COUNTING_EFFORT = 1e5, 3e6, 1e9  # moves, for planning
DIVISIBLE_BITS = 10  # a sweep that merging speeds up by more than 2^this is not cut into tasks
TOO_LARGE = "the puzzle is too large for tables"


def plan_for(problem: Problem, control: Control, effort: float) -> Forecast | None:
    if problem.cover and problem.cover.hopeless():
        raise Exhausted
    return best_plan(problem, problem.cover, control, effort) if problem.cover else None


def _size(problem: Problem) -> int:
    return problem.cell_count * len(problem.placements.shapes)


def _is_tiny(problem: Problem) -> bool:
    return problem.cell_count <= TINY_CELLS and _size(problem) <= TINY_SIZE


def find_one(problem: Problem, control: Control, quiet: bool = False) -> Method[Codes]:
    """Returns a solution or raises `Impossible`."""
    size, tiny = _size(problem), _is_tiny(problem)
    if tiny or size > LARGE_SIZE or problem.cell_count > LARGE_CELLS:
        if not quiet:
            why = "the puzzle is tiny" if tiny else "a large puzzle is often easy"
            log.info("Trying a short search without tables: %s.", why)
        walk = seekers.by_walk(seekers.bare_walk(problem, control.seed))
        codes = yield from within(MOVES_FOR_TINY if tiny else 10 * min(size, 2e6), walk)
        if codes is not None:
            return codes
    forecast = plan_for(problem, control, FINDING_EFFORT)
    return (yield from race(list(_finders(problem, forecast, control)), quiet))


def _finders(
    problem: Problem, forecast: Forecast | None, control: Control
) -> Iterator[Entrant[Codes]]:
    yield from _arguments(problem, _arguing(problem), after=1e6)
    cover, cells = problem.cover, problem.cell_count
    few_shapes = cover is not None and cover.options <= FEW_OPTIONS_PER_CELL * cells
    if cover and few_shapes and cover.options * cells <= control.memory // 16 // control.workers:
        why = "with few shapes, taking the tightest cell first meets dead ends soonest"
        restarts = seekers.by_restarts(cover, control)
        yield Entrant("random restarts", why, restarts, share=1 / 2, after=200_000, sprint=1e7)
    if not forecast:
        yield Entrant("depth-first search", TOO_LARGE, seekers.by_parallel_walk(problem, control))
        why = "on a large board, one order may stall where another goes straight through"
        yield Entrant("other orders", why, seekers.by_reshuffling(problem, control), share=2)
        return
    # Where solutions are very rare, every sample dies early and the forecast is far too low.
    huge = forecast.log_cost > SWEEPABLE_BITS or len(problem.quantities) > MANY_PIECES
    yield Entrant(
        "depth-first search",
        "it is the quickest on most puzzles, and complete",
        seekers.by_walk(forecast.plan.walk(memory=control.memory // 8)),
        share=1 / 8 if huge else 1,
    )
    yield Entrant(
        "beam search",
        "depth-first search is slow here, and tends to leave the awkward pieces for last",
        seekers.by_beams(forecast.plan, control),
        share=1 if huge else 1 / 4,
        after=100_000 if huge else 500_000,
    )
    if forecast.log_cost <= SWEEPABLE_BITS:
        why = "it is the quickest to show that there is no solution"
        yield Entrant(
            "a sweep", why, seekers.by_counting(problem, control), 1 / 8 if huge else 1, after=3e6
        )


def count_all(problem: Problem, control: Control, recorder: Recorder) -> Method[Tally]:
    """Returns the three counts, or raises `Impossible`."""
    if _is_tiny(problem) and not recorder.file and not control.pool:
        log.info("Trying a short search without tables: the puzzle is tiny.")
        if tally := count.at_a_glance(problem, MOVES_FOR_TINY):
            return tally
    if problem.cover and problem.cover.options > OPTIONS_SLOW_TO_PLAN:
        yield from refute_quickly(problem, None, control)
    effort = COUNTING_EFFORT if control.enough == inf else LISTING_EFFORT
    forecast = recorder.plan(problem, lambda: plan_for(problem, control, effort))
    return (yield from race(list(_counters(problem, forecast, control, recorder))))


def _counters(
    problem: Problem, forecast: Forecast | None, control: Control, recorder: Recorder
) -> Iterator[Entrant[Tally]]:
    yield from _arguments(problem, _doubting(problem, forecast, control), after=2e6)
    # A walk that was begun for lack of memory goes on, but a sweep that now fits may overtake it.
    begun_bare = recorder.setup.turns is not None
    if not forecast or begun_bare:
        why = "the checkpoint holds one" if forecast else TOO_LARGE
        walk = count.by_walking(problem, recorder.bare_plan(problem), control, recorder)
        yield Entrant("depth-first search", why, walk, share=1 / 8 if forecast else 1)
    if not forecast:
        return
    why = f"a state takes only {forecast.plan.key_bits} bits, so equal ones can merge"
    in_tasks = _in_tasks(forecast, control, recorder)
    sweep = count.by_sweeping(problem, forecast, control, recorder, in_tasks=in_tasks)
    if not begun_bare:
        sweep = _or_else(sweep, count.by_walking(problem, forecast.plan, control, recorder))
    scout = count.by_scouting(problem, forecast.plan, control)
    if control.enough < inf:
        yield Entrant("depth-first search", "it may soon see enough solutions", scout, share=1 / 2)
    elif control.watched and not in_tasks:
        reason = "a sweep has no solution to show until its end"
        yield Entrant("a little depth-first search", reason, scout, share=1 / 50, after=2e6)
    yield Entrant("a sweep for each task" if in_tasks else "a sweep", why, sweep)


def _or_else(first: Method[Tally], second: Method[Tally]) -> Method[Tally]:
    return (yield from first) or (yield from second)


def _in_tasks(forecast: Forecast, control: Control, recorder: Recorder) -> bool:
    """Whether a count's main sweep is divided. A checkpoint goes on in the way that it began."""
    notes = recorder.notes
    if notes.swept_tasks or not control.pool:
        return notes.swept_tasks is not None
    if notes.counted:
        why = "only the small sweeps for the symmetries are left"
    elif notes.sweep:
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
    memory = control.memory // 8
    walk = forecast.plan.walk(memory=memory) if forecast else seekers.bare_walk(problem, 0)
    with suppress(Exhausted):
        if (yield from within(300_000, seekers.by_walk(walk))) is not None:
            return None
    return (yield from _arguing(problem))


def _arguing(problem: Problem) -> Method[None]:
    from tilefit.search.reasons.arguments import by_argument

    assert isinstance(problem, PuzzleProblem)
    return (yield from by_argument(problem))


def _arguments(problem: Problem, method: Method[None], after: float) -> Iterator[Entrant[Any]]:
    # An argument speaks of a puzzle, just as it was given.
    if isinstance(problem, PuzzleProblem) and problem.target is None:
        why = "it could show at once that there is no solution"
        yield Entrant("an argument by regions or colours", why, method, share=1 / 4, after=after)


def pack_best(standing: Standing, control: Control) -> Method[bool]:
    """Brings the best packing and the bound together, or raises `Impossible`."""
    from tilefit.search.engines import cpsat, packing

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
