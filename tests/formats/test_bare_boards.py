"""A board alone, as people type it and spreadsheets save it."""

import json
import pickle
from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from strategies import boards

import tilefit as tf
from tilefit.formats.draft import PuzzleDraft
from tilefit.formats.files import read_source

SCOTT, TOWER = tf.builtin("scott").board, tf.builtin("tower").board


def typed(board, cell, hole, between="", start="", end=""):
    marks = {".": cell, "#": hole}
    rows = board.to_text().split("\n")
    return "".join(start + between.join(map(marks.get, row)) + end + "\n" for row in rows)


def read(text, pieces=tf.PENTOMINOES, **choices):
    return read_source(text.encode(), "", pieces=pieces, **choices)


@pytest.mark.parametrize("board", [SCOTT, TOWER], ids=["scott", "tower"])
@pytest.mark.parametrize(
    "style",
    [
        (".", "#"),
        ("#", "."),
        ("1", "0"),
        ("0", "1", " "),
        ("x", "X"),
        ("o", " "),
        ("X", " ", " "),
        ("#", ","),
        ("-", "|"),
        ("?", "!"),
        ("\N{WHITE LARGE SQUARE}\ufe0f", "\N{BLACK LARGE SQUARE}"),
        ("\N{FULLWIDTH DIGIT ONE}", "0", "\xa0"),
        (".", "#", "", "\t", "  "),
        (".", "#", "", '"', '",'),
        ("1", "0", ","),
        ("1", "0", ", ", "[", "],"),
        ("1", "0", " ", "[", "]"),
        ("1", "0", " | ", "| ", " |"),
        ("1,0", "0,0", ";"),
        ("1.000e+00", "0.000e+00", " "),
        ('"#"', '"."', ",", ",", ",,"),
        ("TRUE", "FALSE", "\t"),
        ("x", "", ","),
        ("x", "", "\t"),
    ],
    ids=repr,
)
def test_any_two_marks(board, style):
    for above, below in ("", ""), ("\nMy board, no. 1\n\n", "\n\nFor the pentominoes\n"):
        source = read(above + typed(board, *style) + below)
        assert (source.kind, source.draft) == ("board", PuzzleDraft(board))
        assert "was taken as a cell" in source.notes[0]
        assert ("Lines 2 and" in source.notes[-1]) == bool(above)


@pytest.mark.parametrize(
    "text",
    [
        "Scott\n=====\n" + typed(SCOTT, ".", "#"),
        "Scott\n=====\n\n" + typed(SCOTT, "x", "."),
        "Go\n---\n\n" + typed(SCOTT, "#", "."),
        "8x8\n" + typed(SCOTT, "x", "."),
        "# A\n" + typed(SCOTT, "#", "."),
        "Area = 60\n" + typed(SCOTT, ".", "#"),
        "```text\n" + typed(SCOTT, ".", "#") + "```\n",
        "sep=;\n" + typed(SCOTT, "1", "0", ";") + ";;;;;;;\n",
        "A,B,C,D,E,F,G,H\n" + typed(SCOTT, "1", "0", ","),
        ",0,1,2,3,4,5,6,7\n"
        + "".join(f"{n},{row}\n" for n, row in enumerate(typed(SCOTT, "1", "0", ",").split())),
        typed(SCOTT, ".", "#").replace("\n", "\n\n"),
        typed(SCOTT, "1", "0", ",").replace("\n", "\n\n", 1),
        typed(SCOTT, "x", ".").replace("x", "X", 3),
        typed(SCOTT, "x", "", ";").replace("x", "X", 3).replace("\n", "\n   \n", 1),
        "Scott,,,,,,,\n" + typed(SCOTT, "", "x", ","),
        typed(SCOTT, "x", ".").strip().replace("\n", "|"),
        typed(SCOTT, ".", "#").strip().replace("\n", "/"),
        json.dumps([[int((r, c) in SCOTT.cells) for c in range(8)] for r in range(8)]),
        str(tf.solve(tf.builtin("scott"), workers=1).solution),
        tf.to_line(tf.solve(tf.builtin("scott"), workers=1).solution),
    ],
    ids=lambda text: repr(text[:20]),
)
def test_other_ways_to_save_a_board(text):
    assert read(text).draft == PuzzleDraft(SCOTT)


