"""The smallest square that holds some pieces."""

from collections.abc import Iterable
from math import isqrt
from typing import Unpack

from tilefit.errors import SearchStopped
from tilefit.formats.fillit import is_tetromino
from tilefit.grids.grid import Moves
from tilefit.model.arrangement import Arrangement
from tilefit.model.board import Board
from tilefit.model.limits import MAX_CELLS
from tilefit.model.piece import Piece
from tilefit.model.placement import Placement
from tilefit.model.puzzle import Puzzle, rules_of, stock_of
from tilefit.record import replace
from tilefit.search.entry import Search
from tilefit.search.first_square import MAX_PIECES, STRIDE, first_square
from tilefit.search.options import Options
from tilefit.search.smallest import smallest
from tilefit.search.solving import Answer


def smallest_square(
    pieces: Iterable[Piece] | str, moves: Moves = "free", **options: Unpack[Options]
) -> Answer:
    """Fit pieces into the smallest square, with the same options as `solve`.

    For up to 26 tetrominoes that may not turn, as from `load_fillit`, the solution is Fillit's:
    the first piece lies as far up and then left as it can, then the second, and so on. At a limit
    their status is "unknown".

    For any other pieces, `score` is the square's side and `bound` the least side that is not ruled
    out. At a limit, the answer is the best square so far, if any, and is not `optimal`.
    """
    search = Search(options, smallest_square)
    puzzle = stock_of(pieces, "fit", moves, "the smallest square")
    needed = [(name, rule) for name, rule in rules_of(puzzle).items() if rule.min]
    try:
        if 0 < sum(rule.min for _, rule in needed) <= MAX_PIECES and all(
            is_tetromino(rule.shape) and len(rule.orientations) == 1 and not rule.apart
            for _, rule in needed
        ):
            solution = _fillit(puzzle, search)
            return Answer("solved", search.milliseconds, solution)
    except SearchStopped as stop:
        return Answer("unknown", search.milliseconds, stopped=stop.cause)

    area = sum(len(rule.shape) * rule.min for _, rule in needed)
    longest = max((max(rule.shape.width, rule.shape.height) for _, rule in needed), default=1)
    side = max(isqrt(max(area - 1, 0)) + 1, longest)
    sides = range(side, isqrt(MAX_CELLS) + 1)
    return search.control.run(
        smallest(lambda side: _on_square(puzzle, side), sides, search.control)
    )


def _on_square(puzzle: Puzzle, side: int) -> Puzzle:
    return replace(puzzle, board=Board(side, side))


def _fillit(puzzle: Puzzle, search: Search) -> Arrangement:
    copies = [
        (name, rule.shape) for name, rule in rules_of(puzzle).items() for _ in range(rule.min)
    ]
    masks = [sum(1 << STRIDE * row + column for row, column in shape) for _, shape in copies]
    side, corners = first_square(masks, search.check)
    placements = (
        Placement(name, (divmod(corner + STRIDE * row + column, STRIDE) for row, column in shape))
        for (name, shape), corner in zip(copies, corners, strict=True)
    )
    return Arrangement(_on_square(puzzle, side), placements)
