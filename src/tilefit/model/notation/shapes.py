"""A shape's cells from a drawing, however it is typed."""

from tilefit.grids.grid import Cell, GridName, grid_named, marks_in
from tilefit.grids.square import regions
from tilefit.model.limits import MAX_CELLS, within_limit
from tilefit.model.notation import other_grids
from tilefit.model.notation.rows import closed_up, grid_drawn, rows_of
from tilefit.model.validation import grid_name

_LEGEND = "'#' for a block and '.' for none"


def blocks_in(text: str, grid: GridName | None) -> tuple[list[Cell], GridName]:
    """With their grid, which the marks suggest if none is given."""
    grid = grid or grid_drawn(text) or "square"
    if grid == "square":
        return _squares(text), grid
    geometry = grid_named(grid_name(grid))
    marks = other_grids.read(text, geometry, "#.", _LEGEND).marks
    return [cell for cell, mark in marks.items() if mark != "."], geometry.name


def _squares(text: str) -> list[Cell]:
    rows = rows_of(text, "#.", _LEGEND)
    within_limit(count := sum(row.count("#") for row in rows), MAX_CELLS, "cells")
    if "." not in text and any(" " in row for row in rows):
        for reading in rows, [row[::2] for row in rows]:
            if len(cells := list(marks_in(reading))) == count and len(list(regions(cells))) == 1:
                return cells
    return list(marks_in(row.replace(".", " ") for row in closed_up(rows)))
