"""Each method by itself against the reference solver, and the large puzzles that need them."""

import logging
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Event
from unittest.mock import patch

import pytest
import reference
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from strategies import any_solved_puzzles

import tilefit as tf
from tilefit.cover import counting, cpsat, finding, packing, tuning
from tilefit.cover.checkpoint.recorder import Recorder
from tilefit.cover.checkpoint.schema import saved_tally
from tilefit.cover.cluster.executor import Pool
from tilefit.cover.planning import BarePlan, plan_for
from tilefit.cover.problem import Exhausted, Impossible
from tilefit.cover.race import within
from tilefit.cover.strategy.to_find import find_one
from tilefit.search.options import control_for
from tilefit.search.packing import PuzzlePacking
from tilefit.search.problems import problem_at_its_best
from tilefit.search.spatial import beam

BEST = ("most", "most-pieces", "most-value")
THREADS = ThreadPoolExecutor(2)


def prepared(puzzle, **options):
    control = control_for(**options)
    try:
        problem = control.run(problem_at_its_best(puzzle, control, labelled=True))
        return problem, plan_for(problem, control, 1e5), control
    except Impossible:
        return assume(False)


def repeated(size, shapes, goal="fill", moves="free"):
    pieces = [tf.Piece(f"P{n}", shape, max="any") for n, shape in enumerate(shapes.split())]
    return tf.Puzzle(size, pieces, goal, moves)


@pytest.mark.kernel
@given(any_solved_puzzles(), st.integers(0, 3))
def test_each_way_to_find_one_solution(case, seed):
    puzzle, expected = case
    problem, forecast, control = prepared(puzzle, seed=seed, workers=1)
    finders = {
        "walk": finding.by_walk(forecast.plan.walk(memory=2**20)),
        "bare": finding.by_walk(finding.bare_walk(problem, seed)),
        "beam": within(2e7 if expected else 1e5, beam.by_beams(problem, control)),
        "restarts": finding.by_restarts(problem.cover, control),
        "sweep": finding.by_counting(problem, control),
    }
    for name, method in finders.items():
        if not expected and name != "beam":
            with pytest.raises(Exhausted):
                control.run(method)
        elif not expected or name == "sweep":
            assert control.run(method) is None
        else:
            found = problem.arrangement(control.run(method))
            assert reference.as_set(found.placements) in expected


@pytest.mark.kernel
@given(any_solved_puzzles(symmetric=True))
def test_each_way_to_count(case):
    puzzle, expected = case
    problem, forecast, control = prepared(puzzle)

    for method in (
        counting.by_sweeping(problem, forecast, control, Recorder(control)),
        counting.by_sweeping(problem, forecast, control, Recorder(control), Pool(THREADS, 2)),
        counting.by_walking(problem, forecast.plan, control, Recorder(control), None),
        counting.by_walking(problem, BarePlan.seeded(problem, 1), control, Recorder(control), None),
        counting.by_scouting(problem, forecast.plan, control),
    ):
        assert saved_tally(control.run(method)) == reference.counts(puzzle, expected)


@pytest.mark.kernel
@given(any_solved_puzzles(symmetric=True), st.sampled_from([1e-9, 1e9]))
def test_the_ways_for_bulky_pieces_suit_any(case, planning_share):
    puzzle, expected = case
    terms = {"BULKY_CELLS": 0, "TINY_CELLS": -1, "PLANNING_SHARE": planning_share}
    with patch.multiple(tuning, **terms):
        counts, answer = tf.count(puzzle, labelled=True), tf.solve(puzzle, explain=False)
        listed = [reference.as_set(each.placements) for each in tf.solution_set(puzzle)]
    assert (counts.total, counts.unique, counts.labelled) == reference.counts(puzzle, expected)
    assert reference.as_set(answer.solution.placements) in expected if expected else not answer
    assert (len(listed), set(listed)) == (len(expected), expected)


