import json
import subprocess
import sys
from contextlib import suppress
from itertools import count, product
from pathlib import Path
from random import Random
from string import ascii_uppercase
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tilefit as tf
from tilefit import _kernel
from tilefit.fillit import strict
from tilefit.fillit.examples import SHAPES, random_input, written
from tilefit.fillit.flaws import flaw_in
from tilefit.formats.fillit import read
from tilefit.search import first_square

FILLIT = Path(sys.executable).with_name("fillit")


def file_of(drawings):
    return written(map(tf.Shape.from_text, drawings.split()), Random(0))


def answer_to(text):
    return strict.answer(strict.parse(text.encode())).decode()


def naive(shapes):
    """A, then B, and so on, each at its first free position, backtracking."""

    def place(side, owners, index):
        if index == len(shapes):
            return owners
        shape = shapes[index]
        for top, left in product(range(side - shape.height + 1), range(side - shape.width + 1)):
            cells = {(top + r, left + c): ascii_uppercase[index] for r, c in shape}
            if owners.keys().isdisjoint(cells) and (done := place(side, owners | cells, index + 1)):
                return done
        return None

    sides = (side for side in count(2) if side * side >= 4 * len(shapes))
    side, owners = next((side, owners) for side in sides if (owners := place(side, {}, 0)))
    return "".join(
        "".join(owners.get((r, c), ".") for c in range(side)) + "\n" for r in range(side)
    )


def from_few(most):
    kinds = st.lists(st.sampled_from(SHAPES), min_size=1, max_size=8)
    return kinds.flatmap(lambda some: st.lists(st.sampled_from(some), min_size=1, max_size=most))


def hurried():
    """Makes even a small question go through every view, and through weighing."""
    return patch.multiple(first_square, FIRST_BUDGET=2, STATES_BEFORE_WEIGHING=1)


@pytest.mark.kernel
@given(from_few(most=6), st.randoms(use_true_random=True))
def test_small_inputs_agree_with_the_naive_search(shapes, random):
    text, expected = written(shapes, random), naive(shapes)
    assert answer_to(text) == expected
    with hurried():
        assert answer_to(text) == expected
    assert f"{tf.smallest_square(read(text)).solution}\n" == expected


@pytest.mark.kernel
@given(from_few(most=12), st.integers(4, 7))
def test_every_view_with_and_without_weights_agrees_with_the_solver(shapes, side):
    kinds = list(dict.fromkeys(shapes))
    pieces = [tf.Piece(f"P{n}", shape, max=shapes.count(shape)) for n, shape in enumerate(kinds)]
    puzzle = tf.Puzzle(tf.Board(side, side), pieces, "fit", "fixed")
    expected = tf.solve(puzzle).status == "solved"
    for view, weigh in product(range(8), [False, True]):
        masks = [sum(1 << 16 * r + c for r, c in shape) for shape in kinds]
        packer = _kernel.packer(side, masks, [piece.max for piece in pieces])
        if weigh:
            packer.weigh()
        packable, packing, *_ = packer.attempt(view, view, 10**8)
        assert packable == expected
        placements = [
            tf.Placement(f"P{n}", [divmod(corner + 16 * r + c, 16) for r, c in kinds[n]])
            for n, corner in packing
        ]
        assert tf.Arrangement(puzzle, placements).is_solution == expected


@pytest.mark.kernel
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(-1, 3), st.integers(-1, 300))))
def test_any_calls_on_a_packer_leave_it_sound(calls):
    packer = _kernel.packer(14, [0xF, 0x3_0003, 0x6_0003], [2, 1, 0])
    for call, small, large in calls:
        with suppress(ValueError):
            [
                lambda a, b: packer.place(a, b),
                lambda a, b: packer.positions(a, b),
                lambda a, b: packer.attempt(a, 0, b),
                lambda *_: packer.reject_last(),
                lambda *_: packer.weigh(),
            ][call](small, large)
    assert packer.attempt(0, 0, 10**6)[0] is True
    with pytest.raises(ValueError, match="no tetromino"):
        _kernel.packer(4, [0x3_0000_0003], [1])


