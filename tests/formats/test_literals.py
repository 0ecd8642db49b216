"""Pieces and boards as data: JSON, the literals of programs, and lists of coordinates."""

import pytest
from test_piece_files import summary

import tilefit as tf
from tilefit.formats.files import read_source


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ('[{"name": "Big L", "count": 2, "shape": "#../###"}]', "Big-L=#../###*2"),
        ('{"L": {"cells": [[0, 0], [0, 1], [0, 2]], "quantity": "any"}}', "L=###*any"),
        ('[["##", "#."], ["###"]]', "A=##/#. B=###"),
        ('S = """\n.##\n##.\n"""\nI = """\n###\n"""', "S=.##/##. I=###"),
        ("L x2\n[[1, 0, 0], [1, 1, 1]]\n\nI\n[[1, 1, 1]]", "L=#../###*2 I=###"),
        ("I = [[1, 1, 1]]\nO = ['oo', 'oo']\nall = [O, I]", "O=##/## I=###"),
        ("STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]\nI = [[1, 1, 1]]", "I=###"),
        ("function make() {\n  const T = [[1, 2, 1], [0, 1, 0]];\n}", "T=###/.#."),
        ("let p = vec![vec![1, 1, 1], vec![0, 0, 1]];", "p=###/..#"),
        ("piece,x,y\n1,0,0\n1,1,0\n2,0,0\n2,0,1\n2,1,1", "1=## 2=#./##"),
        ("Cells\ny;x;note;name\n0;0;a;L\n0;0;b;M\n0;1.0;c;L", "L=## M=#"),
        ("3\n0 0\n0 1\n0 2\n2\n0 0\n1 0", "A=### B=#/#"),
        ("L 0 0 1 0 2 0 2 1\nI x2: 0 0 0 1", "L=#./#./## I=##*2"),
    ],
)
def test_names_and_quantities_come_along(text, pieces):
    assert summary(text, wanted="pieces") == pieces


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[[1, 1, 1]],\n [[1] * 4]]", "line 2: .* code is never run"),
        ("I = [[1]] * 4", "line 1: .* code is never run"),
        ('{"I": [[1, 1, 1]],\n "J": [1, 1]}', "line 2: this is no table"),
        ("[[[1, 1, 1]], [[1, 1], [1,", "never closed"),
        ("[[[1, 1, 1]],\n [[1, 1],, [1, 0]]]", "line 2: this is not a plain list"),
        ("piece,x,y\nL,NaN,0\nL,1,0\nL,1,1", "line 2: .* is no cell of the table"),
        ("[[1, 1, 1], [null, 1, 0]]", "a place in the matrix is empty"),
        ("[[1, 1, 1], [1, 0]]", "differ in length"),
        ("[[0, 1, 2, 3], [0, 1, 4, 5]]", "the matrix has the marks"),
        ("[[0, 5], [0, 6], [0, 7], [0, 5]]", r"the cell \(0, 5\) is given twice"),
        ("(0,0) (0,1)\n(0,0) (0,1) (0,", "line 2: .* is no list of pairs"),
        ('[{"count": -1, "shape": [[1, 1, 1]]}]', "a quantity is a whole number"),
        ("##\n\n[[1, 1, 1]]", "line 1: a drawing among lists"),
        ("def area(piece):\n    ###\n    return len(piece)", "it holds no matrix"),
    ],
)
def test_a_shape_is_never_quietly_left_out(text, message):
    with pytest.raises(tf.PuzzleError, match=message):
        summary(text, wanted="pieces")


def test_code_is_not_run(tmp_path):
    path = tmp_path / "touched"
    assert summary(f"x = open({str(path)!r}, 'w')\nI = [[1, 1, 1]]", wanted="pieces") == "I=###"
    assert not path.exists()


@pytest.mark.parametrize(
    "text",
    [
        '{"board": [[1, 1, 1], [1, 1, 1]], "pieces": [[[1, 1, 1]], [[1, 1, 1]]]}',
        "board = [[0, 0, 0], [0, 0, 0]]\npieces = [[[1, 1, 1]], [[1, 1, 1]]]",
    ],
)
def test_one_file_may_hold_both(text, tmp_path):
    (tmp_path / "a").write_text(text)
    assert tf.count(tf.load(tmp_path / "a")).total == 2
    assert summary(text, wanted="pieces") == "A=### B=###"
    assert read_source(text.encode(), "", wanted="board").draft.board == tf.Board(3, 2)
