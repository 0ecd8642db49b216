"""Pieces from a file of drawings, or from a Fillit file."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tilefit as tf
from tilefit.formats.files import read_source

EXAMPLES = Path(__file__).parents[2] / "examples"


def summary(text, **choices):
    pieces = read_source(text.encode(), "", **choices).draft.pieces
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


@pytest.mark.parametrize(
    ("text", "pieces", "note"),
    [
        ("#####\n## ##", "A=#####/##.##", ""),
        ("I\nIIII\n\nO\nOO\nOO\n\nT\nTTT\n.T.", "I=#### O=##/## T=###/.#.", "Lines 1, 4 and 8"),
        ("X\n.X.\nXXX\n.X.\n\nL\nX.\nXX", "X=.#./###/.#. L=#./##", "Line 1 was taken as a piece's"),
        ("1\n10\n11\n\n2\n111\n010", "1=#./## 2=###/.#.", "Line 1 was taken as a piece's name"),
        ("9\n11\n\n10\n11\n10", "9=## 10=##/#.", "Line 4 was taken as a piece's name"),
        ("X\nXX\n\nX\nX", "A=#./## B=#/#", ""),
        ("L x2\n\n#.\n##\n\nI x2\n\n###", "L=#./##*2 I=###*2", "other than 1: L (2) and I (2)"),
        ("L x2\n#.\n##\n\n###\n.#.", "L=#./##*2 A=###/.#.", "L (2)"),
        ("A: ##/## x2\nB: ###", "A=##/##*2 B=###", "A (2)"),
        ("B: ###\nA: ##/##", "B=### A=##/##", ""),
        ("A: ###/.#.", "A=###/.#.", ""),
        ("x2\n##\n\nX2\n###", "A=##*2 X2=###", ""),
        ("My pieces\n\n#.  ###\n##   #", "A=#./## B=###/.#.", "line 3 was taken as 2 pieces"),
        ("My pieces\n##\n\n###\nThe end", "A=## B=###", "Lines 1 and 5 were not taken"),
        ("Split\n#.#", "Split=#.#", "one piece in 2 parts"),
        ("x,,x\nx,,x", "A=#/# B=#/#", "taken as 2 pieces"),
        ("1,\nx,x\n2,\nx,\nx,x\n3,\nx,", "1=## 2=#./## 3=#", ""),
    ],
)
def test_nothing_is_lost_or_gained(text, pieces, note):
    assert summary(text, wanted="pieces") == pieces
    assert note in " ".join(read_source(text.encode(), "", wanted="pieces").notes)


@pytest.mark.parametrize(
    "heading", ["L x2", "L (x2)", "2x L", "2 x L", "L 2x", "L: \xd72", "x2 L", "L, 2 copies"]
)
def test_ways_to_write_a_quantity(heading):
    assert summary(f"{heading}\n#.\n##\n\n###") == "L=#./##*2 A=###"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("I\nIIII\n\nO\nOO\nOO", "line 1: 'I' could be a name or a row; write 'I:'"),
        ("My pieces\nX\nXX\n\nL\nXXX", "line 2: 'X' could be a name or a row"),
        ("X\n\nXXX\n.X.", "line 1: 'X' could be a name or a row"),
        ("LL\nL.\n\nM", "line 4: no drawing follows the name 'M'"),
        ("U\n## ##", "line 2: the drawing has one heading but 2 parts"),
        ("L    T\n#.   ###\n##   .#.", "one heading but 2 parts"),
        ("My pieces\n#   ###\n##   #", "one heading but 2 parts"),
        ("### x2\n.#.\n\n##\n#.", "line 1: '### x2' could be a row or a comment"),
        ("### tee\n.#.", "line 1: '### tee' could be a row or a comment"),
        (".#. x2\n###", "line 1: .* has both blocks and words"),
        ("XXX T-piece\n.X.\n\nXX", "line 1: .* has both blocks and words"),
        ("##\nx2\n\n###", "line 2: no drawing follows this quantity"),
        ("L x2\nT\n###", "line 1: no drawing follows this quantity"),
        ("##\n\nL x2", "line 3: no drawing follows this quantity"),
        ("Square 2 x 2\n##\n##", "may hold a quantity"),
        ("L (2)\n#.\n##", "may hold a quantity"),
    ],
)
def test_what_could_be_two_sets_is_refused(text, message):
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
