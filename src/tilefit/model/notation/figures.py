"""Boards that a name and some sizes describe, such as "hexagon 3" or "3x4x5"."""

import re
from collections.abc import Sequence
from itertools import islice, product

from tilefit.errors import PuzzleError
from tilefit.grids.grid import GRIDS, Cell, Grid, GridName, grid_named
from tilefit.model.limits import MAX_CELLS, MAX_SIDE, within_limit
from tilefit.model.notation.rows import grid_drawn
from tilefit.model.unicode import plain
from tilefit.model.wording import hint, plural, shown

_FIGURE = re.compile(
    r"\s*(?:([a-zA-Z]{3,20})[\s:-]*)?([0-9]{1,18}(?:\s*[xX\u00d7]\s*[0-9]{1,18}){0,2})\s*"
)


def grid_shown(text: str) -> GridName:
    """The grid that a size or a drawing suggests, where none is given."""
    if match := _FIGURE.fullmatch(plain(text)):
        name = (match[1] or "").lower()
        if own := [grid for grid in GRIDS if name in grid_named(grid).figures]:
            return own[0]
        if name:
            every = (each for grid in GRIDS for each in grid_named(grid).figures)
            raise PuzzleError(f"unknown figure {shown(name)}; {hint(name, every)}")
        return "cube" if len(re.findall("[0-9]+", match[2])) == 3 else "square"
    return grid_drawn(text) or "square"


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
    sizes += [1] * (wanted == 3 and len(sizes) == 2 and grid.is_boxy)  # a layer has half the balls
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
