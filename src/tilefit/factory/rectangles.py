"""The rectangles that a set of pieces can fill."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Unpack

from tilefit.errors import PuzzleError, SearchStopped
from tilefit.grids.grid import Moves
from tilefit.model.arrangement import Arrangement, unchecked
from tilefit.model.board import Board
from tilefit.model.limits import MAX_CELLS, MAX_SIDE, within_limit
from tilefit.model.piece import Piece
from tilefit.model.placement import Placement, unchecked_placement
from tilefit.model.puzzle import Puzzle, rules_of, stock_of
from tilefit.model.sets import PENTOMINOES
from tilefit.model.validation import whole_number
from tilefit.model.wording import listed
from tilefit.record import replace
from tilefit.search.entry import Search
from tilefit.search.options import Options

Size = tuple[int, int]  # width and height

MOST_RANGES_NAMED = 20


def rectangles(
    pieces: Iterable[Piece] | str = PENTOMINOES,
    moves: Moves = "free",
    *,
    up_to: int | None = None,
    **options: Unpack[Options],
) -> Iterator[Arrangement]:
    """One solution for each rectangle that all the pieces fill together, the widest first.

    With `up_to`, it is each rectangle with sides up to that length which any of the pieces tile,
    the lowest first; they may then have no limit on their copies.

    Where every piece may turn, a rectangle is given only lying down. It takes the same options as
    `solve`; the timeout is for the whole, and at a limit the iterator raises `SearchStopped`.
    """
    stock = stock_of(pieces, "fill", moves, "a search for rectangles")
    sizes = _sizes(stock) if up_to is None else _sizes_up_to(stock, up_to)
    return _filled(stock, sizes, Search(options, rectangles))


def _turns(stock: Puzzle) -> bool:
    return all(rule.moves in ("free", "rotate") for rule in rules_of(stock).values())


def _sizes_up_to(stock: Puzzle, side: int) -> list[Size]:
    side = whole_number(side, "the longest side", 1)
    within_limit(side**2, MAX_CELLS, "cells in the largest rectangle")
    sides, turning = range(1, side + 1), _turns(stock)
    return [(w, h) for h in sides for w in sides if w >= h or not turning]


def _sizes(stock: Puzzle) -> list[Size]:
    rules, area = rules_of(stock), 0
    for name, rule in rules.items():
        if rule.max is None:
            raise PuzzleError(
                f"piece {name!r} has no limit on its copies, so the area is unknown; give the "
                "longest side to try"
            )
        area += rule.max * len(rule.shape)
    within_limit(area, MAX_CELLS, "cells in the pieces")
    turning = _turns(stock)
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


def _filled(stock: Puzzle, sizes: list[Size], search: Search) -> Iterator[Arrangement]:
    rules = rules_of(stock).values()
    may_join = rules_of(stock).is_plain and all(rule.max is None for rule in rules)
    tilings: dict[Size, Sequence[Placement]] = {}
    for number, (width, height) in enumerate(sizes):
        puzzle = replace(stock, board=Board(width, height))
        try:
            with search.control.as_part(number, len(sizes)):
                search.control.report(float)
                if joined := _joined(tilings, width, height, _turns(stock)):
                    solution: Arrangement | None = unchecked(puzzle, joined)
                elif (answer := search.solve(puzzle, explain=False)).stopped:
                    raise SearchStopped(answer.stopped)
                else:
                    solution = answer.solution
        except SearchStopped as stop:
            stop.advice = f"these sizes are not settled: {_in_words(sizes[number:])}"
            raise
        if solution:
            if may_join:
                tilings[width, height] = solution.placements
            yield solution


def _in_words(sizes: Sequence[Size]) -> str:
    """The sizes of one height follow each other, and are given as a range."""
    runs = ([f"{w}x{h}" for w, h in run] for _, run in groupby(sizes, itemgetter(1)))
    ranges = [run[0] if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs]
    if len(ranges) > MOST_RANGES_NAMED:
        ranges[MOST_RANGES_NAMED:] = ["all that are higher"]
    return listed(ranges)


def _joined(
    tilings: Mapping[Size, Sequence[Placement]], width: int, height: int, turning: bool
) -> list[Placement]:
    """Two smaller tilings, side by side or one above the other, if any two make this size."""

    def is_known(w: int, h: int) -> bool:
        return (w, h) in tilings or (turning and (h, w) in tilings)

    def laid(w: int, h: int, top: int, left: int) -> Iterator[Placement]:
        is_turned = (w, h) not in tilings  # by a quarter, clockwise
        for each in tilings[(h, w) if is_turned else (w, h)]:
            cells = ((c, w - 1 - r) for r, c in each.cells) if is_turned else each.cells
            yield unchecked_placement(
                each.piece, tuple(sorted((top + r, left + c) for r, c in cells))
            )

    for cut in range(1, width // 2 + 1):
        if is_known(cut, height) and is_known(width - cut, height):
            return [*laid(cut, height, 0, 0), *laid(width - cut, height, 0, cut)]
    for cut in range(1, height // 2 + 1):
        if is_known(width, cut) and is_known(width, height - cut):
            return [*laid(width, cut, 0, 0), *laid(width, height - cut, cut, 0)]
    return []
