"""Orientations, positions, partial arrangements, perimeters and scaled boards."""

import time
from dataclasses import replace

import pytest
import reference
import strategies
from hypothesis import given, settings
from hypothesis import strategies as st
from partial import arrangements

import tilefit as tf

START = tf.Arrangement(tf.Puzzle(tf.Board(12, 5, holes=[(2, 3), (2, 8)]), tf.PENTOMINOES))
ONE = START.place("L1", (0, 0))
DOMINOES = tf.Arrangement(tf.Puzzle("4x2", "dominoes:DDD")).place("D", (0, 0)).place("D1", (0, 3))


def test_orientations_are_those_of_the_brief():
    drawn = [tf.oriented(f"L{number}").shape.to_text() for number in range(8)]
    assert drawn[:3] == ["#./#./#./##", "####/#...", "##/.#/.#/.#"]
    assert drawn[3:6] == ["...#/####", ".#/.#/.#/##", "##/#./#./#."]
    assert set(drawn[6:]) == {"####/...#", "#.../####"}


def test_ways_to_name_an_orientation():
    assert tf.oriented("L1") == tf.oriented("l1") == tf.oriented("pentominoes:L@1")
    assert tf.oriented("L") == tf.oriented("L0") == tf.PENTOMINOES[2]
    assert tf.oriented("hexominoes:H12") == tf.piece_set("hexominoes")[11]
    assert tf.oriented("hexominoes:H1@1").shape.to_text() == "#/#/#/#/#/#"


def test_a_name_that_looks_like_an_orientation_is_the_piece():
    start = tf.Arrangement(tf.Puzzle("5x5", "pentominoes+tetrominoes"))
    assert (start.place("L4", (0, 0)).filled, start.place("L@4", (0, 0)).filled) == (4, 5)


@settings(max_examples=80)
@given(arrangements())
def test_positions_are_those_of_the_reference_that_are_still_free(state):
    covered = {cell for placement in state.placements for cell in placement.cells}
    every = list(reference.placements(replace(state.puzzle, placed=())))
    for piece in state.puzzle.pieces:
        used = sum(placement.piece == piece.name for placement in state.placements)
        expected = {
            tf.Placement(name, cells)
            for name, cells in every
            if name == piece.name and covered.isdisjoint(cells) and used != piece.max
        }
        found = state.positions(piece.name)
        assert (set(found), len(found)) == (expected, len(expected))


@settings(max_examples=80)
@given(arrangements(), st.data())
def test_remove_undoes_place(state, data):
    assert state.filled + state.empty == len(state.puzzle.board.cells)
    piece = data.draw(st.sampled_from(state.puzzle.pieces))
    for placement in state.positions(piece.name)[:3]:
        after = state.place(placement)
        assert after == tf.Arrangement(state.puzzle, [*state.placements, placement])
        assert after.empty == state.empty - len(piece.shape)
        assert after.remove(placement) == after.remove(placement.cells[-1]) == state


def test_completions_share_out_the_solutions():
    start = tf.Arrangement(tf.builtin("three-holes"))
    begun = [start.place(placement).as_puzzle() for placement in start.positions("X")]
    assert sum(tf.count(puzzle).total for puzzle in begun) == 24
    solved = [(p, answer.solution) for p in begun if (answer := tf.solve(p)).solution]
    assert solved
    assert all(puzzle.placed[0] in solution.placements for puzzle, solution in solved)


def test_perimeters():
    assert sorted(piece.shape.perimeter for piece in tf.PENTOMINOES) == [10] + [12] * 11
    assert (START.perimeter, ONE.perimeter, ONE.place("X", (2, 9)).perimeter) == (0, 12, 24)
    assert tf.solve(tf.builtin("scott")).solution.perimeter == 32 + 8


@given(strategies.boards(symmetric=False), st.integers(1, 4))
def test_a_scaled_board_has_the_same_form(board, factor):
    large = board.scaled(factor)
    rows = board.to_text().split()
    stretched = ["".join(mark * factor for mark in row) for row in rows for _ in range(factor)]
    assert large.to_text().split() == stretched
    shape = tf.Shape(board.cells)
    assert tf.Shape(large.cells).perimeter == factor * shape.perimeter
    assert tf.Board.from_shape(shape).cells == set(shape)


def test_timed_gives_the_result_and_milliseconds():
    assert tf.timed(dict, function=1)[0] == {"function": 1}
    assert tf.timed(time.sleep, 0.02)[1] > 10


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: ONE.place("I", (0, 1)), r"piece 'I' at \(0, 1\) overlaps piece 'L' at \(0, 1\)"),
        (lambda: START.place("X", (0, 0)).place("I1", (0, 0)), "'I' at .* overlaps piece 'X'"),
        (lambda: ONE.place("I", (0, 8)), r"covers the hole at \(2, 8\)"),
        (lambda: ONE.place("I", (1, 5)), r"crosses the edge, at \(5, 5\)"),
        (lambda: ONE.place("I", (-1, 5)), "crosses the edge"),
        (lambda: ONE.place("L", (0, 10)), "one copy too many"),
        (lambda: ONE.place("Q1", (0, 5)), "no piece 'Q1'"),
        (lambda: ONE.place("I8", (0, 5)), "I8: an orientation is from 0 to 7"),
        (lambda: ONE.place("I"), "and a corner"),
        (lambda: ONE.place("I", 5), "a cell must be a pair"),
        (lambda: ONE.remove("I"), "'I' is not on the board"),
        (lambda: ONE.remove((4, 4)), r"no piece covers \(4, 4\)"),
        (lambda: ONE.remove(START.positions("L1")[1]), "does not lie at"),
        (lambda: DOMINOES.remove("D"), "2 copies down"),
        (lambda: tf.Arrangement(ONE.as_puzzle()).remove("L"), "placed by the puzzle"),
        (lambda: tf.Arrangement(replace(START.puzzle, moves="rotate")).positions("L4"), "flipped"),
        (lambda: START.shape, "no piece is placed"),
        (lambda: tf.oriented("L12"), "from 0 to 7, not 12"),
        (lambda: tf.oriented("hexominoes:H36"), "no piece 'H36'"),
        (lambda: tf.oriented("tetrominoes"), "is 5 pieces"),
        (lambda: tf.Board(2, 2).scaled(0), "at least 1"),
        (lambda: tf.Board(2, 2).scaled(10**9), "the limit is 1,000"),
    ],
)
def test_faults_are_named(action, message):
    with pytest.raises(tf.PuzzleError, match=message):
        action()