# Answers from School 42's subject and from fractalfox01/group_fillit.
@pytest.mark.parametrize(
    ("drawings", "rows"),
    [
        ("##/.#/.# #### #../### ##./.##", "DDAA CDDA CCCA BBBB"),
        ("#/#/#/# ##/##", "ABB. ABB. A... A..."),
        (
            "#/#/#/# #### ###/..# .##/##. ##/## ##./.## ##/.#/.# ###/.#.",
            "ABBBB. ACCCEE AFFCEE A.FFGG HHHDDG .HDD.G",
        ),
        (
            "##/## #./##/#. .##/##. ##/## .#/##/#. ###/..# "
            "##/.#/.# ##/## .##/##. ##/.#/.# #./##/.# ###/.#.",
            "BLLLFFF BBLCC.F BECCKGG EEIIKKG EIIJJKG AADDJHH AADDJHH",
        ),
    ],
)
def test_published_answers(drawings, rows):
    assert answer_to(file_of(drawings)).split() == rows.split()


def test_upright_bars_need_no_search_through_their_arrangements():
    # A column of 11 holds two bars, so 22 is the most that fit there.
    rows = answer_to(file_of("#/#/#/# " * 24)).split()
    assert rows == ["ABCDEFGHIJKL"] * 4 + ["MNOPQRSTUVWX"] * 4 + ["." * 12] * 4


def run_fillit(*arguments):
    result = subprocess.run([FILLIT, *arguments], capture_output=True, timeout=60)
    return result.stdout, result.stderr, result.returncode


SQUARE = b"##..\n##..\n....\n....\n"


@pytest.mark.parametrize(
    ("data", "flaw"),
    [
        (SQUARE.replace(b"\n", b"\r\n"), "CRLF"),
        (b"\xef\xbb\xbf" + SQUARE, "byte-order mark"),
        (SQUARE + b"\n", "ends in a blank line"),
        (SQUARE + b"\n\n", "ends in a blank line"),
        (SQUARE[:-1], "does not end in a newline"),
        (b"\n" + SQUARE, "line 1 must not be blank"),
        (SQUARE + b"\n\n" + SQUARE, "line 6 must not be blank"),
        (SQUARE + b" \n" + SQUARE, "line 5 has more"),
        (SQUARE + b" ", "more than its pieces"),
    ],
)
def test_what_the_strict_command_rejects_is_named(data, flaw):
    assert flaw in flaw_in(data)
    assert flaw_in(SQUARE + b"\n" + SQUARE) is None


def test_the_strict_command(tmp_path):
    (tmp_path / "in").write_text(file_of("##/##"))
    assert run_fillit(tmp_path / "in") == (b"AA\nAA\n", b"", 0)
    for unreadable in (tmp_path / "missing", tmp_path, "/dev/zero", "", "--help"):
        assert run_fillit(unreadable) == (b"error\n", b"", 1)
    assert run_fillit() == run_fillit("a", "b") == (b"usage: fillit source_file\n", b"", 1)


def test_the_strict_command_imports_only_the_kernel_and_its_way_there():
    script = "import sys; before = {*sys.modules}; import tilefit.fillit.strict;"
    script += "print(*{*sys.modules} - before)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    own = [
        "",
        "._kernel",
        ".fillit",
        ".fillit.strict",
        ".search",
        ".search.first_square",
    ]
    assert loaded - set(sys.builtin_module_names) == {f"tilefit{name}" for name in own}


GOOD = "....\n.##.\n.##.\n....\n"


@pytest.mark.parametrize(
    "text",
    [
        GOOD[:-1],
        GOOD + "\n",
        "\n" + GOOD,
        f"{GOOD}\n\n{GOOD}",
        GOOD.replace("\n", " \n", 2),
        GOOD.replace("\n", "\n\n", 1),
        GOOD.replace("\n", "\r\n"),
        "\ufeff" + GOOD,
    ],
)
def test_only_the_friendly_reader_forgives_white_space(text, tmp_path):
    assert strict.parse(text.encode()) is None
    (tmp_path / "in").write_bytes(text.encode())
    assert {piece.shape.to_text() for piece in tf.load_fillit(tmp_path / "in")} == {"##/##"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (GOOD + GOOD, "line 5: a blank line must follow"),
        (f"{GOOD}\n....\n####\n....\n\n{GOOD}", "line 6: piece B has 3 lines"),
        (GOOD.replace(".##.", ".##", 1), "line 2: it has 3 characters"),
        (GOOD.replace("#", "H"), "line 2, column 2: 'H'"),
        (GOOD.replace(".", "#", 1), "piece A has 5 blocks"),
        ("..##\n....\n....\n##..\n", "piece A falls apart"),
        ("..##\n##..\n....\n....\n", "piece A falls apart"),
        pytest.param("\n".join([GOOD] * 27), "line 131: a 27th piece", id="27"),
    ],
)
def test_real_faults(text, message):
    assert strict.parse(text.encode()) is None
    with pytest.raises(tf.PuzzleError, match=message):
        read(text)


