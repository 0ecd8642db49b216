"""The kernel through its own interface: orders, widths, budgets, memory and bad arguments."""

import os
from contextlib import suppress
from math import comb

import pytest
import reference
from hypothesis import assume, given
from hypothesis import strategies as st
from strategies import solved_puzzles

import tilefit as tf
from tilefit import _kernel
from tilefit.cover.planning import BarePlan
from tilefit.cover.problem import Impossible
from tilefit.cover.solutions import Batch
from tilefit.search.compile.puzzle import compile_puzzle
from tilefit.search.options import control_for

pytestmark = pytest.mark.kernel

GB = 2**30
BOUNDARIES = [bits + step for bits in (64, 128, 256, 512) for step in (-1, 0, 1)]


def planned(puzzle, order=None):
    problem = compile_puzzle(puzzle, control_for())
    order = range(len(problem.cells)) if order is None else order
    return problem, problem.cover.plan(list(order), 0, GB, 512)


def swept(plan, threads=1, memory=GB, budget=10**6, task=([], [])):
    sweep = plan.sweep(threads, memory)
    sweep.start(*task)
    smallest_share = 1
    while not sweep.run(budget):
        smallest_share = min(smallest_share, sweep.share)
    return sum(sweep.tally().values()), smallest_share


def tasks_of(walk, parts):
    cuts = walk.probe([], [], parts, 4 * parts, 10**6, 0).cuts
    return list(zip([[], *cuts], [*cuts, []], strict=True))


def walked(walk, parts, budget=10**6, restart=False):
    found = []
    for start, stop in tasks_of(walk, parts):
        walk.start(start, stop)
        while not walk.run(budget, 10**6):
            assert 0 <= walk.progress() < 1
            if restart:
                walk.start(walk.place(), stop)
        found += [codes for _, codes in Batch(*walk.take())]
    return found


@given(st.data(), st.integers(1, 40), st.integers(1, 30))
def test_any_order_budget_and_split_give_the_same_solutions(data, budget, tasks):
    puzzle, expected = data.draw(solved_puzzles(symmetric=True, goals=("fill", "fit")))
    open_cells = len(puzzle.board.cells) - sum(len(each.cells) for each in puzzle.placed)
    try:
        problem, plan = planned(puzzle, data.draw(st.permutations(range(open_cells))))
    except Impossible:
        assume(False)
    assert swept(plan, budget=budget)[0] == len(expected)
    parts = tasks_of(plan.walk(memory=GB), tasks)
    assert sum(swept(plan, task=part)[0] for part in parts) == len(expected)
    for make in (
        lambda: plan.walk(memory=GB, every=True),
        lambda: BarePlan.seeded(problem, 0).walk(every=True),
    ):
        found = walked(make(), tasks, budget)
        assert found == walked(make(), 1) == walked(make(), tasks, budget, restart=True)
        assert {reference.as_set(problem.arrangement(c).placements) for c in found} == expected


@pytest.mark.parametrize("bits", sorted({*BOUNDARIES, 66, 67, 130, 258}))
def test_a_wide_window_at_each_boundary(bits):
    # Scanned along its length, a board of two rows needs a window of width + 1 bits. Pieces that
    # fit nowhere take a bit each and H takes two, so its counter ends at, or crosses, the boundary.
    width = min(bits - 3, 140)
    padding = [tf.Piece(f"P{n}", "#/#/#") for n in range(bits - 3 - width)]
    pieces = [tf.Piece("V", "#/#", max="any"), *padding, tf.Piece("H", "##", max=2)]
    _, plan = planned(tf.Puzzle(tf.Board(width, 2), pieces, moves="fixed"))
    if bits > 512:
        assert plan is None
        return
    assert plan.key_bits == bits
    assert swept(plan)[0] == 1 + (width - 1)  # no flat pair, or one at any column
    assert len(walked(plan.walk(memory=GB, every=True), 8)) == width


@pytest.mark.parametrize("width", [62, 63, 64, 126, 127, 128, 254, 255, 256, 510])
def test_a_window_that_fills_up_at_each_boundary(width):
    upright = tf.Piece("V", "#/#", max="any", moves="fixed")
    _, plan = planned(tf.Puzzle(tf.Board(width, 4), [upright]))
    assert plan.window_bits == width + 1
    assert swept(plan)[0] == len(walked(plan.walk(memory=GB, every=True), 1)) == 1


@pytest.mark.parametrize(
    "bits", [pytest.param(n, marks=[pytest.mark.heavy] * (n in (511, 512))) for n in BOUNDARIES]
)
def test_many_pieces_at_each_boundary(bits):
    kinds = bits - 1
    puzzle = tf.Puzzle("2x1", [tf.Piece(f"M{n}", "#") for n in range(kinds)])
    plan = planned(puzzle)[1]
    assert (plan.key_bits if plan else 513) == bits
    counts = tf.count(puzzle)
    assert (counts.total, counts.unique) == (2 * comb(kinds, 2), comb(kinds, 2))


