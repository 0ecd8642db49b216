"""Cells of which exactly so many are covered, such as a row of a Battleships puzzle."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from tilefit.errors import PuzzleError, at
from tilefit.grids.grid import Cell
from tilefit.model.board import Board, cells_named
from tilefit.model.limits import MAX_CELLS, MAX_TOTAL_CELLS, MAX_TOTALS, within_limit
from tilefit.model.open_groups import cells_in
from tilefit.model.rules import TotalRule
from tilefit.model.unicode import plain
from tilefit.model.validation import Place, instance, items, place_set, whole_number
from tilefit.model.wording import hint, plural, shown
from tilefit.record import Record, set_fields

AXES = {"row": -2, "column": -1}  # on a solid, each goes through all the layers
Numbers = Sequence[int | None]  # for each row or column; None where it has no total


class Total(Record):
    """Exactly `covered` of these cells are covered. A label may stand for a cell."""

    cells: frozenset[Place]
    covered: int

    def __init__(self, cells: Iterable[Place], covered: int) -> None:
        places, number = place_set(cells, "cells", MAX_CELLS), whole_number(covered, "covered")
        if not places:
            raise PuzzleError("a total has no cells")
        within_limit(number, MAX_CELLS, "cells to be covered")
        set_fields(self, cells=places, covered=number)

    def __repr__(self) -> str:
        return f"Total({sorted(self.cells, key=str)!r}, {self.covered})"


class Lines(NamedTuple):
    """Some totals, sorted into those of whole rows, those of whole columns, and the others."""

    rows: list[int | None]
    columns: list[int | None]
    others: list[Total]


def totals_on(board: Board, given: object, usable: Set[Cell]) -> tuple[Total, ...]:
    """In order, with cells in place of labels, and with only the `usable` ones where they can."""
    found, size = set(), 0
    for number, each in enumerate(items(given, "total"), 1):
        within_limit(number, MAX_TOTALS, "or more totals")
        with at(f"total {number}"):
            total = instance(
                _from_mapping(each) if isinstance(each, Mapping) else each, Total, "it"
            )
            cells = cells_named(board, total.cells)
        within_limit(size := size + len(cells), MAX_TOTAL_CELLS, "or more cells in all the totals")
        if total.covered or cells & usable:
            found.add(Total(cells & usable or cells, total.covered))
    return tuple(sorted(found, key=lambda total: (sorted(cells_in(total.cells)), total.covered)))


def lines_of(board: Board, totals: Iterable[Total]) -> Lines:
    numbers: dict[int, list[int | None]] = {a: [None] * board.extent[a] for a in AXES.values()}
    lines = {axis: _lines(board.cells, axis) for axis in numbers}
    others = []
    for total in totals:
        cells = set(board.cells & total.cells)
        for axis, own in numbers.items():
            index = min(cells)[axis] if cells else 0
            if cells == lines[axis].get(index) and own[index] is None:
                own[index] = total.covered
                break
        else:
            others.append(total)
    rows, columns = (own if set(own) != {None} else [] for own in numbers.values())
    return Lines(rows, columns, others)


def line_totals(board: Board, kind: str, numbers: Numbers) -> list[Total]:
    """For each "row" or each "column". Holes are included, as some may be a calendar's date."""
    axis, given = AXES[kind], list(items(numbers, f"the {kind}s"))
    if len(given) != board.extent[axis]:
        has = plural(board.extent[axis], kind)
        raise PuzzleError(f"the board has {has}, but {plural(len(given), 'total')} came for them")
    lines = _lines(board.geometry.places(board.extent), axis)
    return [
        Total(lines[index], whole_number(number, f"the total of {kind} {index}"))
        for index, number in enumerate(given)
        if number is not None
    ]


def numbers_from(text: str) -> list[int | None]:
    """As in "3,2,?,4"."""
    words = re.split(r"\s*,\s*|\s+", plain(text).strip())
    for word in words:
        if not re.fullmatch("[0-9]{1,9}|[?-]?", word):
            raise PuzzleError(f"write numbers, with ? for none, as in 3,?,4; not {shown(word)}")
    return [int(word) if word.isdigit() else None for word in words]


def numbers_text(numbers: Numbers, comma: str = ",") -> str:
    return comma.join("?" if number is None else str(number) for number in numbers)


def total_name(board: Board, total: TotalRule) -> str:
    if not isinstance(stated := total.stated, Total):
        return f"the open group {total.name!r}"
    rows, columns, _ = lines_of(board, [stated])
    for kind, numbers in zip(AXES, (rows, columns), strict=True):
        if numbers:
            return f"{kind} {numbers.index(total.covered)}"
    return f"the group of {plural(len(stated.cells), 'cell')} at {min(cells_in(stated.cells))}"


def _lines(cells: Iterable[Cell], axis: int) -> dict[int, set[Cell]]:
    lines: dict[int, set[Cell]] = {}
    for cell in cells:
        lines.setdefault(cell[axis], set()).add(cell)
    return lines


def _from_mapping(table: Mapping[str, object]) -> Total:
    for key in table.keys() - Total._fields.keys():
        raise PuzzleError(f"unknown key {shown(key)}; {hint(key, Total._fields)}")
    return Total(**{"cells": (), "covered": None, **table})  # type: ignore[arg-type]
