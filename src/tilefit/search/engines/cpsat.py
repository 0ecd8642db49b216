"""Best packings by OR-Tools' CP-SAT, with a Boolean for each placement."""

from collections import defaultdict
from math import floor
from threading import Event
from typing import Any

from tilefit.search.compile.problem import Codes
from tilefit.search.compile.puzzle import PuzzleProblem
from tilefit.search.control import Control
from tilefit.search.engines.packing import Standing
from tilefit.search.race import Method, Slice, in_background

BYTES_PER_TERM = 2000  # what the solver needs, on each worker, for a cell of a placement
LIBRARY_BYTES = 100 * 2**20
MAX_TERMS = 500_000
FIRST_EFFORT = 2.0  # in CP-SAT's own deterministic seconds
MOVES_PER_EFFORT = 5e7


def suits(problem: PuzzleProblem, control: Control) -> bool:
    """CP-SAT takes no limit on memory, so the size of its model stands in for one."""
    terms = problem.cover.options * max(s.size for s in problem.quantities) if problem.cover else 0
    return (
        0
        < terms
        <= min(MAX_TERMS, (control.memory / 2 - LIBRARY_BYTES) / BYTES_PER_TERM / _workers(control))
    )


def by_cpsat(standing: Standing, control: Control) -> Method[bool]:
    """It runs in rounds of doubling length, between which the kernel has its turn."""
    effort = FIRST_EFFORT
    while not standing.settled:
        attempt = _Round(standing, control, effort)
        waiting: Method[None] = in_background(attempt.solve, attempt.stop)
        try:
            for pause in waiting:
                attempt.pass_on()
                if standing.settled:
                    return True
                yield pause
        finally:
            waiting.close()
        attempt.pass_on()
        if not standing.settled:
            yield Slice(effort * MOVES_PER_EFFORT)
        effort *= 2
    return True


def _workers(control: Control) -> int:
    return min(control.workers, 16)


class _Round:
    """`solve` runs on a thread of its own, and leaves what it finds for `pass_on`."""

    def __init__(self, standing: Standing, control: Control, effort: float) -> None:
        self._standing, self._control, self._effort = standing, control, effort
        self._stopped = Event()
        self._solver: Any = None
        self._codes: Codes | None = None
        self._bound = standing.bound

    def pass_on(self) -> None:
        self._standing.offer(self._standing.problem, self._codes)
        self._standing.rule_out(self._bound + 1)

    def stop(self) -> None:
        self._stopped.set()
        if self._solver:
            self._solver.stop_search()

    def solve(self) -> None:
        from ortools.sat.python import cp_model

        model = cp_model.CpModel()
        chosen = self._describe(model)
        owner = self

        class Listener(cp_model.CpSolverSolutionCallback):
            def on_solution_callback(self) -> None:
                owner._codes = [code for code, flag in chosen.items() if self.boolean_value(flag)]
                owner._note_bound(self.best_objective_bound)

        solver = self._solver = cp_model.CpSolver()
        solver.best_bound_callback = self._note_bound
        parameters = solver.parameters
        parameters.num_workers = _workers(self._control)
        parameters.max_deterministic_time = self._effort
        parameters.random_seed = (self._control.seed + int(self._effort)) % 2**31
        parameters.linearization_level = 2  # without it, "at most one" gives no linear bound
        parameters.subsolvers.extend(["max_lp"] if parameters.num_workers < 8 else [])
        parameters.catch_sigint_signal = False
        if self._stopped.is_set():
            return
        if solver.solve(model, Listener()) in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            self._note_bound(solver.best_objective_bound)

    def _note_bound(self, bound: float) -> None:
        self._bound = min(self._bound, floor(bound + 1e-6))
        if self._stopped.is_set():  # in case the first request came before the solver began
            self._solver.stop_search()

    def _describe(self, model: Any) -> dict[int, Any]:  # noqa: ANN401
        problem, best = self._standing.problem, self._standing.best
        puzzle, gap = problem.puzzle, len(problem.quantities) - 1
        hints = set(best.placements if best else ())
        chosen: dict[int, Any] = {}
        on_cell, of_piece = defaultdict(list), defaultdict(list)
        for code, piece, cells in problem.cover.placements() if problem.cover else ():
            if piece != gap and not self._stopped.is_set():
                flag = chosen[code] = model.new_bool_var("")
                model.add_hint(flag, int(problem.placement(code) in hints))
                of_piece[piece].append(flag)
                for cell in cells:
                    on_cell[cell].append(flag)
        for flags in on_cell.values():
            model.add_at_most_one(flags)
        by_area = puzzle.goal == "most"
        score: Any = sum(len(each.cells) if by_area else 1 for each in puzzle.placed)
        for piece, flags in of_piece.items():
            quantity = problem.quantities[piece]
            model.add_linear_constraint(sum(flags), quantity.min, quantity.max)
            score += (quantity.size if by_area else 1) * sum(flags)
        model.maximize(score)
        return chosen
