"""`cut` and `sheet`, measured from the files that they write."""

import re
import subprocess
import sys
from itertools import combinations
from xml.etree import ElementTree

import pytest
import shapely

import tilefit as tf
from tilefit.draw.cutting import cutting_svg
from tilefit.draw.kit import kit_for
from tilefit.draw.printable import printable_html


def paths_in(text, group):
    """Each path's title, and its closed loops."""
    for path in ElementTree.fromstring(text).findall(f"{{*}}g[@id='{group}']/{{*}}path"):
        assert re.fullmatch(r"(M[0-9. L]+Z)+", path.get("d"))
        loops = re.findall("M(.*?)Z", path.get("d"))
        points = ([tuple(map(float, p.split())) for p in loop.split("L")] for loop in loops)
        yield path.findtext("{*}title"), list(map(shapely.Polygon, points))


def size(polygon):
    left, top, right, bottom = polygon.bounds
    return pytest.approx((right - left, bottom - top))


@pytest.mark.parametrize("clearance", [0, 0.4])
def test_cut_is_in_millimetres_with_one_closed_path_a_piece(quick_cli, clearance):
    text = quick_cli("cut", "scott", "--cell-size", "1cm", "--clearance", clearance).stdout
    root = ElementTree.fromstring(text)
    sides = root.get("viewBox").split()[2:]
    assert [root.get("width"), root.get("height")] == [f"{side}mm" for side in sides]
    pieces = {name: loop for name, (loop,) in paths_in(text, "pieces")}
    assert sorted(pieces) == list("FILNPTUVWXYZ")
    assert size(pieces["I"]) == (50 - clearance, 10 - clearance)
    assert len(pieces["X"].exterior.coords) == 13
    tray = dict(paths_in(text, "tray"))
    island, opening = tray["opening"]
    assert size(opening) == (80 + clearance, 80 + clearance)
    assert size(island) == (20 - clearance, 20 - clearance)
    assert tray["frame"][0].contains(opening)
    parts = [*pieces.values(), *tray["frame"], *tray["base"]]
    assert min(a.distance(b) for a, b in combinations(parts, 2)) > 2.9
    assert shapely.box(*map(float, root.get("viewBox").split())).contains(shapely.union_all(parts))


def test_copies_holes_and_names_are_cut_as_they_are():
    pieces = [tf.Piece("<&>", "###/#.#/###"), tf.Piece("M", "#", max="any")]
    puzzle = tf.Puzzle("4x3", pieces, title="</title>\x07")
    text, _ = cutting_svg(puzzle, kit_for(puzzle, tf.solve(puzzle).solution), 10, 0.2)
    (name, loops), *others = paths_in(text, "pieces")
    assert (name, [size(loop) for loop in loops]) == ("<&>", [(10.2, 10.2), (29.8, 29.8)])
    assert len(others) in (4, 12)
    assert set(re.findall('stroke-width="(.*?)"', text)) == {"0.025"}
    with pytest.raises(tf.PuzzleError, match="'A' would fall apart"):
        kit_for(tf.Puzzle("3x3", [tf.Piece("A", "#./.#")]), None)


def test_only_a_piece_that_must_not_flip_is_marked():
    puzzle = tf.Puzzle("4x2", "tetrominoes:LO", moves="rotate")
    text, _ = cutting_svg(puzzle, kit_for(puzzle, None), 10, 0.2)
    ((_, (arrow,)),) = paths_in(text, "marks")
    assert dict(paths_in(text, "pieces"))["L"][0].contains(arrow)


def test_a_sheet_has_one_scale_and_keeps_the_answer_apart():
    puzzle = tf.Puzzle("20x3", "pentominoes", title="<script>")
    page = printable_html(tf.solve(puzzle).solution, kit_for(puzzle, None), 8)
    question, answer = map(ElementTree.fromstring, re.findall("<section>.*?</section>", page, re.S))
    assert question.findtext("h1") == "<script>"
    board, *pieces = question.iter("svg")
    assert (len(pieces), len(list(board.iter("text"))), len(list(answer.iter("text")))) == (
        12,
        0,
        12,
    )
    for picture in board, *pieces:
        cells = float(picture.get("viewBox").split()[2])
        assert float(picture.get("width").removesuffix("mm")) == pytest.approx(8 * cells)
    assert "section + section { break-before: page }" in page


def test_a_sheet_states_the_rules(quick_cli, tmp_path):
    quick_cli("sheet", "--board", "7x7", "--goal", "most", "--moves", "rotate", "-o", "a.html")
    page = (tmp_path / "a.html").read_text()
    assert "the best is 45 squares. Pieces may be turned, but not flipped" in page


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("cut scott --clearance 8", 2, "at most half a cell"),
        ("cut scott --cell-size nan", 2, "--cell-size': write a length"),
        ("cut scott -o missing/a.svg", 2, "folder does not exist"),
        ("sheet 20x3 --cell-size 20", 2, "do not fit on a page; 8.8 mm would"),
        ("sheet --board 9x9 -o a.html", 1, "Impossible"),
    ],
)
def test_what_cannot_be_made_is_one_line(quick_cli, tmp_path, arguments, status, message):
    result = quick_cli(*arguments.split())
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (status, "", 1)
    assert message in result.stderr
    assert not list(tmp_path.iterdir())


def test_other_commands_load_neither_pillow_nor_shapely():
    script = (
        "import sys; from tilefit.cli.app import run; run(['count', '20x3']); "
        "print({'PIL', 'shapely'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("set()\n")
