"""Challenges, judged by the reference solver."""

import json
from dataclasses import replace
from datetime import date
from itertools import combinations
from threading import Event

import pytest
import reference
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from strategies import GOALS, OTHER_GRIDS, RULED_GOALS, solved_puzzles

import tilefit as tf
from tilefit.design import challenges as module
from tilefit.design.difficulty import Grader
from tilefit.search.compile.puzzle import compile_puzzle
from tilefit.search.options import control_for

KINDS = ["square", *OTHER_GRIDS]
DOMINO = tf.Piece("D", "##", max="any")
SMALL = tf.Puzzle("6x5", "pentominoes:FILNPTUVY")


def completions(found, placed):
    return [solution for solution in found if placed <= solution]


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=settings().max_examples // 10)
@given(st.data())
def test_asking_for_too_many_gives_every_start_once(kind, data):
    symmetric, ruled = data.draw(st.booleans()), data.draw(st.booleans())
    goals = RULED_GOALS if ruled else GOALS
    puzzle, found = data.draw(solved_puzzles(symmetric, goals, ruled, kind))
    assume(sum(2 ** len(each) for each in found) < 1500)
    fixed = reference.as_set(puzzle.placed)
    starts = {
        fixed.union(some)
        for solution in found
        for size in range(len(solution - fixed))
        for some in combinations(solution - fixed, size)
    }
    wanted = [start for start in starts if len(completions(found, start)) == 1]
    made = tf.challenges(puzzle, 2000)
    orbits = reference.orbits(puzzle, [reference.as_set(each.placed) for each in made])
    assert (len(set(orbits)), made.exhausted) == (len(made), True)
    assert set(orbits) == set(reference.orbits(puzzle, wanted))
    for each in made:
        answer = reference.as_set(each.solution.placements)
        assert completions(found, reference.as_set(each.placed)) == [answer]


def test_a_set_runs_from_easy_to_hard_and_a_seed_repeats_it():
    made = tf.challenges(tf.builtin("10x6"), 20, seed=1)
    assert [each.difficulty for each in made] == sorted(each.difficulty for each in made)
    assert [made[0].depth, made[0].level, made[-1].level, made[-1].level_name] == [
        0,
        1,
        5,
        "Expert",
    ]
    assert made[-1].difficulty > 50 * made[0].difficulty
    assert len({each.solution.placements for each in made}) == 20
    assert all(tf.count(each.puzzle, limit=2).total == 1 for each in made)
    # Some start has more pieces given than another, and yet is harder.
    assert any(len(a.placed) < len(b.placed) for a, b in combinations(made, 2))
    assert made.shortfall() == ""
    one, same, other = (
        tf.challenges(SMALL, 8, seed=n, workers=w) for n, w in [(1, 1), (1, 2), (2, 1)]
    )
    assert one == same != other


def test_a_lone_challenge_gets_the_level_of_its_depth():
    [lone] = tf.challenges(SMALL, 1)
    assert lone.level == min(1 + lone.depth, 5) > 1


def test_each_given_piece_is_needed_or_makes_it_easier():
    problem = compile_puzzle(SMALL, control_for())
    grader, kinds = Grader(problem, 2**30, lambda: None), set()
    for each in tf.challenges(SMALL, 25):
        codes = problem.codes_of(tf.Arrangement(SMALL, each.placed))
        for fewer in combinations(codes, len(codes) - 1):
            effort = grader.effort(fewer, [], 10**6)
            kinds.add(effort is None)
            assert effort is None or 6 - len(fewer) + effort.points > each.difficulty
    assert kinds == {True, False}


def test_the_difficulty_is_the_stated_measure():
    # Three pieces, all forced in one round: any other domino would cut off an odd region.
    [row] = tf.challenges(tf.Puzzle("6x1", [DOMINO]), 1)
    assert (row.placed, row.difficulty, row.depth) == ((), 3 + 1, 0)
    # Two pieces. A round shows that a corner stays empty. Then the bar's two ways are tried: in the
    # middle it leaves the L no room, and below it leaves a round for the rest.
    pieces = [tf.Piece("I", "###"), tf.Piece("L", "#./##")]
    [start] = tf.challenges(tf.Puzzle("#../.../...", pieces, goal="fit", moves="fixed"), 1)
    assert (start.placed, start.difficulty, start.depth) == ((), 2 + 1 + 2 * 2 + 1, 1)


