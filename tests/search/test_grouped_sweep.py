"""The sweep that moves all the states of one window together, against the ordinary one."""

from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from strategies import puzzles

import tilefit as tf
from tilefit.cover.problem import Impossible
from tilefit.cover.sweep import tally_of
from tilefit.search.compile.puzzle import compile_puzzle
from tilefit.search.options import control_for

pytestmark = pytest.mark.kernel


def plan_of(puzzle, target=None):
    problem = compile_puzzle(puzzle, control_for(), target=target)
    return problem.cover.plan(next(problem.orders()), 0, 2**30, 512)


def swept(plan):
    sweep = plan.sweep(1, 2**30)
    sweep.start([], [])
    assert sweep.run(10**12)
    return tally_of(sweep, None).total, sweep.moves


@settings(max_examples=settings().max_examples // 2)
@given(puzzles(symmetric=True), st.integers(1, 4), st.sampled_from([1, 1, 2, 3]))
def test_it_counts_as_a_sweep_does(puzzle, pieces, copies):
    extra = [
        replace(p, name=f"x{p.name}", min=0, max=copies)
        for p in tf.piece_set("trominoes+tetrominoes")
    ]
    puzzle = replace(puzzle, pieces=[*puzzle.pieces, *extra[: 6 // copies]])
    target = len(puzzle.placed) + pieces if puzzle.goal == "most-pieces" else None
    try:
        plan = plan_of(puzzle, target)
    except (Impossible, ValueError):  # the second, for more pieces than cells
        assume(False)
    assume(grouped := plan.count_in_groups(10**8))
    assert grouped[0] == swept(plan)[0]


def test_the_moves_of_10x6():
    plan = plan_of(tf.builtin("10x6"))
    (total, moves), (grouped_total, grouped_moves) = swept(plan), plan.count_in_groups(10**8)
    assert total == grouped_total == 9356
    assert 6 * grouped_moves < moves <= 865_447


def test_it_gives_up_rather_than_overflow_or_overrun():
    pieces = [*tf.piece_set("pentominoes:FILNPT"), tf.Piece("D", "##", max="any")]
    assert plan_of(tf.Puzzle("30x4", pieces)).count_in_groups(10**8) is None
    assert plan_of(tf.builtin("10x6")).count_in_groups(1000) is None
