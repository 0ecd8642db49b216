"""Best packings, huge counts, large sets and reasons."""

import logging
import multiprocessing
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from logging.handlers import BufferingHandler
from random import Random
from statistics import median

import tilefit as tf
from bench.measure import Settings, heading, medians, milliseconds, row, timed
from bench.peers import compile_xcover, placements, xcover_covers, xcover_total
from tilefit.grids.grid import Moves
from tilefit.model.puzzle import Goal

SEEDS = range(9)
PACKING_SECONDS = 20
XCOVER_PATIENCE = 10  # seconds; a longer run counts as this long, which favours xcover


def unlimited(
    board: tf.Board | str, shapes: str, goal: Goal = "fill", moves: Moves = "free"
) -> tf.Puzzle:
    pieces = [tf.Piece(f"P{n}", shape, max="any") for n, shape in enumerate(shapes.split())]
    return tf.Puzzle(board, pieces, goal, moves)


def repeated(size: str, name: str) -> tf.Puzzle:
    return tf.Puzzle(size, [replace(piece, max="any") for piece in tf.piece_set(name)])


@cache
def yardstick() -> float:
    """The seconds that xcover needs for 10x6."""
    return medians({"xcover": xcover_total(tf.builtin("10x6"))}, 3)["xcover"]


def huge_counts(settings: Settings) -> None:
    limited = [replace(piece, max=4) for piece in tf.TETROMINOES]
    heading("Tilings", "Total", "tilefit", "xcover's 10x6 takes")
    for name, puzzle in {
        "tetrominoes on 8x8": repeated("8x8", "tetrominoes"),
        "the same, at most 4 of each": tf.Puzzle("8x8", limited),
        "tetrominoes on 10x10": repeated("10x10", "tetrominoes"),
        "dominoes on 14x14": repeated("14x14", "dominoes"),
        "Y on 15x15": unlimited("15x15", "####/.#.."),
    }.items():
        counts = [tf.count(puzzle, workers=1, memory=2**30) for _ in range(settings.rounds)]
        seconds = median(each.milliseconds for each in counts) / 1000
        row(name, f"{counts[0].total:,}", milliseconds(seconds), f"{yardstick() / seconds:.0f}x")

    print()
    heading("Tetrominoes on", "Moves", "Most states at a step", "Digits in the count")
    for size in ("10x4", "100x4", "1000x4"):
        with _log() as records:
            total = tf.count(repeated(size, "tetrominoes"), workers=1).total
        sizes = next(each.args for each in records if str(each.msg).startswith("The sweep made"))
        row(size, *(sizes or ()), len(str(total)))


@contextmanager
def _log() -> Iterator[list[logging.LogRecord]]:
    logger, handler = logging.getLogger("tilefit"), BufferingHandler(10**6)
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        yield handler.buffer
    finally:
        logger.removeHandler(handler)
        logger.setLevel(logging.NOTSET)


def large_sets(_: Settings) -> None:
    bump = tf.Board(19, 12, [(11, column) for column in range(19) if column != 9])
    heading("One solution, median of 9 seeds", "tilefit", "Slowest seed", "xcover")
    for name, puzzle, with_xcover in [
        ("35 hexominoes on 19x11 and a cell", tf.Puzzle(bump, "hexominoes"), True),
        ("45 Y on 15x15", unlimited("15x15", "####/.#.."), True),
        ("107 heptominoes on 7x107", tf.Puzzle("7x107", "heptominoes"), False),
        ("dominoes on 200x200", repeated("200x200", "dominoes"), False),
    ]:
        times = [tf.solve(puzzle, seed=s, workers=1, timeout=30).milliseconds / 1000 for s in SEEDS]
        ours = median(times)
        if with_xcover:
            theirs = median(_xcover_within_patience(puzzle, seed) for seed in SEEDS)
            peer = f"{milliseconds(theirs)} ({theirs / ours:.1f}x)"
        else:
            peer = f"its 10x6 takes {yardstick() / ours:.1f}x as long"
        row(name, milliseconds(ours), milliseconds(max(times)), peer)


def _xcover_within_patience(puzzle: tf.Puzzle, seed: int) -> float:
    """Its compiled search cannot be interrupted, so it runs in a process that can be ended."""
    compile_xcover()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        try:
            return pool.apply_async(_xcover_first, (puzzle, seed)).get(XCOVER_PATIENCE)
        except multiprocessing.TimeoutError:
            return XCOVER_PATIENCE


def _xcover_first(puzzle: tf.Puzzle, seed: int) -> float:
    options = list(placements(puzzle))
    Random(seed).shuffle(options)
    return timed(lambda: next(xcover_covers(puzzle, options, [])))[1]


def packings(_: Settings) -> None:
    random = Random(0)
    valued = [tf.Piece(p.name, p.shape, value=random.randint(1, 100)) for p in tf.PENTOMINOES]
    heading(f"Best packing, all cores, {PACKING_SECONDS} s at most", "Score", "Bound", "Time")
    for name, puzzle in {
        "L tetrominoes on 6x6": unlimited("6x6", "..#/###", "most"),
        "X on 10x10": unlimited("10x10", ".#./###/.#.", "most"),
        "the pentominoes on 7x7": tf.Puzzle("7x7", "pentominoes", "most"),
        "the same, with random values and no shared edge": tf.Puzzle(
            "7x7", valued, "most-value", apart="edges"
        ),
        "fixed T, S and O on 25x25": unlimited("25x25", "###/.#. .##/##. ##/##", "most", "fixed"),
        "fixed X, F and U on 25x25": unlimited(
            "25x25", ".#./###/.#. .##/##./.#. #.#/###", "most", "fixed"
        ),
    }.items():
        answers = [tf.solve(puzzle, timeout=PACKING_SECONDS, seed=seed) for seed in range(3)]
        answer = sorted(answers, key=lambda each: each.milliseconds)[1]
        row(name, answer.score, answer.bound, milliseconds(answer.milliseconds / 1000))


def reasons(settings: Settings) -> None:
    heading("Impossible puzzle", "`solve`, with reason and suggestion", "`count`")
    for name, puzzle in {
        "the mutilated chessboard": unlimited(tf.Board(8, 8, [(0, 0), (7, 7)]), "##"),
        "the same on 100x100": unlimited(tf.Board(100, 100, [(0, 0), (99, 99)]), "##"),
        "straight tetrominoes on 10x10": unlimited("10x10", "####"),
        "the hexominoes on 15x14": tf.Puzzle("15x14", "hexominoes"),
    }.items():
        times = (
            median(search(puzzle, workers=1).milliseconds for _ in range(settings.rounds))
            for search in (tf.solve, tf.count)
        )
        row(name, *(milliseconds(each / 1000) for each in times))
