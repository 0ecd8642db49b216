"""What is read from the graph of solutions: listings and samples. And checking a listing."""

import sys
from itertools import islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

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
from tilefit.formats.line.reader import LineReader

DOMINO = tf.Piece("D", "##", max="any")
LINES_READ_IN_FULL = 2000


def aztec_diamond(order: int) -> tf.Board:
    side = 2 * order
    box = product(range(side), repeat=2)
    return tf.Board(
        side, side, [(r, c) for r, c in box if abs(2 * r + 1 - side) + abs(2 * c + 1 - side) > side]
    )


def samples(settings: Settings) -> None:
    def trials(puzzle: tf.Puzzle, number: int) -> dict[str, Trial]:
        return {
            "count": lambda: timed(lambda: tf.count(puzzle, workers=1).complete),
            "sample": lambda: timed(
                lambda: bool(tf.solution_set(puzzle, workers=1).sample(number))
            ),
        }

    heading("Samples", "`count`", "`solution_set` and `sample`")
    for name, puzzle, number in [
        ("100 of dominoes on 14x14", tf.Puzzle("14x14", [DOMINO]), 100),
        (
            "1 of dominoes on the Aztec diamond of order 16",
            tf.Puzzle(aztec_diamond(16), [DOMINO]),
            1,
        ),
        ("100 of the pentominoes on 10x6", tf.builtin("10x6"), 100),
    ]:
        count, sample = medians(trials(puzzle, number), settings.rounds).values()
        row(name, milliseconds(count), f"{milliseconds(sample)} ({sample / count:.1f} counts)")


def listing(settings: Settings) -> None:
    heading("Whole commands, one worker", "Lines", "`count`", "`list --output`", "Lines a second")
    for puzzle, flags in [
        ("one-sided-18x5", ""),
        ("one-sided-18x5", "--all"),
        ("--board 8x7 --pieces dominoes --repeat", "--all"),
    ]:
        with TemporaryDirectory(dir=".") as folder:  # /tmp may not be a disk
            path, given = Path(folder, "all.txt"), [*puzzle.split(), "--workers", "1"]
            trials = {
                "count": unread([TILEFIT, "count", *given]),
                "list": unread([TILEFIT, "list", *given, *flags.split(), "--output", str(path)]),
            }
            count, listed = medians(trials, min(settings.rounds, 5)).values()
            lines = path.read_bytes().count(b"\n")
        times = milliseconds(count), f"{milliseconds(listed)} ({listed / count:.1f} counts)"
        row(
            f"`{puzzle} {flags}`".replace(" `", "`"), f"{lines:,}", *times, f"{lines / listed:,.0f}"
        )


def checking(_: Settings) -> None:
    """The second figure is for a line that is not written just as `list` would write it."""
    puzzle = tf.builtin("one-sided-18x5")
    with TemporaryDirectory() as folder:
        path = Path(folder, "all.txt")
        unread([TILEFIT, "list", "one-sided-18x5", "--output", str(path)])()
        lines = path.read_text().splitlines()
        quick = unread([TILEFIT, "check", "one-sided-18x5", str(path)])()[1] / len(lines)
    reader = LineReader(puzzle)
    some = reader.lines_in(enumerate(islice(lines, LINES_READ_IN_FULL)))
    right, seconds = timed(lambda: all(reader(line).is_solution for _, line in some))
    if not right:
        sys.exit("A listed line is wrong.")
    full = seconds / LINES_READ_IN_FULL
    heading(f"`check` of {len(lines):,} lines, for each", "A line that is read in full")
    row(f"{1e6 * quick:.0f} µs", f"{1e6 * full:,.0f} µs ({full / quick:.0f}x)")
