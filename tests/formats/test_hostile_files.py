"""Whatever a file holds, reading it gives a value or tilefit's own error."""

import gzip
from pathlib import Path
from random import Random

import pytest
from forms import FORMS, some_shapes
from hypothesis import given
from hypothesis import strategies as st

import tilefit as tf
from tilefit.formats.burrtools.writer import to_burrtools
from tilefit.formats.draft import PuzzleDraft
from tilefit.formats.files import read_source

MB = 2**20
SAMPLES = [path.read_bytes() for path in sorted(Path(__file__).parents[2].glob("examples/*.*"))]
SAMPLES.append(gzip.decompress(to_burrtools(tf.Puzzle("?../...", "trominoes"))))
SCRAPS = [*'#.?B01xX,;|/ \t\n\n\n"[]=:<>\u201c\xa0', "board", "```", "[[piece]]", "-1", "1e9", "{}"]
SCRAPS += ["[[", "]]", "(0,0)", "2 2", "---", "x2", "LL", "//", '"""', "\x0c"]
SAMPLES += (form(some_shapes(Random(1)), Random(2)).encode() for form in FORMS)
CHOICES = st.fixed_dictionaries(
    {
        "name": st.sampled_from(["", "a.toml", "a.csv", "a.fillit"]),
        "pieces": st.sampled_from([None, tf.TETROMINOES]),
        "cell": st.sampled_from([None, None, "#", "blank"]),
        "wanted": st.sampled_from([None, "board", "pieces"]),
    }
)
scraps = st.lists(st.sampled_from(SCRAPS), max_size=30).map(lambda each: "".join(each).encode())


@st.composite
def damaged(draw):
    data = draw(st.sampled_from(SAMPLES))
    start = draw(st.integers(0, len(data)))
    return data[:start] + draw(scraps)[:4] + data[start + draw(st.integers(0, 12)) :]


def outcome(data, **choices):
    try:
        draft = read_source(data, **choices).draft
        return (PuzzleDraft(tf.Board(3, 3), tf.piece_set("dominoes")) | draft).puzzle()
    except tf.PuzzleError as error:
        return str(error)


@pytest.mark.parametrize(
    "files",
    [st.binary(), st.binary().map(lambda data: b"\x1f\x8b\x08" + data), scraps, damaged()],
    ids=["bytes", "packed", "scraps", "damaged"],
)
@given(data=st.data(), choices=CHOICES)
def test_any_bytes_give_a_puzzle_or_one_line(files, data, choices):
    result = outcome(data.draw(files), **choices)
    assert isinstance(result, tf.Puzzle) or len(result.splitlines()) == 1


def test_advice_repeats_no_control_character():
    assert outcome(b"title: a\x1bb", name="a.toml").endswith('as in title = "a b"')


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"." * (4 * MB + 1), "limit is 4 MB"),
        (lambda: gzip.compress(b" " * MB) * 2000, "too large when unpacked"),
        (lambda: gzip.compress(gzip.compress(b"....")), "not a text file"),
        (lambda: gzip.compress(b"....")[:-5], "damaged or cut short"),
        (lambda: b"board = " + b"{a=" * 5000, "nested too deeply"),
        (lambda: b'board = "2x2"\n' + b"a." * MB + b"a = 1", "nested too deeply"),
        (lambda: b"board = [" + b"1," * MB + b"]", "keys and values; the limit"),
        (lambda: b'board = "' + b"." * 3 * MB + b'"', "columns; the limit"),
        (lambda: b"<puzzle>" + b"<a>" * MB, "levels of nesting"),
        (lambda: b"[" + b"[1,0]," * 99_999 + b"]", "words and signs; the limit"),
        (lambda: b"a=[" + b"[1,1,1]," * 999 + b"]\nb=[" + b"a," * 999 + b"]", "marks in tables"),
        (lambda: b"[[" + b"-" * 9999 + b"1],[[1]]]", "too intricate"),
        (lambda: b"#\n" * 50_001, "lines; the limit"),
        (lambda: b"#" * 4 * MB, "columns; the limit"),
        (lambda: b"##\n\n" * 4000, "drawings; the limit"),
        (lambda: (b"." * 300 + b"\n") * 300, "90,000 cells; the limit"),
    ],
)
def test_a_file_past_a_limit_is_refused_by_its_name(make, message):
    assert message in outcome(make(), name="")


def test_what_fuzzing_found():
    assert "'block=comma'" in outcome(b"2,", name="", wanted="pieces")  # it could not be chosen
    assert "no board of marks" in outcome(
        b'[{"x": 0, "y": 0}, {"x": 0, "y": 1}]', name="", cell="1"
    )
    with_a_form_feed = outcome(b"##\x0c\n#", name="", wanted="pieces")  # it was taken for a mark
    assert with_a_form_feed.pieces == (tf.Piece("A", "##/#."),)
