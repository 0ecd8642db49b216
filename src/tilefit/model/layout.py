"""Drawings and sizes on the grids other than squares, as people type them.

    hexagons    triangles    cubes, a layer at a time    spheres
     . .           ^         ## | #.                     . #
    . . .         ^v^        #. | ..                      .
     . .         ^v^v^                                   # .

Any of them may also be typed as a plain array of rows and columns.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, product
from typing import NamedTuple

from tilefit.errors import PuzzleError, at
from tilefit.grids.grid import GRIDS, Cell, Grid, GridName, grid_named, shifted
from tilefit.model.drawing import closed_up, dedented, is_spaced, ragged_fault
from tilefit.model.limits import MAX_CELLS, MAX_PLACES, MAX_SIDE, within_limit
from tilefit.model.unicode import plain
from tilefit.model.wording import hint, listed, plural

ARROWS = "^vV"  # a triangle that points up, or down
_FIGURE = re.compile(
    r"\s*(?:([a-zA-Z]{3,20})[\s:-]*)?([0-9]{1,18}(?:\s*[xX\u00d7]\s*[0-9]{1,18}){0,2})\s*"
)


class Drawn(NamedTuple):
    marks: dict[Cell, str]
    extent: tuple[int, ...]


def grid_shown(text: str) -> GridName:
    """The grid that a size or a drawing suggests, where none is given."""
    if match := _FIGURE.fullmatch(plain(text)):
        name = (match[1] or "").lower()
        if own := [grid for grid in GRIDS if name in grid_named(grid).figures]:
            return own[0]
        return "cube" if len(re.findall("[0-9]+", match[2])) == 3 else "square"
    return "triangle" if "^" in text else "cube" if "|" in text else "square"


def is_figure(text: str) -> bool:
    """Whether it is written like "3x4x5" or "hexagon 3", which a file's name hardly is."""
    if not (match := _FIGURE.fullmatch(plain(text))):
        return False
    if match[1]:
        return any(match[1].lower() in grid_named(grid).figures for grid in GRIDS)
    return not match[2].isdecimal()


def figure(text: str, grid: Grid) -> list[Cell] | None:
    """The cells of a board such as "hexagon 3". Sizes alone give the grid's first figure."""
    if not (match := _FIGURE.fullmatch(plain(text))):
        return None
    name = (match[1] or next(iter(grid.figures))).lower()
    if name not in grid.figures:
        raise PuzzleError(f"{grid.noun} make no board {name!r}; {hint(name, grid.figures)}")
    (wanted, make), sizes = grid.figures[name], list(map(int, re.findall("[0-9]+", match[2])))
    sizes += [1] * (wanted == 3 and len(sizes) == 2)
    if len(sizes) != wanted:
        example = f"{name} {'x'.join('543'[:wanted])}"
        raise PuzzleError(f"a {name} of {grid.noun} has {plural(wanted, 'size')}: {example!r}")
    if not min(sizes):
        raise PuzzleError("a size must be at least 1, not 0")
    within_limit(max(sizes), MAX_SIDE, "cells along a side")
    cells = list(islice(make(*sizes), MAX_CELLS + 1))
    within_limit(len(cells), MAX_CELLS, "or more cells")
    return cells


def figure_name(cells: frozenset[Cell], extent: Sequence[int], grid: Grid) -> str | None:
    """What `figure` makes these cells from, if anything."""
    *depth, height, width = extent
    guesses = [(height,), ((height + 1) // 2,), tuple(depth), (width, height, *depth)]
    guesses.append(((width - height + 1) // 2, height))
    for (name, (wanted, make)), sizes in product(grid.figures.items(), guesses):
        is_possible = len(sizes) == wanted and min(sizes) > 0
        if is_possible and set(islice(make(*sizes), len(cells) + 1)) == cells:
            return f"{name} {'x'.join(map(str, sizes))}".removeprefix("box ")
    return None


def read(text: str, grid: Grid, marks: str | None, legend: str = "", even: bool = False) -> Drawn:
    """The marks of a drawing, which may be any if `marks` is None. A blank is no mark.

    Where `even`, a plain array must be filled out, since a short row or layer may be a slip.
    """
    text = plain(text).expandtabs()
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
        found = _triangles(layers[0], has_arrows=marks is not None)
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


def _triangles(rows: Sequence[str], has_arrows: bool) -> dict[Cell, str]:
    marks = _array(rows, even=False)
    if is_spaced(rows) and not any(x % 2 for _, x in marks):
        marks = {(row, x // 2): mark for (row, x), mark in marks.items()}
    shifts = {c: (sum(c) + (m != "^")) % 2 for c, m in marks.items() if has_arrows and m in ARROWS}
    shift = next(iter(shifts.values()), 0)
    for (row, column), own in shifts.items():
        if own != shift:
            raise PuzzleError(
                f"the triangle at row {row}, column {column} points the wrong way: "
                "'^' and 'v' take turns, along each row and down each column"
            )
    return dict(zip(shifted(marks, 0, shift), marks.values(), strict=True))


def on_lattice(cells: list[Cell], grid: Grid) -> list[Cell]:
    """A piece's cells, which have no position: slid onto the grid, or taken for flat squares."""
    if not grid.is_solid or not cells:
        return cells
    if all(len(cell) == 3 for cell in cells):
        if not any(map(grid.has, cells)):
            return shifted(cells, 0, 0, 1)
        if all(map(grid.has, cells)) or any(cell[0] for cell in cells):
            return cells
    elif any(len(cell) != 2 for cell in cells):
        return cells
    return [grid.from_square(cell[-2:]) or cell for cell in cells]


def extent_of(cells: Iterable[Cell]) -> tuple[int, ...]:
    return tuple(max(axis) + 1 for axis in zip(*cells, strict=True))


def on_one_line(marks: Mapping[Cell, str], extent: Sequence[int], blank: str) -> str:
    layers = _rows(marks, extent, blank)
    return "|".join("/".join(map("".join, rows)) for rows in layers)


def written(marks: Mapping[Cell, str], extent: Sequence[int], grid: Grid, hole: str) -> str:
    """The drawing that `read` reads, in the grid's own shape. It keeps the extent."""
    if grid.is_solid:
        if min(extent[1:]) > 1:  # then no row is blank, and the last column is not
            places = product(*map(range, extent))
            marks = {**{place: " " for place in places if not grid.has(place)}, **marks}
        layers = _rows(marks, extent, hole)
        return "\n\n".join("\n".join("".join(row).rstrip() for row in rows) for rows in layers)
    (rows,) = _rows(marks, extent, hole)
    lines = list(map("".join, rows))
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
    again = read(text, grid, "".join({*marks.values(), hole}))
    cells = {cell for cell, mark in again.marks.items() if mark != hole}
    return again.extent == tuple(extent) and cells == marks.keys()


def _rows(
    marks: Mapping[Cell, str], extent: Sequence[int], blank: str
) -> Iterator[list[list[str]]]:
    *depth, height, width = extent
    for layer in product(*map(range, depth)):
        yield [[marks.get((*layer, r, c), blank) for c in range(width)] for r in range(height)]


def arrow(cell: Cell, grid: Grid, otherwise: str) -> str:
    """A cell's mark, which for a triangle shows which way it points."""
    return ARROWS[sum(cell) % 2] if grid.name == "triangle" else otherwise
