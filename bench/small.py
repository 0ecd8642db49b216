"""Where set-up is everything: whole commands, and thousands of tiny puzzles."""

import sys
from collections.abc import Callable
from random import Random

import tilefit as tf
from bench.measure import (
    TILEFIT,
    Settings,
    Trial,
    heading,
    medians,
    milliseconds,
    row,
    timed,
    unread,
)
from tilefit.grids.grid import Cell

COMMANDS = ("count 10x6 --workers 1", "solve 10x6", "--version")
WIDTH, HEIGHT, PIECES, PUZZLES = 5, 4, 5, 2000

Orientations = list[tuple[Cell, ...]]  # each with its first cell at (0, 0)


def start_up(settings: Settings) -> None:
    trials = {name: unread([TILEFIT, *name.split()]) for name in COMMANDS}
    python = unread([sys.executable, "-c", "pass"])
    seconds = medians({"python": python, **trials}, 5 * settings.rounds)
    heading("Command", "Whole process", f"In Python starts, of {milliseconds(seconds['python'])}")
    for name in COMMANDS:
        ratio = seconds[name] / seconds["python"]
        row(f"`tilefit {name}`", milliseconds(seconds[name]), f"{ratio:.1f}")


def _backtrack(empty: frozenset[Cell], pieces: list[Orientations]) -> bool:
    """What a person would write: cover the first empty cell in every way."""
    if not empty:
        return True
    row, column = min(empty)
    for number, orientations in enumerate(pieces):
        for orientation in orientations:
            cells = {(row + r, column + c) for r, c in orientation}
            if cells <= empty and _backtrack(empty - cells, pieces[:number] + pieces[number + 1 :]):
                return True
    return False


def _random_sets() -> list[tuple[str, ...]]:
    """Different sets of drawings, each with the board's area, so that none fails at a glance."""
    shapes = tf.piece_set("dominoes+trominoes+tetrominoes+pentominoes")
    random, sets = Random(0), dict[tuple[str, ...], None]()
    while len(sets) < PUZZLES:
        chosen = [piece.shape for piece in random.choices(shapes, k=PIECES)]
        if sum(map(len, chosen)) == WIDTH * HEIGHT:
            sets[tuple(sorted(shape.to_text() for shape in chosen))] = None
    return list(sets)


def small_calls(settings: Settings) -> None:
    """The backtracker is given its orientations for nothing; tilefit starts from the drawings."""
    sets, board = _random_sets(), tf.Board(WIDTH, HEIGHT).cells
    orientations: dict[str, Orientations] = {
        drawing: [
            tuple((r, c - shape.cells[0][1]) for r, c in shape)
            for shape in tf.Shape.from_text(drawing).orientations()
        ]
        for drawing in set().union(*sets)
    }

    def puzzle(drawings: tuple[str, ...]) -> tf.Puzzle:
        pieces = [tf.Piece(f"P{number}", drawing) for number, drawing in enumerate(drawings)]
        return tf.Puzzle(tf.Board(WIDTH, HEIGHT), pieces)

    def trial(solvable: Callable[[tuple[str, ...]], object]) -> Trial:
        return lambda: timed(lambda: tuple(bool(solvable(each)) for each in sets))

    trials = {
        "a plain backtracker": trial(lambda s: _backtrack(board, [orientations[d] for d in s])),
        "`solve(explain=False)`": trial(lambda s: tf.solve(puzzle(s), explain=False).solution),
        "`count(limit=2)`": trial(lambda s: tf.count(puzzle(s), limit=2).total),
    }
    seconds = medians(trials, min(settings.rounds, 3))
    solvable = sum(tf.count(puzzle(each), limit=1).total for each in sets)
    heading(f"{PUZZLES:,} puzzles, {solvable:,} solvable", "Each", "Times as fast")
    for name, time in seconds.items():
        row(name, f"{1e6 * time / PUZZLES:,.0f} µs", f"{seconds['a plain backtracker'] / time:.1f}")
