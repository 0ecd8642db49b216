"""The one-line form, and `tilefit check`."""

import json
from dataclasses import replace

import pytest
import strategies
from hypothesis import given, settings
from hypothesis import strategies as st
from partial import arrangements

import tilefit as tf
from tilefit.formats.line.reader import LineReader

FIVE = tf.Puzzle("5x5", "pentominoes")
LINE = "FFLLI YFFLI YFTLI YYTLI YTTTI"
ROWS = LINE.split()
GREEK = str.maketrans("IYT", "\u0399\u03a5\u03a4")
AWKWARD_NAMES = ["A", "a", "B", "b", "?", "AA", "A1", "#1", "..", "/", ";", '"', "\u0391", "\u2026"]


def lines_in(text, reader):
    return list(reader.lines_in(enumerate(text.splitlines(), 1)))


@st.composite
def awkward_puzzles(draw):
    puzzle = draw(strategies.puzzles())
    names = draw(st.permutations(AWKWARD_NAMES))
    pieces = [replace(piece, name=name) for piece, name in zip(puzzle.pieces, names, strict=False)]
    return replace(puzzle, pieces=pieces, placed=())


@given(arrangements() | arrangements(awkward_puzzles()))
def test_a_line_identifies_its_arrangement(state):
    line = tf.to_line(state)
    assert tf.from_line(line, state.puzzle) == state
    assert lines_in(f"\n{line}\n", LineReader(state.puzzle)) == [(2, line)]


@settings(max_examples=80)
@given(arrangements())
def test_a_drawing_is_read_too(state):
    reader = LineReader(state.puzzle)
    assert [reader(line) for _, line in lines_in(f"{state}\n{state}", reader)] == [state, state]


@given(
    st.text("FLIYTB.#,:1 ;\n\u03a4", max_size=40), st.sampled_from(["1x1", "2x2", "#./..", "3x1"])
)
def test_any_text_is_read_or_refused_in_one_line(text, board):
    reader = LineReader(tf.Puzzle(board, [tf.Piece("F", "#", max="any"), tf.Piece("T", "##")]))
    for _, line in lines_in(text, reader):
        try:
            outcome = tf.to_line(reader(line))
        except tf.PuzzleError as error:
            outcome = str(error)
        assert len(outcome.splitlines()) == 1


@pytest.mark.parametrize(
    "text",
    [
        LINE.translate(GREEK),
        LINE.replace("FFLLI YF", "FFLL\u0399 \u03a5F"),
        LINE.lower(),
        f"\ufeff \u201c{LINE}\u201d\u200b;;",
        f"# Solution for the 5x5 board\n\n{LINE}",
        f"\x1b[1;31m{LINE}\x1b[0m",
        *(separator.join(ROWS) for separator in ("\t", "\u00a0", ",", ", ", ";", "/", " | ", "\n")),
        ",".join(f'"{row}"' for row in ROWS),
        *("\n".join(map(separator.join, ROWS)) for separator in " ,;\t"),
    ],
)
def test_lines_as_people_write_them(text):
    reader = LineReader(FIVE)
    assert [tf.to_line(reader(line)) for _, line in lines_in(text, reader)] == [LINE]


def test_copies_need_numbers_only_where_they_touch():
    puzzle = tf.Puzzle("7x1", "dominoes:DD")
    assert tf.to_line(tf.from_line("DD\u2026DD", puzzle)) == "D:1,D:1,.,.,.,D:2,D:2"
    with pytest.raises(tf.PuzzleError, match="number copies that touch"):
        tf.from_line("DDDD...", puzzle)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "0 rows; the 6x2 board has 2"),
        ("...... .....B ......", "3 rows"),
        ("...... ....B", "row 1 has 5 cells; the board is 6 wide"),
        ("Q..... .....B", r"'Q' at \(0, 0\) is no piece"),
        ("B..... .....B", r"'B' at \(0, 0\) marks a hole, but the board has none there"),
        ("...... ......", r"\(1, 5\) is a hole, which is written 'B'"),
        ("...... .IIIII", r"covers the hole at \(1, 5\)"),
        ("IIII.. .....B", "covers 4 cells, not 5"),
        ("IIII.. I....B", "has the wrong shape"),
        ("LLLL.. ...L.B", "may not be flipped"),
        ("I:1,I:1,I:1,I:1,I:1,. I:2,I:2,I:2,I:2,I:2,B", "one copy too many"),
    ],
)
def test_faults_are_named(line, message):
    with pytest.raises(tf.PuzzleError, match=message):
        tf.from_line(line, tf.Puzzle("....../.....#", "pentominoes", moves="rotate"))


def test_a_line_must_hold_the_placed_pieces():
    puzzle = tf.Arrangement(FIVE).place("I", (0, 0)).as_puzzle()
    with pytest.raises(tf.PuzzleError, match=r"lacks piece 'I' at \(0, 0\)"):
        tf.from_line(LINE, puzzle)


def test_check_reports_each_wrong_line(cli, tmp_path):
    lines = [LINE.translate(GREEK), "", LINE.replace("I", "."), LINE[:-1]]
    (tmp_path / "mine.txt").write_bytes("\r\n".join(lines).encode("utf-16"))
    result = cli("check", "--board", "5x5", "mine.txt")
    assert result.returncode == 1
    assert result.stdout.splitlines() == [
        "line 3: 5 cells left empty, the first at (0, 4)",
        "line 4: row 4 has 4 cells; the board is 5 wide",
        "1 valid solution, 2 wrong",
    ]
    data = json.loads(cli("check", "--board", "5x5", "mine.txt", "--partial", "--json").stdout)
    assert (data["checked"], data["valid"], data["faults"][0]["line"]) == (3, 2, 4)


def test_check_accepts_what_list_prints(cli):
    result = cli("check", "scott", "-", stdin=cli("list", "scott").stdout)
    assert (result.returncode, result.stdout) == (0, "65 valid solutions, 0 wrong\n")
