"""`sample`, `solve --hint`, `count --limit`, the quick path of `check`, and progress."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from partial import arrangements

import tilefit as tf
from tilefit.cli.progress import _describe
from tilefit.cover.control import Control
from tilefit.formats.line.verifier import LineVerifier
from tilefit.game.coach import Coach, Findings
from tilefit.search.entry import Search

DOMINOES = "--board", "8x8", "--pieces", "dominoes", "--repeat"


def test_sample_gives_what_the_library_does(quick_cli, tmp_path):
    expected = tf.solution_set(tf.builtin("scott")).sample(3, seed=5)
    flags = "sample", "scott", "--number", 3, "--seed", 5
    assert quick_cli(*flags).stdout.splitlines() == list(map(tf.to_line, expected))
    assert quick_cli(*flags, "--draw").stdout == "".join(f"{each}\n\n" for each in expected)
    assert quick_cli(*flags, "-o", "s.jsonl").returncode == 0
    assert (tmp_path / "s.jsonl").read_text() == quick_cli(*flags, "--json").stdout
    assert quick_cli(*flags, "-o", "s.svg").returncode == 0
    assert "3 random solutions" in (tmp_path / "s.svg").read_text()


def test_without_a_seed_sample_says_which_it_took(quick_cli):
    first = quick_cli("sample", *DOMINOES, "--number", 500)
    assert len(set(first.stdout.splitlines())) > 490
    seed = first.stderr.split()[-1].rstrip(".")
    assert quick_cli("sample", *DOMINOES, "--number", 500, "--seed", seed).stdout == first.stdout


def test_sample_says_why_it_has_nothing(quick_cli, tmp_path):
    result = quick_cli("sample", "one-sided-18x5", "--memory", "8MB", "-o", "s.txt")
    assert (result.returncode, "More --memory would help" in result.stderr) == (3, True)
    assert "no solution" in quick_cli("sample", "--board", "3x3", "-o", "s.txt").stderr
    assert not list(tmp_path.iterdir())


def test_a_count_stops_at_its_limit(quick_cli):
    result = quick_cli("count", "one-sided-10x9", "--limit", 2, "--json")
    answer = json.loads(result.stdout)
    assert (result.returncode, answer["total"], answer["stopped"]) == (0, 2, "limit")


def test_hints_lead_to_a_solution_one_piece_at_a_time(quick_cli):
    puzzle, line = tf.builtin("20x3"), []
    for pieces in range(1, 13):
        hint = json.loads(quick_cli("solve", "20x3", "--hint", "--json", *line).stdout)
        state = tf.Arrangement(puzzle, [tf.Placement(**each) for each in hint["placements"]])
        assert (len(state.placements), hint["place"] in hint["placements"]) == (pieces, True)
        line = ["--line", tf.to_line(state)]
    assert "solved already" in quick_cli("solve", "20x3", "--hint", *line).stderr
    wrong = quick_cli("solve", "20x3", "--hint", "--place", "X:0,0")
    assert (wrong.returncode, "Take off X at (0, 1)" in wrong.stderr) == (1, True)


def test_a_hint_keeps_a_start_that_costs_some_of_the_best_score(quick_cli):
    flags = ["--board", "4x1", "--pieces", "dominoes", "--repeat", "--goal", "most"]
    hint = quick_cli("solve", *flags, "--place", "D:0,1", "--hint")
    assert (hint.returncode, "solved already" in hint.stderr) == (0, True)


def test_a_hint_that_cannot_be_given_says_so(quick_cli, tmp_path):
    late = quick_cli("solve", "10x6", "--hint", "--json", "--timeout", "0")
    assert (late.returncode, json.loads(late.stdout)["stopped"]) == (3, "time")
    saving = quick_cli("solve", "10x6", "--hint", "--checkpoint", str(tmp_path / "c"))
    assert (saving.returncode, "keeps no checkpoint" in saving.stderr) == (2, True)


def test_a_limit_holds_every_count():
    counts = tf.count(tf.builtin("10x6"), labelled=True, limit=5000)
    assert (counts.total, counts.labelled, counts.stopped) == (5000, 5000, "limit")


@given(arrangements())
def test_the_coach_judges_alike_from_the_set_and_by_searching(state):
    position = [each for each in state.placements if each not in state.puzzle.placed]
    findings = Findings(seconds_searched=1e9, seconds_for_set=60)
    indexed = Control().run(Coach(state.puzzle, Search({}), findings).completion(position))
    assert bool(indexed) == bool(
        Control().run(Coach(state.puzzle, Search({})).completion(position))
    )
    assert not indexed or set(state.placements) <= set(indexed.placements)


@given(arrangements(), st.booleans(), st.data())
def test_the_verifier_passes_just_the_right_lines(state, partial, data):
    line, verify = tf.to_line(state), LineVerifier(state.puzzle, partial)
    if state.puzzle.board.width > 1:  # otherwise no comma shows that its labels are long
        assert verify(line) == (partial or state.is_solution)
    at = data.draw(st.integers(0, len(line) - 1))
    changed = line[:at] + data.draw(st.sampled_from([*"AC.B#, :12", ""])) + line[at + 1 :]
    if verify(changed):
        assert tf.from_line(changed, state.puzzle).is_solution or partial


@pytest.mark.parametrize(
    ("progress", "with_found", "line"),
    [
        (tf.Progress(4, 0.5, 928), False, "50% after 4.0 s, about 4.0 s left"),
        (tf.Progress(4, 0.5, 928), True, "50% after 4.0 s, about 4.0 s left, 928 found"),
        (tf.Progress(4, 0, 0), True, "Searching for 4.0 s"),
    ],
)
def test_the_line_of_progress(progress, with_found, line):
    assert _describe(progress, with_found) == line


def test_a_limit_counts_towards_progress_and_solve_has_no_estimate(monkeypatch):
    monkeypatch.setattr("tilefit.cover.tuning.REPORT_SECONDS", 0)
    reports = []
    list(tf.solutions(tf.builtin("one-sided-10x9"), limit=30, progress=reports.append))
    assert reports[-1].fraction >= reports[-1].found / 30 > 0
    reports.clear()
    tf.solve(tf.Puzzle("7x107", "heptominoes"), progress=reports.append, timeout=0.5)
    assert {each.seconds_left for each in reports} == {None}
