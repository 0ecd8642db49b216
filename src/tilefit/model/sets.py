"""Named sets of pieces, and the short text that chooses among them."""

from __future__ import annotations

from collections import Counter
from functools import cache

from tilefit.errors import PuzzleError
from tilefit.grids.square import Moves, neighbours
from tilefit.model.limits import MAX_PIECES, within_limit
from tilefit.model.piece import Piece
from tilefit.model.shape import Shape
from tilefit.model.unicode import folded, plain
from tilefit.model.validation import instance
from tilefit.model.wording import hint, shown
from tilefit.record import replace

FAMILIES = (
    "monominoes",
    "dominoes",
    "trominoes",
    "tetrominoes",
    "pentominoes",
    "hexominoes",
    "heptominoes",
    "octominoes",
)
_PREFIXES: dict[str, Moves | None] = {"": None, "one-sided-": "rotate", "fixed-": "fixed"}
SETS = {
    prefix + family: (size, moves)
    for prefix, moves in _PREFIXES.items()
    for size, family in enumerate(FAMILIES, 1)
}

_LETTERED = {
    1: {"M": "#"},
    2: {"D": "##"},
    3: {"I": "###", "L": "#./##"},
    4: {"I": "####", "L": "..#/###", "O": "##/##", "S": ".##/##.", "T": "###/.#."},
    5: {
        "F": ".##/##./.#.",
        "I": "#/#/#/#/#",
        "L": "#./#./#./##",
        "N": ".#/.#/##/#.",
        "P": "##/##/#.",
        "T": "###/.#./.#.",
        "U": "#.#/###",
        "V": "..#/..#/###",
        "W": "#../##./.##",
        "X": ".#./###/.#.",
        "Y": ".#/##/.#/.#",
        "Z": "##./.#./.##",
    },
}
_NUMBERED = {6: "H", 7: "S", 8: "O"}  # S as in septomino


def piece_set(text: str) -> tuple[Piece, ...]:
    """The pieces named by "pentominoes", "tetrominoes:ZTTSL", "dominoes+trominoes" and the like.

    The sets run from "monominoes" to "octominoes", each also as "one-sided-..." and "fixed-...".
    Letters after a colon choose pieces, and a repeated letter adds a copy; longer names are
    separated by commas. Where joined sets share a name, the later piece gains its size.
    """
    pieces: dict[str, Piece] = {}
    for part in plain(instance(text, str, "a set of pieces")).split("+"):
        name, colon, choice = (word.strip() for word in part.partition(":"))
        if folded(name) not in SETS:
            raise PuzzleError(f"unknown set {shown(name)}; {hint(name, SETS)}")
        size, moves = SETS[folded(name)]
        for piece in _choose(size, moves, choice) if colon else _whole_set(size, moves):
            if piece.name in pieces:
                piece = replace(piece, name=f"{piece.name}{size}")
            if piece.name in pieces:
                raise PuzzleError(
                    f"{shown(text)} has two pieces named {piece.name!r}; "
                    "for copies, repeat letters, as in 'tetrominoes:TTL'"
                )
            pieces[piece.name] = piece
        within_limit(len(pieces), MAX_PIECES, "kinds of piece")
    return tuple(pieces.values())


def set_name(pieces: tuple[Piece, ...]) -> tuple[str, int]:
    """The named set that the pieces begin with, and its length; 0 if there is none."""
    for name, (size, moves) in SETS.items():
        if (size, moves) == (len(pieces[0].shape), pieces[0].moves):
            whole = _whole_set(size, moves)
            if pieces[: len(whole)] == whole:
                return name, len(whole)
    return "", 0


@cache
def _whole_set(size: int, moves: Moves | None) -> tuple[Piece, ...]:
    shapes = _one_sided(size) if moves == "rotate" else _free(size)
    if moves == "fixed":
        shapes = {
            f"{name}-{number}": shape.oriented(number)
            for name, shape in shapes.items()
            for number in range(8)
            if shape.oriented(number) not in map(shape.oriented, range(number))
        }
    return tuple(Piece(name, shape, moves=moves) for name, shape in shapes.items())


def _choose(size: int, moves: Moves | None, choice: str) -> list[Piece]:
    # The seven tetrominoes go by their letters in every set; other mirror images only in their own.
    shapes = _one_sided(size) if size == 4 else _free(size)
    shapes = shapes | {piece.name: piece.shape for piece in _whole_set(size, moves)}
    listed = "," in choice or choice.upper() in shapes or size in _NUMBERED
    names = [name.strip() for name in (choice.split(",") if listed else choice) if name.strip()]
    if not names:
        raise PuzzleError(f"no pieces follow the colon after {FAMILIES[size - 1]!r}")
    copies = Counter(name if name in shapes else name.upper() for name in names)
    for name in copies:
        if name not in shapes:
            family = FAMILIES[size - 1]
            raise PuzzleError(f"the {family} have no piece {shown(name)}; {hint(name, shapes)}")
    return [Piece(name, shapes[name], max=most, moves=moves) for name, most in copies.items()]


@cache
def _free(size: int) -> dict[str, Shape]:
    if size in _LETTERED:
        return {name: Shape.from_text(text) for name, text in _LETTERED[size].items()}
    grown = {
        Shape((*shape.cells, cell))
        for shape in _free(size - 1).values()
        for block in shape.cells
        for cell in neighbours(block)
        if cell not in shape.cells
    }
    # Stored puzzles refer to these numbers, so this order must never change.
    shapes = sorted({min(s.orientations(), key=_flattest) for s in grown}, key=_flattest)
    return {f"{_NUMBERED[size]}{number}": shape for number, shape in enumerate(shapes, 1)}


def _flattest(shape: Shape) -> tuple[object, ...]:
    return (shape.height, shape.cells)


@cache
def _one_sided(size: int) -> dict[str, Shape]:
    """The free pieces, and the mirror images that no rotation gives, named in lower case."""
    shapes = _free(size)
    mirrored = {
        name.lower(): shape.oriented(4)
        for name, shape in shapes.items()
        if shape.oriented(4) not in shape.orientations("rotate")
    }
    if size == 4:
        return dict(sorted((shapes | {"J": mirrored["l"], "Z": mirrored["s"]}).items()))
    return shapes | mirrored


TETROMINOES = _whole_set(4, None)
PENTOMINOES = _whole_set(5, None)