@given(
    boards(symmetric=False),
    st.lists(st.sampled_from("#.01xo*@"), min_size=2, max_size=2, unique=True),
    st.sampled_from(["", " ", ",", ";", "\t", ", "]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_a_typed_board_reads_back(board, marks, between, encoding):
    assume(board.height > 1 or board.width > 2)
    board = tf.Board(board.width, board.height, board.holes)
    data = ("My board\n\n" + typed(board, *marks, between)).encode(encoding)
    assert read_source(data, "", cell=marks[0]).draft == PuzzleDraft(board)


@pytest.mark.parametrize(
    ("text", "cell", "drawing"),
    [
        ("My board\n\n***\n###\n###\n", "#", "###/.../..."),
        ("###\n###\n***\n\nThe end\n", "#", ".../.../###"),
        ("My board\n***\n###\n###\n", "#", ".../..."),
        ("My board\n\n***\n\n###\n###\n", "#", ".../..."),
    ],
)
def test_a_row_of_stars_is_an_underline_only_by_a_title_or_apart(text, cell, drawing):
    assert read(text, cell=cell).draft.board == tf.Board.from_text(drawing)


@pytest.mark.parametrize(
    ("text", "drawing"),
    [("g = array([[x;x; ; ],\n [x;x; ;x]])", "..##/..#."), ("My board\nx;x; ;x;x", "..#..")],
)
def test_an_empty_field_does_not_end_a_row(text, drawing):
    assert read(text, cell="x").draft.board == tf.Board.from_text(drawing)


def test_an_unclear_mark_is_asked_for():
    dominoes = [replace(tf.piece_set("dominoes")[0], max="any")]
    for text, pieces in ("XXoo\nXXoo", tf.piece_set("tetrominoes:O")), ("XXXo\nXXXo", dominoes):
        with pytest.raises(tf.ChoiceNeeded, match="--cell MARK") as asked:
            read(text, pieces)
        choice = pickle.loads(pickle.dumps(asked.value))
        assert (choice.option, choice.choices) == ("cell", ("X", "o"))
        assert "--" not in choice.question
        assert (0, 3) in read(text, pieces, cell="O").draft.board.cells
    assert read("x,,x\n,x,", cell="blank").draft.board.to_text() == "#.#\n.#."


def test_the_pieces_area_may_choose_the_rarer_mark():
    assert len(read(typed(SCOTT, ".", "#"), tf.piece_set("tetrominoes:O")).draft.board.cells) == 4


def test_a_small_board_is_told_from_a_fillit_piece():
    text = "....\n.##.\n.##.\n....\n"
    assert (read(text, tf.piece_set("tetrominoes:LLL")).kind, read(text).kind) == (
        "board",
        "fillit",
    )


def test_short_rows_end_in_holes():
    text = "\n".join(row.rstrip("#") for row in TOWER.to_text().split("\n"))
    source = read(text)
    assert source.draft == PuzzleDraft(TOWER)
    assert "short rows" in source.notes[-1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("NaN,1,1\n1,0,1\n1,1,1", "line 1: 'NaN' is no mark"),
        ("1,1,1\n1,0,\n1,1,1", "ragged: line 2 has 2 marks and line 1 has 3"),
        ("1,1,1\n,0,1\n1,1,1", "line 2: a place is blank"),
        ("....\n...\n....", "ragged: line 2 has 3 marks"),
        ("Dear diary,\nnothing today", "there is no board here"),
        ("PK\3\4", "workbook.*save it as CSV"),
        ("{\\rtf1 ....}", "rich text"),
    ],
)
def test_a_slip_is_named_and_never_read_as_a_board(text, message):
    with pytest.raises(tf.PuzzleError, match=message):
        read(text, cell="1" if "1,1" in text else ".", wanted="board")


@pytest.mark.parametrize(
    ("text", "board", "note"),
    [
        ("xx xx\nxx xx", "..#../..#..", ""),
        ("2,x,x,x\n3,x,o,x\n4,x,x,x\n5,o,x,x", ".../.#./.../#..", ""),
        ("array([[110],\n [011]])", "..#/#..", ""),
        ("   \tx\n   x\t\n   \t\tx", "#.#/.##/##.", ""),
        ("xxxx\nx#ox\nx#xx", "..../.##./.#..", "as holes: '#' and 'o'"),
        ("xxoxx\nx#xxx", "..#../.#...", "as holes: '#' and 'o'"),
        ("  xx\nxx*x\nxxxx", "##../..#./....", "as holes: a blank and '*'"),
        ("x,B,\nx,x,x\n,x,x", ".##/.../#..", ""),
        ("2 3\n1 1 1\n1 0 1", ".../.#.", "Line 1 was not"),
        ('{"name": "Tray", "grid": [[1, 1, 0], [1, 2, 1]]}', "..#/.#.", ""),
        ("xxxxx\nxx xx", "...../..#..", ""),
        ("xx.x x.xx", "..#./.#..", ""),
        ("x,x\n,\nx,x\nx,x", "../##/../..", "Line 2 was empty, and kept"),
        ("x x\nxxx\n\nxxx", ".#./.../###/...", "Line 3 was empty, and kept"),
        ("x x\n\nxxx\n\nxxx\n\n", ".#./.../...", "Lines 2 and 4 were empty, and not"),
        ("x x\r\r\nxxx\r\r\nxxx\r\r\n", ".#./.../...", ""),
        ("xx.\n\nxxx\nxxx", "..#/.../...", "Line 2 was empty, and not"),
        ("x x\nx x", "../..", "taken as spacing"),
        ("array([[1, 1, 0],\n       [1, 1, 1],\n       [0, 1, 1]])", "..#/.../#..", ""),
        ("board = np.array([[1, 1, 0],\n [1, 1, 1]], dtype=int)", "..#/...", ""),
        ("grid = [[1,1,0],\n [1,1,1]];", "..#/...", ""),
        ("grid = [[1,1,0],[1,1,1]]", "..#/...", ""),
        ("board = [\n [1,1,0],\n [1,1,1],\n]", "..#/...", ""),
        ('rows = ["xx.",\n "xxx"]', "..#/...", ""),
        ("[[1. 1. 0.]\n [1. 1. 1.]]", "..#/...", ""),
        (",0,1,2\n0,1,1,0\n1,1,1,0", "..#/..#", ""),
        (",0,1,2\n0,1,1,0", "..#", ""),
        ("0,1,1\n1,1,0", "#../..#", ""),
        ("1,x,x\n2,x,.\n3,x,x\n,x,x", "../.#/../..", ""),
        ("1 xxx#\n2 xxx#\n3 xxxx", "...#/...#/....", ""),
        ("1: xx#\n2: xxx", "..#/...", ""),
        ("  1 2 3\n1 x x .\n2 x x x\n3 x x x", "..#/.../...", "Line 1 was not"),
        ("+---+\n|xx#|\n|xxx|\n+---+", "..#/...", ""),
        ("+---+---+\n| x |   |\n+---+---+\n| x | x |\n+---+---+", ".#/..", ""),
        (
            "\u250c\u2500\u2500\u2510\n\u2502x.\u2502\n\u2502xx\u2502\n\u2514\u2500\u2500\u2518",
            ".#/..",
            "",
        ),
    ],
)
def test_no_row_or_column_is_lost_or_gained(text, board, note):
    source = read(text, cell="x" if "x" in text else "1")
    assert source.draft == PuzzleDraft(tf.Board.from_text(board))
    assert note in " ".join(source.notes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("xx xx", "line 1: a space could be a hole or the end of a row"),
        ("xxx\nxxx\n\nxxx\nxxx", "line 3: this empty line could be a row of holes"),
        ("x  x\nx  x", "line 1: the spaces could be holes"),
        ("xx. the top row\nxxx\nx.x", "line 1: .* holds a row"),
        ("int a[3][3] = {{1,1,0},\n1,1,1\n1,0,1", "line 1: '{' is never closed"),
        ('{"width": 3, "holes": [[0, 0], [0, 1]]}', "a list of holes is not read"),
        ("1 2 3 4\n5 6 7 8\n    9 10", "line 3: places seem left blank"),
    ],
)
def test_what_could_be_two_boards_is_refused(text, message):
    with pytest.raises(tf.PuzzleError, match=message):
        read(text, wanted="board")


