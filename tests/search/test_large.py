"""The methods for large boards and best packings, each against the reference solver."""

import json
from itertools import product
from random import Random
from threading import Event

import pytest
import reference
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from strategies import any_solved_puzzles, solved_puzzles

import tilefit as tf
from tilefit.cover import cpsat
from tilefit.cover.problem import Exhausted, Impossible, Placements, Problem, Quantity
from tilefit.cover.race import Slice, while_needed, within
from tilefit.cover.strategy.to_find import find_one
from tilefit.model.marking import ceiling, refutes
from tilefit.search.compile.puzzle import compile_puzzle
from tilefit.search.options import control_for
from tilefit.search.packing import PuzzlePacking
from tilefit.search.reasons.bounds import by_bounds
from tilefit.search.reasons.rim import by_rim
from tilefit.search.spatial import beam, blocks, parts, repair
from tilefit.search.spatial.subproblem import Part
from tilefit.search.spatial.tiling import Tiling

BEST, PLAIN = ("most", "most-pieces"), ("fill", "fill", "fit")
L, Y = "##/#.", "####/.#.."
fewer = settings(max_examples=settings().max_examples // 6)


def repeated(board, shapes, goal="fill", moves="free"):
    pieces = [tf.Piece(f"P{n}", shape, max="any") for n, shape in enumerate(shapes.split())]
    return tf.Puzzle(board, pieces, goal, moves)


def box(rows, columns):
    return list(product(rows, columns))


def compiled(puzzle, seed=0):
    control = control_for(workers=1, seed=seed)
    try:
        return compile_puzzle(puzzle, control), control
    except Impossible:
        return assume(False)


def found(problem, codes):
    return reference.as_set(problem.arrangement(codes).placements)


def checked(puzzle, solution):
    return tf.Arrangement(puzzle, solution.placements).is_solution


@fewer
@given(solved_puzzles(goals=PLAIN), st.integers(0, 3))
def test_blocks_give_only_true_solutions_and_prove_nothing(case, seed):
    puzzle, expected = case
    problem, control = compiled(puzzle, seed)
    assume(problem.cell_count)
    codes = control.run(within(2e5, blocks.by_blocks(problem, control_for(seed=seed))))
    assert codes is None or found(problem, codes) in expected


@pytest.mark.parametrize("seed", range(60))
def test_separate_parts_are_solved_or_refuted_rightly(seed):
    random = Random(seed)
    height, wall = random.randint(2, 3), random.randint(1, 3)
    holes = box(range(height), [wall])
    optional = set(random.sample(box(range(height), range(6)), random.randint(0, 5))) - {*holes}
    shapes = random.sample(["##", "###", L, "##/##", "###/#..", "#.#"], 2)
    pieces = [
        tf.Piece(n, s, 0, random.choice([4, "any"])) for n, s in zip("AB", shapes, strict=True)
    ]
    puzzle = tf.Puzzle(tf.Board(6, height, holes, optional), pieces)
    expected, control = reference.solutions(puzzle, 10**6), control_for(workers=1)
    try:
        problem = compile_puzzle(puzzle, control)
    except Impossible:
        return
    try:
        codes = control.run(parts.by_parts(problem, control))
    except Exhausted:
        assert not expected
    else:
        assert codes is None or found(problem, codes) in expected


@fewer
@given(solved_puzzles(goals=PLAIN))
def test_cpsat_finds_a_solution_or_shows_that_there_is_none(case):
    puzzle, expected = case
    problem, control = compiled(puzzle)
    if expected:
        assert found(problem, control.run(cpsat.find(problem, control))) in expected
    else:
        with pytest.raises(Exhausted):
            control.run(cpsat.find(problem, control))


def packing_for(case):
    puzzle, expected = case
    assume(expected)
    best = next(iter(expected))
    score = sum(len(cells) for _, cells in best) if puzzle.goal == "most" else len(best)
    control = control_for(workers=1)
    packing = PuzzlePacking(puzzle, control)
    packing.offer(control.run(find_one(packing.problem, control)))
    return packing, control, score


@fewer
@given(case=solved_puzzles(goals=BEST))
def test_the_beam_reaches_the_best_packing(case):
    packing, control, score = packing_for(case)
    packer = beam.pack(packing, control)
    control.run(within(2e7, while_needed(lambda _: packing.score < score, packer)))
    assert reference.as_set(packing.arrangement.placements) in case[1]


@fewer
@given(any_solved_puzzles(goals=(*BEST, "most-value")))
def test_a_bound_from_colourings_never_passes_below_the_best(case):
    packing, control, score = packing_for(case)
    control.run(by_bounds(packing, control))
    assert packing.bound >= score


@fewer
@given(solved_puzzles(goals=BEST), st.integers(0, 99))
def test_no_weights_get_a_false_bound_past_the_checker(case, seed):
    puzzle, score = case[0], packing_for(case)[2]
    random = Random(seed)
    for least in [-1, 0, 0, 1] * 2:
        weights = {cell: random.randint(least, 2) for cell in sorted(puzzle.board.cells)}
        assert ceiling(puzzle, weights) >= score
        assert not any(refutes(puzzle, weights, modulus, score) for modulus in range(4))


@pytest.mark.parametrize(("goal", "best"), [("most", 65), ("most-pieces", 13)])
def test_a_rim_bounds_a_packing(goal, best):
    control = control_for(workers=1)
    packing = PuzzlePacking(repeated("10x10", ".#./###/.#.", goal), control)
    by_area = packing.bound
    control.run(by_rim(packing, control))
    assert best <= packing.bound < by_area
    assert "marked cells leaves at least" in packing.reason


@pytest.mark.parametrize(
    ("puzzle", "score", "words"),
    [
        (repeated("50x50", "####", "most"), 2496, "each P0 covers at least 1"),
        (repeated(tf.Board(8, 8, [(0, 0), (7, 7)]), "##", "most"), 60, "that is 30 cells"),
        (repeated("30x30", "####", "most-pieces"), 224, "room for at most 224 pieces"),
        (repeated("14x14", "###/#..", "most"), 192, "suppose that a packing scores 196"),
    ],
)
def test_a_best_packing_comes_with_its_colouring(puzzle, score, words):
    answer = tf.solve(puzzle, workers=1)
    assert (answer.score, answer.optimal) == (score, True)
    assert words in answer.reason
    weights, modulus = dict(answer.marking.weights), answer.marking.modulus
    assert ceiling(puzzle, weights) == score or refutes(puzzle, weights, modulus, score + 4)
    assert checked(puzzle, answer.solution)


def test_the_command_shows_the_colouring(cli):
    flags = ["--board", "10x10", "--pieces", "tetrominoes:" + "I" * 25, "--goal", "most"]
    assert "No packing passes 96: " in cli("solve", *flags).stderr
    assert json.loads(cli("solve", *flags, "--json").stdout)["marking"]["weights"]


V_AND_L = [tf.Piece("V", "###/..#/..#", 90, 90), tf.Piece("L", "##/.#/.#/.#", 90, 90)]
RING = "monominoes+dominoes+trominoes+tetrominoes+pentominoes+hexominoes+heptominoes"
LARGE = {
    "holes far apart": repeated(tf.Board(51, 48, [(5, 5), (40, 9), (22, 44)]), L),
    "an L shape": repeated(tf.Board(50, 50, box(range(20), range(30, 50))), Y),
    "dealt quantities": tf.Puzzle(tf.Board(40, 30, box(range(15), range(20))), V_AND_L),
    "separate parts": repeated(tf.Board(47, 15, box(range(15), (15, 31))), Y),
    "a ring with a piece in it": tf.Puzzle("211x5", RING),
    "a ring with a gap in it": tf.Puzzle("28x28", "heptominoes", "fit"),
}


@pytest.mark.kernel
@pytest.mark.parametrize("name", LARGE)
def test_a_large_puzzle_is_solved(name):
    assert checked(LARGE[name], tf.solve(LARGE[name], workers=1).solution)


def test_a_window_of_listed_placements_has_just_those_within_it():
    problem, _ = compiled(tf.Puzzle("hexagon 3", [tf.Piece("D", "^v", max="any")]))
    cells = sorted(Random(1).sample(range(problem.cell_count), 30))
    points = {problem.cells[cell] for cell in cells}
    within_it = [each for each in problem.placements.shapes if points.issuperset(each[1])]
    assert Part(problem, cells, problem.quantities).placements.shapes == within_it != []


def test_one_tiling_of_a_torus_does_not_wait_for_its_symmetries():
    problem, control = compiled(repeated(tf.Board(12, 12, wrap="both"), "###/.#."))
    assert checked(problem.puzzle, problem.arrangement(control.run(find_one(problem, control))))
    assert "symmetries" not in vars(problem)


def test_blocks_repeat_with_a_seed_and_differ_with_another():
    puzzle = repeated("51x51", L)
    first, again, other = (tf.solve(puzzle, workers=1, seed=seed).solution for seed in (1, 1, 2))
    assert first == again != other


def test_one_part_without_a_solution_settles_it_whatever_the_others_have():
    """Its area and its colours are right, and the large part has countless tilings."""
    holes = box(range(30), [30]) + box(range(3, 30), range(31, 36))
    problem, control = compiled(repeated(tf.Board(36, 30, holes), L))
    with pytest.raises(Exhausted):
        control.run(parts.by_parts(problem, control))


def test_ten_times_the_cells_is_about_ten_times_the_moves():
    def moves(size):
        problem, _ = compiled(repeated(size, L))
        return sum(done.moves for done in blocks.by_blocks(problem, control_for()))

    assert moves("141x141") < 12 * moves("45x45")


def covers_once(problem, codes):
    cells = [cell for code in codes for cell in problem.placements.cells_of(code)]
    return sorted(cells) == list(problem.placements.cells)


def test_blocks_and_the_beam_in_three_dimensions():
    cells = list(product(range(6), range(7), range(9)))
    number = {cell: n for n, cell in enumerate(cells)}
    units = [(1, 0, 0), (0, 1, 0), (0, 0, 1)]
    steps = [tuple(sign * at for at in unit) for unit in units for sign in (1, -1)]
    shapes = [(0, sorted([(0, 0, 0), a, b])) for a, b in product(steps, steps) if a < b]
    beside = [[tuple(map(sum, zip(c, s, strict=True))) for s in steps] for c in cells]
    problem = Problem(
        Placements(cells, shapes),
        [Quantity(3, 0, len(cells) // 3, False), Quantity(1, 0, 0, False)],
        neighbours=[[number[each] for each in around if each in number] for around in beside],
    )
    control = control_for(workers=1)
    for method in blocks.by_blocks(problem, control_for()), beam.by_beams(problem, control):
        assert covers_once(problem, control.run(method))


def test_repair_and_the_beam_on_a_torus_of_listed_placements():
    def at(row, column):
        return row % 12 * 12 + column % 12

    cells = box(range(12), range(12))
    squares = [{at(r + a, c + b) for a in (0, 1) for b in (0, 1)} for r, c in cells]
    shapes = [(0, sorted(square - {corner})) for square in squares for corner in square]
    problem = Problem(
        Placements(range(144), shapes, slide=False),
        [Quantity(3, 0, 48, False), Quantity(1, 0, 0, False)],
        neighbours=[[at(r - 1, c), at(r + 1, c), at(r, c - 1), at(r, c + 1)] for r, c in cells],
    )
    control = control_for(workers=1)
    mending = repair.repair(Tiling(problem), 144, 1e6, Random(0))
    for method in mending, beam.by_beams(problem, control):
        assert covers_once(problem, control.run(method))


HARD = repeated("25x25", ".#./###/.#. .##/##./.#. #.#/###", "most", "fixed")


def until(score, search, **options):
    cancel = Event()

    def progress(report):
        if (report.score or 0) >= score:
            cancel.set()

    return search(HARD, workers=1, cancel=cancel, progress=progress, **options)


def test_a_checkpoint_keeps_the_best_packing_and_the_bound(tmp_path):
    first = until(580, tf.solve, checkpoint=tmp_path / "best")
    again = until(0, tf.solve, checkpoint=tmp_path / "best")
    assert first.stopped == again.stopped == "cancelled"
    assert again.score >= first.score >= 580
    assert again.bound <= first.bound
    assert checked(HARD, again.solution)
    with pytest.raises(tf.PuzzleError, match="holds a search for a best packing, not a count"):
        tf.count(HARD, checkpoint=tmp_path / "best")


def test_a_count_saves_its_search_for_the_best_score(tmp_path, caplog):
    assert until(580, tf.count, checkpoint=tmp_path / "count").stopped == "cancelled"
    with caplog.at_level("INFO", "tilefit"):
        until(0, tf.count, checkpoint=tmp_path / "count")
    assert next(each.args[0] for each in caplog.records if "best so far" in each.msg) >= 580


def test_a_finished_checkpoint_gives_the_answer_and_its_proof(tmp_path, cli):
    puzzle = repeated("10x10", "####", "most")
    tf.save(puzzle, tmp_path / "bars.toml")
    first = tf.solve(puzzle, checkpoint=tmp_path / "best")
    again = cli("solve", str(tmp_path / "bars.toml"), "--checkpoint", str(tmp_path / "best"))
    assert again.stdout == f"{first.solution}\n"
    assert "holds the finished search" in again.stderr
    assert first.reason in again.stderr


def test_a_square_says_whether_it_is_proved(cli):
    assert "19x19, which is proved" in cli("square", "--pieces", "one-sided-hexominoes").stderr


def test_a_square_that_is_stopped_is_the_best_so_far(monkeypatch):
    def slow_on_8x8(problem, control, quiet):
        return endless() if problem.cell_count == 64 else find_one(problem, control, quiet)

    def endless():
        while True:
            yield Slice(1e6)

    monkeypatch.setattr("tilefit.search.smallest.find_one", slow_on_8x8)
    cancel = Event()
    answer = tf.smallest_square("pentominoes", cancel=cancel, progress=lambda _: cancel.set())
    assert (answer.score, answer.bound, answer.optimal) == (9, 8, False)
    assert answer.stopped == "cancelled"
    assert checked(tf.Puzzle("9x9", "pentominoes", "fit"), answer.solution)
