"""BurrTools' .xmpuzzle files, in and out."""

import gzip
from dataclasses import replace

import pytest
import reference
from hypothesis import assume, given, settings
from strategies import solved_puzzles

import tilefit as tf
from tilefit.formats.burrtools.writer import to_burrtools
from tilefit.formats.files import read_source

FILE = """<?xml version="1.0"?>
<puzzle version="2"><gridType type="0"/><colors/>
 <shapes>
  <voxel x="3" y="1" z="2" type="0" name="tray">###+##</voxel>
  <voxel x="2" y="2" z="2" type="0" name="pi\xe8ce en L">#_#_#___</voxel>
  <voxel x="1" y="1" z="2" type="0">##</voxel>
 </shapes>
 <problems>
  <problem name="Mixed" state="0">
   <shapes><shape id="1"/><shape id="2" min="0" max="3"/></shapes><result id="0"/><bitmap/>
  </problem>
  <problem name="Dominoes"><shapes><shape id="2" count="3"/></shapes><result id="0"/></problem>
 </problems><comment/>
</puzzle>"""
MIXED = tf.Puzzle(
    ".../?..",
    [tf.Piece("pi\xe8ce-en-L", "##/#.", min=1), tf.Piece("S3", "#/#", max=3)],
    title="Mixed",
)


def read(text, problem="1"):
    return read_source(text.encode("latin-1"), "", problem=problem).draft.puzzle()


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("encoding", ["latin-1", "utf-8", "utf-16"])
def test_a_flat_puzzle_may_lie_in_any_plane(tmp_path, pack, encoding):
    (tmp_path / "a").write_bytes(pack(FILE.encode(encoding)))
    assert tf.load(tmp_path / "a", problem=1) == MIXED


def test_the_problem_is_chosen_by_number_or_name(quick_cli, tmp_path):
    with pytest.raises(
        tf.ChoiceNeeded, match=r"1 \(Mixed\) and 2 \(Dominoes\).*--problem"
    ) as asked:
        read(FILE, None)
    assert (asked.value.option, asked.value.choices) == ("problem", ("1", "2"))
    assert read(FILE, "dominoes") == read(FILE, "2") != MIXED
    assert quick_cli("count", "-", "--problem", 2, stdin=FILE).stdout.startswith("total    3\n")
    assert "only with a BurrTools file" in quick_cli("count", "10x6", "--problem", 2).stderr


def test_rules_that_change_nothing_or_have_a_match_are_kept():
    coloured = FILE.replace("###+##", "#1#1#+##").replace(">##<", ">#2#<")
    assert (
        read(coloured.replace("<bitmap/>", '<bitmap><pair piece="1" result="0"/></bitmap>'))
        == MIXED
    )
    assert read(FILE.replace('state="0"', 'maxHoles="1"')) == MIXED
    assert read(FILE.replace('state="0"', 'maxHoles="0"')).board == tf.Board(3, 2)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"#_#_#___": "###_#___"}, r"problem 1: shape S2 \('pi\xe8ce en L'\): it is 3D \(2x2x2\)"),
        ({'y="1" z="2" type="0" name="tray">': 'y="2" z="2" type="0">######'}, "the result.*3D"),
        ({'gridType type="0"': 'gridType type="2"'}, "the grid of spheres"),
        ({"###+##": "#1##+##", ">##<": ">#2#<"}, "shape S3: colour constraints"),
        ({">##<": ">#+<"}, "variable voxels"),
        ({"###+##": "##++##", 'state="0"': 'maxHoles="1"'}, "maxHoles"),
        ({'min="0" max="3"': 'max="3"'}, "shape S3: its quantity has max; give count alone"),
        ({'min="0" max="3"': 'min="3"'}, "its quantity has min;"),
        ({'min="0"': 'count="2" min="0"'}, "its quantity has count, min and max;"),
        ({'version="2"': 'version="3"'}, "format 3 is unknown"),
        ({'shape id="1"': 'shape id="7"'}, "shape S8, which the file lacks"),
        ({'result id="0"': 'result id="4294967295"'}, "no result shape"),
        ({"###+##": "###"}, "3 voxels, not 3x1x2"),
        ({"</puzzle>": ""}, "not valid XML.*line 14"),
        ({"<puzzle": '<!DOCTYPE a [<!ENTITY b "c">]><puzzle'}, "DOCTYPE"),
    ],
)
def test_what_cannot_be_represented_is_refused_by_name(changes, message):
    text = FILE
    for old, new in changes.items():
        text = text.replace(old, new)
    with pytest.raises(tf.PuzzleError, match=message):
        read(text)


@settings(max_examples=settings().max_examples // 2)
@given(solved_puzzles(goals=("fill", "fit")))
def test_a_written_puzzle_reads_back_with_the_same_solutions(solved):
    puzzle = solved[0]
    assume(any(piece.max for piece in puzzle.pieces))
    pieces = [replace(piece, moves=None) for piece in puzzle.pieces]
    puzzle = replace(puzzle, pieces=pieces, moves="free", placed=(), title='<"\xe9&>')
    again = read_source(to_burrtools(puzzle), "").draft.puzzle()
    assert (again.title, again.board.cells) == (puzzle.title, puzzle.board.cells)
    try:
        assert set(reference.solutions(again, limit=2000)) == set(
            reference.solutions(puzzle, limit=2000)
        )
    except reference.TooMany:
        assume(False)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--moves", "rotate"], "piece 'F' may not be flipped"),
        (["--goal", "most"], "no goal 'most'"),
        (["--place", "X:0,1"], "no placed pieces"),
    ],
)
def test_what_burrtools_cannot_hold_is_refused(quick_cli, tmp_path, flags, message):
    result = quick_cli("convert", "10x6", "a.xmpuzzle", *flags)
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])
    assert message in result.stderr


def test_convert_goes_there_and_back(quick_cli, tmp_path):
    quick_cli("convert", "scott", "a.XMPUZZLE")
    assert gzip.decompress((tmp_path / "a.XMPUZZLE").read_bytes()).startswith(b"<?xml")
    quick_cli("convert", "a.XMPUZZLE", "a.toml")
    assert tf.load(tmp_path / "a.toml") == tf.builtin("scott")
    assert 'board = "5x3"' in quick_cli("convert", "--board", "5x3", "-").stdout
    assert "must end in .toml, .xmpuzzle or .dlx" in quick_cli("convert", "scott", "a.json").stderr