@pytest.mark.parametrize(
    "length", [n // 2 + step for n in (64, 128, 256, 512) for step in (-2, -1, 0)]
)
def test_cut_off_regions_at_each_boundary(length):
    pieces = [tf.Piece("D", "##", max="any"), tf.Piece("T", "###", max="any")]
    ways = [1, 0, 1]
    while len(ways) <= length:
        ways.append(ways[-2] + ways[-3])
    for board in (tf.Board(length, 1), tf.Board(1, length)):
        assert tf.count(tf.Puzzle(board, pieces)).total == ways[length]


def test_counts_grow_past_many_words():
    fibonacci = [1, 1]
    while len(fibonacci) <= 1000:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    counts = tf.count(tf.Puzzle("1000x2", [tf.Piece("D", "##", max="any")]))
    assert counts.total == fibonacci[1000]
    assert counts.unique == (fibonacci[1000] + fibonacci[501]) // 2


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_a_sweep_short_of_memory_works_share_by_share(threads):
    problem, plan = planned(tf.Puzzle("6x10", "pentominoes"))
    assert swept(plan, threads) == (9356, 1)
    total, smallest_share = swept(plan, threads, memory=700_000, budget=20_000)
    assert total == 9356
    assert smallest_share < 1
    assert len(problem.symmetries) == 3


def test_many_workers_do_not_use_up_a_sweeps_memory():
    puzzle = tf.Puzzle("10x8", [tf.Piece(p.name, p.shape, max="any") for p in tf.TETROMINOES])
    crowded = tf.count(puzzle, workers=64, memory=40 * 2**20)
    assert (crowded.complete, crowded.total) == (True, tf.count(puzzle, workers=1).total)


def test_a_sweep_with_too_little_memory_stops_for_good():
    sweep = planned(tf.Puzzle("6x10", "pentominoes"))[1].sweep(1, 20_000)
    sweep.start([], [])
    for _ in range(2):
        with pytest.raises(MemoryError):
            sweep.run(10**9)


def test_a_forecast_averages_the_true_size():
    _, plan = planned(tf.Puzzle("4x8", [tf.Piece("D", "##", max="any")]))
    estimates = [2 ** plan.forecast(4, seed)[-1] for seed in range(400)]
    assert sum(estimates) / 400 == pytest.approx(2245, rel=0.1)


wild = st.integers(-1, 3) | st.sampled_from([999, 1000, 2**31 - 1, -(2**31), 2**40])


@given(st.data())
def test_damaged_arguments_raise_errors_and_never_crash(data):
    def damage(value):
        if isinstance(value, bool):
            return not value
        if isinstance(value, int):
            return data.draw(wild)
        if not value or data.draw(st.integers(0, 4)) == 0:
            return data.draw(st.sampled_from([value[1:], value[:-1], value * 2, value[::-1]]))
        at = data.draw(st.integers(0, len(value) - 1))
        return [*value[:at], damage(value[at]), *value[at + 1 :]]

    square, quarter_turns = (
        [(0, 0), (0, 1), (1, 0), (1, 1)],
        [[1, 3, 0, 2], [3, 2, 1, 0], [2, 0, 3, 1]],
    )
    good = [
        square,
        [(0, [(0, 0), (0, 1)]), (0, [(0, 0), (1, 0)]), (1, [(0, 0)])],
        [0, 1, 2, 3],
        [(2, 0, 1, True, True), (1, 0, 2, False, False), (1, 0, 4, True, False)],
        [(cells, [0, 1]) for cells in quarter_turns],
        [[1, 2], [0, 3], [0, 3], [1, 2]],
        [0, 1, 2, 3],
        [1],
        [0],
        [0],
    ]

    def use(cells, shapes, optional, quantities, symmetries, neighbours, order, task, fold, harm):
        def tuples(points):
            return [tuple(point) for point in points]

        placements = _kernel.placements(
            tuples(cells), [(n, tuples(s)) for n, s in shapes], True, 0, []
        )
        problem = _kernel.problem(
            placements,
            optional,
            quantities,
            0,
            [1] * (len(quantities) - 1),
            symmetries,
            ((), (), ()),
        )
        cover = problem.cover(neighbours, pruned=True)
        saved = cover.plan(order, 1, GB, 512).describe()
        plan = problem.restore_plan(neighbours, *(saved if harm == [0] else damage(saved)))
        if not plan:
            return 0
        plan.forecast(4, 0)
        swept(cover.fold(*fold).plan(order, 0, GB, 512))
        for walk in (plan.walk(memory=GB, every=True), problem.walk(problem.trial_turns(1))):
            with suppress(ValueError):
                walk.start(task, [])
            walk.probe(task, [2], 3, 3, 1000, 0)
            walk.run(1000, 1000)
            walked(walk, 3)
        with suppress(ValueError):
            swept(plan, task=(task, [2]))
        return swept(plan)[0]

    at = data.draw(st.integers(0, len(good) - 1))
    with suppress(ValueError, TypeError):
        use(*good[:at], damage(good[at]), *good[at + 1 :])
    assert use(*good) > 0


def test_the_sanitizers_test_their_own_build():
    assert ("sanitized" in _kernel.__file__) == ("libasan" in os.environ.get("LD_PRELOAD", ""))


@given(st.data())
def test_damaged_chunks_raise_errors_and_never_crash(data):
    plan = planned(tf.Puzzle("4x6", [tf.Piece("L", "#./##", max=8)]))[1]
    sweep, chunks = plan.sweep(1, GB), []
    sweep.start([], [])
    sweep.run(30)
    sweep.save(lambda _number, _share, chunk: chunks.append(chunk))
    chunk = bytearray(data.draw(st.sampled_from(chunks)))
    chunk[data.draw(st.integers(0, len(chunk) - 1))] = data.draw(st.integers(0, 255))

    def resumed(chunks):
        sweep = plan.sweep(1, GB)
        for each in chunks:
            sweep.load(bytes(each))
        assert sweep.run(10**9)
        return sweep.tally()

    with suppress(ValueError):
        resumed([*chunks, chunk[: data.draw(st.sampled_from([None, None, -1, -8, 24, 0]))]])
    assert resumed(chunks) == {b"": swept(plan)[0]}
