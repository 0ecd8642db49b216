"""BurrTools' .xmpuzzle files, in and out."""

import gzip
import re
from dataclasses import replace

import pytest
import reference
from hypothesis import assume, given, settings
from hypothesis import strategies as st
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


def pairs(*numbers):
    return "".join(f'<pair piece="{piece}" result="{result}"/>' for piece, result in numbers)


def read(text, problem="1"):
    return read_source(text.encode("latin-1"), "", problem=problem).draft.puzzle()


def exported(puzzle):
    return gzip.decompress(to_burrtools(puzzle)).decode()


def as_burrtools_sees(puzzle):
    text = re.sub(r"(?s)<comment>.*</comment>", "", exported(puzzle))
    return read_source(text.encode(), "").draft.puzzle()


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


def test_colours_become_a_pattern_or_else_zones():
    def with_pairs(text, *numbers):
        return read(text.replace("<bitmap/>", f"<bitmap>{pairs(*numbers)}</bitmap>"))

    coloured = FILE.replace("###+##", "#1#2#3+##")
    lettered = with_pairs(coloured.replace(">##<", ">#1#2<"), (0, 0), (1, 1), (1, 2))
    assert dict(lettered.board.pattern) == {(0, 0): "A", (0, 1): "B", (0, 2): "B"}
    assert [piece.pattern for piece in lettered.pieces] == [None, "A/B"]
    plain = coloured.replace(">##<", ">#1#1<").replace("#_#_#___", "#2_#2_#2___")
    zoned = with_pairs(plain, (0, 0), (0, 1), (1, 1), (1, 2))
    assert [zoned.board.cells - piece.within for piece in zoned.pieces] == [{(0, 0)}, {(0, 2)}]


def test_max_holes_limits_the_empty_voxels():
    text = FILE.replace("###+##", "++++++")
    totals = [
        tf.count(read(text.replace('state="0"', f'maxHoles="{most}"'))).total for most in (0, 1, 3)
    ]
    assert totals == [0, 12, 20]  # the L lies in 8 ways, and a domino beside it in 1 or 2


def test_y_runs_up_a_flat_board_but_not_in_the_first_exports():
    puzzle = tf.Puzzle("..#/.##/###", [tf.Piece("L", "##/#.", min=1)])
    text = exported(puzzle)
    assert 'name="board" type="0">___#__##_<' in text
    assert as_burrtools_sees(puzzle) == puzzle
    old = re.sub(r"(?s)<comment>.*</comment>", "<comment />", text)
    assert read(old.replace("___#__##_", "##_#_____").replace("#_##", "###_")) == puzzle


def test_an_export_keeps_labels_values_and_symmetries():
    board = tf.Board.from_text("..?")
    pieces = [tf.Piece("D", "##", value=7, colour="#123456")]
    puzzle = tf.Puzzle(replace(board, labels="a < ]]>"), pieces, "fit")
    text = exported(puzzle)
    assert read(text) == puzzle
    assert tf.count(read(text)).unique == 2
    assert ">+++1<" in text  # the colour breaks the symmetry in BurrTools too


def test_colours_that_no_rules_can_state_read_back():
    pieces = [
        tf.Piece("A", pattern="KW", within=[(0, 0), (0, 1), (0, 2)]),
        tf.Piece("B", pattern="KW", within=[(0, 1), (0, 2), (0, 3)]),
    ]
    puzzle = tf.Puzzle(tf.Board(4, 1, pattern="KWKW"), pieces)
    with pytest.raises(tf.PuzzleError, match="cannot be written"):
        as_burrtools_sees(puzzle)
    assert read(exported(puzzle)) == puzzle


