"""A verdict claims no more than was shown."""

import json
from threading import Event

import pytest

import tilefit as tf
from tilefit.cover import tuning

MOST = ["--board", "3x3", "--pieces", "dominoes", "--repeat", "--goal", "most"]


@pytest.mark.parametrize("height", [9, 10, 19, 25])
def test_zeros_confirm_no_recurrence(height):
    puzzle = tf.Puzzle(f"5x{height}", [tf.Piece("Y", ".#../####", max="any")])
    assert tf.survey(puzzle, by="height").recurrence() is None


def test_a_recurrence_counts_only_the_terms_that_are_not_zero():
    found = tf.survey(tf.Puzzle("3x16", [tf.Piece("D", "##", max="any")]), "height").recurrence()
    assert (found.coefficients, found.confirmed) == ((0, 4, 0, -1), 4)


def test_under_a_most_goal_only_a_best_packing_is_a_solution(quick_cli):
    best = quick_cli("list", *MOST, "--limit", 1).stdout
    lines = f"... ... ...\nD:1,D:1,. .,.,. .,.,.\n{best}"
    result = quick_cli("check", *MOST, "-", stdin=lines)
    assert result.returncode == 1
    assert result.stdout.splitlines() == [
        "line 1: it covers 0 cells, but there is a packing that covers 8 cells",
        "line 2: it covers 2 cells, but there is a packing that covers 8 cells",
        "1 valid solution, 2 wrong",
    ]
    assert quick_cli("check", *MOST, "--partial", "-", stdin=lines).returncode == 0
    unproved = quick_cli("check", *MOST, "--timeout", 0, "--json", "-", stdin=lines)
    assert (unproved.returncode, json.loads(unproved.stdout)["stopped"]) == (3, "time")


def test_rectangles_name_the_sizes_that_are_not_settled(quick_cli):
    result = quick_cli("rectangles", "--pieces", "dominoes", "--up-to", 3, "--timeout", 0)
    assert result.returncode == 3
    assert "not settled: 1x1 to 3x1, 2x2 to 3x2 and 3x3." in result.stderr


def test_zones_past_the_limit_are_refused_before_any_is_written_out(monkeypatch):
    board = tf.Board(200, 200, labels=[" ".join("a" * 200)] * 200)
    pieces = [tf.Piece(f"D{n}", "##", within=["a"]) for n in range(300)]
    monkeypatch.setattr("tilefit.model.puzzle._on_board", None)
    with pytest.raises(tf.PuzzleError, match="placements to try against the rules"):
        tf.Puzzle(board, pieces)


@pytest.mark.parametrize("solvable", [False, True])
def test_a_survey_keeps_no_more_cases_than_its_memory_holds(solvable):
    every = tf.OpenGroup("any", tf.Board(5, 5).cells, count=5)
    puzzle = tf.Puzzle("5x5", [tf.Piece("M", "#", max="any")], open=[every])
    done = tf.survey(puzzle, solvable=solvable, memory=2 * 2**20, workers=1)
    assert done.stopped == "memory"
    assert 0 < len(done) < 5000
    assert all(case.solvable for case in done)


@pytest.mark.parametrize("search", [tf.solve, tf.count])
def test_a_result_is_true_only_with_a_solution(search):
    assert search(tf.builtin("20x3"))
    assert not search(tf.Puzzle("5x4", "tetrominoes"))
    assert not search(tf.builtin("20x3"), timeout=0)


@pytest.mark.parametrize(
    ("size", "pieces"),
    [
        ("1x9", [tf.Piece("M", "#", max="any"), tf.Piece("I", "#" * 10, max="any")]),
        ("1x12", [tf.Piece("M", "#", max=20)]),
    ],
)
def test_nor_do_heights_at_which_a_piece_cannot_fit_or_run_out(size, pieces):
    assert tf.survey(tf.Puzzle(size, pieces), by="height").recurrence() is None


def test_a_stopped_survey_keeps_the_choices_that_its_walks_settled(monkeypatch):
    monkeypatch.setattr(tuning, "REPORT_SECONDS", 0)
    cancel = Event()
    options = {"cancel": cancel, "progress": lambda now: now.fraction > 0.01 and cancel.set()}
    done = tf.survey(tf.builtin("dice"), solvable=True, workers=1, **options)
    assert (done.stopped, 600 < len(done) < 2000) == ("cancelled", True)


def test_a_line_for_another_date_is_called_so(quick_cli):
    line = quick_cli("list", "calendar:12-25", "--limit", 1).stdout
    result = quick_cli("check", "calendar:12-24", "-", stdin=line)
    assert "another choice of open cells" in result.stdout
