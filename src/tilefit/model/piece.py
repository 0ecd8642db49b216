"""A named shape with its quantities, moves and colour."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Literal

from tilefit.errors import PuzzleError, at
from tilefit.grids.square import MOVES, Cell, Moves
from tilefit.model.drawable import Drawable
from tilefit.model.limits import MAX_PIECE_SIZE, within_limit
from tilefit.model.shape import Shape
from tilefit.model.unicode import folded
from tilefit.model.validation import instance, keyword, whole_number
from tilefit.model.wording import shown
from tilefit.record import Record, changed_fields, set_fields

Most = int | Literal["any"]

MAX_NAME_LENGTH = 40


class Piece(Drawable, Record):
    """A kind of piece, of which a solution uses from `min` to `max` copies.

    `shape` may be a drawing such as "##/#.", or a list of cells. `max` may be "any". Where `min` or
    `moves` is None, the puzzle decides. `colour` is written "#rrggbb"; without one, pictures choose
    their own.
    """

    name: str
    shape: Shape
    min: int | None = None
    max: Most = 1
    moves: Moves | None = None
    colour: str | None = None

    def __init__(
        self,
        name: str,
        shape: Shape | str | Iterable[Cell],
        min: int | None = None,
        max: Most = 1,
        moves: Moves | None = None,
        colour: str | None = None,
    ) -> None:
        _check_name(name)
        with at(f"piece {name!r}"):
            if not isinstance(shape, Shape):
                shape = Shape.from_text(shape) if isinstance(shape, str) else Shape(shape)
            within_limit(len(shape), MAX_PIECE_SIZE, "cells")
            min = None if min is None else whole_number(min, "min")
            max = _most(max)
            if min is not None and max != "any" and min > max:
                raise PuzzleError(f"min ({min}) is above max ({max})")
            moves = None if moves is None else keyword(moves, MOVES, "moves")
            colour = None if colour is None else _colour(colour)
        set_fields(self, name=name, shape=shape, min=min, max=max, moves=moves, colour=colour)

    def __repr__(self) -> str:
        extras = "".join(f", {name}={value!r}" for name, value in changed_fields(self).items())
        return f"Piece({self.name!r}, {self.shape.to_text()!r}{extras})"


def _check_name(name: str) -> None:
    if instance(name, str, "a piece's name").isalnum() and len(name) <= MAX_NAME_LENGTH:
        return
    within_limit(len(name), MAX_NAME_LENGTH, f"characters in the name {shown(name)}")
    if name in ("", ".", "#") or not name.isprintable() or re.search(r"[\s,:]", name):
        raise PuzzleError(
            f"{name!r} cannot name a piece: a name is printable text without white space, "
            "commas or colons, and is not '.' or '#'"
        )


def _most(value: object) -> Most:
    if not isinstance(value, str):
        return whole_number(value, "max")
    if folded(value) != "any":
        raise PuzzleError(f"max must be a whole number or 'any', not {shown(value)}")
    return "any"


def _colour(value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", value.strip()):
        raise PuzzleError(f"a colour is written like '#ffcc00', not {shown(value)}")
    digits = value.strip().lower()[1:]
    return "#" + (digits if len(digits) == 6 else "".join(2 * digit for digit in digits))