CALENDAR = "Jan Feb Mar\nApr May Jun\n1 2 3 4\n5 6 7 8\n# # 9 10"


@pytest.mark.parametrize(
    "text",
    [
        CALENDAR,
        "Half a calendar\n\n" + CALENDAR.replace("Mar", "Mar -"),
        "Days\n" + CALENDAR.replace("#", "").replace(" ", ","),
        json.dumps([row.split() for row in CALENDAR.split("\n")]),
        "\n".join(f"({r}, {c})" for r, c in tf.Board.from_text("...#/...#/..../..../##..").cells),
    ],
)
def test_labels_or_coordinates_are_cells(text):
    labels = (
        "Jan Feb Mar - / Apr May Jun - / 1 2 3 4 / 5 6 7 8 / - - 9 10" if "Jan" in text else None
    )
    board = tf.Board.from_text("...#/...#/..../..../##..", labels=labels)
    assert read(text).draft == PuzzleDraft(board)


def test_three_marks_need_the_area_or_an_answer():
    text = "0 0 2\n0 1 0\n2 0 0"
    assert read(text, tf.piece_set("trominoes")).draft.board.to_text() == "..#\n.#.\n#.."
    with pytest.raises(tf.ChoiceNeeded) as asked:
        read(text)
    assert asked.value.choices == ("0", "2", "1")
    assert read(text, cell="01").draft.board.to_text() == "..#\n...\n#.."


