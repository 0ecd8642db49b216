"""Rules in puzzle files, in flags and in lines."""

from dataclasses import replace
from pathlib import Path

import pytest
import reference
from hypothesis import given, settings
from strategies import RULED_GOALS, puzzles, solved_puzzles

import tilefit as tf
from tilefit.formats.files import read_source
from tilefit.formats.line.verifier import LineVerifier
from tilefit.formats.toml.writer import to_toml

EXAMPLES = Path(__file__).parents[2] / "examples"
START = '''pieces = "trominoes"
labels = """
a b c
1 2 3
"""
'''
PIECE = '[[piece]]\nname = "D"\nshape = "##"\n'


def read(text):
    return read_source(text.encode(), "").draft.puzzle()


@settings(max_examples=settings().max_examples // 2)
@given(puzzles(goals=RULED_GOALS, ruled=True))
def test_a_written_puzzle_reads_back(puzzle):
    assert read(to_toml(puzzle)) == puzzle


def test_labels_stay_text_and_stand_for_their_cells():
    labels = [['"""', "a\\n", "0,1"], ["\xe9", "\xe9", "#"]]
    board = tf.Board(3, 2, labels=labels)
    for required, written in ("0,1", '["0,1"]'), ("\xe9", '["\xe9"]'), ((1, 0), "[[1, 0]]"):
        text = to_toml(puzzle := tf.Puzzle(board, "trominoes", required=[required]))
        assert f"required = {written}\n" in text
        assert read(text) == puzzle


@pytest.mark.parametrize(
    ("changes", "version"),
    [
        ({}, 1),
        ({"goal": "most-value"}, 2),
        ({"apart": "edges"}, 2),
        ({"board": tf.Board(2, 1, labels="a b")}, 2),
        ({"pieces": [tf.Piece("M", "#", value=1)]}, 2),
        ({"pieces": [tf.Piece("M", pattern="#")]}, 1),
    ],
)
def test_format_2_is_written_only_where_it_is_needed(changes, version):
    text = to_toml(replace(tf.Puzzle("2x1", "dominoes"), **changes))
    assert text.startswith(f"format = {version}\n")


@pytest.mark.parametrize(
    "cells",
    [
        "[[0, 0], [1, 1]]",
        '["a", 2]',
        '["A", "2"]',
        '"a 2"',
        '"a, 2"',
        '"0,0 2"',
        '"(0, 0), (1, 1)"',
        '["0,0", ["1", 1.0]]',
    ],
)
def test_cells_may_be_typed_in_many_ways(cells):
    text = f"format = 1\n{START}Required = {cells}\n{PIECE}Covers = {cells}\nvalue = '3'\n"
    puzzle = read(text)
    assert puzzle.required == puzzle.pieces[-1].covers == {(0, 0), (1, 1)}
    assert puzzle.pieces[-1].value == 3
    assert read(f"{START}[[Open]]\ncells = {cells}").open[0].cells == {(0, 0), (1, 1)}


def test_one_cell_needs_no_list_of_its_own_and_a_placed_piece_may_have_labels():
    assert read('board = "3x2"\npieces = "trominoes"\nrequired = [1, 2]').required == {(1, 2)}
    lettered = read(
        'labels = "a b c / d e f"\npieces = "trominoes"\nrequired = [1, 2]\noptional = "a"'
    )
    assert (lettered.required, lettered.board.optional) == ({(1, 2)}, {(0, 0)})
    placed = read(START + '[[placed]]\npiece = "I"\ncells = [1, 2, 3]').placed
    assert placed == (tf.Placement("I", [(1, 0), (1, 1), (1, 2)]),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('apart = "edge"', "unknown apart 'edge'; did you mean 'edges'"),
        ("apart = true", "unknown apart True; choose from edges, corners"),
        ('required = ["d"]', "required: the board has no label 'd'"),
        ("required = [[2, 0]]", r"required: \(2, 0\) is outside"),
        ("required = true", "required: cells must be a list"),
        ('required = "1,2"', "required: '1,2' may be a cell or labels"),
        ("requierd = []", "did you mean 'required'"),
        ("value = 3", r"'value' belongs to a piece: put it under \[\[piece"),
        ('pattern = "KW/WK"', "pattern: row 0 has 2 letters, and the board has 3 columns"),
        (PIECE + "value = -1", r"\[\[piece\]\] 1: piece 'D': value must be at least 0"),
        (PIECE + "value = 1.5", "piece 'D': value must be a whole number"),
        (PIECE + "within = []", "piece 'D': within: it has no cells"),
        (PIECE + 'covers = ["z"]', "piece 'D': covers: the board has no label 'z'"),
        (PIECE + 'pattern = "KWK"', "piece 'D': pattern: its blocks are not those of the shape"),
        (PIECE + "required = []", "'required' must come before the first"),
        ("[open]", r"under \[\[open\]\]"),
        ('[[open]]\nname = "m"', r"\[\[open\]\] 1: the key 'cells' is missing"),
        ('[[open]]\ncells = "a"\ncount = 2', "'group 1': count is 2, but it has only 1 cell"),
        ('[[open]]\ncells = "a b"\nchosen = "c"', "the chosen cell .* is not one of its cells"),
        ('[[open]]\ncells = "a b"\n[[open]]\ncells = "b"', "is in the group 'group 1' too"),
    ],
)
def test_a_mistyped_rule_is_named_with_its_place(text, message):
    with pytest.raises(tf.PuzzleError, match=message):
        read(START + text)


