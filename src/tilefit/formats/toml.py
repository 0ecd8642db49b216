"""The puzzle file."""

import tomllib
from collections.abc import Iterable
from typing import Any

from tilefit.errors import PuzzleError, at
from tilefit.model.board import Board
from tilefit.model.limits import MAX_PIECES, within_limit
from tilefit.model.piece import Piece
from tilefit.model.placement import Placement
from tilefit.model.puzzle import Puzzle
from tilefit.model.sets import piece_set, set_name
from tilefit.model.values import hint, instance, shown, whole_number

FORMAT = 1

Table = dict[str, Any]

_KEYS = ("format", "title", "moves", "goal", "board", "pieces", "piece", "placed")
_PIECE_KEYS = ("name", "shape", "min", "max", "moves", "colour")
_PLACED_KEYS = ("piece", "cells")


def read_parts(text: str) -> Table:
    """The arguments for a `Puzzle` that a file gives. Flags may supply or replace some."""
    document = _parse(text)
    version = whole_number(document.get("format", FORMAT), "format", 1)
    if version > FORMAT:
        raise PuzzleError(f"format {version} needs a newer tilefit; this one reads format {FORMAT}")
    _check_keys(document, _KEYS, required=())
    parts: Table = {key: document[key] for key in ("title", "moves", "goal") if key in document}
    if "board" in document:
        with at("board"):
            parts["board"] = Board.from_text(_drawing(document["board"]))
    if "pieces" in document or "piece" in document:
        with at("pieces"):
            named = piece_set(document["pieces"]) if "pieces" in document else ()
        parts["pieces"] = (*named, *_own_pieces(document))
    parts["placed"] = tuple(_placed(document))
    return parts


def write(puzzle: Puzzle) -> str:
    import tomlkit

    board = puzzle.board
    document: Table = {"format": FORMAT}
    if puzzle.title:
        document["title"] = puzzle.title
    document |= {"moves": puzzle.moves, "goal": puzzle.goal}
    if board.is_rectangle:
        document["board"] = f"{board.width}x{board.height}"
    else:
        document["board"] = tomlkit.string(f"\n{board.to_text()}\n", multiline=True)
    name, named = set_name(puzzle.pieces)
    if named:
        document["pieces"] = name
    if own := puzzle.pieces[named:]:
        document["piece"] = [
            {"name": piece.name, "shape": piece.shape.to_text(), **piece.changed_fields()}
            for piece in own
        ]
    if puzzle.placed:
        document["placed"] = [{"piece": each.piece, "cells": each.cells} for each in puzzle.placed]
    return tomlkit.dumps(document)


def _parse(text: str) -> Table:
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise PuzzleError(f"not valid TOML: {str(error)[:200]}") from None
    except RecursionError:
        raise PuzzleError("not a puzzle file: it is nested too deeply") from None


def _drawing(value: object) -> str:
    """A drawing may also be a list of its rows."""
    rows = value if isinstance(value, list) else [value]
    return "\n".join(instance(row, str, "a drawing") for row in rows)


def _check_keys(table: Table, known: Iterable[str], required: Iterable[str]) -> None:
    for key in table:
        if key not in known:
            if key in _KEYS:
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


def _own_pieces(document: Table) -> Iterable[Piece]:
    tables = _tables(document, "piece")
    within_limit(len(tables), MAX_PIECES, "kinds of piece")
    for number, table in enumerate(tables, 1):
        with at(f"[[piece]] {number}"):
            _check_keys(table, _PIECE_KEYS, required=("name", "shape"))
            table["shape"] = _drawing(table["shape"])
            piece = Piece(**table)
        yield piece


def _placed(document: Table) -> Iterable[Placement]:
    for number, table in enumerate(_tables(document, "placed"), 1):
        with at(f"[[placed]] {number}"):
            _check_keys(table, _PLACED_KEYS, required=_PLACED_KEYS)
            placement = Placement(**table)
        yield placement
