"""A piece at a position."""

from __future__ import annotations

from collections.abc import Iterable

from tilefit.errors import PuzzleError
from tilefit.grids.grid import Cell
from tilefit.model.limits import MAX_PIECE_SIZE
from tilefit.model.validation import cell_set, instance
from tilefit.record import Record, set_fields


class Placement(Record):
    """The name of a piece and the cells that it covers, in reading order."""

    piece: str
    cells: tuple[Cell, ...]

    def __init__(self, piece: str, cells: Iterable[Cell]) -> None:
        covered = cell_set(cells, "cells", MAX_PIECE_SIZE)
        if not covered:
            raise PuzzleError("a placement needs cells")
        if len(set(map(len, covered))) > 1:
            raise PuzzleError("some of a placement's cells have a layer, and some do not")
        set_fields(self, piece=instance(piece, str, "the piece"), cells=tuple(sorted(covered)))


def in_reading_order(placements: Iterable[Placement]) -> tuple[Placement, ...]:
    return tuple(sorted(placements, key=lambda placement: placement.cells))


def unchecked_placement(piece: str, cells: tuple[Cell, ...]) -> Placement:
    """For cells that are known to be distinct and in reading order."""
    placement = object.__new__(Placement)
    set_fields(placement, piece=piece, cells=cells)
    return placement
