"""Pieces for every choice of open cells, and what is to blame where there are none."""

import json
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
import reference

import tilefit as tf
from tilefit.cover import tuning
from tilefit.design.dates import calendar_groups

CALENDAR = tf.builtin("calendar:any")
BARE = replace(CALENDAR, open=())


@pytest.mark.parametrize("seed", range(3))
def test_each_selection_solves_the_choices_that_the_plain_solver_finds(seed):
    random = Random(seed)
    pool = [
        *random.sample(tf.piece_set("pentominoes:LNPTUVY"), 5),
        tf.Piece("l", "#./#./##"),
        tf.Piece("o", "##/##"),
    ]
    cells = random.sample(sorted(tf.Board(5, 3).cells), 3)
    puzzle = tf.Puzzle("5x3", pool, open=[tf.OpenGroup("day", cells)])
    totals = {}
    for pieces in combinations(pool, 3):
        if sum(len(piece.shape) for piece in pieces) == 14:
            own = replace(puzzle, pieces=pieces)
            found = [len(reference.solutions(own.opened(cell))) for cell in cells]
            totals[tuple(piece.name for piece in pieces)] = found
    some = tf.survey(puzzle, "pieces")
    assert some.choices == 3
    assert {case.pieces: (case.solved, case.fewest) for case in some} == {
        names: (sum(map(bool, found)), min(found)) for names, found in totals.items() if any(found)
    }
    wanted = {names: min(found) for names, found in totals.items() if all(found)}
    every = tf.survey(puzzle, every_choice=True)
    assert {case.pieces: case.fewest for case in every} == wanted
    assert [case.fewest for case in every] == sorted(wanted.values())
    quick = tf.survey(puzzle.opened(cells[0]), every_choice=True, solvable=True)
    assert {case.pieces for case in quick} == wanted.keys()


@pytest.mark.parametrize("board", ["5x3", "....#/...../....."])
def test_narrowing_by_sweeps_keeps_just_those_that_solve_every_choice(board, monkeypatch, caplog):
    cells = [(0, 0), (0, 2), (1, 1), (1, 2), (2, 4)]
    puzzle = tf.Puzzle(board, "trominoes+tetrominoes+pentominoes", open=[tf.OpenGroup("d", cells)])
    wanted = {case for case in tf.survey(puzzle, "pieces") if case.solved == len(cells)}
    monkeypatch.setattr(tuning, "MOVES_PER_SELECTION", 1e12)
    with caplog.at_level("INFO", "tilefit"):
        assert set(tf.survey(puzzle, every_choice=True)) == wanted != set()
    assert caplog.text.count("selections of pieces are left") > 1


def test_the_command_lists_them_and_says_how_many_the_others_solve(quick_cli, pytestconfig):
    week = pytestconfig.rootpath / "examples/week.toml"
    flags = "survey", week, "--pieces", "pentominoes:LPUVY", "--by", "pieces"
    lines = quick_cli(*flags, "--every-choice", "--json").stdout.splitlines()
    assert ["L", "P", "U", "Y"] in [json.loads(line)["pieces"] for line in lines]
    assert "solves 6 of 7" in quick_cli(*flags, "--all").stdout
    assert "all 7 choices" in quick_cli(*flags, "--every-choice").stdout
    assert quick_cli("survey", week, "--by", "open", "--every-choice").returncode == 2
    assert quick_cli("survey", "10x6", "--every-choice").returncode == 2


def test_days_that_no_year_has_are_not_held_against_the_pieces():
    for false_dates, choices in (False, 366), (True, 372):
        found = tf.survey(CALENDAR, every_choice=True, false_dates=false_dates)
        assert (found.choices, found[0].solved, found[0].fewest) == (choices, choices, 7)
    assert tf.survey(CALENDAR.opened("Feb"), every_choice=True).choices == 29


def test_a_board_that_cuts_off_a_cell_is_blamed():
    labels = dict(CALENDAR.board.labels)
    labels[7, 0] = labels.pop((0, 5))  # Jun now hangs below 29
    board = tf.Board(cells=list(labels), labels=labels)
    survey = tf.survey(tf.Puzzle(board, CALENDAR.pieces), "open", solvable=True)
    assert "11 dates cut off the cell Jun" in survey.reasons()
    assert "why          11 dates cut off the cell Jun" in str(survey)
    made = tf.invent(survey.puzzle, 8)
    assert made.status == "impossible"
    assert "dates cut off the cell" in made.reason


def test_labels_offer_their_groups(quick_cli, tmp_path):
    weekdays = tf.builtin("weekday-calendar:any")
    assert tuple(calendar_groups(weekdays.board)) == weekdays.open
    assert not calendar_groups(tf.Board(2, 1, labels="Jan 1"))
    tf.save(BARE, tmp_path / "bare.toml")
    assert "--by open surveys its dates" in quick_cli("survey", "bare.toml").stderr
    assert "7 solutions: Oct 6" in quick_cli("survey", "bare.toml", "--by", "open").stdout
