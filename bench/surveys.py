"""A survey beside the loop that it replaces."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import combinations

import tilefit as tf
from bench.measure import Settings, heading, medians, milliseconds, row, timed
from tilefit.design.survey import By

MOST_IN_A_LOOP = 1000  # of more cases, a regular sample is timed


def against_loops(settings: Settings) -> None:
    strip = tf.Puzzle("6x30", [replace(piece, max="any") for piece in tf.TETROMINOES])
    calendar, dice = tf.builtin("calendar:any"), tf.builtin("dice")
    heading("Family", "Cases", "A loop", "`survey`")
    families: list[tuple[str, tf.Puzzle, By, bool]] = [
        ("The calendar", calendar, "open", False),
        ("The calendar without flips", replace(calendar, moves="rotate"), "open", False),
        ("Seven pentominoes on 7x5", tf.Puzzle("7x5", "pentominoes"), "pieces", False),
        ("Tetrominoes on 6x1 to 6x30", strip, "height", False),
        ("The dice, counted", dice, "open", False),
        ("The dice, `solvable`", dice, "open", True),
    ]
    for name, puzzle, by, solvable in families:
        survey = partial(tf.survey, puzzle, by, solvable=solvable)
        if by == "pieces":
            cases = [replace(puzzle, pieces=some) for some in combinations(puzzle.pieces, 7)]
            number = len(cases)
        else:
            family = tf.survey(puzzle, by, solvable=True)
            sample = family.cases[:: len(family) // MOST_IN_A_LOOP + 1]
            cases, number = [_plain(family.puzzle_of(case)) for case in sample], len(family)
        loop, own = _times(cases, tf.solve if solvable else tf.count, survey, settings.rounds)
        loop *= number / len(cases)
        row(name, f"{number:,}", milliseconds(loop), f"{milliseconds(own)} ({loop / own:.0f}x)")

    tall = replace(strip, board=tf.Board(6, 100))
    last, every = _times([tall], tf.count, partial(tf.survey, tall, "height"), settings.rounds)
    print(f"\n100 heights of that strip take {every / last:.2f} times as long as the last alone.")


def _plain(puzzle: tf.Puzzle) -> tf.Puzzle:
    """With holes in place of the chosen cells, as a script would make it."""
    board = tf.Board(puzzle.board.width, puzzle.board.height, puzzle.board.holes)
    return replace(puzzle, board=board, open=())


def _times(
    cases: list[tf.Puzzle],
    search: Callable[[tf.Puzzle], object],
    survey: Callable[[], object],
    rounds: int,
) -> list[float]:
    trials = {
        "loop": lambda: (None, timed(lambda: list(map(search, cases)))[1]),
        "survey": lambda: (None, timed(survey)[1]),
    }
    return list(medians(trials, rounds).values())
