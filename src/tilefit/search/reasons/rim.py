"""A bound on a best packing, from the gaps that the board's rim forces."""

from collections.abc import Collection
from math import floor, inf

from tilefit.cover import tuning
from tilefit.cover.control import Control
from tilefit.cover.cpsat import Round
from tilefit.cover.race import Method, Slice
from tilefit.model.marking import Marking
from tilefit.search.packing import PuzzlePacking
from tilefit.search.spatial.subproblem import rings


def by_rim(best: PuzzlePacking, control: Control) -> Method[bool]:
    """Most gaps are forced by the board's edge, and a rim is far easier to settle than the whole.

    It takes ever wider rims, covering as much of each as can be, until one is too hard.
    """
    problem = best.problem
    sides = max(map(len, problem.neighbours), default=0)
    edge = [cell for cell, around in enumerate(problem.neighbours) if len(around) < sides]
    rim = set[int]()
    for ring in rings(problem, *edge):
        rim.update(ring)
        if 2 * len(rim) > problem.cell_count:
            break
        attempt = Round(
            problem, control, tuning.CPSAT_RIM_EFFORT, lambda _, cells: len(rim.intersection(cells))
        )
        yield from control.host.in_background(attempt.solve, attempt.stop)
        if attempt.bound < inf:
            _rule_out_by_rim(best, rim, len(rim) - floor(attempt.bound + 1e-6))
        if not attempt.optimal:
            break
        yield Slice(tuning.CPSAT_RIM_EFFORT * tuning.CPSAT_MOVES_PER_EFFORT / 4)
    return None


def _rule_out_by_rim(best: PuzzlePacking, rim: Collection[int], gaps: int) -> None:
    problem = best.problem
    kinds, area = zip(problem.pieces, problem.values, strict=True), problem.cell_count - gaps
    most = best.placed_score + max(area * value // each.size for each, value in kinds)
    reason = f"a complete search of the {len(rim):,} marked cells leaves at least {gaps:,} empty"
    marks = tuple((problem.cells[cell], 1) for cell in sorted(rim))
    best.rule_out(most + 1, reason, Marking(problem.puzzle, marks))
