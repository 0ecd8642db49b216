"""Which methods a puzzle gets, and why. This is the one place that decides.

Methods race by turns. Costs are in moves, of which a core makes some 50 million a second. A method
that most searches never reach is imported when its turn comes, so that they start sooner.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import accumulate
from math import inf, log2
from typing import TYPE_CHECKING, Any

from tilefit.record import Record
from tilefit.search import log
from tilefit.search.checkpoint.recorder import Recorder
from tilefit.search.compile.planning import Forecast, Walkable, best_plan
from tilefit.search.compile.problem import Codes, Exhausted, Problem
from tilefit.search.compile.puzzle import PuzzleProblem
from tilefit.search.control import Control
from tilefit.search.counting import Tally
from tilefit.search.engines import count, seekers
from tilefit.search.race import Entrant, Method, lent, race, while_needed, within

if TYPE_CHECKING:
    from tilefit._kernel import Branching, Graph
    from tilefit.search.engines.others import OtherSolutions
    from tilefit.search.engines.packing import Standing

# A problem's size is about its number of placements.
TINY_CELLS, TINY_SIZE = 32, 2500  # up to these, a walk usually ends before tables could be made
MOVES_FOR_TINY = 200_000
LARGE_CELLS, LARGE_SIZE = 2000, 200_000  # from these, writing out the placements takes a while
OPTIONS_SLOW_TO_PLAN = 20_000
FINDING_EFFORT, LISTING_EFFORT, COUNTING_EFFORT = 1e5, 3e6, 1e9  # moves, for planning

# A search of 2^n moves is said to have n bits.
ITEMS_FOR_BRANCHING, OPTIONS_FOR_BRANCHING = 512, 30_000  # at most
LEAST_BITS_FOR_BRANCHING = 22  # of the sweep that it would replace
MUCH_MERGING_BITS = 3  # a sweep in which merging saves more is kept
HANDICAP_BITS = 1.5  # a sweep that merges little is forecast too low by about this

FEWEST_OPTIONS = "depth-first search on the item with the fewest options"
TOO_LARGE = "the puzzle is too large for tables"


def plan_for(
    problem: Problem, control: Control, effort: float, passes: float = 1
) -> Forecast | None:
    if problem.cover and problem.cover.hopeless():
        raise Exhausted
    return best_plan(problem, problem.cover, control, effort, passes) if problem.cover else None


def branching_for(
    problem: Problem, forecast: Forecast | None, control: Control
) -> Branching | None:
    """Branching on the fewest options may beat a long sweep in which few states merge."""
    cover, items = problem.cover, problem.cell_count + problem.placements.extra_count
    if not cover or items > ITEMS_FOR_BRANCHING or cover.options > OPTIONS_FOR_BRANCHING:
        return None
    if forecast and (
        forecast.log_cost < LEAST_BITS_FOR_BRANCHING or forecast.bits_saved > MUCH_MERGING_BITS
    ):
        return None
    from tilefit.search.compile.branching import cheaper_branching

    return cheaper_branching(cover, forecast.log_cost + HANDICAP_BITS if forecast else inf, control)


def _size(problem: Problem) -> int:
    return len(problem.placements.shapes) * (problem.cell_count if problem.placements.slide else 1)


def _is_tiny(problem: Problem) -> bool:
    return problem.cell_count <= TINY_CELLS and _size(problem) <= TINY_SIZE


# Finding one solution

SWEEPABLE_BITS = 33  # a longer search will not end soon
FEW_OPTIONS_PER_CELL = 20
MANY_PIECES = 30
PROVERS_SHARE = 4
MOST_PAIRS_FOR_BEAM = 2e7  # of cells within a shape, over all shapes; it looks at each to begin
PIECES_FOR_BLOCKS, COPIES_FOR_BLOCKS = 30, 4  # on the board, and on average of each piece
CELLS_PER_SHARE_OF_BLOCKS = 400  # on a larger board, the other methods have less hope
FIRST_ARGUMENTS = 100  # moves for each cell, which is enough to try the chessboard's
HEAD_START, HEAD_START_PER_CELL = 3e7, 3000  # moves, for blocks on a large board


def find_one(problem: Problem, control: Control, quiet: bool = False) -> Method[Codes]:
    """Returns a solution or raises `Impossible`."""
    size, tiny = _size(problem), _is_tiny(problem)
    items = problem.cell_count + problem.placements.extra_count
    if tiny or size > LARGE_SIZE or items > LARGE_CELLS:
        if not quiet:
            why = "the puzzle is tiny" if tiny else "a large puzzle is often easy"
            log.info("Trying a short search without tables: %s.", why)
        walk = seekers.by_walk(seekers.bare_walk(problem, control.seed))
        codes = yield from within(MOVES_FOR_TINY if tiny else 10 * min(size, 2e6), walk)
        if codes is not None:
            return codes
    if not any(each.max == 1 for each in problem.pieces):
        # With no piece to be the anchor, symmetries do not help, and a torus has thousands.
        problem = problem.variant(symmetric=False)
    blocks = _blocks(problem, control)
    if (cells := problem.cell_count) > LARGE_CELLS and _repeats(problem):
        why = "tables for so large a board take a while"
        entrants: list[Entrant[Codes]] = [
            *_arguments(problem, _arguing(problem), after=0, sprint=FIRST_ARGUMENTS * cells),
            Entrant("blocks and window repair", why, lent(blocks)),
        ]
        head_start = within(HEAD_START + HEAD_START_PER_CELL * cells, race(entrants, quiet))
        if (codes := (yield from head_start)) is not None:
            return codes
    forecast = plan_for(problem, control, FINDING_EFFORT)
    return (yield from race(list(_finders(problem, forecast, blocks, control)), quiet))


def _repeats(problem: Problem) -> bool:
    """Whether there are so many copies of each piece that all blocks can have much the same."""
    pieces = [each for each in problem.quantities[:-1] if each.max]
    copies = sum(each.max for each in pieces)
    large = problem.cell_count >= PIECES_FOR_BLOCKS * max((each.size for each in pieces), default=1)
    is_divisible = not problem.quota and not problem.has_blanks
    return large and is_divisible and copies >= COPIES_FOR_BLOCKS * len(pieces) > 0


def _finders(
    problem: Problem, forecast: Forecast | None, blocks: Method[Codes], control: Control
) -> Iterator[Entrant[Codes]]:
    cover, cells = problem.cover, problem.cell_count
    for_blocks = min(cells / CELLS_PER_SHARE_OF_BLOCKS, 8) if _repeats(problem) else 0
    yield from _arguments(problem, _arguing(problem), after=1e6, share=(1 + for_blocks) / 4)
    why = "if the board has any, their times add up and do not multiply"
    if not problem.has_blanks:
        yield Entrant("separate parts", why, _parts(problem, control), share=4, after=400_000)
    if for_blocks:
        why = "a large board is made of small ones"
        yield Entrant("blocks and window repair", why, blocks, for_blocks, 1e6)

    items = cells + problem.placements.extra_count
    few_shapes = cover is not None and cover.options <= FEW_OPTIONS_PER_CELL * items
    room = control.memory // 16 // control.workers
    if cover and few_shapes and cover.options * cells <= room:
        why = "with few shapes, taking the tightest cell first meets dead ends soonest"
        restarts = seekers.by_restarts(cover, control)
        yield Entrant("random restarts", why, restarts, share=1 / 2, after=200_000, sprint=1e7)

    # Where solutions are very rare, every sample dies early and the forecast is far too low.
    many = _kinds_in_a_solution(problem) > MANY_PIECES
    huge = not forecast or forecast.log_cost > SWEEPABLE_BITS or many
    if _suits_beam(problem):
        yield Entrant(
            "beam search",
            "depth-first search is slow here, and tends to leave the awkward pieces for last",
            _beams(problem, control),
            share=2 if many else 1 if huge else 1 / 2,
            after=100_000 if huge else 500_000,
        )
    if cover and not many:
        # Cells that may stay empty multiply the kernel's choices, but not CP-SAT's.
        ragged = 0 < len(problem.optional) < cells
        share, after = (3, 5e6) if ragged else (1 / 2, 2e7 if problem.optional else 1e8)
        why = "it learns from its dead ends, though it is slow to load"
        yield Entrant("CP-SAT", why, _cpsat(problem, control), share, after)
    if not forecast:
        walk = seekers.by_parallel_walk(problem, control)
        yield Entrant("depth-first search", TOO_LARGE, walk, share=1 / 8)
        why = "on a large board, one order may stall where another goes straight through"
        yield Entrant("other orders", why, seekers.by_reshuffling(problem, control), share=1 / 4)
        return
    # A score is often out of reach, and a proof of that needs the larger share. The walk bounds the
    # score by area at each move; but pieces that keep apart leave too much area for that to help.
    are_apart = problem.placements.extra_count > 0
    share = 1 / 8 if huge else 1
    yield Entrant(
        "depth-first search",
        "it is the quickest on most puzzles, and complete",
        seekers.by_walk(forecast.plan.walk(memory=control.memory // 8)),
        PROVERS_SHARE if problem.quota and not are_apart else share,
    )
    if forecast.log_cost <= SWEEPABLE_BITS:
        yield Entrant(
            "a sweep",
            "it is the quickest to show that there is no solution",
            seekers.by_counting(problem, control),
            PROVERS_SHARE if problem.quota and are_apart else share,
            after=3e6,
        )


def _kinds_in_a_solution(problem: Problem) -> int:
    """At most. A small board has room for only a few of a large set."""
    areas = accumulate(sorted(each.size for each in problem.pieces if each.max))
    return sum(area <= problem.cell_count for area in areas)


def _suits_beam(problem: Problem) -> bool:
    largest, placements = max(each.size for each in problem.quantities), problem.placements
    return len(placements.shapes) * largest**2 <= MOST_PAIRS_FOR_BEAM


def _parts(problem: Problem, control: Control) -> Method[Codes]:
    from tilefit.search.engines.parts import by_parts

    return (yield from by_parts(problem, lambda part: find_one(part, control, quiet=True)))


def _blocks(problem: Problem, control: Control) -> Method[Codes]:
    from tilefit.search.engines.blocks import by_blocks

    return (yield from by_blocks(problem, control.seed))


def _beams(problem: Problem, control: Control) -> Method[Codes]:
    from tilefit.search.engines.beam import by_beams

    return (yield from by_beams(problem, control))


def _cpsat(problem: Problem, control: Control) -> Method[Codes]:
    from tilefit.search.engines import cpsat

    # The search for a best packing gives CP-SAT its whole question, and not one target at a time.
    packing = isinstance(problem, PuzzleProblem) and problem.target is not None
    if packing or not cpsat.suits(problem, control):
        return None
    return (yield from cpsat.find(problem, control))


# Counting

DIVISIBLE_BITS = 10  # a sweep in which merging saves more is not cut into tasks
PASSES_FOR_A_GRAPH = 3  # it takes about as long as so many sweeps
QUICK_BITS = 24  # a shorter sweep is not worth a second thought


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
    doubting: Method[None] = while_needed(
        lambda: not control.seen.total, _doubting(problem, forecast, control)
    )
    yield from _arguments(problem, doubting, after=2e6)
    if branching := recorder.branching(problem, lambda: branching_for(problem, forecast, control)):
        why = "it makes far fewer moves than a sweep, in which few states would merge"
        yield Entrant(FEWEST_OPTIONS, why, count.by_walking(problem, branching, control, recorder))
        return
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


def graph_of_solutions(problem: Problem, control: Control) -> Method[Graph]:
    """Gives up without tables, or if a walk is quicker. Raises `Impossible` or `MemoryError`."""
    if problem.cover and problem.cover.options > OPTIONS_SLOW_TO_PLAN:
        yield from refute_quickly(problem, None, control)
    if not (forecast := plan_for(problem, control, COUNTING_EFFORT, PASSES_FOR_A_GRAPH)):
        return None
    if branching_for(problem, forecast, control):
        return None
    why = "the states that lead to a solution hold them all"
    entrants = [
        *_arguments(problem, _doubting(problem, forecast, control), after=2e6),
        Entrant("a sweep", why, _graph(forecast, control)),
    ]
    return (yield from race(entrants))


def _graph(forecast: Forecast, control: Control) -> Method[Graph]:
    from tilefit.search.engines.graph import graph_for
    from tilefit.search.engines.lookahead import looking_ahead

    forecast = (yield from looking_ahead(forecast, control)) or forecast
    return (yield from graph_for(forecast, control))


def suits_rows(by_rows: Forecast, best: Callable[[], Forecast | None], rows: int) -> bool:
    """Whether one sweep down a board beats a count for each height, each in its own best order."""
    if by_rows.log_cost < QUICK_BITS or not (other := best()):
        return True
    return by_rows.log_cost < other.log_cost + log2(rows)


# Listing

ROUNDS_BEFORE_ARGUING = 4
SECONDS_BEFORE_GUIDING = 0.003  # of walking; whoever wants only the first few should not wait
MOVES_BEFORE_OTHERS = 10e6  # in which the walk found nothing
GUIDES_SHARE, OTHERS_SHARE = 12, 8  # of the time, for each share of the walk's
BYTES_PER_LISTED_CELL = 200  # to know a solution again, and its images


class Walked(Record):
    """How a listing's walk has gone so far."""

    rounds: int
    seconds: float
    moves_since_a_find: int
    has_found: bool
    given: int  # solutions from any method, and by earlier runs too


