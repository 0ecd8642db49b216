"""Weights from a linear program: if not even fractions of pieces will do, its dual says why."""

from math import gcd
from typing import Any

from tilefit._kernel import Cover
from tilefit.search.compile.puzzle import PuzzleProblem
from tilefit.search.race import Method, in_background

MAX_OPTIONS = 12_000
MILLISECONDS = 500
SCALES = (1, 2, 3, 4, 5, 6, 8, 12, 60, 1000)


def weightings(problem: PuzzleProblem, cover: Cover) -> Method[list[list[int]]]:
    """Whole-number weights to try, the simplest first."""
    if cover.options > MAX_OPTIONS:
        return None
    duals = yield from in_background(lambda: _duals(problem, cover), stop=lambda: None)
    if not duals:
        return None
    rounded = ([round(scale * dual) for dual in duals] for scale in SCALES)
    return [[each // gcd(*weights) for each in weights] for weights in rounded if any(weights)]


def _duals(problem: PuzzleProblem, cover: Cover) -> list[float] | None:
    """Minimise by how much cells are covered too little or too much; None if that can be 0."""
    from ortools.linear_solver import pywraplp

    solver: Any = pywraplp.Solver.CreateSolver("GLOP")
    cells = [solver.Constraint(1, 1) for _ in problem.cells]
    pieces = [solver.Constraint(quantity.min, quantity.max) for quantity in problem.quantities]
    for _, piece, covered in cover.placements():
        amount = solver.NumVar(0, solver.infinity(), "")
        for constraint in (pieces[piece], *(cells[cell] for cell in covered)):
            constraint.SetCoefficient(amount, 1)
    for constraint in cells:
        for sign in (1, -1):
            error = solver.NumVar(0, solver.infinity(), "")
            constraint.SetCoefficient(error, sign)
            solver.Objective().SetCoefficient(error, 1)
    solver.SetTimeLimit(MILLISECONDS)
    if solver.Solve() != solver.OPTIMAL or solver.Objective().Value() < 1e-6:
        return None
    return [constraint.dual_value() for constraint in cells]
