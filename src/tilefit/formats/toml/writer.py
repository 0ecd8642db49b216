"""Writing the puzzle file."""

import tomlkit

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
    return tomlkit.dumps(document)
