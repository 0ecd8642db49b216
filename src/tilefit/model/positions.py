"""Where a piece can go, for people and for exports. The search works out its own placements."""

from collections.abc import Iterator, Sequence

from tilefit.grids.grid import Cell
from tilefit.grids.placements import distinct, spots_of
from tilefit.model.check import Checker
from tilefit.model.placement import Placement, unchecked_placement
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.model.shape import Shape


def spots(
    puzzle: Puzzle, placed: Sequence[Placement], name: str, shape: Shape | None = None
) -> Iterator[Sequence[Cell]]:
    """The cells of each placement that the rules allow beside others, by orientation and row."""
    checker = Checker(puzzle, placed)
    shapes = rules_of(puzzle)[name].orientations if shape is None else (shape,)
    free = sorted(puzzle.board.cells.difference(checker.owners))
    found = distinct(spots_of(puzzle.board.geometry, free, [each.cells for each in shapes]))
    if not rules_of(puzzle).in_use:
        return iter(found)
    return (s for s in found if not checker.broken_rule(unchecked_placement(name, s)))
