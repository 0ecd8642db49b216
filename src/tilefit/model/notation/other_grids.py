"""Drawings on the grids other than squares, as people type them.

    hexagons    triangles    cubes, a layer at a time    spheres
     . .           ^         ## | #.                     . #
    . . .         ^v^        #. | ..                      .
     . .         ^v^v^                                   # .

Any of them may also be typed as a plain array of rows and columns.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from tilefit.errors import PuzzleError, at
from tilefit.grids.grid import Cell, Grid, extent_of, shifted
from tilefit.model.limits import MAX_PLACES, within_limit
from tilefit.model.notation.rows import (
    closed_up,
    dedented,
    is_spaced,
    layers_of_marks,
    ragged_fault,
)
from tilefit.model.unicode import plain_marks
from tilefit.model.wording import listed

ARROWS = "^vV"  # a triangle that points up, or down


class Drawn(NamedTuple):
    marks: dict[Cell, str]
    extent: tuple[int, ...]


def read(text: str, grid: Grid, marks: str | None, legend: str = "", even: bool = False) -> Drawn:
    """The marks of a drawing, which may be any if `marks` is None. A blank is no mark.

    Where `even`, a plain array must be filled out, since a short row or layer may be a slip.
    """
    text = plain_marks(text).expandtabs()
    within_limit(len(text), 4 * MAX_PLACES, "characters")
    if marks is not None:
        allowed = marks + ARROWS * (grid.name == "triangle") + "|" * grid.is_solid
        if stray := re.search(f"[^\\s/{re.escape(allowed)}]", text):
            lines = text[: stray.start()].lstrip("\n").split("\n")
            place = f"line {len(lines)}, column {len(lines[-1]) + 1}"
            raise PuzzleError(f"{stray[0]!r} at {place} is no mark; use {legend}")
    layers = layers_of(text, grid.is_solid)
    if grid.is_solid:
        found = _solid(layers, even, keeps_blanks=not grid.is_boxy and not {"/", "|"} & set(text))
        if not any(map(grid.has, found)):  # the indentation that the rows share is gone
            found = dict(zip(shifted(found, 0, 0, 1), found.values(), strict=True))
    elif grid.name == "hex":
        found = _hexagons(layers[0], even)
    else:
        found = _triangles(layers[0], grid, has_arrows=marks is not None)
    return Drawn(found, extent_of(found) if found else ())


def layers_of(text: str, is_solid: bool) -> list[list[str]]:
    """Layers are parted by blank lines or "|", and rows by line ends or "/"."""
    if "/" in text:  # then white space lines nothing up
        parted = re.sub(
            r"/[ \t]*(\r\n?|\n)?", "\n", text.replace("|", "\n\n") if is_solid else text
        )
        lines = [line.strip() for line in parted.splitlines()]
    else:
        lines = dedented([line.rstrip() for line in text.splitlines()])
    layers = [part.split("\n") for part in re.split(r"\n\n+", "\n".join(lines).strip("\n"))]
    if not is_solid:
        if len(layers) > 1:
            raise PuzzleError("the drawing has a blank line, but this grid has no layers")
        return layers
    return [each for band in layers for each in _side_by_side([row.split("|") for row in band])]


def _side_by_side(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    if len(set(map(len, rows))) > 1:
        raise PuzzleError("the lines differ in their number of '|', which parts the layers")
    return [list(layer) for layer in zip(*rows, strict=True)]


def _array(rows: Sequence[str], even: bool) -> dict[Cell, str]:
    if even and len(set(map(len, rows))) > 1:
        raise PuzzleError(ragged_fault(rows))
    return {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != " "}


def _solid(layers: Sequence[Sequence[str]], even: bool, keeps_blanks: bool) -> dict[Cell, str]:
    marks: dict[Cell, str] = {}
    sizes = []
    for number, rows in enumerate(layers):
        with at(f"layer {number}"):
            if not keeps_blanks:
                rows = closed_up([row.strip() for row in rows])
            flat = _array(rows, even and not keeps_blanks)
        marks |= {(number, *cell): mark for cell, mark in flat.items()}
        sizes.append(f"{len(rows[0])}x{len(rows)}")
    if even and not keeps_blanks and len(set(sizes)) > 1:
        raise PuzzleError(f"the layers are {listed(sizes, 8)}; fill them out to one size with '#'")
    return marks


def _hexagons(rows: Sequence[str], even: bool) -> dict[Cell, str]:
    if not any(" " in row for row in rows):
        return _array(rows, even)
    marks = _array(rows, even=False)
    left = min(x - row for row, x in marks)
    first = min(marks)[1]
    for row, x in marks:
        if (x - row - first) % 2:
            raise PuzzleError(
                f"row {row} is out of step: put a space between hexagons, and start each row an "
                "odd number of spaces to the left or right of the one above"
            )
    return {(row, (x - row - left) // 2): mark for (row, x), mark in marks.items()}


def _triangles(rows: Sequence[str], grid: Grid, has_arrows: bool) -> dict[Cell, str]:
    marks = _array(rows, even=False)
    if is_spaced(rows) and not any(x % 2 for _, x in marks):
        marks = {(row, x // 2): mark for (row, x), mark in marks.items()}
    shifts = {c: (sum(c) + (m != "^")) % 2 for c, m in marks.items() if has_arrows and m in ARROWS}
    # An indented drawing has no top left place to point up, so it points whichever way joins up.
    is_off_by_one = not shifts and (0, 0) not in marks and _joins_up_if_shifted(marks, grid)
    shift = next(iter(shifts.values()), int(is_off_by_one))
    for (row, column), own in shifts.items():
        if own != shift:
            raise PuzzleError(
                f"the triangle at row {row}, column {column} points the wrong way: "
                "'^' and 'v' take turns, along each row and down each column"
            )
    return dict(zip(shifted(marks, 0, shift), marks.values(), strict=True))


def _joins_up_if_shifted(cells: Collection[Cell], grid: Grid) -> bool:
    parts = [len(list(grid.regions(shifted(cells, 0, by)))) for by in (0, 1)]
    return parts[0] > parts[1] == 1


def written(marks: Mapping[Cell, str], extent: Sequence[int], grid: Grid, hole: str) -> str:
    """A drawing in the grid's own shape, which reads back with the same extent."""
    if grid.is_solid:
        if min(extent[1:]) > 1:  # then no row is blank, and the last column is not
            places = product(*map(range, extent))
            marks = {**{place: " " for place in places if not grid.has(place)}, **marks}
        layers = layers_of_marks(marks, extent, hole)
        return "\n\n".join("\n".join("".join(row).rstrip() for row in rows) for rows in layers)
    (rows,) = layers_of_marks(marks, extent, hole)
    lines = list(map("".join, rows))
    if grid.is_boxy:
        return "\n".join(lines)
    if grid.name == "hex":
        lines = [" " * number + " ".join(row) for number, row in enumerate(rows)]
    ends = f"^[ {hole}]+|[ {hole}]+$"
    trimmed = dedented([re.sub(ends, lambda run: " " * len(run[0]), x).rstrip() for x in lines])
    if all(trimmed) and _reads_as("\n".join(trimmed), grid, marks, extent, hole):
        return "\n".join(trimmed)
    return "\n".join(lines)


def _reads_as(
    text: str, grid: Grid, marks: Mapping[Cell, str], extent: Sequence[int], hole: str
) -> bool:
    try:
        again = read(text, grid, "".join({*marks.values(), hole}))
    except PuzzleError:  # a piece's letter may be an arrow that points the wrong way
        return False
    cells = {cell for cell, mark in again.marks.items() if mark != hole}
    return again.extent == tuple(extent) and cells == marks.keys()