# A method, and how many times as long as the walk's last round its next turn is.
Aid = tuple[Method[Any], Callable[[Walked], float]]


def aids_to_listing(
    problem: Problem,
    forecast: Forecast | None,
    control: Control,
    follow: Callable[[Walkable], None] | None,
    others: OtherSolutions,
    wanted: float,
) -> list[Aid]:
    """What takes turns with a listing's walk. `follow` gives it a guide, if it can take one."""
    from tilefit.search.engines.guides import guiding

    is_short = wanted * problem.cell_count <= control.memory / BYTES_PER_LISTED_CELL

    def for_arguing(walked: Walked) -> float:
        return inf if walked.rounds == ROUNDS_BEFORE_ARGUING and not walked.given else 0

    def for_guiding(walked: Walked) -> float:
        share = 1 if is_short and not walked.has_found else GUIDES_SHARE
        return share if walked.seconds > SECONDS_BEFORE_GUIDING else 0

    def for_others(walked: Walked) -> float:
        return OTHERS_SHARE if walked.moves_since_a_find > MOVES_BEFORE_OTHERS else 0

    aids: list[Aid] = [(refute_quickly(problem, forecast, control), for_arguing)]
    if forecast and follow:
        aids.append((guiding(forecast, control, follow), for_guiding))
    if is_short:
        aids.append((others.find(partial(find_one, quiet=True), control), for_others))
    return aids


