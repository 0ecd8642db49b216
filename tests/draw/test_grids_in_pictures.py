"""Every grid in its true shape."""

from io import BytesIO
from itertools import product
from xml.etree import ElementTree

import click
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import tilefit as tf
from tilefit.draw.colours import colours_of
from tilefit.draw.drawing import MARGIN, Area, Words
from tilefit.draw.image.png import png
from tilefit.draw.paint.layout import Layout
from tilefit.draw.paint.outline import is_clockwise
from tilefit.draw.paint.painter import painted
from tilefit.draw.terminal.coloured import coloured
from tilefit.grids.grid import grid_named

NAMES = ["soma-bathtub", "pyramid", "tetrahexes", "hexiamonds", "torus"]


def arranged(board, **pieces):
    grid = board.grid
    kinds = [tf.Piece(name, tf.Shape(cells, grid=grid)) for name, cells in pieces.items()]
    return tf.Arrangement(tf.Puzzle(board, kinds), map(tf.Placement, pieces, pieces.values()))


def colours_in(value):
    """A function from a point of the drawing to its colour."""
    image = Image.open(BytesIO(png(value, cell_pixels=20, letters=False)))
    return lambda x, y: "#" + bytes(image.getpixel((3 + int(20 * x), 3 + int(20 * y)))[:3]).hex()


@settings(max_examples=settings().max_examples // 2)
@given(
    st.sampled_from(["square", "hex", "triangle"]).map(grid_named),
    st.sets(st.sampled_from(list(product(range(4), range(1, 7)))), min_size=1, max_size=22),
)
def test_outlines_enclose_just_the_cells(grid, cells):
    layout = Layout(grid, cells)
    polygons = [shapely.Polygon(layout.polygon(cell)) for cell in cells]
    loops = [(shapely.Polygon(loop), is_clockwise(loop)) for loop in layout.outlines(cells)]
    signed = sum(loop.area if is_outer else -loop.area for loop, is_outer in loops)
    assert signed == pytest.approx(sum(each.area for each in polygons))
    assert sum(is_outer for _, is_outer in loops) == len(list(grid.regions(cells)))
    inner = sum(shapely.LineString(line).length for line in layout.inner_lines(cells))
    outer = sum(loop.length for loop, _ in loops)
    assert outer + 2 * inner == pytest.approx(sum(each.length for each in polygons))
    assert shapely.union_all(polygons).bounds == pytest.approx((0, 0, layout.width, layout.height))


@pytest.mark.parametrize("name", NAMES)
def test_a_solution_names_its_pieces_and_stays_in_its_picture(name, tmp_path):
    solution = tf.solve(tf.builtin(name), workers=1).solution
    drawing = painted(solution)
    points = [mark.centre for mark in drawing.marks if isinstance(mark, Words)]
    points += (p for m in drawing.marks if isinstance(m, Area) for loop in m.loops for p in loop)
    box = shapely.box(-MARGIN, -MARGIN, drawing.width + MARGIN, drawing.height + MARGIN)
    assert box.contains(shapely.MultiPoint(points))
    words = set(ElementTree.fromstring(solution._repr_svg_()).itertext())
    assert words >= {each.piece for each in solution.placements}
    assert all(piece.name in piece._repr_svg_() for piece in solution.puzzle.pieces)
    tf.booklet(
        tf.challenges(solution.remove(solution.placements[0]).as_puzzle(), 1), tmp_path / "a.pdf"
    )


def test_plain_letters_keep_each_shape():
    hexagons = arranged(tf.Board.from_text("hexagon 2"), A=[(0, 1), (1, 0), (1, 1)])
    assert str(hexagons).split("\n") == [" A .", "A A .", " . ."]
    triangles = arranged(tf.Board.from_text("triangle 2", grid="triangle"), A=[(1, 1), (1, 2)])
    assert str(triangles).split("\n") == ["  /.\\", "/A A/.\\"]
    cubes = arranged(tf.Board.from_text("../..|.#/.."), A=[(0, 1, 0), (1, 1, 0)])
    assert str(cubes).split("\n") == [".. | .#", "A. | A."]
    assert click.unstyle(coloured(hexagons)).split("\n")[1] == "A A . "
    assert click.unstyle(coloured(triangles)).split("\n")[1].startswith("\u25e2A A")


def test_perspective_shows_the_near_cubes_and_not_their_mirror_image():
    cubes = arranged(
        tf.Board.from_text("2x2x2"),
        A=[(0, 1, 0), (1, 1, 0)],  # front left
        B=[(0, 1, 1), (1, 1, 1)],  # front right
        C=[(0, 0, 0)],  # at the back, below the rest
        D=[(0, 0, 1), (1, 0, 1), (1, 0, 0)],
    )
    colour_at, colours = colours_in(cubes), colours_of(cubes.puzzle.pieces)
    assert [colour_at(0.4, 1.3), colour_at(1.3, 1.5)] == [colours["A"], colours["B"]]
    fills = [mark.fill for mark in painted(cubes).marks if isinstance(mark, Area)]
    assert fills.count(colours["C"]) == 1  # in its layer only


def test_a_piece_goes_on_across_a_joined_edge():
    board = tf.Board(4, 2, wrap="left-right")
    puzzle = tf.Puzzle(board, [tf.Piece("D", "##", max=2, colour="#ffcc00")])
    spots = [(0, 3), (0, 0)], [(1, 0), (1, 1)]
    placed = tf.Arrangement(puzzle, [tf.Placement("D", cells) for cells in spots])
    colour_at = colours_in(placed)
    assert [colour_at(0.45, 0.33), colour_at(4.72, 0.33)] == ["#ffcc00"] * 2
    assert (colour_at(0.6, 0.33), colour_at(0.6, 1.33) < "#8") == ("#ffcc00", True)  # an outline
    assert click.unstyle(coloured(placed)).split("\n")[0] == "< D . . D  >"
