"""In any style, a board or a set of pieces reads back as itself, unless the text is in doubt."""

import re
from collections import Counter
from contextlib import nullcontext, suppress
from itertools import product
from random import Random

import pytest
from forms import FORMS, some_bars, some_shapes
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

import tilefit as tf
from tilefit.formats.files import read_source

SHAPES = [
    piece.shape.oriented(turn)
    for piece in tf.piece_set("monominoes+dominoes+trominoes+tetrominoes+pentominoes:UX")
    for turn in range(8)
]
DOUBTS = re.compile("as spacing|empty, and not")  # notes that own up to a choice
WRAPPINGS = {
    "none": lambda rows, _: rows,
    "title": lambda rows, _: ["My board", *rows],
    "apart": lambda rows, _: ["", "My board", "", *rows, "", "The end"],
    "double": lambda rows, _: [line for row in rows for line in (row, "")],
    "indented": lambda rows, _: [f"   {row}" for row in rows],
    "numbered": lambda rows, by: [f"{n}{by or ' '}{row}" for n, row in enumerate(rows, 2)],
    "framed": lambda rows, _: ["+---+", *(f"|{row}|" for row in rows), "+---+"],
    "listed": lambda rows, _: ["g = array([[" + "],\n [".join(rows) + "]])"],
}


@pytest.mark.parametrize(("some", "most_doubts"), [(some_shapes, 1 / 3), (some_bars, 4 / 5)])
@pytest.mark.parametrize("form", FORMS, ids=lambda form: form.__name__)
def test_published_forms_give_the_same_pieces_or_a_question(form, some, most_doubts):
    def shapes_in(text, reading=None):
        pieces = read_source(text.encode(), "", wanted="pieces", reading=reading).draft.pieces
        return Counter(piece.shape for piece in pieces for _ in range(piece.max))

    doubts, seeds = 0, range(settings().max_examples)
    for random in map(Random, seeds):
        shapes = some(random)
        text = form(shapes, random)
        try:
            assert shapes_in(text) == Counter(shapes), text
        except tf.ChoiceNeeded as asked:
            doubts += 1
            shapes_in(text, asked.choices[-1])  # an answer must settle it
        except tf.PuzzleError:
            doubts += 1
            assert all(shape.width == 1 for shape in shapes), text  # it may look like names alone
    assert doubts < most_doubts * len(seeds)


def drawn(shape, block, gap, between):
    rows = shape.to_text().split("/")
    return [between.join(block if mark == "#" else gap for mark in row) for row in rows]


@settings(max_examples=5 * settings().max_examples)
@given(
    st.sets(st.sampled_from(list(product(range(4), range(5)))), min_size=3),
    st.sampled_from(["#.", ".#", "10", "x ", "# ", "Xo"]),
    st.sampled_from(["", "", " ", ",", ";", "\t", ", "]),
    st.sampled_from(list(WRAPPINGS)),
)
@example({(0, 0), (2, 0), (3, 1)}, "# ", ",", "none")
def test_a_board_reads_back_as_itself(cells, marks, between, wrapping):
    assume(wrapping != "listed" or between in (" ", ",", ", ", "\t"))  # as programs print
    shape = tf.Shape(cells)
    text = "\n".join(WRAPPINGS[wrapping](drawn(shape, *marks, between), between))
    has_empty_row = len({row for row, _ in cells}) < shape.height
    has_neighbours = any((row, column + 1) in cells for row, column in cells)
    # Blanks that are holes may then as well be spacing.
    is_in_doubt = marks[1] == " " and (has_empty_row or not has_neighbours)
    pieces = [tf.Piece("M", "#", max=len(cells))]  # whose area vouches for short rows
    with suppress(tf.PuzzleError) if is_in_doubt else nullcontext():
        source = read_source(text.encode(), "", cell=marks[0], pieces=pieces)
        owns_up = is_in_doubt and DOUBTS.search(" ".join(source.notes))
        assert owns_up or tf.Shape(source.draft.board.cells) == shape, text


@settings(max_examples=5 * settings().max_examples)
@given(
    st.lists(st.tuples(st.sampled_from(SHAPES), st.integers(1, 3)), min_size=1, max_size=4),
    st.sampled_from(["XLIT", "1234", "0123", ["Tee", "Big L", "Bar", "Box"]]),
    st.sampled_from(["", "{}", "{}:", "{} x{}", "{} ({}x)", "{1}x {0}", "x{1}"]),
    st.sampled_from(["#.", "# ", "X.", "x ", "10", "*-", "@."]),  # "@" stands for the name's letter
    st.sampled_from(["", "", " ", ",", "\t"]),
    st.sampled_from(["", "My pieces\n", "My pieces\n\n"]),
    st.sampled_from(["\n", "\n\n"]),
)
def test_pieces_read_back_as_themselves(chosen, names, heading, marks, between, title, below):
    assume(marks != "@." or any(len(shape) > 1 for shape, _ in chosen))  # or all could be names
    assume(marks != "@." or names != "0123" or len(chosen[0][0]) > 1)  # "9" would be a count
    parts, meant = [], []
    for name, (shape, copies) in zip(names, chosen, strict=False):
        block = marks[0].replace("@", name[-1].replace("0", "9"))
        above = heading and heading.format(name, copies) + below
        parts.append(above + "\n".join(drawn(shape, block, marks[1], between)))
        meant.append((shape, copies if "x" in heading else 1))
    text = title + "\n\n".join(parts)

    def read(reading=None):
        pieces = read_source(text.encode(), "", wanted="pieces", reading=reading).draft.pieces
        return [(piece.shape, piece.max) for piece in pieces]

    # A row of one block that is a letter or a digit may be a name.
    rows = [row for shape, _ in chosen for row in shape.to_text().split("/")]
    lone = [row.count("#") == 1 for row in rows]
    is_in_doubt = any(lone) if marks[0] == "@" else marks[0].isalnum() and all(lone)
    try:
        readings = [read()]
    except tf.ChoiceNeeded as asked:
        readings = list(map(read, asked.choices))
    except tf.PuzzleError:
        if is_in_doubt:
            return
        raise
    assert meant in readings, text
