"""Reading the puzzle file."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from tilefit.errors import PuzzleError, at
from tilefit.formats.draft import PuzzleDraft, Source
from tilefit.formats.freehand.ragged import read_board
from tilefit.formats.toml.syntax import parse
from tilefit.grids.square import MOVES
from tilefit.model.limits import MAX_PIECES, within_limit
from tilefit.model.piece import Piece
from tilefit.model.placement import Placement
from tilefit.model.puzzle import GOALS
from tilefit.model.sets import piece_set
from tilefit.model.unicode import folded, plain
from tilefit.model.validation import instance, keyword, whole_number
from tilefit.model.wording import hint, shown

FORMAT = 1

Table = dict[str, Any]

KEYS = ("format", "title", "moves", "goal", "board", "pieces", "piece", "placed")
_PIECE_KEYS = ("name", "shape", "min", "max", "moves", "colour")
_PLACED_KEYS = ("piece", "cells")
_SPELLINGS = {"color": "colour"}


def read(text: str, pieces: Sequence[Piece] = ()) -> Source:
    """`pieces`, if they are to replace the file's, help to read a ragged board."""
    document = _respelt(parse(text))
    version = whole_number(_number(document.get("format", FORMAT)), "format", 1)
    if version > FORMAT:
        raise PuzzleError(f"format {version} needs a newer tilefit; this one reads format {FORMAT}")
    _check_keys(document, KEYS, required=())
    goal = keyword(document["goal"], GOALS, "goal") if "goal" in document else None
    moves = keyword(document["moves"], MOVES, "moves") if "moves" in document else None
    title = instance(document["title"], str, "the title") if "title" in document else None
    own = None
    if "pieces" in document or "piece" in document:
        own = (*_named_pieces(document), *_own_pieces(document))
    board, notes = None, list[str]()
    if "board" in document:
        with at("board"):
            drawing = _drawing(document["board"])
            board, notes = read_board(drawing, pieces or own or (), fill=goal in (None, "fill"))
    draft = PuzzleDraft(board, own, goal, moves, tuple(_placed(document)), title)
    return Source(draft, "puzzle", tuple(notes))


def _respelt(table: Table) -> Table:
    """With each key in its one spelling."""
    respelt: Table = {}
    for key, value in table.items():
        usual = _SPELLINGS.get(folded(key), folded(key))
        if usual in ("piece", "placed") and type(value) is type(respelt.get(usual)) is list:
            value = respelt.pop(usual) + value  # some under [[Piece]], and some under [[piece]]
        if usual in respelt:
            raise PuzzleError(f"the key {shown(usual)} is given twice")
        respelt[usual] = value
    return respelt


def _number(value: object) -> object:
    """A whole number that was written as "2" or 2.0. Anything else is left for its own check."""
    text = plain(str(value)).strip() if isinstance(value, str | float) else ""
    digits = re.fullmatch(r"([0-9]{1,18})(?:\.0+)?", text)
    return int(digits[1]) if digits else value


def _drawing(value: object) -> str:
    """A drawing may also be a list of its rows."""
    rows = value if isinstance(value, list) else [value]
    return "\n".join(instance(row, str, "a drawing") for row in rows)


def _check_keys(table: Table, known: Collection[str], required: Iterable[str]) -> None:
    for key in table:
        if key not in known:
            if key in KEYS:
                raise PuzzleError(f"the key {key!r} must come before the first [[table]]")
            raise PuzzleError(f"unknown key {shown(key)}; {hint(key, known)}")
    for key in required:
        if key not in table:
            raise PuzzleError(f"the key {key!r} is missing")


def _tables(document: Table, key: str) -> list[Table]:
    tables = document.get(key, [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise PuzzleError(f"write each {key!r} as a table under [[{key}]]")
    return tables


def _named_pieces(document: Table) -> tuple[Piece, ...]:
    sets = document.get("pieces", [])
    with at("pieces"):
        if not isinstance(sets, list):
            return piece_set(sets)
        if any(isinstance(each, dict) for each in sets):
            raise PuzzleError("it names a set; for a piece of your own, did you mean [[piece]]?")
        return piece_set("+".join(instance(each, str, "a set") for each in sets)) if sets else ()


def _own_pieces(document: Table) -> Iterable[Piece]:
    tables = _tables(document, "piece")
    within_limit(len(tables), MAX_PIECES, "kinds of piece")
    for number, table in enumerate(tables, 1):
        with at(f"[[piece]] {number}"):
            table = _respelt(table)
            _check_keys(table, _PIECE_KEYS, required=("name", "shape"))
            table |= {key: _number(table[key]) for key in ("min", "max") if key in table}
            table["shape"] = _drawing(table["shape"])
            piece = Piece(**table)
        yield piece


def _placed(document: Table) -> Iterable[Placement]:
    for number, table in enumerate(_tables(document, "placed"), 1):
        with at(f"[[placed]] {number}"):
            table = _respelt(table)
            _check_keys(table, _PLACED_KEYS, required=_PLACED_KEYS)
            if isinstance(cells := table["cells"], list):
                table["cells"] = [[*map(_number, c)] if isinstance(c, list) else c for c in cells]
            placement = Placement(**table)
        yield placement
