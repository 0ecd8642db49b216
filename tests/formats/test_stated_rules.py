"""No reader passes over a key or a line that changes the answer."""

import json
from dataclasses import replace

import pytest

import tilefit as tf
from tilefit.formats.files import read_source

L, BAR = [[1, 0, 0], [1, 1, 1]], [[1, 1, 1]]
DRAWN = "L\n#..\n###\n\nI\n###\n"
PIECES = (tf.Piece("L", "#../###"), tf.Piece("I", "###"))
CODE = f"import os\n\nL = {L}\nI = {BAR}\n"


def whole(piece=(), /, **keys):
    pieces = [{"name": "L", "shape": L, **dict(piece)}, {"name": "I", "shape": BAR}]
    return json.dumps({"board": [[1] * 4] * 3, "pieces": pieces, **keys}, indent=1)


def draft_of(text, wanted="pieces", **choices):
    return read_source(text.encode(), "", wanted=wanted, **choices).draft


@pytest.mark.parametrize(
    ("keys", "meant"),
    [
        ({"moves": "fixed", "goal": "fit"}, {"moves": "fixed", "goal": "fit"}),
        ({"Goal": "Most pieces", "apart": "edges"}, {"goal": "most-pieces", "apart": "edges"}),
        ({"allowFlip": False}, {"moves": "rotate"}),
        ({"no_reflections": True}, {"moves": "rotate"}),
        ({"rules": {"can_rotate": 0, "can_flip": 0}}, {"moves": "fixed"}),
        ({"meta": {"moves": "flip", "max": 3}}, {"moves": "flip"}),
        ({"title": "One-sided pieces"}, {"moves": "rotate"}),
        ({"board": "5x2"}, {"board": tf.Board(5, 2)}),
        ({"wrap": "both"}, {"board": tf.Board(4, 3, wrap="both")}),
        ({"settings": {"torus": True}}, {"board": tf.Board(4, 3, wrap="both")}),
        ({"repeat": True}, {"pieces": [replace(each, max="any") for each in PIECES]}),
        ({"wrap": False, "holes": [], "count": 2, "moves": 12, "grid": "square", "by": "me"}, {}),
    ],
    ids=str,
)
def test_the_keys_of_a_puzzle_are_read(keys, meant):
    puzzle = draft_of(whole(**keys), None).puzzle()
    assert puzzle == replace(tf.Puzzle("4x3", PIECES), **meant)


@pytest.mark.parametrize(
    ("keys", "meant"),
    [
        ({"moves": "fixed"}, {"moves": "fixed"}),
        ({"min": 1, "max": 3, "value": 7}, {"min": 1, "max": 3, "value": 7}),
        ({"maxCount": 2, "apart": "corners"}, {"max": 2, "apart": "corners"}),
        ({"flippable": False}, {"moves": "rotate"}),
        ({"required": True, "copies": 2}, {"min": 2, "max": 2}),
        ({"unlimited": True}, {"max": "any"}),
        ({"rotation": 90, "flipped": False, "placed": False, "color": [1, 2, 3], "x": 4}, {}),
    ],
    ids=str,
)
def test_the_keys_of_a_piece_are_read(keys, meant):
    assert draft_of(whole(keys)).pieces == (replace(PIECES[0], **meant), PIECES[1])


def test_a_piece_takes_from_the_file_what_its_own_keys_leave_open():
    assert draft_of(whole({"rotatable": True}, moves="fixed")).pieces[0].moves == "rotate"


def test_the_rules_reach_the_count(quick_cli, tmp_path):
    def total(**keys):
        pieces = [{"name": "D", "shape": "##", "count": 6}]
        (tmp_path / "a.json").write_text(
            json.dumps({"board": ["...."] * 3, "pieces": pieces, **keys})
        )
        return json.loads(quick_cli("count", "a.json", "--json").stdout)["total"]

    assert [int(total(**keys)) for keys in ({}, {"moves": "fixed"}, {"wrap": "both"})] == [
        11,
        1,
        50,
    ]


