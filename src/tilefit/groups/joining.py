"""Every way to join two pieces into a group."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations
from math import comb

from tilefit.errors import PuzzleError
from tilefit.grids.grid import Cell, Moves, shifted
from tilefit.grids.square import ALLOWED, GRID, TRANSFORMS, bounding_box
from tilefit.model.arrangement import Arrangement, unchecked
from tilefit.model.board import Board
from tilefit.model.limits import MAX_PAIRS, within_limit
from tilefit.model.piece import Piece
from tilefit.model.placement import Placement
from tilefit.model.puzzle import Puzzle, rules_of, stock_of
from tilefit.model.rules import PieceRule
from tilefit.model.sets import PENTOMINOES
from tilefit.model.shape import Shape
from tilefit.record import replace


def find_groups(
    pieces: Iterable[Piece] | str = PENTOMINOES, moves: Moves = "free"
) -> tuple[Arrangement, ...]:
    """Every group of two different pieces, with the smallest bounding box first.

    The two touch along an edge, do not overlap, and enclose no empty cell: from each, a path of
    empty cells that share edges leads out. A group is an `Arrangement` on its bounding box, and
    comes once, however the two pieces may turn or flip together. Ties go to the shorter perimeter.
    """
    stock = stock_of(pieces, "fill", moves, "a search for groups")
    if len(stock.pieces) < 2:
        raise PuzzleError("a group needs two different pieces, and the set has only one")
    within_limit(comb(len(stock.pieces), 2), MAX_PAIRS, "pairs of pieces")
    groups = (group for pair in combinations(stock.pieces, 2) for group in _groups_of(stock, pair))
    return tuple(sorted(groups, key=lambda g: (len(g.puzzle.board.cells), g.perimeter)))


def _groups_of(stock: Puzzle, pair: tuple[Piece, Piece]) -> Iterator[Arrangement]:
    @cache
    def tray(width: int, height: int) -> Puzzle:
        both = [replace(piece, min=None, max=1) for piece in pair]
        return Puzzle(Board(width, height), both, "fit", stock.moves)

    for parts in _joinings(*(rules_of(stock)[piece.name] for piece in pair)):
        cells = {*parts[0], *parts[1]}
        if not GRID.encloses_a_gap(cells):
            (top, left), (bottom, right) = bounding_box(cells)
            placements = (
                Placement(piece.name, shifted(part, -top, -left))
                for piece, part in zip(pair, parts, strict=True)
            )
            yield unchecked(tray(right - left + 1, bottom - top + 1), placements)


def _joinings(first: PieceRule, second: PieceRule) -> Iterator[tuple[list[Cell], list[Cell]]]:
    """The first piece at the origin and the second against it, once up to their common motions."""
    common = [number for number in ALLOWED[first.moves] if number in ALLOWED[second.moves]]
    seen: set[Shape] = set()
    for base in first.orientations:
        if base in seen:
            continue
        seen.update(map(base.oriented, common))
        # The motions that leave the base in place carry one joining onto another; keep the least.
        keeping = [TRANSFORMS[number] for number in common[1:] if base.oriented(number) == base]
        box = bounding_box(base)
        for other in second.orientations:
            for cells in _against(base, other):
                if all(cells <= sorted(transform.apply(cells, box)) for transform in keeping):
                    yield list(base), cells


def _against(base: Shape, other: Shape) -> Iterator[list[Cell]]:
    """Each position where the other shape touches the base and does not overlap it."""

    def shifts_onto(cells: Iterable[Cell]) -> set[Cell]:
        return {(row - r, column - c) for row, column in cells for r, c in other}

    rim = {neighbour for cell in base for neighbour in GRID.neighbours(cell)}
    return (shifted(other, *shift) for shift in sorted(shifts_onto(rim) - shifts_onto(base)))