@given(st.integers(0, 99), st.integers(0, 61), st.integers(0, 61))
def test_the_two_readers_agree_on_a_damaged_file(seed, first, second):
    marks = list(random_input(3, seed))
    if "\n" not in (marks[first], marks[second]):
        marks[first], marks[second] = marks[second], marks[first]
    text = "".join(marks)
    try:
        masks = [sum(1 << 16 * r + c for r, c in piece.shape) for piece in read(text)]
    except tf.PuzzleError:
        masks = None
    assert strict.parse(text.encode()) == masks


@pytest.mark.parametrize(
    ("output", "verdict"),
    [
        ("ABB. ABB. A... A...", "Right."),
        ("A... ABB. ABB. A...", "Wrong: piece B could go earlier"),
        ("ABB.. ABB.. A.... A.... .....", "Wrong: not the smallest square"),
        ("AAAA BB.. BB.. ....", "Wrong: not a packing: piece A is turned"),
        ("A... A... A... A...", "Wrong: not a packing: piece B is missing"),
        ("ABB. ABB. A.. A...", "Wrong: not a packing: row 3 has 3 characters"),
        ("ABB. ABB. A... A..C", "Wrong: not a packing: 'C' at row 4, column 4"),
        ("error", "Wrong: the input is valid"),
    ],
)
def test_check_says_why_an_output_is_wrong(quick_cli, tmp_path, output, verdict):
    (tmp_path / "in").write_text(file_of("#/#/#/# ##/##"))
    result = quick_cli("fillit", "in", "--check", "-", stdin=output.replace(" ", "\n") + "\n")
    assert result.stdout.startswith(verdict)
    assert (result.returncode, result.stderr) == (int(verdict != "Right."), "")


def test_check_knows_that_error_answers_a_faulty_input(quick_cli, tmp_path):
    (tmp_path / "in").write_text(GOOD + GOOD)
    assert quick_cli("fillit", "in", "--check", "-", stdin="error\n").returncode == 0
    assert "should be 'error'" in quick_cli("fillit", "in", "--check", "-", stdin="AA\nAA\n").stdout
    result = quick_cli("fillit", "in")
    assert (result.returncode, result.stderr[:20]) == (2, "tilefit: in: line 5:")


@pytest.mark.parametrize(
    ("text", "output", "remark"),
    [(GOOD[:-1], "AA\nAA\n", "is 'error'"), (GOOD, "AA\nAA", "the bytes differ")],
)
def test_check_lets_white_space_pass_with_a_note(quick_cli, tmp_path, text, output, remark):
    (tmp_path / "in").write_text(text)
    result = quick_cli("fillit", "in", "--check", "-", stdin=output)
    assert (result.stdout, remark in result.stderr) == ("Right.\n", True)


def test_a_random_input_is_valid_and_repeatable(quick_cli):
    text = quick_cli("fillit", "--random", 26, "--seed", 5).stdout
    assert text == random_input(26, 5) != random_input(26, 6)
    assert quick_cli("fillit", "-", stdin=text).stdout == answer_to(text)


@pytest.mark.parametrize(
    ("pieces", "moves", "side"),
    [
        ("pentominoes", "free", 8),
        ("tetrominoes", "free", 5),
        ("tetrominoes:TTTT", "rotate", 4),
        ("tetrominoes:TTTT", "fixed", 5),
        ("tetrominoes:SSSS", "free", 5),
        ("monominoes", "free", 1),
    ],
)
def test_the_smallest_square_for_any_pieces(quick_cli, pieces, moves, side):
    data = json.loads(quick_cli("square", "--pieces", pieces, "--moves", moves, "--json").stdout)
    puzzle = tf.Puzzle(tf.Board(side, side), pieces, "fit", moves)
    assert data["side"] == side
    assert tf.Arrangement(puzzle, [tf.Placement(**each) for each in data["placements"]]).is_solution
