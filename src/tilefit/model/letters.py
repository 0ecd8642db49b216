"""The letters of a piece's pattern as the piece turns, and whether they match the board's."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from tilefit.grids.grid import Cell, Grid, Moves
from tilefit.model.rules import PieceRule, letters_in
from tilefit.model.shape import Shape, marked_images

ANY_CELL = "#"  # a block that may lie on any letter

Lettered = tuple[tuple[Cell, str], ...]  # a shape's cells in reading order, each with its letter


def ways_of(rule: PieceRule, moves: Moves | None = None) -> frozenset[Lettered]:
    """A piece's orientations with their letters, under its own moves unless others are given."""
    return lettered_orientations(rule.shape, rule.pattern, moves or rule.moves)


@lru_cache(maxsize=4096)
def lettered_orientations(shape: Shape, pattern: str | None, moves: Moves) -> frozenset[Lettered]:
    marks = letters_in(pattern, shape.geometry) or ANY_CELL * len(shape)
    images = marked_images(shape, marks, shape.geometry.motions_after(moves, 0))
    return frozenset(tuple(zip(*each, strict=True)) for each in images)


def may_lie_on(block: str, letter: str | None) -> bool:
    return letter is None or block in (letter, ANY_CELL)


def as_placed(
    ways: Iterable[Lettered], cells: Sequence[Cell], grid: Grid, beneath: Mapping[Cell, str]
) -> Lettered:
    """The first of the ways that covers some cells and matches the letters there, if any does."""
    ways = sorted(ways)
    for number, laid in grid.matches([tuple(dict(way)) for way in ways], cells):
        blocks = [letter for _, letter in ways[number]]
        if all(map(may_lie_on, blocks, map(beneath.get, laid))):
            return tuple(zip(laid, blocks, strict=True))
    return ()
