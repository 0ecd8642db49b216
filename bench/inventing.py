"""Inventing puzzles, and choosing pieces for every day. Each round has a seed of its own."""

from functools import partial
from statistics import median
from time import process_time

import tilefit as tf
from bench.measure import Settings, heading, milliseconds, row, timed

PATIENCE, RECORD_SECONDS = 60, 600


def aims(settings: Settings) -> None:
    heading("Order, on all cores", "Met", "Median", "Slowest", "Processor time, median")
    calendar = tf.builtin("calendar:any")
    orders: list[tuple[str, tf.Puzzle | str, int, int | None, int]] = [
        ("8x8 in 9 pieces", "8x8", 9, None, 0),
        ("3x3x3 in 5 pieces", "3x3x3", 5, None, 0),
        ("The calendar in 8 pieces", calendar, 8, None, 0),
        ("4x4x4 in 4 pieces, up to 8 gaps, level 8", "4x4x4", 4, 8, 8),
        ("5x5x5 in 4 pieces, up to 27 gaps, level 16", "5x5x5", 4, 16, 27),
    ]
    for name, board, number, level, gaps in orders:
        met, times, work = 0, [], []
        for seed in range(settings.rounds):
            started = process_time()
            made = tf.invent(board, number, level=level, gaps=gaps, seed=seed, timeout=PATIENCE)
            met += bool(made)
            times.append(made.milliseconds / 1000)
            work.append(process_time() - started)
        figures = map(milliseconds, (median(times), max(times), median(work)))
        row(name, f"{met} of {settings.rounds}", *figures)

    print()
    heading("Every date of the calendar", "Selections", "Time")
    for pool in "pentominoes+hexominoes:H10", "pentominoes+hexominoes":
        puzzle = tf.Puzzle(calendar.board, pool, open=calendar.open)
        found, seconds = timed(partial(tf.survey, puzzle, every_choice=True))
        row(f"`{pool}`", len(found), milliseconds(seconds))


def records(settings: Settings) -> None:
    """The highest level that ten minutes reach. It asks for more than can be had."""
    heading("5x5x5 in 4 pieces, up to 27 gaps", "Level", "Gaps")
    for seed in range(settings.rounds):
        made = tf.invent("5x5x5", 4, level=1000, gaps=27, seed=seed, timeout=RECORD_SECONDS)
        assert made.solution is not None
        row(f"Seed {seed}", ".".join(map(str, made.level or ())), made.solution.empty)
