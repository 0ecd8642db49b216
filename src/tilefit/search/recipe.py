"""Setting up the very same search again, in a later run or on another machine.

Paths and states mean something only under one plan, and planning may change with the memory or the
release. So a recipe fixes the plan's order, and its fingerprint shows that all else came out alike.
"""

from hashlib import sha256
from typing import NamedTuple

from tilefit._kernel import Cover, Plan
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.search.planning import Forecast
from tilefit.search.problem import Problem

# Raise this when a path, a state or a saved count changes its meaning though the tables do not.
SEARCH_VERSION = 1
ANY_KEY_BITS = 2**16


class OtherSearch(Exception):
    """The recipe does not give the search that it was taken from."""


class Recipe(NamedTuple):
    order: tuple[int, ...] | None  # None for a walk on the bare grid
    fingerprint: str

    @classmethod
    def of(cls, problem: Problem, forecast: Forecast | None, seed: int) -> "Recipe":
        if not forecast:
            return cls(None, _fingerprint(problem, None, seed))
        return cls(tuple(forecast.order), _fingerprint(problem, forecast.plan, seed))

    def plan(self, problem: Problem, cover: Cover | None, seed: int, memory: int) -> Plan | None:
        """Raises `MemoryError` if the tables need more than `memory`."""
        plan = None
        if self.order is not None:
            if not cover or sorted(self.order) != list(range(len(problem.cells))):
                raise OtherSearch
            plan = cover.plan(self.order, seed, 2**62, ANY_KEY_BITS)
        if _fingerprint(problem, plan, seed) != self.fingerprint:
            raise OtherSearch
        if plan and plan.bytes > memory:
            raise MemoryError
        return plan


def puzzle_fingerprint(puzzle: Puzzle) -> str:
    """Of all that decides the solutions, which the title and the colours do not."""
    board = puzzle.board
    pieces = [
        (name, sorted(shape.cells for shape in rule.orientations), rule.min, rule.max)
        for name, rule in rules_of(puzzle).items()
    ]
    placed = [(each.piece, sorted(each.cells)) for each in puzzle.placed]
    cells = board.width, board.height, sorted(board.holes), sorted(board.optional)
    return sha256(ascii((cells, pieces, puzzle.goal, placed)).encode()).hexdigest()


def _fingerprint(problem: Problem, plan: Plan | None, seed: int) -> str:
    given = (
        SEARCH_VERSION,
        problem.cells,
        sorted(problem.spare),
        list(map(tuple, problem.stock)),
        problem.orientations,
        [(tuple(transform), list(partners)) for transform, partners in problem.symmetries],
        problem.target,
        None if plan else problem.kernel.walk(False, seed).trial_order(),
    )
    return sha256(ascii(given).encode() + (plan.describe() if plan else b"")).hexdigest()