@pytest.mark.parametrize(
    ("piece", "keys", "key"),
    [
        *(({}, {key: [[0, 0], [0, 1]]}, key) for key in ("required", "optional", "open")),
        *(({key: [[0, 0], [0, 1]]}, {}, key) for key in ("within", "covers", "placed")),
        ({}, {"placed": [{"piece": "I", "cells": [[0, 0], [0, 1], [0, 2]]}]}, "placed"),
        ({}, {"holes": [3, 7]}, "holes"),
        ({}, {"holes": 2}, "holes"),
        ({}, {"pattern": "KWKW/WKWK/KWKW"}, "pattern"),
        ({}, {"wrap": True}, "wrap"),
        ({}, {"grid": "hex"}, "grid"),
        ({}, {"pieces": "dominoes", "piece": [BAR, BAR]}, "pieces"),
        ({}, {"board": {"width": 4}, "pieces": [BAR]}, "board"),
        ({}, {"goal": "win"}, "goal"),
        ({}, {"rotate": False}, "rotate"),
        ({}, {"counts": {"L": 2}}, "counts"),
        ({}, {"copies": 2}, "copies"),
        ({}, {"moves": "free", "flip": False}, "flip"),
        ({"pattern": "K../WKW"}, {}, "pattern"),
        ({"goal": "fit"}, {}, "goal"),
        ({"rotations": [0, 180]}, {}, "rotations"),
        ({"rotation": 0, "flip": False}, {}, "flip"),
        ({"position": "fixed"}, {}, "position"),
        ({"enabled": False}, {}, "enabled"),
        ({"count": 2, "max": 3}, {}, "max"),
    ],
    ids=str,
)
def test_a_key_that_is_not_plain_is_refused_with_its_line(piece, keys, key):
    text = whole(piece, **keys)
    line = text[: text.index(f'"{key}":')].count("\n") + 1
    with pytest.raises(tf.PuzzleError, match=f"^line {line}: '{key}'"):
        draft_of(text, None)


@pytest.mark.parametrize(
    "text",
    [
        f"moves: rotate\n\n{DRAWN}",
        f"My set\n// Moves = Rotate\n\n{DRAWN}",
        f"Flipping allowed: no\n\n{DRAWN}",
        f"One-sided pieces\n\n{DRAWN}",
        f"My pieces (no flipping)\n---\n{DRAWN}",
        f"The pieces may not be flipped.\n\n```\n{DRAWN}```\n",
        "moves,rotate\n\nL: (0,0) (1,0) (1,1) (1,2)\nI: (0,0) (0,1) (0,2)",
        f"Rotations only\n\nL\n{L}\n\nI\n{BAR}",
        f"{CODE}ALLOW_FLIP = False",
        f"{CODE}MOVES = 'rotate'  # for now",
        f"{CODE}RULES = {{'mirror': False}}",
        f"import tilefit\np = Puzzle(pieces=[Piece('L', {L}), Piece('I', {BAR})], moves='rotate')",
    ],
)
def test_a_rule_for_all_the_pieces_is_read(text):
    draft = draft_of(text)
    assert (draft.pieces, draft.moves) == (PIECES, "rotate")


@pytest.mark.parametrize(
    "text",
    [
        "L x2 (fixed)\n#..\n###\n\nI\n###",
        "L moves=fixed max=2\n#..\n###\n\nI\n###",
        "L (x2), no rotation or flipping:\n#..\n###\n\nI:\n###",
        "L x2 (moves=fixed): #../###\nI: ###",
        "L x2 (fixed): (0,0) (1,0) (1,1) (1,2)\nI: (0,0) (0,1) (0,2)",
        "L x2 fixed\n0 0\n1 0\n1 1\n1 2\n\nI\n0 0\n0 1\n0 2",
        "piece,x,y,count,moves\nL,0,0,2,fixed\nL,0,1,,\nL,1,1,,\nL,2,1,,\nI,0,0,,\nI,1,0,,\nI,2,0,,",
        "count,moves,y,x,id\n2,fixed,0,0,L\n,,1,0,L\n,,1,1,L\n,,1,2,L\n,,0,0,I\n,,0,1,I\n,,0,2,I",
        f"L (x2) (fixed)\n{L}\n\nI\n{BAR}",
        f"[Piece('L', {L}, 'fixed', count=2), Piece('I', {BAR})]",
    ],
)
def test_a_rule_for_one_piece_is_read(text):
    assert draft_of(text).pieces == (replace(PIECES[0], max=2, moves="fixed"), PIECES[1])


