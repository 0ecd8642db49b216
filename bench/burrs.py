"""Designers' own files, beside BurrTools."""

import re
import shlex
import subprocess
from functools import partial
from pathlib import Path

import tilefit as tf
from bench.measure import TILEFIT, Settings, heading, medians, milliseconds, row, timed
from tilefit.model.shape import marked_images

MOST_ROUNDS = 3  # the peer takes up to minutes


def beside_burrtools(settings: Settings) -> None:
    """Counts the assemblies in each BurrTools file of the folder, on one thread."""
    if not settings.files or "burrtools" not in settings.peers:
        print("This needs --files and --peer burrtools=PATH_TO_BURRTXT.")
        return
    heading("Puzzle", "Unique", "BurrTools", "`tf.count`", "`tilefit count`")
    for file in sorted(settings.files.glob("*.xmpuzzle")):
        try:
            unique = _in_library(file)[0]
        except tf.PuzzleError:  # another grid, or several problems
            continue
        peer = [*shlex.split(settings.peers["burrtools"]), "-r", "-q", str(file)]
        ours = [TILEFIT, "count", str(file), "--workers", "1", "--json"]
        trials = {
            "peer": partial(_in_process, peer, r"(\d+) assemblies"),
            "library": partial(_in_library, file),
            "command": partial(_in_process, ours, r'"unique": (\d+)'),
        }
        theirs, *own = medians(trials, min(settings.rounds, MOST_ROUNDS)).values()
        times = (f"{milliseconds(each)} ({theirs / each:.1f}x)" for each in own)
        row(file.stem, f"{unique:,}", milliseconds(theirs), *times)


def _in_library(file: Path) -> tuple[int, float]:
    """What is known of its shapes from an earlier round is forgotten first."""
    marked_images.cache_clear()
    puzzle = tf.load(file)
    return timed(lambda: tf.count(puzzle, workers=1).unique)


def _in_process(command: list[str], answer: str) -> tuple[int, float]:
    ran, seconds = timed(lambda: subprocess.run(command, capture_output=True, check=True))
    return int(re.findall(answer, ran.stdout.decode())[0]), seconds
