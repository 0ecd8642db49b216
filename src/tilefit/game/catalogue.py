"""Tetrofit's built-in puzzles, and the ones that a player types in."""

import json
import re
import unicodedata
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from tilefit.errors import PuzzleError
from tilefit.model.puzzle import Puzzle
from tilefit.model.wording import shown

LETTERS = "IJLOSTZ"
NINE_PIECE_BOARDS = ("6x6", "9x4")
FORMAT = 1

_BOARDS = {4: "4x4", 5: "5x4", 6: "6x4", 7: "7x4", 8: "8x4", 10: "8x5"}


class Entry(NamedTuple):
    number: int
    board: str
    pieces: str
    total: int
    labelled: int


@cache
def catalogue() -> tuple[Entry, ...]:
    """The built-in puzzles in order. scripts/tetrofit_puzzles.py chooses them."""
    rows = json.loads((files("tilefit.game") / "puzzles.json").read_bytes())["puzzles"]
    return tuple(Entry(number, *row) for number, row in enumerate(rows, 1))


def usual_entry(board: str, letters: str) -> int | str:
    """The number of the built-in puzzle with these pieces, or else the letters in order."""
    in_order = "".join(sorted(letters))
    return _numbers().get((board, in_order), in_order)


@cache
def _numbers() -> dict[tuple[str, str], int]:
    return {(each.board, "".join(sorted(each.pieces))): each.number for each in catalogue()}


def tetrofit_puzzle(board: str, letters: str) -> Puzzle:
    return Puzzle(board, f"tetrominoes:{letters}", moves="rotate")


def read_entry(text: str, nine: str = NINE_PIECE_BOARDS[0]) -> tuple[int | None, str, str]:
    """The number, board and letters for what a player typed. Nine letters get the board `nine`."""
    typed = re.sub(r"[\s,]", "", unicodedata.normalize("NFKC", text))
    last = len(catalogue())
    if re.fullmatch(r"[-+#]?[0-9][0-9.]*", typed):
        number = 0 if "." in typed else int(typed.lstrip("#")[:20])
        if not 1 <= number <= last:
            raise PuzzleError(f"the puzzles are numbered from 1 to {last}")
        entry = catalogue()[number - 1]
        return number, entry.board, entry.pieces
    advice = f"type a number from 1 to {last}, or 4 to 10 of the letters {LETTERS}"
    if not typed:
        raise PuzzleError(advice)
    if typed[0].isdigit():
        raise PuzzleError(f"{shown(typed)} is no number; {advice}")
    for letter in typed:
        if letter not in LETTERS + LETTERS.lower():
            raise PuzzleError(f"{shown(letter)} is no tetromino; the letters are {LETTERS}")
    if not 4 <= len(typed) <= 10:
        raise PuzzleError(f"a puzzle has 4 to 10 pieces, not {len(typed):,}")
    if nine not in NINE_PIECE_BOARDS:
        raise PuzzleError(f"nine pieces fill {' or '.join(NINE_PIECE_BOARDS)}, not {shown(nine)}")
    return None, _BOARDS.get(len(typed), nine), typed.upper()
