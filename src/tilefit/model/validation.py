"""Checks on the plain values that callers and files supply."""

from __future__ import annotations

import operator
from collections.abc import Collection, Iterable, Mapping
from itertools import filterfalse, islice
from typing import NoReturn, SupportsIndex, TypeVar

from tilefit.errors import PuzzleError
from tilefit.grids.grid import GRIDS, Cell, Grid, GridName
from tilefit.model.unicode import folded
from tilefit.model.wording import hint, shown

Place = Cell | str
Word = TypeVar("Word", bound=str)
Value = TypeVar("Value")

_GRID_WORDS: Mapping[str | None, str] = {
    "hexagon": "hex",
    "hexagonal": "hex",
    "triangular": "triangle",
    "cubic": "cube",
    "ball": "sphere",
}


def keyword(value: object, choices: tuple[Word, ...], what: str) -> Word:
    if isinstance(value, str):
        word = value if value in choices else folded(value)
        if word in choices:
            return choices[choices.index(word)]
    advice = hint(value if isinstance(value, str) else "", choices)
    raise PuzzleError(f"unknown {what} {shown(value)}; {advice}")


def whole_number(value: object, what: str, least: int = 0) -> int:
    if type(value) is int and least <= value < 2**64:  # the test for any integer type is slow
        return value
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise PuzzleError(f"{what} must be a whole number, not {shown(value)}")
    number = operator.index(value)
    if number < least:
        raise PuzzleError(f"{what} must be at least {least}, not {shown(number)}")
    if number >= 2**64:
        raise PuzzleError(f"{what} is too large")
    return number


def instance(value: object, kind: type[Value], what: str) -> Value:
    if not isinstance(value, kind):
        from tilefit.model.advice import on_type

        article = "an" if kind.__name__[0] in "AEIOU" else "a"
        name = "text" if kind is str else f"{article} {kind.__name__}"
        fault = f"{what} must be {name}, not {shown(value)}"
        raise PuzzleError("; ".join(filter(None, [fault, on_type(value, kind)])))
    return value


def refuse_keywords(names: Iterable[str], kind: type) -> NoReturn:
    """The usual error for an argument that a class does not take, with the likeliest spelling."""
    from inspect import signature

    name, known = min(names), [*signature(kind).parameters][:-1]
    fault = f"{kind.__name__}() got an unexpected keyword argument {name!r}"
    raise TypeError(f"{fault}; {hint(name, known)}")


def items(value: object, what: str) -> Iterable[object]:
    if type(value) is tuple or type(value) is list:
        return value
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise PuzzleError(f"{what} must be a list, not {shown(value)}")
    return value


def limited(value: object, what: str, limit: int) -> list[object]:
    """A list's items. It stops reading past the limit, so even an endless supply is refused."""
    if getattr(value, "ndim", 1) == 0:  # a NumPy array of no dimensions only seems a list
        raise PuzzleError(f"{what} must be a list, not {shown(value)}")
    given = list(islice(items(value, what), limit + 1))
    if len(given) > limit:
        raise PuzzleError(f"too many {what}; the limit is {limit:,}")
    return given


def cell(value: object) -> Cell:
    if isinstance(value, tuple | list) and len(value) == 2:
        row, column = value
        if type(row) is int and type(column) is int and abs(row) + abs(column) < 2**32:
            return (row, column)
        return (whole_number(row, "a row", -(2**32)), whole_number(column, "a column", -(2**32)))
    if isinstance(value, tuple | list) and len(value) == 3:
        return (whole_number(value[0], "a layer", -(2**32)), *cell(value[1:]))
    raise PuzzleError(
        f"a cell must be a pair (row, column), or (layer, row, column), not {shown(value)}"
    )


def check_on_grid(cells: Collection[Cell], grid: Grid) -> None:
    axes = len(grid.axes)
    if strays := [each for each in cells if len(each) != axes]:
        raise PuzzleError(f"a cell of {grid.noun} is ({', '.join(grid.axes)}), not {min(strays)}")
    if strays := list(filterfalse(grid.has, cells)):
        raise PuzzleError(f"{min(strays)} is no cell of {grid.noun}, whose sums are even")


def grid_name(value: object) -> GridName:
    """It may also be named for its cells, as in "hexagons"."""
    word = folded(value).removesuffix("s") if isinstance(value, str) else None
    return keyword(_GRID_WORDS.get(word, word if word in GRIDS else value), GRIDS, "grid")


def place(value: object) -> Place:
    """A cell, or the label of one. A label that is a number may be given as one."""
    if isinstance(value, str) or (type(value) is int and abs(value) < 2**64):
        return str(value)
    return cell(value)


def place_set(value: object, what: str, limit: int) -> frozenset[Place]:
    return frozenset(map(place, limited(value, what, limit)))


def cell_set(value: object, what: str, limit: int) -> frozenset[Cell]:
    return frozenset(map(cell, limited(value, what, limit)))
