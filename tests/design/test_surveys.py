"""Surveys against the plain solver case by case, and against published figures."""

import csv
import json
from collections import Counter
from contextlib import nullcontext
from dataclasses import replace
from threading import Event
from unittest.mock import patch

import pytest
import reference
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from strategies import any_solved_puzzles, solved_puzzles

import tilefit as tf
from tilefit import _kernel
from tilefit.design.recurrence import recurrence_of

DOMINO = tf.Piece("D", "##", max="any")
MOSTLY_PLAIN = ("fill", "fill", "fit", "fit", "most-value")
fewer = settings(max_examples=settings().max_examples // 2)


def plain_counts(survey, case):
    try:
        puzzle = survey.puzzle_of(case)
        return reference.counts(puzzle, reference.solutions(puzzle))[:2]
    except tf.PuzzleError:
        return 0, 0
    except reference.TooMany:
        return assume(False)


def check_totals(puzzle, by, tables):
    with nullcontext() if tables else patch.object(_kernel.Cover, "plan", lambda *_, **__: None):
        survey, verdicts = tf.survey(puzzle, by), tf.survey(puzzle, by, solvable=True)
    expected = [plain_counts(survey, case)[0] for case in survey]
    assert [case.total for case in survey] == expected
    assert [(case.solvable, case.total) for case in verdicts] == [(n > 0, None) for n in expected]
    return survey


@pytest.mark.kernel
@fewer
@given(solved_puzzles(goals=MOSTLY_PLAIN, ruled=True), st.integers(0, 3), st.data())
def test_by_open_cells(case, tables, data):
    puzzle = case[0]
    if not puzzle.open:
        free = puzzle.board.cells.difference(*(each.cells for each in puzzle.placed))
        assume(free)
        cells = data.draw(st.sets(st.sampled_from(sorted(free)), min_size=1, max_size=5))
        puzzle = replace(puzzle, open=[tf.OpenGroup("some", cells, min(len(cells), 2))])
    assume(sum(group.count for group in puzzle.open) < len(puzzle.board.cells))
    survey = check_totals(puzzle, "open", tables)
    assert len({frozenset(each.open) for each in survey}) == len(survey)
    if puzzle.goal != "most-value":
        assert sum(each.total for each in survey) == tf.count(puzzle).total


@pytest.mark.kernel
@fewer
@given(any_solved_puzzles(goals=MOSTLY_PLAIN), st.integers(0, 5))
def test_by_height(case, tables):
    survey = check_totals(case[0], "height", tables)
    assert [each.height for each in survey] == list(range(1, case[0].board.height + 1))
    assert survey[-1].total == len(case[1])


@pytest.mark.kernel
@fewer
@given(any_solved_puzzles(symmetric=True))
def test_by_pieces(case):
    puzzle, solutions = case
    survey = tf.survey(puzzle, "pieces")
    expected = Counter(tuple(sorted(name for name, _ in each)) for each in solutions)
    assert {tuple(sorted(each.pieces)): each.total for each in survey} == expected
    for each in survey.cases[:6]:
        assert (each.total, each.unique) == plain_counts(survey, each)


@pytest.mark.kernel
def test_the_calendar_has_from_7_to_216_solutions_a_day():
    survey = tf.survey(tf.builtin("calendar:12-25"))
    totals = {case.name: case.total for case in survey}
    assert (len(totals), sum(totals.values())) == (372, 25_061)
    assert (totals["Oct 6"], totals["Jan 25"]) == (7, 216)
    assert totals["Dec 25"] == tf.count(tf.builtin("calendar:12-25")).total
    assert len(tf.survey(tf.builtin("calendar:any").opened("Dec"))) == 31


def test_every_roll_of_the_dice_is_solvable():
    assert Counter(case.solvable for case in tf.survey(tf.builtin("dice"), solvable=True)) == {
        True: 62_208
    }


def test_one_sweep_counts_every_roll_of_the_dice_in_the_usual_memory(monkeypatch):
    monkeypatch.delattr("tilefit.design.survey._Surveyor._total_with_open")
    rolls = tf.survey(tf.builtin("dice"))
    assert (len(rolls), rolls[777].total) == (62_208, tf.count(rolls.puzzle_of(rolls[777])).total)


def test_choices_that_a_short_walk_cannot_settle_are_swept():
    # Only a cell of the commoner colour can stay open, which no walk sees soon.
    puzzle = tf.Puzzle(
        "9x9", [DOMINO], open=[tf.OpenGroup("top", [(r, c) for r in (0, 1, 2) for c in range(9)])]
    )
    for solvable in (False, True):
        survey = tf.survey(puzzle, solvable=solvable)
        assert [case.solvable for case in survey] == [sum(case.open[0]) % 2 == 0 for case in survey]
    assert (
        tf.survey(replace(puzzle, board="13x13"))[0].total
        == tf.count(tf.Puzzle(tf.Board(13, 13, [(0, 0)]), [DOMINO])).total
        > 2**64
    )


def test_dominoes_on_a_strip_of_four_have_the_published_recurrence():
    survey = tf.survey(tf.Puzzle("4x120", [DOMINO]), "height")  # OEIS A005178
    assert [case.total for case in survey][:6] == [1, 5, 11, 36, 95, 281]
    assert survey[-1].total == tf.count(survey.puzzle).total
    assert survey.recurrence() == tf.Recurrence((1, 5, 1, -1), 5, 112)
    assert str(survey.recurrence()) == "a(n) = a(n-1) + 5 a(n-2) + a(n-3) - a(n-4)"
    assert tf.survey(tf.Puzzle("8x12", [DOMINO]), "height").recurrence() is None


@given(st.lists(st.integers(-(10**50), 10**50), min_size=1, max_size=5), st.randoms())
@fewer
def test_a_recurrence_is_found_and_one_wrong_term_spoils_it(factors, random):
    terms = [random.randint(1, 99) for _ in factors]
    for _ in range(len(factors) + 4):
        terms.append(sum(f * t for f, t in zip(factors, reversed(terms), strict=False)))
    assume(all(terms[-4:]))
    found = recurrence_of(terms)
    assert found.confirmed >= 4
    for n in range(found.start - 1, len(terms)):
        assert terms[n] == sum(f * terms[n - 1 - i] for i, f in enumerate(found.coefficients))
    assert recurrence_of([*terms[:-1], terms[-1] + 1]) is None


def test_large_negative_terms_call_for_a_larger_prime():
    factor = -(2**127)
    assert recurrence_of([factor**n for n in range(6)]).coefficients == (factor,)
    assert recurrence_of([-(factor ** (2 * n)) for n in range(6)]).coefficients == (factor**2,)


def test_a_stopped_survey_keeps_only_whole_heights():
    puzzle, cancel = tf.Puzzle("9x400", [replace(p, max="any") for p in tf.TETROMINOES]), Event()
    survey = tf.survey(puzzle, "height", cancel=cancel, progress=lambda _: cancel.set())
    assert (survey.stopped, survey.complete) == ("cancelled", False)
    assert len(survey) < 400
    for case in survey.cases[:5]:
        assert case.total == tf.count(survey.puzzle_of(case)).total


def test_the_command_filters_and_keeps_labels_as_text(quick_cli, tmp_path):
    (tmp_path / "p.toml").write_text(
        'board = "3x1"\nlabels = "=A1 007 é"\n[[piece]]\nname = "D"\nshape = "##"\n'
        '[[open]]\nname = "cell"\ncells = ["=A1", "007", "é"]\n',
        encoding="utf-8",
    )
    assert "no solution  1 case: 007" in quick_cli("survey", "p.toml").stdout
    assert quick_cli("survey", "p.toml", "--exactly", 0).stdout == "007  0\n"
    lines = quick_cli(
        "survey", "p.toml", "--by", "open", "--json", "-o", "p.csv"
    ).stdout.splitlines()
    assert json.loads(lines[0]) == {"open": [[0, 0]], "name": "=A1", "total": 1}
    with (tmp_path / "p.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.reader(file, quoting=csv.QUOTE_NONNUMERIC))
    assert rows == [["cell", "total"], ["'=A1", 1], ["007", 0], ["é", 1]]
    refused = quick_cli("survey", "10x6", "--by", "open")
    assert (refused.returncode, "[[open]]" in refused.stderr) == (2, True)


def test_an_open_flag_narrows_a_survey_of_a_dated_calendar(quick_cli):
    rows = quick_cli("survey", "calendar:12-25", "--open", "Jan", "--csv").stdout.splitlines()
    assert (len(rows), rows[0], rows[25]) == (32, '"day","total"', '"25",216')


@pytest.mark.parametrize("flags", ["--exactly 0", "--at-least 5 --at-most 2"])
def test_a_filter_that_nothing_could_pass_is_refused(quick_cli, flags):
    assert quick_cli("survey", "--board", "5x3", *flags.split()).returncode == 2


@pytest.mark.parametrize(
    ("shape", "moves", "side", "sizes"),
    [
        # Klarner (1969): a rectangle of L tetrominoes has an area that 8 divides.
        ("###/#..", "free", 12, lambda w, h: h > 1 and w * h % 8 == 0),
        (
            "##/#.",
            "rotate",
            12,
            lambda w, h: h > 1 and w * h % 3 == 0 and (3 not in (w, h) or w * h % 2 == 0),
        ),
        ("###", "fixed", 7, lambda w, h: w % 3 == 0),
    ],
)
def test_which_rectangles_a_piece_tiles(shape, moves, side, sizes):
    found = list(tf.rectangles([tf.Piece("P", shape, max="any")], moves, up_to=side))
    every = [
        (w, h) for h in range(1, side + 1) for w in range(1 if moves == "fixed" else h, side + 1)
    ]
    assert [(s.puzzle.board.width, s.puzzle.board.height) for s in found] == [
        each for each in every if sizes(*each)
    ]
    assert all(tf.Arrangement(each.puzzle, each.placements).is_solution for each in found)
