"""BurrTools' shapes: boxes of voxels, and how their x, y and z lie on each grid."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from tilefit.errors import PuzzleError
from tilefit.formats.burrtools.xml_tree import number_in
from tilefit.grids.grid import Cell, GridName, extent_of, grid_named
from tilefit.model.limits import MAX_CELLS, MAX_SIDE, within_limit
from tilefit.model.wording import plural

GRID_TYPES: Mapping[GridName, int] = {"square": 0, "cube": 0, "triangle": 1, "sphere": 2}


class Voxel(NamedTuple):
    is_variable: bool = False
    colour: int = 0  # from 1, or 0 for none


class Voxels(NamedTuple):
    """In BurrTools' x, y and z, or in a grid's coordinates."""

    extent: tuple[int, ...]
    filled: dict[Cell, Voxel]

    @property
    def spans(self) -> list[int]:
        return [max(axis) - min(axis) + 1 for axis in zip(*self.filled, strict=True)]

    @property
    def colours(self) -> dict[Cell, int]:
        return {cell: voxel.colour for cell, voxel in self.filled.items()}


def read_voxels(element: Element) -> Voxels:
    size = tuple(number_in(element, axis) for axis in "xyz")
    within_limit(max(size), MAX_SIDE, "cells along a side")
    text = "".join((element.text or "").split())
    if number_in(element, "type", 0) or not re.fullmatch(r"(?>[#+_]++[0-9]{0,2})*+", text):
        raise PuzzleError("its voxels are not written as BurrTools writes them")
    states = re.sub("[0-9]+", "", text)
    if len(states) != size[0] * size[1] * size[2]:
        raise PuzzleError(f"it has {plural(len(states), 'voxel')}, not {'x'.join(map(str, size))}")
    if not (count := len(states) - states.count("_")):
        raise PuzzleError("it is empty")
    within_limit(count, MAX_CELLS, "cells")
    spots = (match.start() for match in re.finditer("[#+]", states))
    filled: dict[Cell, Voxel] = {
        (n % size[0], n // size[0] % size[1], n // (size[0] * size[1])): Voxel(
            state == "+", int(colour or 0)
        )
        for n, (state, colour) in zip(spots, re.findall("([#+])([0-9]*)", text), strict=True)
    }
    return Voxels(size, filled)


def on_grid(voxels: Voxels, grid: GridName, y_runs_up: bool) -> Voxels:
    """Layer, row and column are left-handed, so solids swap x and y to keep their hand."""
    if grid == "triangle":
        if voxels.spans[2] > 1:
            raise PuzzleError("its triangular prisms are stacked; tilefit has only flat triangles")
        cells = grid_named(grid).normalised([(-y, x) for x, y, _ in voxels.filled])
        return Voxels(extent_of(cells), dict(zip(cells, voxels.filled.values(), strict=True)))
    axes: Sequence[int] = (2, 0, 1)
    if grid == "square":
        thin = max(axis for axis in range(3) if voxels.spans[axis] == 1)
        axes = [axis for axis in (2, 1, 0) if axis != thin]
        if thin == 2 and y_runs_up:
            top = voxels.extent[1] - 1
            upright: dict[Cell, Voxel] = {
                (x, top - y, z): each for (x, y, z), each in voxels.filled.items()
            }
            voxels = voxels._replace(filled=upright)
    filled = {tuple(spot[axis] for axis in axes): each for spot, each in voxels.filled.items()}
    # BurrTools passes over anything that lies between spheres.
    filled = {cell: each for cell, each in filled.items() if grid_named(grid).has(cell)}
    if not filled:
        raise PuzzleError("it is empty")
    return Voxels(tuple(voxels.extent[axis] for axis in axes), filled)


def add_voxels(shapes: Element, name: str, voxels: Voxels, grid: GridName) -> None:
    """The reverse of reading them and putting them on a grid."""

    def spot(cell: Cell) -> Cell:
        if grid_named(grid).is_solid:
            return cell[1], cell[2], cell[0]
        # y runs upwards, and for triangles from an even row.
        top = voxels.extent[0] // 2 * 2 if grid == "triangle" else voxels.extent[0] - 1
        return cell[1], top - cell[0], 0

    marks = {
        spot(cell): "#+"[each.is_variable] + str(each.colour or "")
        for cell, each in voxels.filled.items()
    }
    x, y, z = extent_of([*marks, *map(spot, product(*((0, size - 1) for size in voxels.extent)))])
    size = {"x": str(x), "y": str(y), "z": str(z)}
    text = "".join(marks.get(each[::-1], "_") for each in product(range(z), range(y), range(x)))
    SubElement(shapes, "voxel", size, name=name, type="0").text = text


def orientations(letters: Mapping[Cell, str], grid: GridName) -> set[tuple[tuple[Cell, str], ...]]:
    """Those that BurrTools gives a piece: it turns it in space, in any way that fits the grid."""
    geometry, cells = grid_named(grid), list(letters)
    return {
        tuple(sorted(zip(geometry.turned(start, motion), letters.values(), strict=True)))
        for start in (cells, *(_sixths(cells) if grid == "sphere" else ()))
        for motion in geometry.allowed[geometry.default_moves]
    }


def _sixths(cells: Sequence[Cell]) -> Iterable[list[Cell]]:
    """Balls that lie in one plane of hexagons stay on the grid after a sixth of a turn in it."""
    for a, b in product((1, -1), repeat=2):
        steps = (
            (a * (x - cells[0][0]), b * (y - cells[0][1]), z - cells[0][2]) for x, y, z in cells
        )
        thirds = [
            (a * (2 * x - y + 2 * z), b * (2 * x + 2 * y - z), 2 * y + 2 * z - x)
            for x, y, z in steps
        ]
        if not any(at % 3 for each in thirds for at in each):
            yield [tuple(at // 3 for at in each) for each in thirds]
