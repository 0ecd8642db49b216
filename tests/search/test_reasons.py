"""Why a puzzle is impossible."""

import json
import re
from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from strategies import any_solved_puzzles

import tilefit as tf
from tilefit.cover.problem import Impossible
from tilefit.model.marking import refutes
from tilefit.search.compile.puzzle import compile_puzzle
from tilefit.search.options import control_for
from tilefit.search.reasons import colourings
from tilefit.search.reasons.arguments import by_argument

DOMINO = tf.Piece("D", "##", max="any")
HEX_RING = tf.Piece("O", ".##/#.#/##.", min=1, grid="hex")
MUTILATED = tf.Puzzle(tf.Board(8, 8, [(0, 0), (7, 7)]), [DOMINO])
PLAIN_GOALS = ("fill", "fill", "fit")


def any_number(shape):
    return [tf.Piece("A", shape, max="any")]


@given(any_solved_puzzles())
def test_no_argument_calls_a_solvable_puzzle_impossible(case):
    puzzle, solutions = case
    assume(solutions)
    control = control_for()
    problem = compile_puzzle(puzzle, control)
    control.run(by_argument(problem, control))
    assert problem.argued


@pytest.mark.kernel
@given(any_solved_puzzles(goals=PLAIN_GOALS), st.data())
def test_finder_and_checker_of_colourings_agree_and_are_sound(case, data):
    puzzle, solutions = case
    try:
        problem = compile_puzzle(puzzle, control_for())
    except Impossible:
        assume(False)
    cover, size = problem.kernel.cover(problem.neighbours, pruned=False), len(problem.cells)
    weights = data.draw(st.lists(st.integers(-2, 3), min_size=size, max_size=size))
    if solutions:
        by_cell = dict(zip(problem.cells, weights, strict=True))
        assert not any(refutes(puzzle, by_cell, modulus) for modulus in range(5))
    eliminated = list(colourings.by_elimination(problem, cover))
    if not cover.hopeless():
        assert [bool(each) for each in eliminated] == [
            bool(cover.refute_modulo(m)) for m in (2, 3, 4)
        ]
    for found in filter(None, [colourings.judged(problem, cover, weights), *eliminated]):
        assert not solutions
        assert refutes(puzzle, dict(zip(problem.cells, found.weights, strict=True)), found.modulus)


def test_elimination_weighs_only_cells():
    """It is the edges that rule this out, and no colouring of the cells shows that."""
    puzzle = tf.Puzzle("???./#.../..../....", [tf.Piece("L", "###/#..", 0, 3)], apart="edges")
    problem = compile_puzzle(puzzle, control_for())
    cover = problem.kernel.cover(problem.neighbours, pruned=False)
    assert [cover.refute_modulo(modulus) for modulus in (2, 3, 4)] == [None] * 3


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (tf.Puzzle("8x8", "pentominoes"), "4 too few"),
        (tf.Puzzle("7x8", "pentominoes", "fit"), "4 too many"),
        (
            tf.Puzzle("7x7", "pentominoes"),
            "each piece covers 5 cells, and 49 is not a multiple of 5",
        ),
        (
            tf.Puzzle("7x1", [tf.Piece("five", "#####"), *any_number("###")]),
            "no choice of pieces has the board's area",
        ),
        (tf.Puzzle("8x8", "dominoes"), "^there is only one piece, which covers 2 of the 64 cells"),
        (tf.Puzzle("30x2", "pentominoes"), "pieces F, T, V, W, X and Z fit nowhere"),
        (
            tf.Puzzle("10x2", "pentominoes:XWVTLP"),
            "fit nowhere on the board, and the rest are too few",
        ),
        (tf.Puzzle("...#.../...#.../...#...", [DOMINO]), r"region at \(0, 0\) .* 9 cells"),
        (tf.Puzzle("....../...###/..####/.#####", any_number("##/##")), "no piece can cover the"),
        (tf.Puzzle("#../.../#.#", [DOMINO, *any_number(".##/##.")]), "every way to cover the"),
        (
            tf.Puzzle("#.../...#/...#/#.../..##", [replace(DOMINO, max=2), *any_number("###/.#.")]),
            "numbers shown add up to .* 2 more than a multiple of 4",
        ),
        (tf.Puzzle("108x7", "heptominoes"), "no piece fits in its hole"),
        (
            tf.Puzzle("rhombus 8x3", [HEX_RING, tf.Piece("D", "##", max="any", grid="hex")]),
            "its hole",
        ),
        (tf.Puzzle(".#...", [replace(DOMINO, max=2)], "fit"), "no cell to spare"),
        (
            tf.Puzzle("8x8", "pentominoes", placed=[tf.Placement("I", [(0, c) for c in range(5)])]),
            "apart from the placed pieces, .* only 55 cells",
        ),
        (
            MUTILATED,
            "each domino covers one dark cell and one light, .* 30 dark cells and 32 light$",
        ),
        (
            tf.Puzzle("10x10", any_number("####")),
            "diagonal, .* only 25 of the 26 shaded .* takes 25 of them",
        ),
        (tf.Puzzle("10x10", any_number("###/#..")), "every other row.*odd.*but there are 50"),
        (
            tf.Puzzle(MUTILATED.board, [DOMINO, *any_number("####")]),
            "^each piece covers as many cells marked 1 as -1, but the board has 30 of the first",
        ),
        (tf.Puzzle("5x4", "tetrominoes"), "each T covers an odd number"),
        (tf.Puzzle("15x14", "hexominoes"), "an even number .* are 105.* each of 11 pieces"),
        (tf.Puzzle("6x6", any_number("###/.#.")), "chessboard"),
        (tf.Puzzle("6x4", any_number("###/.#.")), "complete search|shown"),
    ],
)
def test_reasons(puzzle, words):
    answer = tf.solve(puzzle)
    assert answer.status == "impossible"
    assert re.search(words, answer.reason)
    assert tf.count(puzzle).total == 0
    assert list(tf.solutions(puzzle)) == []


