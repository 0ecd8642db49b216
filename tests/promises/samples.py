"""The values that the files in tests/stored/ hold."""

import json
from dataclasses import replace
from pathlib import Path

import tilefit as tf

STORED = Path(__file__).parents[1] / "stored"

DOMINOES = tf.Piece("D", "##", max="any")
PUZZLES = {
    "named-set": tf.Puzzle("20x3", "pentominoes"),
    "copies": tf.Puzzle("5x4", "tetrominoes:ZTTSL", moves="rotate"),
    "repeated": tf.Puzzle("4x4", [replace(piece, max="any") for piece in tf.TETROMINOES]),
    "every-key": tf.Puzzle(
        tf.Board(5, 4, holes=[(1, 2)], optional=[(0, 0), (3, 0)]),
        [
            *tf.piece_set("tetrominoes:LL"),
            tf.Piece("D", "##", min=1, max="any", moves="free", colour="#12ab34"),
            tf.Piece("dot", "#", min=0, max=2, moves="fixed"),
        ],
        moves="rotate",
        placed=[tf.Placement("D", [(3, 3), (3, 4)])],
        title='Café "A&B" #1: 50% + more',
    ),
    "numbered": tf.Puzzle("5x4", "hexominoes:H7,H12", goal="fit"),
    "mixed-sets": tf.Puzzle("4x4", "one-sided-tetrominoes:J+fixed-dominoes", "fit", "flip"),
    "most": tf.Puzzle("4x3", "tetrominoes", goal="most"),
    "most-pieces": tf.Puzzle("3x3", [DOMINOES], goal="most-pieces", moves="fixed"),
}

_PUZZLE = PUZZLES["every-key"]
_ARRANGEMENT = tf.Arrangement(_PUZZLE, [*_PUZZLE.placed, tf.Placement("dot", [(0, 1)])])
_MARKING = tf.Marking(_PUZZLE, (((0, 1), 1), ((2, 2), 2)), 3)
_SUGGESTION = tf.Suggestion("cover the most cells", PUZZLES["most"])
VALUES = {
    "Answer": tf.Answer("solved", 1.5, _ARRANGEMENT, "why", "time", 3, 4, _MARKING, _SUGGESTION),
    "Arrangement": _ARRANGEMENT,
    "Board": _PUZZLE.board,
    "Counts": tf.Counts(4, 2, 8, "memory", 1.5),
    "Estimate": tf.Estimate(2.0, (1.0, 4.0), 80, (40, 160.0), 20, (10, 40.0), False, 0.5, 1.5),
    "Marking": _MARKING,
    "Piece": tf.Piece("V", "#./##", 1, 3, "rotate", "#12ab34"),
    "Placement": _PUZZLE.placed[0],
    "Progress": tf.Progress(2.0, 0.25, 7, 3, 4),
    "Puzzle": _PUZZLE,
    "Shape": tf.Shape.from_text("##./.##"),
    "Suggestion": _SUGGESTION,
}
ERRORS = {
    "ChoiceNeeded": tf.ChoiceNeeded("Which mark is a cell?", "cell", ("0", "1")),
    "PuzzleError": tf.PuzzleError("the board is empty"),
    "SearchStopped": tf.SearchStopped("time"),
    "TilefitError": tf.TilefitError("something is wrong"),
}


def stored(name):
    return json.loads((STORED / name).read_bytes())