@pytest.mark.parametrize("text", ["wrap: both\n{}", "My board (torus)\n\n{}", "{}\nWrap = both"])
def test_a_boards_title_may_wrap_it(text):
    board = draft_of(text.format("....\n....\n....\n...."), "board").board
    assert board == tf.Board(4, 4, wrap="both")


def test_the_drawings_of_other_grids_have_rules_too():
    draft = draft_of("moves: rotate\n\nA (fixed)\n##\n\nB\n###", grid="hex")
    assert (draft.moves, [piece.moves for piece in draft.pieces]) == ("rotate", ["fixed", None])
    with pytest.raises(tf.PuzzleError, match="line 1: only a board of squares can wrap"):
        draft_of("Wrap: both\n...\n...\n...", "board", grid="hex")


@pytest.mark.parametrize(
    ("text", "wanted", "line"),
    [
        (f"The L may not be flipped\n\n{DRAWN}", "pieces", 1),
        (f"Use two of each\n\n{DRAWN}", "pieces", 1),
        (f"wrap: both\n\n{DRAWN}", "pieces", 1),
        (f"{DRAWN}\nmin: 1", "pieces", 8),
        ("L\ncount: 2\n#..\n###\n\nI\n###", "pieces", 2),
        (f"// L x2\n{DRAWN}", "pieces", 1),
        ("Blue set (fixed)\n#..\n###\n\n###", "pieces", 1),
        ("(0,0) (0,1)  # x2\n(0,0) (0,1) (0,2)", "pieces", 1),
        ("Spare x2\n\nL: (0,0) (0,1)\nI: (0,0) (0,1) (0,2)", "pieces", 3),
        (f"- name: L\n  shape: {L}\n  count: 2\n- name: I\n  shape: {BAR}", "pieces", 3),
        (f"{CODE}COUNTS = [2, 1]", "pieces", 5),
        (f"pieces = [\n  {L},  # 2 copies\n  {BAR},\n]", "pieces", 2),
        ("L x1-3\n#..\n###\n\nI\n###", "pieces", 2),
        ("Open: Dec 25\n\n....\n....\n....", "board", 1),
        ("Hexagonal grid\n\n....\n....\n....", "board", 1),
        ("Holes at 1,1 and 2,2\n\n....\n....\n....", "board", 1),
        ("....\n....\n....\n\nThe edges wrap around", "board", 5),
        ("Leave two cells open\n\nJan,Feb,Mar\n1,2,3\n4,5,6", "board", 1),
        ("x,y,hole\n0,0,0\n1,0,1\n2,0,0\n0,1,0\n1,1,0\n2,1,0", "board", 3),
    ],
)
def test_a_line_that_is_not_plain_is_refused(text, wanted, line):
    with pytest.raises(tf.PuzzleError, match=f"^line {line}: "):
        draft_of(text, wanted)


@pytest.mark.parametrize(
    "text",
    [
        f"Pieces may be rotated and flipped\n\n{DRAWN}",
        f"// fixed a typo, for the 10 x 6 board\n{DRAWN}",
        f"Count: 2\n\n{DRAWN}",
        f"{CODE}count = 0\nmoves = []\ndef turn(p):\n    flip = False  # do not rotate twice",
        f"{CODE}parser.add_argument('-n', required=True, choices=[1, 2])",
    ],
)
def test_other_words_are_no_rules(text):
    draft = draft_of(text)
    assert (draft.pieces, draft.moves) == (PIECES, None)


def test_a_number_beside_a_shape_may_be_its_quantity():
    text = f"[('L', {L}, 3), ('I', {BAR}, 2)]"
    with pytest.raises(tf.ChoiceNeeded, match="quantities"):
        draft_of(text)
    assert [piece.max for piece in draft_of(text, board=tf.Board(6, 3)).pieces] == [3, 2]


def test_the_only_piece_of_a_named_set_keeps_its_name_and_quantity():
    text = json.dumps({"name": "Mine", "pieces": [{"name": "L", "shape": L, "count": 3}]})
    assert draft_of(text).pieces == (replace(PIECES[0], max=3),)