@pytest.mark.parametrize(
    "months",
    ["Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec", "I II III IV V VI VII VIII IX X XI XII"],
)
def test_a_calendar_is_asked_only_for_real_dates(months):
    days = [str(day) for day in range(1, 32)]
    groups = tf.OpenGroup("month", months.split()), tf.OpenGroup("day", days)
    board = tf.Board(43, 1, labels=" ".join([months, *days]))
    pieces = [tf.Piece("M", "#", max="any")]
    puzzle = tf.Puzzle(board, pieces, required=days[:28], open=groups)
    made = tf.challenges(puzzle, 60, vary_open=True)
    dates = {date(2000, month + 1, day - 11) for (_, month), (_, day) in (c.open for c in made)}
    assert len(dates) > 20


def test_each_challenge_may_have_a_date_of_its_own():
    made = tf.challenges(tf.builtin("calendar:12-25"), 10, vary_open=True)
    assert len({each.open for each in made}) > 5
    for each in made:
        assert (len(each.open), each.puzzle.title) == (2, "The calendar puzzle")
        assert list(tf.solutions(each.puzzle, unique=False)) == [each.solution]
    # Without the date, the hardest would have other completions.
    assert tf.count(replace(tf.builtin("calendar:any"), placed=made[-1].placed)).total > 1


@pytest.mark.parametrize("bits", [module.GRAPH_BITS, 0])
def test_solutions_need_not_be_listed(monkeypatch, bits):
    monkeypatch.setattr(module, "GRAPH_BITS", bits)
    made = tf.challenges(tf.Puzzle("8x8", [DOMINO]), 10)
    assert len({each.placed for each in made}) == 10
    assert [len(reference.solutions(each.puzzle, 10**5)) for each in made[:3]] == [1, 1, 1]
    assert {tf.count(each.puzzle).total for each in made} == {1}


def test_giving_up_is_not_called_a_proof(monkeypatch):
    monkeypatch.setattr("tilefit.design.starts.BARREN", 3)
    made = tf.challenges(tf.Puzzle("6x5", [tf.Piece("A", "#./##")], goal="fit"), 1)
    assert (made, made.exhausted) == ([], False)
    assert "not proved" in made.shortfall()


def test_a_limit_keeps_what_is_made(monkeypatch):
    monkeypatch.setattr("tilefit.cover.tuning.REPORT_SECONDS", 0)
    cancel = Event()

    def watch(progress):
        if progress.found == 3:
            cancel.set()

    made = tf.challenges(SMALL, 50, progress=watch, cancel=cancel)
    assert (len(made), made.stopped, made.exhausted) == (3, "cancelled", False)
    assert made.shortfall() == "Made only 3 of the 50 challenges asked for: interrupted."


def test_the_command_prints_lines_and_says_when_there_are_fewer(quick_cli, tmp_path):
    flags = ["challenges", "--board", "4x2", "--pieces", "dominoes", "--repeat", "--seed", 1]
    result = quick_cli(*flags, "--number", 50, "--json")
    assert result.returncode == 0
    assert "only 17 of the 50 challenges asked for: no more exist" in result.stderr
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert list(rows[-1]) == ["placed", "difficulty", "depth", "level", "solution"]
    assert (len(rows), len(rows[-1]["placed"]), len(rows[-1]["solution"])) == (17, 1, 4)
    assert quick_cli(*flags, "-n", 50, "-o", "a.jsonl").stdout == ""
    assert (tmp_path / "a.jsonl").read_text() == result.stdout
    assert "3. " in quick_cli(*flags, "-n", 3, "--draw").stdout
    none = quick_cli("challenges", "--board", "9x9", "-o", "b.pdf")
    assert "There is no challenge: the puzzle has no solution" in none.stderr
    late = quick_cli("challenges", "10x6", "--timeout", 0, "-o", "b.pdf")
    assert (late.returncode, (tmp_path / "b.pdf").exists()) == (3, False)
