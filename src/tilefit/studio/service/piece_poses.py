"""How a piece lies on the board: which of its blocks is on which cell.

A placement is just a set of cells. That is not enough to show a pattern, or to pick up a piece that
lies across a joined edge.
"""

from functools import lru_cache
from operator import sub

from tilefit.grids.grid import Cell, Moves, shifted
from tilefit.model.letters import may_lie_on
from tilefit.model.notation.patterns import piece_letters
from tilefit.model.placement import Placement
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.model.rules import PieceRule
from tilefit.model.shape import Shape

Cells = list[Cell]


@lru_cache(maxsize=1024)
def letters_of(pattern: str | None, shape: Shape) -> list[str] | None:
    """One for each cell of the shape."""
    return list(map(piece_letters(pattern, shape.grid).__getitem__, shape)) if pattern else None


def cells_in_pose(puzzle: Puzzle, placement: Placement) -> Cells:
    """A legal placement's cells, in the order of the piece's own if that matters.

    They are in one part, and so may run past a joined edge.
    """
    rule, board = rules_of(puzzle)[placement.piece], puzzle.board
    wrapped = board.geometry.wrapped
    for pose in _poses(rule.shape, rule.moves) if rule.pattern or board.wrap else ():
        for first in placement.cells if board.wrap else placement.cells[:1]:
            (step,) = wrapped([tuple(map(sub, first, min(pose)))])
            cells = shifted(pose, *step)
            is_there = board.geometry.is_slide(step) and {*wrapped(cells)} == {*placement.cells}
            if is_there and _matches(puzzle, rule, cells):
                return cells
    return list(placement.cells)


def breaks_pattern(puzzle: Puzzle, piece: str, cells: Cells) -> bool:
    """Whether cells are in the order of the piece's own, and that puts a letter out of place."""
    rule = rules_of(puzzle)[piece]
    is_ordered = rule.shape.geometry.normalised(cells) in _poses(rule.shape, rule.moves)
    return is_ordered and not _matches(puzzle, rule, cells)


def _matches(puzzle: Puzzle, rule: PieceRule, cells: Cells) -> bool:
    beneath = map(_pattern_of(puzzle).get, puzzle.board.geometry.wrapped(cells))
    return all(map(may_lie_on, letters_of(rule.pattern, rule.shape) or (), beneath))


@lru_cache(maxsize=8)
def _pattern_of(puzzle: Puzzle) -> dict[Cell, str]:
    return dict(puzzle.board.pattern)


@lru_cache(maxsize=1024)
def _poses(shape: Shape, moves: Moves) -> list[Cells]:
    return [shape.geometry.turned(shape.cells, motion) for motion in shape.geometry.allowed[moves]]
