"""Pieces lying on a puzzle's board: a solution, or part of one."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from tilefit.model.check import shortfall
from tilefit.model.drawable import Drawable
from tilefit.model.placement import Placement, in_reading_order
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.model.values import instance, items, set_fields


@dataclass(frozen=True, init=False)
class Arrangement(Drawable):
    """Legal placements on a puzzle's board, in reading order. They include its placed pieces."""

    puzzle: Puzzle
    placements: tuple[Placement, ...]

    def __init__(self, puzzle: Puzzle, placements: Iterable[Placement] = ()) -> None:
        given = set(instance(puzzle, Puzzle, "the puzzle").placed)
        each = (instance(p, Placement, "each placement") for p in items(placements, "placements"))
        checked = replace(puzzle, placed=(*given, *(p for p in each if p not in given)))
        set_fields(self, puzzle=puzzle, placements=checked.placed)

    @property
    def is_solution(self) -> bool:
        """Whether it meets the goal. Under the two "most" goals, it need not be the best."""
        return what_is_missing(self) is None


def what_is_missing(arrangement: Arrangement) -> str | None:
    puzzle = arrangement.puzzle
    return shortfall(puzzle.board, rules_of(puzzle), arrangement.placements, puzzle.goal == "fill")


def unchecked(puzzle: Puzzle, placements: Iterable[Placement]) -> Arrangement:
    """An arrangement that is known to be legal, made without the cost of checking it."""
    arrangement = object.__new__(Arrangement)
    set_fields(arrangement, puzzle=puzzle, placements=in_reading_order(placements))
    return arrangement
