"""The solutions for each selection of pieces. A sweep's last states already count them apart."""

from collections import Counter
from collections.abc import Sequence

from tilefit.cover import tuning
from tilefit.cover.control import Control
from tilefit.cover.planning import Forecast, best_plan, plan_for
from tilefit.cover.problem import Impossible, Problem, Quantity
from tilefit.cover.race import Method, Work
from tilefit.cover.sweep import Sweeping
from tilefit.model.puzzle import Puzzle
from tilefit.search.compile.quantities import placed_copies
from tilefit.search.problems import problem_at_its_best

Selection = tuple[int, ...]  # the copies of each piece


def by_selections(
    puzzle: Puzzle, board_symmetries: int, control: Control
) -> Method[dict[Selection, tuple[int, int | None]]]:
    """`total` and `unique` for each selection of pieces that has a solution.

    `unique` is known only if all selections have the same symmetries. That is so where the puzzle
    has every one of the board's, and each of them turns each piece into itself.
    """
    try:
        whole = yield from problem_at_its_best(puzzle, control)
        own = list(range(len(whole.quantities) - 1))
        shares_symmetries = len(whole.symmetries) == board_symmetries and all(
            each.pieces == own for each in whole.symmetries
        )
        problem = whole.variant(_tallying_every_piece(whole), symmetric=shares_symmetries)
        if not (forecast := plan_for(problem, control, tuning.COUNTING_EFFORT)):
            return None
    except Impossible:
        return {}
    placed = placed_copies(puzzle)
    totals = yield from _totals(forecast, problem.pieces, placed, control)
    fixed = None
    if shares_symmetries and totals:
        fixed = yield from _fixed_by_symmetries(problem, placed, control)
    return {
        each: (total, None if fixed is None else (total + fixed[each]) // problem.group_size)
        for each, total in totals.items()
    }


def _tallying_every_piece(problem: Problem) -> list[Quantity]:
    pieces = [
        each._replace(counted=True, tallied=True) if each.min < each.max else each
        for each in problem.pieces
    ]
    return [*pieces, *problem.quantities[len(pieces) :]]


def _fixed_by_symmetries(
    problem: Problem, placed: Sequence[int], control: Control
) -> Method[Counter[Selection]]:
    """For Burnside's lemma, as in a count."""
    fixed: Counter[Selection] = Counter()
    assert problem.cover
    for symmetry in filter(problem.cover.may_be_symmetric, range(len(problem.symmetries))):
        if (folded := problem.cover.fold(symmetry)).hopeless():
            continue
        if not (forecast := best_plan(problem, folded, control, tuning.COUNTING_EFFORT)):
            return None
        fixed.update((yield from _totals(forecast, problem.pieces, placed, control)))
    return fixed


def _totals(
    forecast: Forecast, pieces: Sequence[Quantity], placed: Sequence[int], control: Control
) -> Work[Counter[Selection]]:
    sweeping = Sweeping(forecast, control)
    yield from sweeping.slices()
    tallied = [number for number, each in enumerate(pieces) if each.tallied]
    totals: Counter[Selection] = Counter()
    for copies, total in sweeping.kernel.tally():
        selection = [down + each.min for down, each in zip(placed, pieces, strict=True)]
        for piece, used in zip(tallied, copies, strict=True):
            selection[piece] = placed[piece] + used
        totals[tuple(selection)] = total
    return totals