# Arguing that there is no solution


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


def _arguments(
    problem: Problem, method: Method[None], after: float, share: float = 1 / 4, sprint: float = 0
) -> Iterator[Entrant[Any]]:
    # An argument speaks of a puzzle, just as it was given.
    if isinstance(problem, PuzzleProblem) and problem.target is None:
        why = "it could show at once that there is no solution"
        yield Entrant("an argument by regions or colours", why, method, share, after, sprint)


# Best packings

CELLS_SOON_PACKED = 81  # on so few, the best packing comes early and the proof takes the time


def pack_best(standing: Standing, control: Control) -> Method[bool]:
    """Brings the best packing and the bound together, or raises `Impossible`."""
    from tilefit.search.engines import packing

    def find(problem: Problem) -> Method[Codes]:
        return find_one(problem, control, quiet=True)

    if not standing.best:
        standing.offer((yield from find(standing.problem)))
    cells = standing.problem.cell_count
    sprint = HEAD_START_PER_CELL * cells if cells > LARGE_CELLS else 0  # its blocks may get there
    beams = 1 / 2 if cells <= CELLS_SOON_PACKED else 4
    entrants = [
        Entrant("to beat the best so far", "failing proves it best", packing.climb(standing, find)),
        Entrant(
            "to reach the bound",
            "failing lowers it",
            packing.descend(standing, find),
            1 / 2,
            sprint=sprint,
        ),
        Entrant("colourings", "they may lower the bound", _bounds(standing), after=400_000),
        Entrant("beam search", "it packs densely", _packing_beams(standing, control), beams, 1e6),
        Entrant(
            "CP-SAT",
            "its linear bounds beat the kernel on large boards, though it is slow to load",
            _packing_cpsat(standing, control),
            share=1,
            after=4e6,
        ),
    ]
    if not standing.problem.has_blanks:
        repair = packing.by_windows(standing)
        entrants.append(Entrant("window repair", "it mends a packing", repair, after=2e6))
    if _repeats(standing.problem):
        why = "they leave no gaps but in a corner"
        entrants.append(Entrant("blocks", why, _packing_blocks(standing, control), 4, after=1e6))
    yield from while_needed(lambda: not standing.settled, race(entrants))
    return True


def _bounds(standing: Standing) -> Method[bool]:
    from tilefit.search.reasons.bounds import by_bounds

    return (yield from by_bounds(standing))


def _packing_blocks(standing: Standing, control: Control) -> Method[bool]:
    standing.offer((yield from _blocks(standing.problem, control)))
    return None


def _packing_beams(standing: Standing, control: Control) -> Method[bool]:
    from tilefit.search.engines import beam

    return (yield from beam.pack(standing, control)) if _suits_beam(standing.problem) else None


def _packing_cpsat(standing: Standing, control: Control) -> Method[bool]:
    from tilefit.search.engines import cpsat

    if not cpsat.suits(standing.problem, control):
        return None
    yield from cpsat.bound_by_rim(standing, control)
    return (yield from cpsat.pack(standing, control))
