"""Pieces from a file of drawings, or from a Fillit file."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tilefit as tf
from tilefit.formats.files import read_source

EXAMPLES = Path(__file__).parent.parent / "examples"


def summary(text, **choices):
    pieces = read_source(text.encode(), "", **choices).parts["pieces"]
    return " ".join(f"{p.name}={p.shape.to_text()}" + f"*{p.max}" * (p.max != 1) for p in pieces)


@pytest.mark.parametrize(
    "text",
    [
        "###\n.#.\n\n.##\n##.\n",
        "My pieces\n###\n.#\n\n\n.##\n##",
        "  ###\n   #\n\n   ##\n  ##\n",
        "# my pieces\nXXX\n.X.\n\n.XX\nXX.",
        "1 1 1\n0 1 0\n\n0 1 1\n1 1 0",
        "x,x,x\n,x,\n,,\n,x,x\nx,x,",
        "1;1;1\n0;1;0\n;;\n0;1;1\n1;1;0",
        "###/.#.\n.##/##.",
        "AAA\n.A.\n\n.BB\nBB.",
        "A\n###\n.#.\nB\n.##\n##.",
        "Piece A:\nooo\n o\n\nPiece B:\n oo\noo",
        "A: ###/.#.\nB = .##/##.",
    ],
)
def test_ways_to_draw_pieces(text):
    assert summary(text) == summary(text, wanted="pieces") == "A=###/.#. B=.##/##."
    assert summary(text, pieces=tf.PENTOMINOES) == "A=###/.#. B=.##/##."


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("###   ##\n #   ##", "A=###/.#. B=.##/##."),
        ("LLL\nLOO\nIOO\nI..", "L=###/#.. O=##/## I=#/#"),
        ("Big L x2\n#.\n##\n\nD x any\n##\n\n#", "Big-L=#./##*2 D=##*any A=#"),
        ("D\n##\n\nD\n#\n#", "D=##*2"),
        ("Split\n#.#", "Split=#.#"),
    ],
)
def test_names_copies_and_parts(text, pieces):
    assert summary(text, wanted="pieces") == pieces


@given(
    st.lists(
        st.sampled_from(tf.piece_set("one-sided-pentominoes+trominoes+monominoes")),
        min_size=1,
        unique=True,
    ),
    st.sampled_from(["#.", "# ", "*_", "10"]),
)
def test_drawn_pieces_read_back(pieces, marks):
    table = str.maketrans("#./", marks + "\n")
    text = "\n\n".join(f"{p.name}:\n{p.shape.to_text().translate(table)}" for p in pieces)
    assert summary(text, wanted="pieces") == " ".join(
        f"{p.name}={p.shape.to_text()}" for p in pieces
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("##\n\n###\n#o#\n###", "line 4: 'o' is no mark"),
        ("A\n##\n\nA\n###", "line 5: two different shapes are named 'A'"),
        ("##\n\n..\n..", "line 3: the drawing has no blocks"),
        ("XXO\nOOX", "either of 'X' and 'O' could be a block"),
        ("#" * 101, "101 cells; the limit is 100"),
        ("Just words", "there are no pieces"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(tf.PuzzleError, match=message):
        summary(text, wanted="pieces")


def test_fillit_pieces_stay_fixed_unless_moves_are_given(quick_cli):
    fillit = EXAMPLES / "four.fillit"
    assert tf.load_pieces(fillit) == tf.load_fillit(fillit)

    def total(*arguments, stdin=""):
        return int(
            quick_cli(
                "count", "--board", "5x4", "--goal", "fit", *arguments, stdin=stdin
            ).stdout.split()[1]
        )

    fixed = tf.count(tf.Puzzle("5x4", tf.load_fillit(fillit), "fit")).total
    assert total("--pieces", fillit) == total("-", stdin=fillit.read_text()) == fixed
    assert total("--pieces", fillit, "--moves", "free") > fixed


def test_commands_take_a_file_of_pieces(quick_cli):
    drawn = EXAMPLES / "calendar-pieces.txt"
    result = quick_cli("solve", EXAMPLES / "calendar-board.csv", "--pieces", drawn)
    assert result.returncode == 0
    assert "Read 8 pieces" in result.stderr
    assert quick_cli("shapes", drawn).stdout.count("perimeter") == 8
    assert "7x7" in quick_cli("square", "--pieces", drawn).stderr
    assert "holds only pieces; add a board" in quick_cli("solve", drawn).stderr
