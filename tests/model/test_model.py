import itertools
import pickle
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import given
from strategies import puzzles

import tilefit as tf

NAMES = {name: getattr(tf, name) for name in dir(tf)}


@given(puzzles())
def test_repr_and_pickle_rebuild_a_value(puzzle):
    piece = puzzle.pieces[0]
    for value in (puzzle, puzzle.board, piece, piece.shape, tf.Arrangement(puzzle), *puzzle.placed):
        for copy in (eval(repr(value), NAMES), pickle.loads(pickle.dumps(value))):
            assert copy == value
            assert hash(copy) == hash(value)


def test_values_are_frozen():
    with pytest.raises(AttributeError):
        tf.Board(2, 2).width = 3


def test_str_draws():
    board = tf.Board(3, 2, holes=[(0, 2)], optional=[(1, 0)])
    puzzle = tf.Puzzle(board, "trominoes", placed=[tf.Placement("L", [(0, 0), (0, 1), (1, 1)])])
    assert str(board) == "..#\n?.."
    assert str(puzzle) == "LL#\n?L."
    assert str(tf.PENTOMINOES[0]) == ".FF\nFF.\n.F."
    assert str(tf.PENTOMINOES[0].shape) == ".##\n##.\n.#."


def test_svg_has_one_outline_for_each_piece_and_keeps_names_as_text():
    ring = tf.Piece('<b>&"', "###/#.#/###", colour="#FC0")
    picture = tf.solve(tf.Puzzle("3x3", [ring, tf.Piece("M", "#")])).solution._repr_svg_()
    root = ElementTree.fromstring(picture)
    assert [text.text for text in root.findall(".//{*}text")] == ['<b>&"', "M"]
    (outline,) = root.findall(".//{*}path[@fill='#ffcc00']")
    assert outline.get("d") == "M3 0L3 3L0 3L0 0ZM1 2L2 2L2 1L1 1Z"


def summary(text):
    return [(piece.name, piece.max, piece.moves) for piece in tf.piece_set(text)]


def test_letters_choose_and_repeat():
    assert summary("tetrominoes:ZTTJ") == [("Z", 1, None), ("T", 2, None), ("J", 1, None)]
    assert summary("Pentominoes:fl") == [("F", 1, None), ("L", 1, None)]
    assert summary("one-sided-pentominoes:Ff") == [("F", 1, "rotate"), ("f", 1, "rotate")]
    assert summary("hexominoes:H1,H35,H1") == [("H1", 2, None), ("H35", 1, None)]
    assert summary("fixed-dominoes") == [("D-0", 1, "fixed"), ("D-1", 1, "fixed")]


def test_a_later_piece_gains_its_size():
    names = [piece.name for piece in tf.piece_set("pentominoes + tetrominoes")]
    assert names[12:] == ["I4", "L4", "O", "S", "T4"]


def test_numbered_pieces_keep_their_shapes():
    shapes = {piece.name: piece.shape.to_text() for piece in tf.piece_set("hexominoes")}
    assert [shapes[name] for name in ("H1", "H2", "H35")] == [
        "######",
        "#####/#....",
        ".#../####/..#.",
    ]


def placed(*placements, **more):
    board = tf.Board(4, 2, holes=[(1, 3)])
    return tf.Puzzle(board, "tetrominoes:LO", placed=[tf.Placement(*p) for p in placements], **more)


