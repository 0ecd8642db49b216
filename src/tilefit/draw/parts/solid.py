"""Pieces of cubes as solids to print, in millimetres.

A piece is the space that a shrunken, bevelled cube sweeps out as it slides within it. That is the
union of one bevelled box for each block of one, two, four or eight neighbouring cubes.
"""

from collections.abc import Iterator, Sequence, Set
from itertools import permutations, product
from math import inf, sqrt
from typing import NamedTuple

import numpy as np
from manifold3d import Manifold, OpType
from numpy.typing import NDArray

from tilefit.draw.colours import colours_of
from tilefit.draw.parts.shelves import GAP, MARGIN, Pair, on_shelves, too_large
from tilefit.grids.grid import Cell, shifted
from tilefit.model.piece import Piece
from tilefit.model.puzzle import Puzzle
from tilefit.model.shape import Shape

LEAST_INSET = 0.005  # so that cubes which meet only along an edge stay apart, as a mesh needs


class Solid(NamedTuple):
    name: str
    colour: str
    vertices: NDArray[np.float64]  # x, y and z, with z going up
    triangles: NDArray[np.int64]  # each anticlockwise from outside


class Plate(NamedTuple):
    size: Pair
    solids: list[Solid]


def plates_for(
    puzzle: Puzzle,
    kit: Sequence[Piece],
    cell: float,
    clearance: float,
    bevel: float,
    bed: Pair | None,
) -> list[Plate]:
    """On as many beds of a size as it takes; or, without one, on a plate that is large enough."""
    colours, inset = colours_of(puzzle.pieces), max(clearance / 2, LEAST_INSET)
    room = (bed[0] - 2 * MARGIN, bed[1] - 2 * MARGIN) if bed else (inf, inf)
    kinds = {
        name: Solid(name, colours[name], *_mesh(_standing(piece, cell, room), cell, inset, bevel))
        for name, piece in {piece.name: piece for piece in kit}.items()
    }
    solids = [kinds[piece.name] for piece in kit]
    sizes = list(map(_size, solids))
    if not bed:
        area = sum((across + GAP) * (down + GAP) for across, down in sizes)
        room = max(1.15 * sqrt(area), *(across for across, _ in sizes)), inf
    plates: dict[int, list[Solid]] = {}
    for solid, (number, (x, y)) in zip(solids, on_shelves(sizes, room, GAP), strict=True):
        moved = solid.vertices + np.array([MARGIN + x, MARGIN + y, 0])
        plates.setdefault(number, []).append(solid._replace(vertices=moved))
    return [Plate(bed or _extent(each), each) for _, each in sorted(plates.items())]


def _standing(piece: Piece, cell: float, room: Pair) -> Set[Cell]:
    """Turned, and never mirrored, to have the fewest cubes in the air, and then to lie low."""
    ways = Shape(piece.shape.cells, grid="cube").orientations("rotate")

    def awkwardness(shape: Shape) -> tuple[int, ...]:
        held = set(shifted(shape, 1, 0, 0))
        in_the_air = sum(cube[0] > 0 and cube not in held for cube in shape)
        return in_the_air, shape.depth, -sum(cube[0] == 0 for cube in shape), shape.height

    ranked = sorted(ways, key=awkwardness)
    for shape in ranked:
        if shape.width * cell <= room[0] and shape.height * cell <= room[1]:
            return set(shape)
    raise too_large(f"piece {piece.name!r}", (ranked[0].width * cell, ranked[0].height * cell))


def _mesh(
    cubes: Set[Cell], cell: float, inset: float, bevel: float
) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    boxes = [
        _bevelled([at * cell + inset for at in first], [at * cell - inset for at in end], bevel)
        for first, end in _blocks(cubes)
    ]
    mesh = Manifold.batch_boolean(boxes, OpType.Add).as_original().to_mesh64()
    # Rows run down a picture of a layer, so they are reversed; or the piece would be its mirror.
    vertices = np.asarray(mesh.vert_properties)[:, ::-1] * [1, -1, 1]
    return (vertices - vertices.min(axis=0)).round(5), np.asarray(mesh.tri_verts, np.int64)


def _blocks(cubes: Set[Cell]) -> Iterator[tuple[Cell, Cell]]:
    """The first corner and the last of each."""
    for first, size in product(sorted(cubes), product((1, 2), repeat=3)):
        if cubes >= set(shifted(product(*map(range, size)), *first)):
            yield first, shifted([size], *first)[0]


def _bevelled(low: Sequence[float], high: Sequence[float], bevel: float) -> Manifold:
    corners = [
        [ends[side] + (-back if side else back) for ends, side, back in axes]
        for sides in product((0, 1), repeat=3)
        for backs in set(permutations((0, bevel, bevel)))
        for axes in [zip(zip(low, high, strict=True), sides, backs, strict=True)]
    ]
    return Manifold.hull_points(np.array(corners, np.float64))


def _size(solid: Solid) -> Pair:
    across, down, _ = solid.vertices.max(axis=0)
    return float(across), float(down)


def _extent(solids: Sequence[Solid]) -> Pair:
    across, down = map(max, zip(*map(_size, solids), strict=True))
    return across + MARGIN, down + MARGIN
