"""Values as the data that the pages draw."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from tilefit.draw.colours import colours_of
from tilefit.draw.labels import cell_labels
from tilefit.formats.json import placements_data
from tilefit.grids.square import ALLOWED, Moves
from tilefit.model.arrangement import Arrangement
from tilefit.model.board import Board
from tilefit.model.marking import Marking
from tilefit.model.piece import Piece

Data = dict[str, Any]


def digits(count: int) -> str:
    """A count as text, since a page's numbers are exact only up to 2^53."""
    return f"{Decimal(count):f}"  # str() refuses more than 4,300 digits


def picture_of(arrangement: Arrangement) -> Data:
    puzzle = arrangement.puzzle
    return {
        "board": puzzle.board.to_text(),
        "placements": placements_data(arrangement),
        "colours": list(colours_of(puzzle.pieces).items()),
    }


def handling_of(pieces: Iterable[Piece], moves: Moves) -> list[Data]:
    """For each piece its colour, the quarters of its smallest turn, and whether it may flip."""
    pieces = list(pieces)
    colours = colours_of(pieces)
    allowed = [ALLOWED[piece.moves or moves] for piece in pieces]
    return [
        {
            "name": piece.name,
            "colour": colours[piece.name],
            "turn": min({1, 2}.intersection(numbers), default=0),
            "flip": 4 in numbers,
        }
        for piece, numbers in zip(pieces, allowed, strict=True)
    ]


def marks_of(marking: Marking | None) -> list[Data]:
    if not marking:
        return []
    kind = "number" if not marking.is_shading else "fault" if marking.modulus is None else "shade"
    return [{"cell": cell, "kind": kind, "weight": weight} for cell, weight in marking.weights]


def labels_of(board: Board) -> list[Data]:
    return [{"cell": cell, "text": text} for cell, text in cell_labels(board).items()]