@pytest.mark.parametrize(
    ("old", "new", "total"),
    [(">######<", ">##_##_<", 2), ('max="3"', 'max="2"', 0), ('y="2" z="1"', 'y="1" z="2"', 3)],
)
def test_a_change_in_burrtools_outweighs_the_comment(old, new, total):
    text = exported(tf.Puzzle("3x2", [tf.Piece("D", "##", max=3)]))
    source = read_source(text.replace(old, new).encode(), "")
    assert tf.count(source.draft.puzzle()).total == total
    assert "not the one in the comment" in source.notes[-1]


def test_a_solid_keeps_its_hand():
    puzzle = read(FILE.replace("#_#_#___", "###__#__"))
    # The file's x runs down the page and its y across, which with z upwards is right-handed.
    assert puzzle.pieces[0].shape.to_text() == "##/#.|../#."
    assert (puzzle.board.grid, puzzle.moves) == ("cube", "rotate")


def test_a_prism_on_an_even_place_has_its_base_down():
    text = FILE.replace('gridType type="0"', 'gridType type="1"').replace("###+##", "###_#_")
    text = text.replace('y="1" z="2"', 'y="2" z="1"').replace("#_#_#___", "###_____")
    assert read(text).board == tf.Board.from_text("triangle 2", grid="triangle")


def test_balls_in_a_plane_of_hexagons_turn_over():
    hooked = tf.Piece("J", cells=[(0, 0, 4), (0, 1, 3), (0, 2, 2), (1, 2, 1)], grid="sphere")
    with pytest.raises(tf.PuzzleError, match="in every way, and piece 'J' may not be mirrored"):
        to_burrtools(tf.Puzzle("tetrahedron 4", [hooked]))
    written = as_burrtools_sees(tf.Puzzle("tetrahedron 4", [hooked], moves="free"))
    assert written.pieces[0].moves == "free"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({'gridType type="0"': 'gridType type="3"'}, "the grid of rhombic tetrahedra"),
        ({'gridType type="0"': 'gridType type="1"'}, "the result.*prisms are stacked"),
        (
            {
                "###+##": "#1#2#3+##",
                ">##<": ">#1#2<",
                "<bitmap/>": f"<bitmap>{pairs((0, 0), (0, 1), (1, 1), (1, 2))}</bitmap>",
            },
            "colour constraints cannot be written as patterns or zones",
        ),
        ({">##<": ">#+<"}, "variable voxels"),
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
    again = as_burrtools_sees(puzzle)
    assert (again.title, again.board.cells) == (puzzle.title, puzzle.board.cells)
    try:
        assert set(reference.solutions(again, limit=2000)) == set(
            reference.solutions(puzzle, limit=2000)
        )
    except reference.TooMany:
        assume(False)


@settings(max_examples=settings().max_examples // 4)
@given(st.data(), st.sampled_from(["square", "triangle", "cube", "sphere"]))
def test_rules_and_other_grids_keep_their_number_of_solutions(data, kind):
    puzzle = data.draw(solved_puzzles(goals=("fill", "fit"), ruled=True, kind=kind))[0]
    pieces = [replace(piece, moves=None, covers=None, apart=None) for piece in puzzle.pieces]
    puzzle = tf.Puzzle(puzzle.board, pieces, puzzle.goal, required=puzzle.required)
    try:
        assert read_source(to_burrtools(puzzle), "").draft.puzzle() == puzzle
        again = as_burrtools_sees(puzzle)
    except tf.PuzzleError as refusal:
        assume(not re.search("no copy|cannot be written|every way|on none", str(refusal)))
        raise
    assert tf.count(again).total == tf.count(puzzle).total


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--moves", "rotate"], "piece 'F' may not be flipped"),
        (["--goal", "most"], "no goal 'most'"),
        (["--place", "X:0,1"], "no placed pieces"),
        (["--apart", "edges"], "no rule 'apart'"),
        (["--wrap", "both"], "no 'wrap'"),
        (["--board", "3x3", "--pieces", "trihexes"], "no grid of hexagons"),
        (["--board", "3x3x3", "--pieces", "soma", "--moves", "free"], "'A' may be mirrored"),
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
