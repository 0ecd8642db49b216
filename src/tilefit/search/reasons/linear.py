"""Weights for the cells from a linear program, in which pieces may be placed by fractions.

If not even fractions will do, or will score more than so much, the program's dual says why.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import gcd
from typing import Any

from tilefit._kernel import Cover
from tilefit.cover import tuning
from tilefit.cover.control import Control
from tilefit.cover.problem import Problem
from tilefit.cover.race import Method, is_on

MAX_WEIGHT = 2**30
SCALES = (1, 2, 3, 4, 5, 6, 8, 12, 60, 1000)


def weightings(
    problem: Problem, cover: Cover, control: Control, values: Sequence[int] | None = None
) -> Method[list[list[int]]]:
    """Whole-number weights that may show that there is no solution, the simplest first.

    With the pieces' `values`, they are not negative, and limit the score of a packing.
    """
    if cover.options > tuning.LINEAR_OPTIONS or not is_on("linear"):
        return None
    solvers: list[Any] = []
    work = partial(_duals, problem, cover, values, solvers.append)
    duals = yield from control.host.in_background(
        work, lambda: [s.InterruptSolve() for s in solvers]
    )
    if not duals:
        return None
    rounded = ([round(scale * dual) for dual in duals] for scale in SCALES)
    return [
        _in_lowest_terms(weights) for weights in rounded if 0 < max(map(abs, weights)) < MAX_WEIGHT
    ]


def _in_lowest_terms(weights: list[int]) -> list[int]:
    factor = gcd(*weights)
    return [each // factor for each in weights]


def _duals(
    problem: Problem, cover: Cover, values: Sequence[int] | None, keep: Callable[[object], None]
) -> list[float] | None:
    """With `values`, maximise the score.

    Without, minimise by how much cells are covered too little or too much; None if that can be 0.
    """
    from ortools.linear_solver import pywraplp

    solver: Any = pywraplp.Solver.CreateSolver("GLOP")
    keep(solver)
    objective, gap = solver.Objective(), len(problem.quantities) - 1
    least = 1 if values is None else -solver.infinity()
    cells = [solver.Constraint(least, 1) for _ in range(problem.item_count)]
    pieces = [solver.Constraint(quantity.min, quantity.max) for quantity in problem.quantities]
    for _, piece, covered in cover.placements():
        if values is not None and piece == gap:
            continue
        amount = solver.NumVar(0, solver.infinity(), "")
        for constraint in (pieces[piece], *(cells[cell] for cell in covered)):
            constraint.SetCoefficient(amount, 1)
        if values is not None and piece < len(values):
            objective.SetCoefficient(amount, values[piece])
    if values is None:
        for constraint in cells:
            for sign in (1, -1):
                error = solver.NumVar(0, solver.infinity(), "")
                constraint.SetCoefficient(error, sign)
                objective.SetCoefficient(error, 1)
    else:
        pieces[gap].SetLb(0)
        objective.SetMaximization()
    solver.SetTimeLimit(tuning.LINEAR_MS_TO_REFUTE if values is None else tuning.LINEAR_MS_TO_BOUND)
    if solver.Solve() != solver.OPTIMAL or objective.Value() < 1e-6:
        return None
    duals = [constraint.dual_value() for constraint in cells[: problem.cell_count]]
    return duals if values is None else [max(dual, 0) for dual in duals]
