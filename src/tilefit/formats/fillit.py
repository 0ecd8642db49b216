"""Fillit files, read kindly: white space and encoding are forgiven, and a real fault is named."""

import re
from collections.abc import Iterator
from itertools import groupby
from string import ascii_uppercase

from tilefit.errors import PuzzleError
from tilefit.model.piece import Piece
from tilefit.model.shape import Shape
from tilefit.model.wording import plural

SIZE = 4

Line = tuple[int, str]  # its number, and its text


def read(text: str) -> tuple[Piece, ...]:
    """The pieces, named from A, which may not turn."""
    pieces: list[Piece] = []
    for lines in _drawings(text):
        if len(pieces) == len(ascii_uppercase):
            raise PuzzleError(f"line {lines[0][0]}: a 27th piece begins here; the limit is 26")
        pieces.append(_piece(ascii_uppercase[len(pieces)], lines))
    if not pieces:
        raise PuzzleError("the file is empty; it needs 1 to 26 pieces")
    return tuple(pieces)


def _drawings(text: str) -> Iterator[list[Line]]:
    """Runs of lines between blank ones. Short runs that add up to one piece are joined."""
    held: list[Line] = []
    lines = enumerate(map(str.strip, text.split("\n")), 1)
    for run in (list(run) for is_drawn, run in groupby(lines, lambda x: bool(x[1])) if is_drawn):
        if held and len(held) + len(run) > SIZE:
            yield held
            held = []
        held += run
    if held:
        yield held


def _piece(name: str, lines: list[Line]) -> Piece:
    for number, line in lines[:SIZE]:
        if stray := re.search(r"[^#.]", line):
            place = f"line {number}, column {stray.start() + 1}"
            raise PuzzleError(f"{place}: {stray.group()!r} is neither '#' nor '.'")
        if len(line) != SIZE:
            raise PuzzleError(f"line {number}: it has {plural(len(line), 'character')}, not 4")
    if len(lines) > SIZE:
        raise PuzzleError(f"line {lines[SIZE][0]}: a blank line must follow the 4 of piece {name}")
    place = f"line {lines[0][0]}: piece {name}"
    if len(lines) < SIZE:
        raise PuzzleError(f"{place} has {plural(len(lines), 'line')}, not 4")
    drawing = "/".join(line for _, line in lines)
    if drawing.count("#") != SIZE:
        raise PuzzleError(f"{place} has {plural(drawing.count('#'), 'block')}, not 4")
    shape = Shape.from_text(drawing)
    if not is_tetromino(shape):
        raise PuzzleError(f"{place} falls apart: its blocks must all be joined by their sides")
    return Piece(name, shape, moves="fixed")


def is_tetromino(shape: Shape) -> bool:
    """Four cells are connected just when they share at least three edges."""
    cells = shape.cells
    return (
        len(cells) == SIZE
        and sum(((r + 1, c) in cells) + ((r, c + 1) in cells) for r, c in cells) >= 3
    )
