"""Tetrofit's puzzles, its entry box and its advice."""

import hashlib
import json
from itertools import groupby
from math import factorial, prod
from random import Random

import pytest
import reference
import tetrofit_puzzles

import tilefit as tf
from tilefit.cover.control import Control
from tilefit.game.catalogue import catalogue, read_entry, tetrofit_puzzle
from tilefit.game.coach import Coach, Hint
from tilefit.search.entry import Search

run = Control().run


@pytest.mark.parametrize("board", tetrofit_puzzles.BOARDS)
def test_the_script_gives_the_built_in_puzzles(board):
    stored = [entry[1:] for entry in catalogue() if entry.board == board]
    assert tetrofit_puzzles.rows_for(board) == stored


def test_a_puzzles_number_never_changes():
    first = " ".join(f"{entry.board}:{entry.pieces}" for entry in catalogue()[:350])
    assert hashlib.sha256(first.encode()).hexdigest()[:16] == "f7a7a6d98d4c3ed6"


def test_the_command_lists_fifty_different_puzzles_of_each_size_easiest_first(cli):
    listed = json.loads(cli("tetrofit", "--json").stdout)
    assert [entry["number"] for entry in listed] == list(range(1, 351))
    sizes = {board: list(group) for board, group in groupby(listed, lambda entry: entry["board"])}
    assert list(sizes) == ["5x4", "6x4", "7x4", "8x4", "6x6", "9x4", "8x5"]
    for entries in sizes.values():
        assert len({"".join(sorted(entry["pieces"])) for entry in entries}) == 50
        totals = [entry["total"] for entry in entries]
        assert totals == sorted(totals, reverse=True)
        assert totals[0] >= 16 * totals[-1] > 0
    for entry in listed:
        copies = map(entry["pieces"].count, set(entry["pieces"]))
        assert entry["labelled"] == entry["total"] * prod(map(factorial, copies))


@pytest.mark.parametrize("number", range(1, 200, 22))
def test_the_reference_solver_agrees_on_the_totals(number):
    entry = catalogue()[number - 1]
    assert len(reference.solutions(tetrofit_puzzle(entry.board, entry.pieces))) == entry.total


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("oooo", "4x4"),
        (" z t,T s L ", "5x4"),
        ("I" * 6, "6x4"),
        ("I" * 7, "7x4"),
        ("I" * 8, "8x4"),
        ("I" * 9, "6x6"),
        ("I" * 10, "8x5"),
        ("51", "6x4"),
        ("#350", "8x5"),
    ],
)
def test_the_grid_follows_from_the_entry(text, board):
    assert read_entry(text)[1] == board


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "type a number"),
        ("0", "from 1 to 350"),
        ("-3", "from 1 to 350"),
        ("1.5", "from 1 to 350"),
        ("9" * 5000, "from 1 to 350"),
        ("IJL", "not 3"),
        ("I" * 11, "not 11"),
        ("IJLX", "'X' is no tetromino"),
        ("15X", "'15X' is no number"),
        ("TT1T", "'1' is no tetromino"),
    ],
)
def test_a_bad_entry_is_explained(text, message):
    with pytest.raises(tf.PuzzleError, match=message):
        read_entry(text)


@pytest.mark.parametrize("number", range(1, 351, 7))
def test_hints_lead_from_any_position_to_a_win(number):
    puzzle = tetrofit_puzzle(*catalogue()[number - 1][1:3])
    solutions = [set(each.placements) for each in tf.solutions(puzzle, unique=False)]
    random, position = Random(number), []
    for piece in random.sample(puzzle.pieces, 3):
        position += random.sample(
            spots := tf.Arrangement(puzzle, position).positions(piece.name), bool(spots)
        )

    def is_alive(placements):
        return any(solution.issuperset(placements) for solution in solutions)

    coach = Coach(puzzle, Search({}))
    while not run(coach.is_won(position)):
        place, remove = run(coach.hint(position))
        assert bool(place) == is_alive(position) != bool(remove)
        if any(is_alive(set(position) - {each}) for each in position):
            assert len(remove) <= 1
        position = [*position, place] if place else [p for p in position if p not in remove]
        assert is_alive(position)
    assert set(position) in solutions
    assert run(coach.hint(position)) == Hint()


def test_a_packing_wins_only_if_it_is_the_best():
    coach = Coach(tf.Puzzle("5x1", "dominoes:DD", "most"), Search({}))
    left, middle, right = (tf.Placement("D", [(0, c), (0, c + 1)]) for c in (0, 1, 3))
    assert not run(coach.is_won([left]))
    assert run(coach.is_won([middle, right]))
    coach = Coach(tf.Puzzle("4x1", "dominoes:DD", "most"), Search({}))
    assert run(coach.hint([middle])) == Hint(remove=(middle,))
