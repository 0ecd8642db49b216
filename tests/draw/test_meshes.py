"""STL and 3MF, read back by a mesh library."""

import json
from itertools import combinations, product
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pytest
import shapely
import trimesh
from hypothesis import given, settings
from hypothesis import strategies as st

import tilefit as tf

CELL = 10


def objects_in(path):
    """Of a 3MF, by name. The library's own reader needs two more libraries."""
    with ZipFile(path) as package:
        target = ElementTree.fromstring(package.read("_rels/.rels"))[0].get("Target")
        model = ElementTree.fromstring(package.read(target.lstrip("/")))
    assert model.get("unit") == "millimeter"
    built = [item.get("objectid") for item in model.iterfind(".//{*}item")]
    assert built == [each.get("id") for each in model.iterfind(".//{*}object")]
    for each in model.iterfind(".//{*}object"):
        vertices = [[float(v.get(axis)) for axis in "xyz"] for v in each.iterfind(".//{*}vertex")]
        faces = [[int(t.get(f"v{n}")) for n in "123"] for t in each.iterfind(".//{*}triangle")]
        yield each.get("name"), trimesh.Trimesh(vertices, faces)


def cubes_of(mesh):
    """A point is inside if the faces round it add up to a whole sphere."""
    for x, y, z in product(*map(range, np.rint(mesh.extents / CELL).astype(int))):
        a, b, c = np.moveaxis(
            mesh.triangles - mesh.bounds[0] - CELL * np.add((x, y, z), 0.45), 1, 0
        )
        la, lb, lc = (np.linalg.norm(each, axis=1) for each in (a, b, c))
        below = la * lb * lc + (a * b).sum(1) * lc + (b * c).sum(1) * la + (c * a).sum(1) * lb
        if np.arctan2((a * np.cross(b, c)).sum(1), below).sum() > np.pi:
            yield z, -y, x  # seen from above, rows run towards the viewer


def test_the_soma_pieces_keep_their_hands_and_lie_apart_on_the_bed(quick_cli, tmp_path):
    result = quick_cli(
        "cut", "soma", "--cell-size", CELL, "--bed", "60x60", "-o", "a.3mf", "--json"
    )
    plates = [dict(objects_in(tmp_path / name)) for name in json.loads(result.stdout)["files"]]
    assert len(plates) > 1
    for plate in plates:
        footprints = [shapely.box(*mesh.bounds[:, :2].ravel()) for mesh in plate.values()]
        assert all(a.disjoint(b) for a, b in combinations(footprints, 2))
    meshes = {name: mesh for plate in plates for name, mesh in plate.items()}
    for piece in tf.builtin("soma").pieces:
        mesh = meshes.pop(piece.name)
        assert mesh.is_volume
        assert tf.Shape(cubes_of(mesh), grid="cube") in piece.shape.orientations("rotate")
        assert mesh.extents % CELL == pytest.approx(3 * [CELL - 0.2])
        assert mesh.bounds[0, 2] == 0
        assert 5 <= mesh.bounds[:, :2].min() < mesh.bounds[:, :2].max() <= 55
    assert not meshes


def test_a_cube_loses_just_the_clearance_and_the_bevel(tmp_path):
    puzzle = tf.Puzzle("1x1", [tf.Piece("<&>", "#")])
    [path] = tf.cut(puzzle, tmp_path / "a.3mf", cell_size=CELL, clearance=1, bevel=2)
    [(name, mesh)] = objects_in(path)
    # A core, six slabs, twelve wedges and eight corners.
    volume = 5**3 + 6 * 5 * 5 * 2 + 12 * 5 * 2 * 2 / 2 + 8 * 2**3 / 6
    assert (name, mesh.volume) == ("<&>", pytest.approx(volume))


@st.composite
def polycubes(draw):
    """Within 3x3x3, so that many have cubes which meet only at an edge or a corner."""
    cubes = draw(st.sets(st.tuples(*[st.integers(0, 2)] * 3), min_size=8, max_size=24))
    return max(tf.Shape(cubes, grid="cube").geometry.regions(sorted(cubes)), key=len)


@settings(max_examples=settings().max_examples // 10)
@given(polycubes(), st.sampled_from([0, 0.3]), st.sampled_from([0, 0.7, 2]))
def test_any_polycube_is_watertight(tmp_path_factory, cubes, clearance, bevel):
    piece = tf.Piece("A", tf.Shape(cubes, grid="cube"))
    path = tmp_path_factory.getbasetemp() / "a.stl"
    tf.cut(tf.Puzzle("3x3x3", [piece]), path, cell_size=CELL, clearance=clearance, bevel=bevel)
    mesh = trimesh.load(path)
    assert (mesh.is_watertight, mesh.is_volume) == (True, True)
    assert tf.Shape(cubes_of(mesh), grid="cube") in piece.shape.orientations("rotate")
