"""The flags that put pieces on a puzzle's board, or take them off."""

import re

from tilefit.errors import PuzzleError, at
from tilefit.formats.line.reader import from_line
from tilefit.grids.square import Cell
from tilefit.model.arrangement import Arrangement
from tilefit.model.puzzle import Puzzle
from tilefit.model.wording import shown
from tilefit.record import replace


def with_placed(
    puzzle: Puzzle, line: str | None, removals: tuple[str, ...], places: tuple[str, ...]
) -> Puzzle:
    with at("--line"):
        placements = puzzle.placed if line is None else from_line(line, puzzle).placements
    # Flags change a puzzle, so even the pieces that its file places may come off.
    arrangement = Arrangement(replace(puzzle, placed=()), placements)
    with at("--remove"):
        for piece in removals:
            arrangement = arrangement.remove(read_cell(piece) if "," in piece else piece)
    with at("--place"):
        for text in places:
            piece, colon, corner = text.partition(":")
            if not colon:
                raise PuzzleError(f"write PIECE:ROW,COL, as in L1:0,3, not {shown(text)}")
            arrangement = arrangement.place(piece, read_cell(corner))
    return arrangement.as_puzzle()


def read_cell(text: str) -> Cell:
    if not (match := re.fullmatch(r"\s*(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})\s*", text)):
        raise PuzzleError(f"write ROW,COL, as in 3,4, not {shown(text)}")
    return int(match[1]), int(match[2])
