"""Writing the puzzle file."""

import re

import tomlkit

from tilefit.formats.storage import readable
from tilefit.formats.toml.reader import FORMAT, Table
from tilefit.model.puzzle import Puzzle
from tilefit.model.sets import set_name
from tilefit.record import changed_fields


def to_toml(puzzle: Puzzle) -> str:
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
            {"name": piece.name, "shape": piece.shape.to_text(), **changed_fields(piece)}
            for piece in own
        ]
    if puzzle.placed:
        document["placed"] = [{"piece": each.piece, "cells": each.cells} for each in puzzle.placed]
    return readable(re.sub(r"[^\n -~]", _escaped, tomlkit.dumps(document)))


def _escaped(match: re.Match[str]) -> str:
    """A title may hold characters that command a terminal, or reverse the text that follows."""
    code = ord(match[0])
    if match[0].isprintable():
        return match[0]
    return f"\\u{code:04x}" if code < 2**16 else f"\\U{code:08x}"