@settings(max_examples=settings().max_examples // 3)
@given(any_solved_puzzles(goals=BEST))
def test_each_way_to_the_best_packing(case):
    puzzle, expected = case
    assume(expected)
    for method in "climb", "descend", "cpsat":
        best = best_packing(puzzle, method)
        assert best.score == best.bound, method
        assert reference.as_set(best.arrangement.placements) in expected, method


def best_packing(puzzle, method):
    control = control_for(workers=1)
    best = PuzzlePacking(puzzle, control)

    def find(problem):
        return find_one(problem, control)

    if method == "cpsat":
        control.run(cpsat.pack(best, control))
    else:
        if method == "descend":
            control.run(packing.descend(best, find))
        control.run(packing.climb(best, find))
    return best


@pytest.mark.parametrize(
    ("puzzle", "score"),
    [
        (repeated("6x6", "..#/###", "most"), 32),
        (repeated("10x10", ".#./###/.#.", "most"), 65),
        (tf.Puzzle("7x7", "pentominoes", "most"), 45),
        (tf.Puzzle("6x6", "pentominoes+tetrominoes+trominoes", "most-pieces"), 9),
    ],
)
def test_best_packings_are_proved(puzzle, score):
    answer = tf.solve(puzzle)
    assert (answer.score, answer.bound, answer.optimal) == (score, score, True)


def test_a_packing_that_is_stopped_has_a_bound_and_is_not_called_best():
    puzzle, cancel = repeated("25x25", ".#./###/.#. .##/##./.#. #.#/###", "most", "fixed"), Event()
    answer = tf.solve(puzzle, cancel=cancel, progress=lambda p: p.score and cancel.set())
    assert (answer.status, answer.optimal, answer.stopped) == ("solved", False, "cancelled")
    assert tf.Arrangement(puzzle, answer.solution.placements).filled == answer.score < answer.bound


HEXOMINOES = tf.Puzzle(tf.Board(19, 12, [(11, c) for c in range(19) if c != 9]), "hexominoes")


@pytest.mark.kernel
@pytest.mark.parametrize("puzzle", [HEXOMINOES, repeated("15x15", "####/.#..")], ids=["35", "45 Y"])
def test_large_sets_are_solved_and_a_seed_repeats(puzzle):
    first, again = (tf.solve(puzzle, seed=3, workers=1).solution for _ in range(2))
    assert first == again
    for solution in (first, tf.solve(puzzle, workers=3).solution):
        assert tf.Arrangement(puzzle, solution.placements).is_solution


def test_the_heptominoes_on_7x107():
    puzzle = tf.Puzzle("7x107", "heptominoes")
    assert tf.Arrangement(puzzle, tf.solve(puzzle).solution.placements).is_solution


def test_huge_counts():
    y = tf.count(repeated("15x15", "####/.#.."))
    assert (y.total, y.unique) == (1696, 212)  # the total is SageMath's
    pieces = [replace(piece, max="any") for piece in tf.TETROMINOES]
    counts = tf.count(tf.Puzzle("10x10", pieces), memory=2**30)
    assert counts.total == 72_713_560_548_906_621  # OEIS A263425


def test_ten_times_the_strip_is_ten_times_the_moves_and_no_more_states(caplog):
    pieces = [replace(piece, max="any") for piece in tf.TETROMINOES]
    with caplog.at_level(logging.INFO, "tilefit"):
        for length in (100, 1000):
            tf.count(tf.Puzzle(tf.Board(length, 4), pieces))
    sizes = re.findall(r"made (\d+) moves with at most (\d+)", caplog.text.replace(",", ""))
    (moves, states), (more_moves, more_states) = (map(int, each) for each in sizes)
    assert more_moves / moves == pytest.approx(10, rel=0.05)
    assert more_states == states


def test_verbose_says_which_method_and_why(cli):
    assert "Trying a sweep: a state takes only" in cli("count", "10x6", "--verbose").stderr
    assert "Answered by depth-first search" in cli("solve", "10x6", "-v").stderr


def test_the_commands_take_the_most_goals(cli):
    flags = ["--board", "3x3", "--pieces", "tetrominoes:LL", "--goal", "most"]
    assert '"optimal": true, "score": 8, "bound": 8' in cli("solve", *flags, "--json").stdout
    puzzle = tf.Puzzle("3x3", "tetrominoes:LL", "most")
    total, unique, _ = reference.counts(puzzle, reference.solutions(puzzle))
    assert cli("count", *flags).stdout.split() == ["total", str(total), "unique", str(unique)]
    assert len(cli("list", *flags).stdout.splitlines()) == unique
