"""Orientations by name, such as "L1": a piece, and a number that `Shape.oriented` takes."""

import re
from contextlib import suppress

from tilefit.errors import PuzzleError, at
from tilefit.model.piece import Piece
from tilefit.model.sets import piece_set
from tilefit.model.validation import instance
from tilefit.model.wording import shown
from tilefit.record import replace

# After a name that ends in a digit the "@" is needed, or a mistyped H36 would pass for H3, turned.
_NUMBERED = re.compile(r"(.+)@([0-9]{1,9})|(.*[^0-9])([0-9]{1,9})")
_PENTOMINO = re.compile(r"[A-Za-z]@?[0-9]*")


def oriented(name: str) -> Piece:
    """The piece that a name such as "L1" stands for, in that orientation.

    L0 is the pentomino L as it stands; L1, L2 and L3 are quarter turns clockwise; L4 is flipped
    left to right and L5 top to bottom; L6 and L7 are flipped about the falling and the rising
    diagonal. Other pieces need their set, as in "tetrominoes:J1", and a name that ends in a digit
    needs an "@", as in "hexominoes:H7@1".
    """
    pieces, number = chosen_pieces(instance(name, str, "the name"))
    if len(pieces) > 1:
        raise PuzzleError(f"{shown(name)} is {len(pieces)} pieces; name one, as in 'tetrominoes:T'")
    with at(shown(name)):
        return replace(pieces[0], shape=pieces[0].shape.oriented(number or 0))


def chosen_pieces(text: str) -> tuple[tuple[Piece, ...], int | None]:
    """The pieces of a named set, or one pentomino; and the orientation that follows, if any."""
    text = text.strip()
    text = f"pentominoes:{text}" if _PENTOMINO.fullmatch(text) else text
    try:
        return piece_set(text), None
    except PuzzleError:
        family, _, choice = text.rpartition(":")
        name, number = split_orientation(choice)
        with suppress(PuzzleError):  # the first message is the one about what was typed
            return piece_set(f"{family}:{name}"), number
        raise


def split_orientation(text: str) -> tuple[str, int | None]:
    """("L", 1) for "L1" or "L@1", and ("L", None) for "L"."""
    if match := _NUMBERED.fullmatch(text):
        return match[1] or match[3], int(match[2] or match[4])
    return text, None
