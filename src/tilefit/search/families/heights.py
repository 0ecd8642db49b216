"""The solutions for a board's first 1, 2 and more rows.

The sweep goes row by row, and halts after each. There, the states whose windows are empty are the
solutions for the rows so far.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import accumulate

from tilefit.cover import tuning
from tilefit.cover.control import Control
from tilefit.cover.planning import best_plan, forecast_for
from tilefit.cover.problem import Impossible, Problem, Quantity
from tilefit.cover.race import Method
from tilefit.cover.strategy.to_count import suits_rows
from tilefit.cover.sweep import Sweeping
from tilefit.model.puzzle import BEST_GOALS, Puzzle, rules_of
from tilefit.record import replace
from tilefit.search.compile.puzzle import compile_puzzle


def by_heights(
    puzzle: Puzzle, control: Control, keep: Callable[[list[int]], object]
) -> Method[bool]:
    """`keep` gets the totals of the heights that are done, even if the search is stopped."""
    if not _rows_stand_alone(puzzle) or not (problem := _for_any_height(puzzle, control)):
        return None
    in_row = Counter(cell[0] for cell in puzzle.board.cells)
    ends = list(accumulate(in_row[row] for row in range(puzzle.board.extent[0])))
    # A placement that cuts off a region of the whole board may still suit its first rows.
    cover = problem.kernel.cover(problem.neighbours, pruned=False)
    order, halts = range(problem.cell_count), sorted(set(ends[:-1]) - {0})
    if not cover or not (plan := cover.plan(order, 0, control.memory // 8, 2**16, halts=halts)):
        return None
    forecast = forecast_for(plan, tuning.ROW_SAMPLES)
    if not suits_rows(
        forecast, partial(best_plan, problem, cover, control, tuning.COUNTING_EFFORT), len(ends)
    ):
        return None
    sweeping = Sweeping(forecast, control)
    try:
        yield from sweeping.slices()
    finally:
        keep(_totals_so_far(sweeping, ends))
    return True


def _rows_stand_alone(puzzle: Puzzle) -> bool:
    """Whether the solutions for some rows are just those of the whole's moves that end there."""
    is_open_below = puzzle.board.wrap in (None, "left-right")
    return is_open_below and puzzle.goal not in BEST_GOALS and not (puzzle.placed or puzzle.open)


def _for_any_height(puzzle: Puzzle, control: Control) -> Problem | None:
    """With the quantities as they were given, since what the whole area implies does not hold."""
    unlimited = [replace(piece, min=0, max="any") for piece in puzzle.pieces]
    try:
        whole = compile_puzzle(replace(puzzle, pieces=unlimited, goal="most"), control)
    except Impossible:
        return None
    area, pieces = whole.cell_count, []
    for rule in rules_of(puzzle).values():
        room = area // len(rule.shape)
        most = room if rule.max is None else min(rule.max, room)
        pieces.append(Quantity(len(rule.shape), rule.min, most, rule.min > 0 or most < room))
    if whole.has_blanks or sum(each.size * each.min for each in pieces) > area:
        return None
    spare = rules_of(puzzle).spare
    optional = [number for number, cell in enumerate(whole.cells) if cell in spare]
    gap = Quantity(1, 0, len(optional), counted=False)
    problem = whole.variant([*pieces, gap], symmetric=False)
    problem.optional = optional
    return problem


def _totals_so_far(sweeping: Sweeping, ends: list[int]) -> list[int]:
    sweep = sweeping.kernel
    totals = dict(sweep.at_halts())
    totals[ends[-1]] = sum(sweep.tally().values())
    if not sweeping.finished:
        # Once states have been set aside, no height is whole until the end.
        ends = [end for end in ends if end < sweep.step] if sweep.share == 1 else []
    return [totals.get(end, 0) for end in ends]
