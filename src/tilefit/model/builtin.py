"""The puzzles that come with tilefit."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from tilefit.errors import PuzzleError
from tilefit.model.board import Board
from tilefit.model.piece import Piece
from tilefit.model.puzzle import Puzzle
from tilefit.model.sets import PENTOMINOES, piece_set
from tilefit.model.shape import Shape
from tilefit.model.unicode import plain
from tilefit.model.validation import instance
from tilefit.model.wording import hint, shown

if TYPE_CHECKING:
    import datetime

_TOWER = """
    ..#.#.#..
    ..#####..
    #.#####.#
    #########
    #########
    .#######.
    .#######.
    .#######.
    .###.###.
"""
_BUTTERFLY = """
    ##.......##
    ####.#.####
    ###########
    .#########.
    ..#######..
    .###.#.###.
    .###.#.###.
    .###...###.
"""


def builtin(name: str) -> Puzzle:
    """A built-in puzzle, such as "10x6", "scott", "calendar" (today's) or "calendar:12-25"."""
    key, colon, date = builtin_key(instance(name, str, "the name")).partition(":")
    if key == "calendar" and colon:
        return _calendar(_read_date(date))
    if key not in BUILTINS or colon:
        raise PuzzleError(f"no built-in puzzle {shown(name)}; {hint(name, BUILTINS)}")
    return BUILTINS[key]()


def builtin_key(name: str) -> str:
    """A name in its one spelling: "10 X 6" is "10x6"."""
    if name in BUILTINS:  # which spares compiling a pattern
        return name
    return re.sub(r"(?<=[0-9]) *[x\u00d7] *", "x", plain(name).strip().lower())


def _rectangle(size: str, pieces: str) -> Puzzle:
    count = len(piece_set(pieces))
    return Puzzle(size, pieces, title=f"The {count} {pieces.replace('sided-', 'sided ')} on {size}")


def _scott() -> Puzzle:
    board = Board(8, 8, holes=[(3, 3), (3, 4), (4, 3), (4, 4)])
    return Puzzle(board, PENTOMINOES, title="Dana Scott's 8x8 less its centre")


def _three_holes() -> Puzzle:
    board = Board(21, 3, holes=[(1, 4), (1, 10), (1, 16)])
    return Puzzle(board, PENTOMINOES, title="The tile factory's 21x3 with three holes")


def _figure(drawing: str, title: str) -> Puzzle:
    return Puzzle(Board.from_shape(Shape.from_text(drawing)), PENTOMINOES, title=title)


def _calendar(date: datetime.date | None = None) -> Puzzle:
    """Two rows of six months, then the days in rows of seven; the date stays uncovered."""
    import datetime

    date = date or datetime.date.today()
    month, day = divmod(date.month - 1, 6), divmod(date.day - 1 + 14, 7)
    frame = [(0, 6), (1, 6), (6, 3), (6, 4), (6, 5), (6, 6)]
    pieces = (Piece("R", "###/###"), *piece_set("pentominoes:LNPUVYZ"))
    title = f"The calendar puzzle for {date.day} {date:%B}"
    return Puzzle(Board(7, 7, holes=[*frame, month, day]), pieces, title=title)


def _read_date(text: str) -> datetime.date:
    import datetime

    match = re.fullmatch(r"(?:([0-9]{4})-)?([0-9]{1,2})-([0-9]{1,2})", text.strip())
    try:
        if match:  # with no year, a leap year allows 29 February
            return datetime.date(int(match[1] or 2000), int(match[2]), int(match[3]))
    except ValueError:
        pass
    raise PuzzleError(f"{shown(text)} is no date; write MONTH-DAY, as in 'calendar:12-25'")


BUILTINS: dict[str, Callable[[], Puzzle]] = {
    **{size: partial(_rectangle, size, "pentominoes") for size in ("10x6", "12x5", "15x4", "20x3")},
    "scott": _scott,
    "three-holes": _three_holes,
    "tower": partial(_figure, _TOWER, "The White Tower of Thessaloniki"),
    "butterfly": partial(_figure, _BUTTERFLY, "A butterfly"),
    **{
        f"one-sided-{size}": partial(_rectangle, size, "one-sided-pentominoes")
        for size in ("10x9", "15x6", "18x5", "30x3")
    },
    "calendar": _calendar,
}