SQUARE = [(0, 0), (0, 1), (1, 0), (1, 1)]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: tf.Board(0, 3), "width must be at least 1"),
        (lambda: tf.Board("10", 6), "whole number, not '10'"),
        (lambda: tf.Board(1001, 1), "limit is 1,000"),
        (lambda: tf.Board(201, 200), "40,200 cells; the limit is 40,000"),
        (lambda: tf.Board(2, 2, holes=[(2, 0)]), r"hole \(2, 0\) is outside"),
        (lambda: tf.Board(2, 2, holes=(1, 0)), "a cell must be a pair"),
        (lambda: tf.Board(2, 2, [(0, 0)], [(0, 0)]), "optional cell .* not on the board"),
        (lambda: tf.Board.from_text("##"), "empty"),
        (lambda: tf.Board.from_text(" \n"), "empty"),
        (lambda: tf.Board.from_text("../.x"), "'x' at row 1, column 1"),
        (lambda: tf.Shape((0, n) for n in itertools.count()), "too many cells"),
        (lambda: tf.Piece("A", "../.."), "piece 'A': the shape is empty"),
        (lambda: tf.Piece("A", "#" * 501), "501 cells; the limit is 500"),
        (lambda: tf.Piece("A", "#", min=2), r"min \(2\) is above max \(1\)"),
        (lambda: tf.Piece("A", "#", max="all"), "whole number or 'any'"),
        (lambda: tf.Piece("A", "#", moves="rotat"), "did you mean 'rotate'"),
        (lambda: tf.Piece("A", "#", colour="red"), "colour"),
        (lambda: tf.Piece("a b", "#"), "cannot name a piece"),
        (lambda: tf.Piece("\x1b", "#"), "cannot name a piece"),
        (lambda: tf.piece_set("pentominos"), "did you mean 'pentominoes'"),
        (lambda: tf.piece_set("pentominoes:Q"), "no piece 'Q'"),
        (lambda: tf.piece_set("dominoes+dominoes+dominoes"), "two pieces named"),
        (lambda: tf.piece_set("fixed-octominoes+octominoes"), "limit is 3,000"),
        (lambda: tf.Puzzle("2x2", []), "no pieces"),
        (lambda: tf.Puzzle("2x2", tf.PENTOMINOES * 2), "two pieces are named 'F'"),
        (lambda: tf.Puzzle("2x2", tf.PENTOMINOES + tf.TETROMINOES), "join named sets in one text"),
        (lambda: tf.Puzzle("2x2", "dominoes", required=(0, 1)), r"list cells, as in \[\(0, 1"),
        (lambda: tf.Board.from_text("cube 3"), "did you mean '3x3x3'"),
        (lambda: tf.Board.from_text("hexgon 3"), "unknown figure 'hexgon'; did you mean 'hexagon'"),
        (lambda: tf.Puzzle("2x2", [tf.Piece("A", "#", max="any")], "fit"), "needs a min"),
        (lambda: tf.builtin("calendar:02-30"), "no date"),
        (lambda: placed(("T", SQUARE)), "no piece 'T'"),
        (lambda: placed(("L", SQUARE)), "wrong shape"),
        (lambda: placed(("L", [(0, 0), (1, 0), (1, 1), (1, 2)]), moves="rotate"), "not be flipped"),
        (lambda: placed(("O", [(0, 2), (0, 3), (1, 2), (1, 3)])), r"hole at \(1, 3\)"),
        (lambda: placed(("O", [(1, 0), (1, 1), (2, 0), (2, 1)])), "crosses the edge"),
        (lambda: placed(("O", SQUARE), ("O", SQUARE)), "overlaps piece 'O'"),
    ],
)
def test_bad_values_are_refused_with_their_cause(make, message):
    with pytest.raises(tf.PuzzleError, match=message):
        make()


def test_a_misspelt_keyword_gets_a_pointer():
    for make, meant in (
        (lambda: tf.Piece("A", "#", color="#fff"), "colour"),
        (lambda: tf.Board(2, 2, hole=[]), "holes"),
        (lambda: tf.Puzzle("2x2", "dominoes", move="fixed"), "moves"),
        (lambda: tf.count(tf.builtin("scott"), limt=2), "limit"),
        (lambda: tf.count(tf.builtin("scott"), timout=2), "timeout"),
    ):
        with pytest.raises(TypeError, match=f"unexpected keyword .*; did you mean '{meant}'"):
            make()


def test_a_bar_parts_a_patterns_layers_and_a_label_may_be_optional():
    assert tf.Piece("A", pattern="K|W").shape == tf.Shape.from_text("#|#")
    assert tf.Board(2, 1, optional=["b"], labels="a b").optional == {(0, 1)}


def test_importing_the_package_loads_nothing_else():
    script = "import sys; a = set(sys.modules); import tilefit; print(*set(sys.modules) - a)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["tilefit"]


def test_a_shape_comes_from_a_matrix_and_a_piece_from_cells():
    import numpy as np

    rows, ell = [[0, 0, 0], [0, 1, 0], [0, 1, 1]], tf.Shape.from_text("#./##")
    for matrix in rows, np.array(rows), np.array(rows, dtype=bool), np.array(rows, dtype=float):
        assert tf.Shape.from_matrix(matrix) == ell
    assert tf.Piece("L", [(0, 0), (1, 0), (1, 1)]).shape == tf.Shape(np.argwhere(rows)) == ell
    for matrix in rows, [[1, 1], [1, 1]], np.ones((2, 2), dtype=int):
        with pytest.raises(tf.PuzzleError, match=r"use Shape\.from_matrix"):
            tf.Shape(matrix)
    for wrong in [[1, 2]], [[1, 1], [1]], [1, 1], ["11"], np.ones((1, 1, 1)), np.array(1), [[0]]:
        with pytest.raises(tf.PuzzleError):
            tf.Shape.from_matrix(wrong)