def test_a_board_may_be_typed_as_labels(quick_cli, tmp_path):
    board = tf.Board.from_text("...#/....", labels="Jan Feb Mar - / 1 2 3 4")
    for key in "board", "labels":
        assert read(f'{key} = ["Jan Feb Mar", "1 2 3 4"]\npieces = "dominoes"').board == board
    (tmp_path / "days.csv").write_text("Jan,Feb,Mar,\n1,2,3,4\n")
    for typed in "days.csv", "Jan Feb Mar / 1 2 3 4":
        text = quick_cli("convert", "--board", typed, "--open", "feb", "--open", "4", "-").stdout
        assert read(text).board.holes == {(0, 1), (0, 3), (1, 3)}


def test_open_cells_count_when_the_area_chooses_a_reading(quick_cli, tmp_path):
    (tmp_path / "days.csv").write_text("Jan,Feb,Mar,,note\n1,2,3,,\n4,5,6,,\n")
    flags = ["--board", "days.csv", "--pieces", "tetrominoes:LL", "--open", "Jan", "-"]
    assert read(quick_cli("convert", *flags).stdout).board.width == 3


def test_flags_add_rules(quick_cli):
    flags = ["--apart", "Corners", "--required", "A1", "--required", "0,1", "--goal", "most-value"]
    puzzle = read(quick_cli("convert", "dice", *flags, "--hole", "F6", "-").stdout)
    assert (puzzle.apart, puzzle.required) == ("corners", {(0, 0), (0, 1)})
    assert (puzzle.goal, puzzle.board.holes) == ("most-value", {(5, 5)})
    assert "--open: the board has no label 'Dez'; did you mean 'Dec'" in (
        quick_cli("count", "calendar", "--open", "Dez").stderr
    )
    assert "--open: write ROW,COL" in quick_cli("count", "10x6", "--open", "A1").stderr
    assert "'die 1' cannot be enlarged" in quick_cli("count", "dice", "--scale", 2).stderr


@pytest.mark.parametrize(
    ("flags", "total"),
    [
        (["calendar:1-1", "--open", "Dec", "--open", "25"], 92),
        (["calendar:any", "--open", "1,5", "--open", "25"], 92),
        (["calendar:12-25", "--board", "6x1", "--pieces", "trominoes:II"], 1),
        (["calendar:12-25", "--pieces", "monominoes", "--goal", "fit"], 41),
        (["calendar:12-25", "--pieces", "monominoes", "--goal", "fit", "--hole", "Jan"], 40),
        (["calendar:12-25", "--pieces", "monominoes", "--repeat", "--scale", 2], 1),
    ],
)
def test_the_calendar_takes_flags(quick_cli, flags, total):
    assert quick_cli("count", *flags).stdout.split()[:2] == ["total", str(total)]


def test_the_weekday_follows_from_the_date():
    puzzle = tf.builtin("weekday-calendar:2024-02-29")
    assert puzzle.board == tf.builtin("weekday-calendar:any").opened("Feb", "29", "Thu").board


@pytest.mark.parametrize("name", ["weekday-calendar:any", "dice", "chequers", "inventory"])
def test_an_example_is_the_built_in_puzzle(name):
    assert tf.load(EXAMPLES / f"{name.removesuffix(':any')}.toml") == tf.builtin(name)


@settings(max_examples=settings().max_examples // 2)
@given(solved_puzzles(goals=("fill", "fit"), ruled=True))
def test_lines_are_judged_by_every_rule(solved):
    """The lines are the solutions that the puzzle would have with no rules, and with gaps."""
    puzzle, found = solved
    pieces = [tf.Piece(p.name, p.shape, 0, p.max, p.moves) for p in puzzle.pieces]
    bare = tf.Puzzle(puzzle.board, pieces, "fit", puzzle.moves, puzzle.placed)
    is_plainly_right = LineVerifier(puzzle, partial=False)
    for arrangement in tf.solutions(bare, unique=False, limit=30):
        line, is_right = tf.to_line(arrangement), reference.as_set(arrangement.placements) in found
        assert is_plainly_right(line) == is_right
        try:
            assert tf.from_line(line, puzzle).is_solution == is_right
        except tf.PuzzleError:
            assert not is_right


def test_a_required_cell_cannot_be_the_one_that_its_group_leaves_open():
    group = tf.OpenGroup("ends", [(0, 0), (0, 2)])
    puzzle = tf.Puzzle("3x1", [tf.Piece("D", "##")], required=[(0, 0)], open=[group])
    is_plainly_right = LineVerifier(puzzle, partial=False)
    assert (is_plainly_right("DD."), is_plainly_right(".DD")) == (True, False)


def test_numbered_copies_in_a_single_column_are_plainly_right():
    puzzle = tf.Puzzle("1x3", [tf.Piece("A", "#", max=2)], "fit", apart="edges")
    assert LineVerifier(puzzle, partial=False)("A:1 . A:2")
