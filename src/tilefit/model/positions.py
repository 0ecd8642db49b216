"""Where a piece can go, for people and for exports. The search works out its own placements."""

from collections.abc import Iterator, Sequence

from tilefit.grids.grid import Cell
from tilefit.grids.placements import distinct, spots_of
from tilefit.model.check import has_rules
from tilefit.model.placement import Placement, unchecked_placement
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.model.referee import Referee
from tilefit.model.shape import Shape


def spots(
    puzzle: Puzzle, placed: Sequence[Placement], name: str, shape: Shape | None = None
) -> Iterator[Sequence[Cell]]:
    """The cells of each placement that the rules allow beside others, by orientation and row."""
    owners = {cell: each.piece for each in placed for cell in each.cells}
    shapes = rules_of(puzzle)[name].orientations if shape is None else (shape,)
    free = sorted(puzzle.board.cells.difference(owners))
    found = distinct(spots_of(puzzle.board.geometry, free, [each.cells for each in shapes]))
    if not has_rules(puzzle):
        return iter(found)
    referee = Referee(puzzle)
    for each in placed:
        referee.accept(each)
    return (s for s in found if not referee.fault(unchecked_placement(name, s), owners))
