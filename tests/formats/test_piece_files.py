"""Pieces from a file of drawings, or from a Fillit file."""

import pickle
from base64 import b64encode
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
        ("LL\nL.\n\nM", "L=##/#. M=#"),
        ("M\n\nLL\nL.\n\nIII", "M=# L=##/#. I=###"),
        ("SSS\n S\nM\nOO\nOO", "S=###/.#. M=# O=##/##"),
        ("2 4 2\nDEFAULT\nAAA\nA\n B\nBBB", "A=###/#.. B=.#./###"),
        ("--- L ---\n#.\n##\n--- I ---\n###", "L=#./## I=###"),
        ("#0#\n #\n\n#0\n##", "A=###/.#. B=##/##"),
        ("2\n##\n##\n\n1\n###", "2=##/## 1=###"),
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
        ("##\n\n###\n#o#\n#*#", "line 4: 'o' is no mark"),
        ("##\n\n110\n011", "line 3: no drawing follows"),
        ("2 2\n##\n##\n1 3 2\n###", "line 4: '1 3 2' is not the size"),
        ("A\n##\n\nA\n###", "line 5: two different shapes are named 'A'"),
        ("##\n\n..\n..", "line 3: the drawing has no blocks"),
        ("#" * 501, "501 cells; the limit is 500"),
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
        (
            "8\n111\n\n9\n11\n\n10\n11\n10",
            "8=### 9=## 10=##/#.",
            "Line 7 was taken as a piece's name",
        ),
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
        ("L\n##\n#.\nM", "line 4: no drawing follows the name 'M'"),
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


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("I\nIIII\n\nO\nOO\nOO", {"names": "I=#### O=##/##", "rows": "I=#.../#### O=#./##/##"}),
        ("m\n.l\nll", {"names": "m=.#/##", "blocks": "m=# l=.#/##"}),
        ("M\n\nLL\nL.", {"names": "M=##/#.", "blocks": "M=# L=##/#."}),
        ("M\n\n##\n#.\n\n###", {"names": "M=##/#. A=###", "blocks": "M=# A=##/#. B=###"}),
        ("My pieces\nX\nXX\n\nL\nXXX", {"names": "X=## L=###", "rows": "My-pieces=#./## L=###"}),
        ("3\n##\n\n2\n#", {"labels": "3=## 2=#", "quantities": "A=##*3 B=#*2"}),
        ("#o#\n###\n\n#.\n##", {"both": "A=###/### B=#./##", "block=#": "A=#.#/### B=#./##"}),
        ("0 0\n0 1\n1 1", {"drawings": "A=.#/##", "coordinates": "A=##/.#"}),
        ("[[1, 0], [1, 1], [0, 1]]", {"matrices": "A=#./##/.#", "coordinates": "A=.#/##"}),
        ("a = [[[1,1,1]], [[1]]]\nb = [[[1]], [[1],[1]]]", {"a": "A=### B=#", "b": "A=# B=#/#"}),
        (
            '{"I": [[[1,1,1]], [[1],[1],[1]]], "O": [[[1,1],[1,1]]]}',
            {"orientations": "I=### O=##/##", "each": "A=### B=#/#/# O=##/##"},
        ),
        ('[["X", "X"], ["X", "X"]]', {"matrices": "A=##/##", "bars": "A=#/# B=#/#"}),
        ('[["X", "X"], ["X"]]', {"all": "A=#/# B=#"}),
        ("[[[1, 1]], [[1, 1]]]", {"matrices": "A=## B=##", "coordinates": "A=# B=#"}),
        ("0,0\n0,0", {"drawings": "A=##/##", "coordinates": "A=# B=#"}),
        ("1 1\n1", {"drawings+letters": "A=##/#.", "sizes": "A=#"}),
        ("O\n#\n#", {"names": "O=#/#", "both": "A=#/#/#"}),
        ("I = [[1,1,1]]\nO = np.ones((2, 2))", {"all": "I=###"}),
    ],
)
def test_a_doubt_is_asked_about_and_each_answer_works(text, readings):
    with pytest.raises(tf.ChoiceNeeded) as asked:
        summary(text, wanted="pieces")
    assert readings.keys() <= set(asked.value.choices)
    assert {name: summary(text, wanted="pieces", reading=name) for name in readings} == readings


def test_the_library_shows_each_reading_and_refuses_one_that_is_not_there(tmp_path):
    (path := tmp_path / "a.txt").write_text("M\n\nLL\nL.")
    with pytest.raises(tf.ChoiceNeeded) as asked:
        tf.load_pieces(path)
    copy = pickle.loads(pickle.dumps(asked.value))
    assert (copy.option, copy.drawings) == ("reading", ("M\n##\n#.", "M   L\n#   ##\n    #."))
    assert len(tf.load_pieces(path, reading="blocks")) == 2
    path.write_text("##")
    with pytest.raises(tf.PuzzleError, match="no reading 'blocks'"):
        tf.load_pieces(path, reading="blocks")


def test_the_command_lets_the_area_decide_or_shows_both(quick_cli, tmp_path):
    (tmp_path / "a.txt").write_text("M\n\nLL\nL.")
    (tmp_path / "b.txt").write_text("..\n..")
    for board in ["--board", "2x2"], ["--board", "b.txt"], ["b.txt"]:
        result = quick_cli("count", *board, "--pieces", "a.txt")
        assert (result.stdout.split()[1], "areas then match" in result.stderr) == ("4", True)
    result = quick_cli("count", "--board", "3x3", "--pieces", "a.txt")
    assert (result.returncode, result.stdout) == (2, "")
    assert "With --reading blocks:\n\nM   L\n#   ##\n    #.\n" in result.stderr
    assert quick_cli("shapes", "a.txt", "--reading", "blocks").stdout.count("perimeter") == 2


@pytest.mark.parametrize(
    ("command", "status"), [("solve", 1), ("count", 0), ("list", 0), ("sample", 0)]
)
def test_with_no_solution_a_guess_is_drawn(quick_cli, tmp_path, command, status):
    (tmp_path / "a.txt").write_text("T\n###\n.#.")
    result = quick_cli(command, "--board", "2x2", "--pieces", "a.txt")
    assert result.returncode == status
    assert result.stderr.endswith("is a hole)\n..\n..\n\nT\n###\n.#.\n")
    for flags in ("--board", "2x2", "--pieces", "tetrominoes:T"), ("--shape", "###/.#.", "a.txt"):
        assert "was read as" not in quick_cli(command, *flags).stderr


def test_a_board_drawn_among_its_pieces_is_the_board():
    source = read_source(b"oo  oo  ooo  o   ooooo\no            o   ooooo", "")
    assert (source.draft.board, len(source.draft.pieces)) == (tf.Board(5, 2), 4)


def test_the_studio_is_given_each_reading_and_placed_pieces(api):
    def opened(text, **fields):
        data = b64encode(text.encode()).decode()
        return api.post("/open", json={"name": "a.txt", "data": data, **fields}).json()

    text = "I\nIIII\n\nO\nOO\nOO"
    asked = opened(text)
    assert (asked["choices"], len(asked["drawings"])) == (["names", "rows"], 2)
    pieces = opened(text, reading="rows")["design"]["pieces"]
    assert [each["shape"] for each in pieces if not each["off"]] == ["#.../####", "#./##/##"]
    assert [each["piece"] for each in opened("IIIII\n..#..")["design"]["placed"]] == ["I"]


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
