"""Limits, progress, workers and large boards, through the library."""

import threading
from dataclasses import replace
from itertools import islice
from math import factorial

import pytest

import tilefit as tf

ENDLESS = tf.Puzzle("15x14", "hexominoes")
LONG = tf.builtin("one-sided-10x9")
DOMINO = tf.Piece("D", "##", max="any")


def test_a_timeout_never_looks_like_an_answer():
    counts = tf.count(LONG, timeout=0.05)
    assert (counts.complete, counts.stopped) == (False, "time")
    answer = tf.solve(tf.builtin("10x6"), timeout=0)
    assert (answer.status, answer.stopped, answer.reason) == ("unknown", "time", None)
    with pytest.raises(tf.SearchStopped, match="out of time"):
        list(tf.solutions(LONG, timeout=0.05))


def test_a_cancelled_count_gives_what_it_found():
    cancel, reports = threading.Event(), []

    def watch(progress):
        reports.append(progress)
        if progress.found:
            cancel.set()

    counts = tf.count(LONG, labelled=True, progress=watch, cancel=cancel)
    assert counts.stopped == "cancelled"
    assert 0 < counts.unique <= counts.total == counts.labelled < 4 * 10_440_433
    assert all(0 <= report.fraction < 1 for report in reports)


def test_little_memory_slows_a_count_but_keeps_it_exact():
    assert tf.count(tf.builtin("10x6"), memory=2**22).unique == 2339


@pytest.mark.kernel
def test_the_order_of_solutions_does_not_depend_on_the_workers():
    puzzle = tf.builtin("one-sided-18x5")
    one, four = (list(islice(tf.solutions(puzzle, workers=n), 3000)) for n in (1, 4))
    assert one == four


def test_a_seed_changes_the_solution_and_repeats_it():
    puzzle = tf.builtin("10x6")
    found = [tf.solve(puzzle, seed=seed, workers=1).solution for seed in (0, 1, 2, -3, 1)]
    assert found[1] == found[4]
    assert len(set(found)) > 2


@pytest.mark.kernel
@pytest.mark.parametrize("size", ["200x200", "1000x40", "2x1000"])
def test_large_boards(size):
    solution = tf.solve(tf.Puzzle(size, [DOMINO])).solution
    assert tf.Arrangement(solution.puzzle, solution.placements).is_solution


def test_one_piece_anywhere_on_a_large_board():
    counts = tf.count(tf.Puzzle("150x150", "pentominoes:I", goal="fit"))
    assert (counts.total, counts.unique) == (2 * 146 * 150, 73 * 75)


def test_a_board_in_parts():
    board = tf.Board.from_text("/".join(["....#...."] * 4))
    assert tf.count(tf.Puzzle(board, [DOMINO])).total == 36**2


def test_a_board_that_is_full_already():
    puzzle = tf.Puzzle("2x1", [DOMINO], placed=[tf.Placement("D", [(0, 0), (0, 1)])])
    assert tf.solve(puzzle).solution.placements == puzzle.placed
    assert tf.count(puzzle).unique == 1
    assert tf.count(replace(puzzle, pieces=[replace(DOMINO, min=2)])).total == 0


@pytest.mark.parametrize(
    "options",
    [
        {"workers": 0},
        {"workers": 10**6},
        {"workers": 1.5},
        {"timeout": -1},
        {"timeout": float("nan")},
        {"timeout": "1"},
        {"seed": 2**70},
        {"memory": 10},
        {"progress": 3},
        {"cancel": True},
    ],
    ids=str,
)
@pytest.mark.parametrize("search", [tf.solve, tf.count, tf.solutions])
def test_bad_options_are_refused_at_the_call(search, options):
    with pytest.raises(tf.PuzzleError, match=next(iter(options))):
        search(ENDLESS, **options)


@pytest.mark.parametrize("search", [tf.solve, tf.count, tf.solutions])
def test_only_a_puzzle_is_searched(search):
    with pytest.raises(tf.PuzzleError, match="must be a Puzzle"):
        search("10x6")


@pytest.mark.parametrize("unique", [True, False])
def test_the_first_solution_met_is_never_held_back_for_its_image(unique):
    pieces = [replace(piece, max="any") for piece in tf.PENTOMINOES]
    board = tf.Board(101, 101, optional=tf.Board(101, 101).cells)
    assert next(tf.solutions(tf.Puzzle(board, pieces), unique=unique, timeout=60)).filled > 9000


def test_a_large_board_on_which_the_first_order_stalls():
    puzzle = tf.Puzzle("100x100", [replace(piece, max="any") for piece in tf.PENTOMINOES])
    assert tf.solve(puzzle, timeout=60).solution.filled == 10_000


def test_a_count_of_thousands_of_digits_has_a_repr():
    counts = tf.count(tf.Puzzle("50x50", [tf.Piece("M", "#", max="any")]), labelled=True)
    assert eval(repr(counts), {"Counts": tf.Counts}) == counts
    assert counts.labelled == factorial(2500)
