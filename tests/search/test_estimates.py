"""Estimates. Their times depend on the machine, so `python -m bench estimates` judges those."""

import json

import pytest
import reference
from hypothesis import given, settings
from strategies import solved_puzzles

import tilefit as tf
from tilefit.cover import tuning
from tilefit.cover.planning import BarePlan
from tilefit.cover.problem import Impossible
from tilefit.search import estimating
from tilefit.search.compile.puzzle import compile_puzzle
from tilefit.search.options import control_for

DOMINO = tf.Piece("D", "##", max="any")


@pytest.fixture(autouse=True)
def _briefly(monkeypatch):
    monkeypatch.setattr(tuning, "ESTIMATE_SECONDS", 0.1)


@pytest.mark.kernel
@settings(max_examples=settings().max_examples // 4)
@given(solved_puzzles(symmetric=True, goals=("fill", "fit")))
def test_a_probe_that_keeps_every_path_is_exact(case):
    puzzle, expected = case
    try:
        walk = BarePlan.seeded(compile_puzzle(puzzle, control_for()), 0).walk()
    except Impossible:
        assert not expected
        return
    probe = walk.probe([], [], 5, 2**20, 10**9, 0)
    counts = round(2**probe.log_total), round(2**probe.log_unique)
    assert counts == reference.counts(puzzle, expected)[:2]
    assert sum(probe.shares) == pytest.approx(1)
    assert probe.cuts == sorted(probe.cuts)


def test_small_probes_average_the_true_number():
    walk = BarePlan.seeded(compile_puzzle(tf.Puzzle("4x8", [DOMINO]), control_for()), 0).walk()
    totals = [2 ** walk.probe([], [], 1, 8, 10**6, seed).log_total for seed in range(2000)]
    assert sum(totals) / 2000 == pytest.approx(2245, rel=0.1)


def test_probing_alone_comes_near_a_published_count():
    guess = estimating.estimate_within(tf.builtin("one-sided-18x5"), control_for(), may_count=False)
    assert not guess.exact
    assert 686_628 / 2 < guess.unique < 686_628 * 2
    assert guess.unique_range[0] < guess.unique < guess.unique_range[1]
    assert guess.seconds_range[0] < guess.seconds < guess.seconds_range[1]


def test_a_graph_that_was_not_timed_widens_the_range():
    puzzle = tf.Puzzle("15x15", [tf.Piece("Y", "####/.#..", max="any")])
    with_room, without = (
        estimating.estimate_within(puzzle, control_for(memory=memory), may_count=False)
        for memory in (2**40, 2**20)
    )
    assert with_room.seconds_range[0] * 10 < without.seconds_range[0]
    assert not estimating.is_narrow(with_room.seconds, *with_room.seconds_range)


def test_numbers_beyond_floating_point():
    guess = estimating.estimate_within(
        tf.Puzzle("1000x4", [DOMINO]), control_for(), may_count=False
    )
    assert 400 < len(str(guess.total)) < 460  # the count has 453 digits
    assert guess.seconds == float("inf")


def test_no_solution_and_no_time():
    guess = tf.estimate(tf.Puzzle("8x8", "pentominoes"))
    assert (guess.total, guess.total_range, guess.exact) == (0, (0, 0), True)
    with pytest.raises(tf.SearchStopped):
        tf.estimate(tf.builtin("10x6"), timeout=0)


def test_the_command(cli):
    guess = json.loads(cli("estimate", "20x3", "--json").stdout)
    assert (guess["total"], guess["unique_range"], guess["exact"]) == (8, [2, 2], True)
    lines = cli("estimate", "20x3", "--workers", 1).stdout.splitlines()
    assert lines[:2] == ["total    8", "unique   2"]
    assert lines[2].endswith("with 1 worker")


def test_probes_that_stop_short_set_no_upper_bound(monkeypatch):
    monkeypatch.setattr("tilefit.cover.tuning.PROBE_MOVES", 100)
    puzzle = tf.Puzzle("40x40", "pentominoes:I", goal="fit")
    guess = estimating.estimate_within(puzzle, control_for(), may_count=False)
    assert guess.total_range[0] <= 2 * 36 * 40 < guess.total_range[1] == float("inf")


@pytest.mark.parametrize(("side", "digits"), [(60, 449), (100, 1254)])  # by Kasteleyn's formula
def test_a_range_holds_the_truth_where_sampling_falls_far_short(side, digits):
    puzzle = tf.Puzzle(f"{side}x{side}", [DOMINO])
    least, most = estimating.estimate_within(puzzle, control_for(), may_count=False).total_range
    assert least < 10**digits < most


def test_a_best_score_that_is_hard_to_prove_does_not_hold_it_up_for_ever(monkeypatch):
    monkeypatch.setattr(tuning, "SECONDS_TO_PROVE_BEST", 0.05)
    with pytest.raises(tf.SearchStopped):
        tf.estimate(tf.Puzzle("21x10", "hexominoes", "most"))
