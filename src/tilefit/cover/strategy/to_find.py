"""The methods that race to find one solution."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate
from typing import TYPE_CHECKING

from tilefit.cover import finding, log, tuning
from tilefit.cover.control import Control
from tilefit.cover.planning import Forecast, plan_for
from tilefit.cover.problem import Codes, Problem
from tilefit.cover.race import Entrant, Method, Work, is_on, lent, race, within
from tilefit.cover.strategy.arguing import arguments
from tilefit.cover.strategy.layout import (
    TOO_LARGE,
    candidates_for,
    is_swept_well,
    is_tiny,
    size_of,
)

if TYPE_CHECKING:
    from tilefit._kernel import Cover


def find_one(problem: Problem, control: Control, quiet: bool = False) -> Work[Codes]:
    """Returns a solution or raises `Impossible`."""
    size, tiny, cells = size_of(problem), is_tiny(problem), problem.cell_count
    branching = _by_branching(problem, control)
    if not tiny and problem.is_bulky:
        why = "bulky pieces have few places to choose from"
        first = race([Entrant("fewest-options", why, lent(branching))], quiet)
        if (codes := (yield from within(tuning.BRANCHING_HEAD_START, first))) is not None:
            return codes
    is_large = size > tuning.LARGE_SIZE or problem.item_count > tuning.LARGE_CELLS
    if (tiny or is_large) and is_on("short-walk"):
        if not quiet:
            why = "the puzzle is tiny" if tiny else "a large puzzle is often easy"
            log.info("Trying a short search without tables: %s.", why)
        for_large = min(tuning.MOVES_PER_PLACEMENT * size, tuning.MOST_FOR_LARGE)
        walk = finding.by_walk(finding.bare_walk(problem, control.seed))
        codes = yield from within(tuning.MOVES_FOR_TINY if tiny else for_large, walk)
        if codes is not None:
            return codes
    if not any(each.max == 1 for each in problem.pieces):
        # With no piece to be the anchor, symmetries do not help, and a torus has thousands.
        problem = problem.variant(symmetric=False)
    blocks: Method[Codes] = control.by_geometry("blocks", problem)
    if cells > tuning.LARGE_CELLS and repeats(problem):
        arguing, (share, _, _) = (
            control.by_geometry("arguments", problem),
            tuning.ARGUMENTS_IN_FINDING,
        )
        entrants: list[Entrant[Codes]] = [
            *arguments(problem, arguing, share, 0, tuning.FIRST_ARGUMENTS * cells),
            Entrant("blocks", "tables for so large a board take a while", lent(blocks)),
        ]
        head_start = tuning.HEAD_START + tuning.HEAD_START_PER_CELL * cells
        if (codes := (yield from within(head_start, race(entrants, quiet)))) is not None:
            return codes
    forecast = plan_for(problem, control, tuning.FINDING_EFFORT)
    codes = yield from race(list(_finders(problem, forecast, blocks, branching, control)), quiet)
    assert codes is not None  # a complete search never gives up
    return codes


def repeats(problem: Problem) -> bool:
    """Whether there are so many copies of each piece that all blocks can have much the same."""
    pieces = [each for each in problem.quantities[:-1] if each.max]
    copies, largest = sum(p.max for p in pieces), max((p.size for p in pieces), default=1)
    is_large = problem.cell_count >= tuning.BLOCKS_PIECES * largest
    is_divisible = problem.is_spatial and not problem.quota and not problem.has_blanks
    return is_large and is_divisible and copies >= tuning.BLOCKS_COPIES * len(pieces) > 0


def _finders(
    problem: Problem,
    forecast: Forecast | None,
    blocks: Method[Codes],
    branching: Method[Codes],
    control: Control,
) -> Iterator[Entrant[Codes]]:
    cover, cells = problem.lean_cover, problem.cell_count
    for_blocks = repeats(problem) * min(
        cells / tuning.BLOCKS_CELLS_PER_SHARE, tuning.BLOCKS_MOST_SHARE
    )
    arguing, (share, after, _) = (
        control.by_geometry("arguments", problem),
        tuning.ARGUMENTS_IN_FINDING,
    )
    yield from arguments(problem, arguing, share * (1 + for_blocks), after)
    if problem.is_spatial and not problem.has_blanks:
        why = "if the board has any, their times add up and do not multiply"
        yield Entrant("parts", why, control.by_geometry("parts", problem), *tuning.PARTS)
    if for_blocks:
        why = "a large board is made of small ones"
        yield Entrant("blocks", why, blocks, for_blocks, tuning.MOVES_BEFORE_BLOCKS)

    has_few_shapes = (
        cover and cover.options <= tuning.RESTARTS_OPTIONS_PER_CELL * problem.item_count
    )
    if (
        cover
        and has_few_shapes
        and fits_restarts(problem, cover, control.memory // 16 // control.workers)
    ):
        why = "with few shapes, taking the tightest cell first meets dead ends soonest"
        yield Entrant("restarts", why, finding.by_restarts(cover, control), *tuning.RESTARTS)

    terms: tuple[float, float, float]
    has_many = kinds_in_a_solution(problem) > tuning.MANY_PIECES
    is_huge = not forecast or forecast.log_cost > tuning.SWEEPABLE_BITS or has_many
    if suits_beam(problem):
        why = "depth-first search is slow here, and tends to leave the awkward pieces for last"
        terms = tuning.BEAM_IF_MANY if has_many else tuning.BEAM_IF_HUGE if is_huge else tuning.BEAM
        yield Entrant("beam", why, control.by_geometry("beam", problem), *terms)
    # The search for a best packing gives CP-SAT its whole question, and not one target at a time.
    if not has_many and problem.target is None and suits_cpsat(problem, control):
        # Cells that may stay empty multiply the kernel's choices, but not CP-SAT's.
        terms = tuning.CPSAT_WITH_GAPS if problem.optional else tuning.CPSAT
        terms = tuning.CPSAT_IF_RAGGED if 0 < len(problem.optional) < cells else terms
        why = "it learns from its dead ends, though it is slow to load"
        yield Entrant("cp-sat", why, _by_cpsat(problem, control), *terms)
    if not forecast or not is_swept_well(forecast, problem):
        why = "it sees a dead end anywhere on the board"
        share, after = tuning.HUGE_SEARCH_SHARE if has_many else 1, tuning.MOVES_BEFORE_BRANCHING
        yield Entrant("fewest-options", why, branching, share, after)
    if forecast:
        yield from _provers(problem, forecast, control, tuning.HUGE_SEARCH_SHARE if is_huge else 1)
    else:
        walk = finding.by_walk(finding.bare_walk(problem, control.seed))
        yield Entrant("walk", TOO_LARGE, walk, tuning.HUGE_SEARCH_SHARE)


def _by_branching(problem: Problem, control: Control) -> Method[Codes]:
    branching = candidates_for(problem, control).to_find_one()
    return (yield from finding.by_walk(branching.walk())) if branching else None


def _provers(
    problem: Problem, forecast: Forecast, control: Control, share: float
) -> Iterator[Entrant[Codes]]:
    """A score is often out of reach, and a proof of that needs the larger share.

    The walk bounds the score by area at each move; but pieces that keep apart leave too much area
    for that to help.
    """
    are_apart, proving = problem.placements.extra_count > 0, problem.quota and tuning.PROVERS_SHARE
    why = "it is the quickest on most puzzles, and complete"
    walk = finding.by_walk(forecast.plan.walk(memory=control.memory // 8))
    yield Entrant("walk", why, walk, proving if proving and not are_apart else share)
    if forecast.log_cost <= tuning.SWEEPABLE_BITS:
        why = "it is the quickest to show that there is no solution"
        sweep, share = (
            finding.by_counting(problem, control),
            proving if proving and are_apart else share,
        )
        yield Entrant("sweep", why, sweep, share, tuning.MOVES_BEFORE_PROVING)


def fits_restarts(problem: Problem, cover: Cover, bits: float) -> bool:
    """They take a bit for each item and option."""
    items = problem.column_count
    return items <= tuning.RESTARTS_ITEMS and items * cover.options <= bits


def find_in_part(part: Problem, cover: Cover, seed: int, beam: Method[Codes]) -> Method[Codes]:
    """For a block or a window. Thousands are searched, so none is planned."""
    entrants = [
        Entrant("restarts", "it needs no order", finding.by_restarts_alone(cover, seed)),
        Entrant(
            "walk",
            "it soon rules out a narrow part",
            finding.by_narrow_walk(part, cover, seed),
            *tuning.WALK_IN_PART,
        ),
        Entrant("beam", "it suits a wide part with few tilings", beam, *tuning.BEAM_IN_PART),
    ]
    return race(entrants, quiet=True)


def kinds_in_a_solution(problem: Problem) -> int:
    """At most. A small board has room for only a few of a large set."""
    areas = accumulate(sorted(each.size for each in problem.pieces if each.max))
    return sum(area <= problem.cell_count for area in areas)


def suits_beam(problem: Problem) -> bool:
    pairs = len(problem.placements.shapes) * problem.largest_size**2
    return problem.is_spatial and pairs <= tuning.BEAM_MOST_PAIRS


def suits_cpsat(problem: Problem, control: Control) -> bool:
    """CP-SAT takes no limit on memory, so the size of its model stands in for one."""
    terms = problem.lean_cover.options * problem.largest_size if problem.lean_cover else 0
    for_a_worker = (control.memory / 2 - tuning.CPSAT_BYTES) / min(
        control.workers, tuning.CPSAT_WORKERS
    )
    return 0 < terms <= min(tuning.CPSAT_TERMS, for_a_worker / tuning.CPSAT_BYTES_PER_TERM)


def _by_cpsat(problem: Problem, control: Control) -> Method[Codes]:
    from tilefit.cover import cpsat

    return (yield from cpsat.find(problem, control))