def test_indentation_that_could_be_holes_is_asked_about():
    text = ".*..\n ....\n  ...."
    with pytest.raises(tf.ChoiceNeeded, match="'aligned' and 'indented'"):
        read(text, cell=".")
    assert read(text, cell=".", reading="indented").draft.board.width == 6


@pytest.mark.parametrize(
    "text",
    [
        "#FFIIIII\n#.FF....\n#.F.....",
        "My start\n# f f i i i i i\n# . f f . . . .\n# . f . . . . .",
        "#aabbbbb\n#.aa....\n#.a.....",
        "#,F,F,I,I,I,I,I\n#,.,F,F,.,.,.,.\n#,.,F,.,.,.,.,.",
    ],
)
def test_pieces_that_are_lettered_in_are_placed(text):
    draft = read(text, wanted="board").draft
    assert draft.board == tf.Board.from_text("#......./#......./#.......")
    assert sorted((each.piece, each.cells[0]) for each in draft.placed) == [
        ("F", (0, 1)),
        ("I", (0, 3)),
    ]


def test_a_letter_that_is_no_piece_is_not_quietly_a_hole():
    with pytest.raises(tf.PuzzleError, match="'I' draws none of the pieces"):
        read("LL..\nL...\n..II", tf.piece_set("trominoes:LLLI"))
    with pytest.raises(tf.ChoiceNeeded, match="'started' and 'plain'"):
        read(".X...\nXXX..\n.X...")
    blocked = read("0 0 2 2\n0 1 0 0", tf.piece_set("monominoes+tetrominoes:L"), cell="0").draft
    assert blocked == PuzzleDraft(tf.Board.from_text("..##/.#.."))


def test_the_command_reports_its_choice_or_asks(quick_cli, tmp_path):
    (tmp_path / "a.csv").write_text(typed(SCOTT, "0", "1", ";"), encoding="utf-16")
    result = quick_cli("count", "a.csv", "--pieces", "pentominoes")
    assert result.stdout == "total    520\nunique   65\n"
    assert result.stderr.startswith("a.csv: '0' was taken as a cell, because")
    assert "--pieces" in quick_cli("count", "a.csv").stderr
    flags = "--board", "a.csv", "--pieces", "dominoes", "--repeat"
    result = quick_cli("count", *flags)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "--cell MARK" in result.stderr
    assert quick_cli("count", *flags, "--cell", "1").stdout.startswith("total    2\n")


def test_load_takes_the_pieces_and_logs_its_choice(tmp_path, caplog):
    (tmp_path / "a.txt").write_text(typed(SCOTT, "#", "."))
    assert tf.load(tmp_path / "a.txt", pieces="pentominoes") == tf.Puzzle(SCOTT, tf.PENTOMINOES)
    assert "'#' was taken as a cell" in caplog.text
