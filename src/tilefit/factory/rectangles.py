"""The rectangles that a set of pieces can fill."""

from collections.abc import Iterable, Iterator
from typing import Unpack

from tilefit.errors import PuzzleError, SearchStopped
from tilefit.grids.grid import Moves
from tilefit.model.arrangement import Arrangement
from tilefit.model.board import Board
from tilefit.model.limits import MAX_CELLS, MAX_SIDE, within_limit
from tilefit.model.piece import Piece
from tilefit.model.puzzle import Puzzle, rules_of, stock_of
from tilefit.model.sets import PENTOMINOES
from tilefit.record import replace
from tilefit.search.control import Options
from tilefit.search.entry import Search


def rectangles(
    pieces: Iterable[Piece] | str = PENTOMINOES, moves: Moves = "free", **options: Unpack[Options]
) -> Iterator[Arrangement]:
    """One solution for each rectangle that all the pieces fill together, the widest first.

    Where every piece may turn, a rectangle is given only lying down. It takes the same options as
    `solve`; the timeout is for the whole, and at a limit the iterator raises `SearchStopped`.
    """
    stock = stock_of(pieces, "fill", moves, "a search for rectangles")
    return _filled(stock, _sizes(stock), Search(options, "rectangles"))


def _sizes(stock: Puzzle) -> list[tuple[int, int]]:
    rules, area = rules_of(stock), 0
    for name, rule in rules.items():
        if rule.max is None:
            raise PuzzleError(f"piece {name!r} has no limit on its copies, so the area is unknown")
        area += rule.max * len(rule.shape)
    within_limit(area, MAX_CELLS, "cells in the pieces")
    turning = all(rule.moves in ("free", "rotate") for rule in rules.values())
    sizes = [(area // height, height) for height in range(1, area + 1) if area % height == 0]
    return [(w, h) for w, h in sizes if (w >= h or not turning) and _could_hold(stock, w, h)]


def _could_hold(stock: Puzzle, width: int, height: int) -> bool:
    """Whether each piece fits by itself. Only then does a side past the limit matter."""
    fits = all(
        any(shape.width <= width and shape.height <= height for shape in rule.orientations)
        for rule in rules_of(stock).values()
        if rule.max
    )
    if fits:
        within_limit(max(width, height), MAX_SIDE, "cells along the side of a rectangle")
    return fits


def _filled(stock: Puzzle, sizes: list[tuple[int, int]], search: Search) -> Iterator[Arrangement]:
    for width, height in sizes:
        answer = search.solve(replace(stock, board=Board(width, height)), explain=False)
        if answer.stopped:
            raise SearchStopped(answer.stopped)
        if answer.solution:
            yield answer.solution
