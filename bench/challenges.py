"""Making graded challenges, and their booklet."""

from pathlib import Path
from tempfile import TemporaryDirectory

import tilefit as tf
from bench.measure import Settings, Trial, heading, medians, milliseconds, row, timed

NUMBER = 100


def books(settings: Settings) -> None:
    heading(f"{NUMBER} challenges, one worker", "Difficulties", "`challenges`", "`booklet`")
    for name, puzzle in [
        ("The pentominoes on 10x6", tf.builtin("10x6")),
        ("The calendar on 25 December", tf.builtin("calendar:12-25")),
        ("Dominoes on 8x8", tf.Puzzle("8x8", [tf.Piece("D", "##", max="any")])),
    ]:
        made = tf.challenges(puzzle, NUMBER, seed=1)
        with TemporaryDirectory() as folder:
            trials = _trials(puzzle, made, Path(folder, "book.pdf"))
            times = medians(trials, min(settings.rounds, 3)).values()
        row(name, f"{made[0].difficulty:,} to {made[-1].difficulty:,}", *map(milliseconds, times))


def _trials(puzzle: tf.Puzzle, made: tf.Challenges, path: Path) -> dict[str, Trial]:
    def printed() -> bool:
        tf.booklet(made, path)
        return path.exists()

    return {
        "challenges": lambda: timed(
            lambda: tf.challenges(puzzle, NUMBER, seed=1, workers=1) == made
        ),
        "booklet": lambda: timed(printed),
    }