def test_a_bottleneck_is_found_by_linear_programming():
    # The colours balance, but each room has two too many of one, and the door passes only one.
    board = tf.Board.from_text("#...##...#/....##..../........../....##..../#...##...#")
    answer = tf.solve(tf.Puzzle(board, [DOMINO]))
    assert answer.reason.startswith("the numbers shown add up to 2")
    assert answer.marking.modulus == 0
    assert refutes(answer.marking.puzzle, dict(answer.marking.weights), answer.marking.modulus)


def test_a_large_board_is_refuted_without_a_search():
    puzzle = tf.Puzzle(tf.Board(60, 60, [(0, 0), (59, 59)]), [DOMINO])
    assert "chessboard" in tf.solve(puzzle).reason
    assert tf.count(puzzle).total == 0


def test_a_marking_is_drawn():
    marking = tf.solve(MUTILATED).marking
    assert str(marking).splitlines()[:2] == ["#.*.*.*.", ".*.*.*.*"]
    assert marking._repr_svg_().startswith("<svg")


@pytest.mark.parametrize(
    ("puzzle", "text"),
    [
        (tf.Puzzle("1x2", [DOMINO], moves="fixed"), "solvable if pieces may turn"),
        (tf.Puzzle("4x2", "tetrominoes:LJ", moves="rotate"), "solvable if pieces may flip"),
        (tf.Puzzle("8x8", "pentominoes"), "the pieces fit with gaps: try the goal 'fit'"),
        (tf.Puzzle("8x8", "dominoes"), "solvable with any number of each piece"),
        (
            tf.Puzzle(MUTILATED.board, "dominoes"),
            "allow any number of each piece, and cover all that can be with the goal 'most'",
        ),
        (MUTILATED, "to cover all that can be, try the goal 'most'"),
        (
            tf.Puzzle("4x1", [DOMINO], placed=[tf.Placement("D", [(0, 1), (0, 2)])]),
            "solvable without the pieces already placed",
        ),
    ],
)
def test_a_suggestion_is_one_that_works(puzzle, text, monkeypatch):
    monkeypatch.setattr("tilefit.cover.tuning.SECONDS_TO_SUGGEST", 60)
    suggestion = tf.solve(puzzle).suggestion
    assert suggestion.text == text
    assert tf.solve(suggestion.puzzle).status == "solved"


def test_nothing_is_suggested_where_nothing_helps():
    assert tf.solve(replace(MUTILATED, board=tf.Board(1, 1))).suggestion is None


def test_the_command_shows_the_argument(cli):
    flags = ["--board", "#.../..../..../...#", "--pieces", "dominoes", "--repeat"]
    assert "\n\n#.*.\n.*.*\n*.*.\n.*.#\n" in cli("solve", *flags).stdout
    marking = json.loads(cli("solve", *flags, "--json").stdout)["marking"]
    assert (marking["modulus"], marking["weights"][0]) == (0, [[0, 2], 1])


@pytest.mark.parametrize(("board", "more"), [(".../.#./...", []), ("3x3", [tf.Piece("M", "#")])])
def test_a_ring_may_surround_a_hole_or_a_small_piece(board, more):
    problem = compile_puzzle(tf.Puzzle(board, [tf.Piece("R", "###/#.#/###"), *more]), control_for())
    control_for().run(by_argument(problem, control_for()))
    assert problem.argued
