"""Exact covers with no geometry, on one thread, by processor time. Reading the file is included."""

import shlex
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

import tilefit as tf
from bench.cover_problems import langford, printed_sudoku, queens, sudoku, tiling, word_square
from bench.measure import Settings, Trial, heading, medians, milliseconds, row

MOST_ROUNDS = 3
INKALA = "8......../..36...../.7..9.2../.5...7.../....457../...1...3./..1....68/..85...1./.9....4.."
CASES: dict[str, Callable[[], str]] = {
    "12 queens": partial(queens, 12),
    "13 queens": partial(queens, 13),
    "Langford pairs, 11": partial(langford, 11),
    "Langford pairs, 12": partial(langford, 12),
    "Sudoku, Arto Inkala's of 2012": partial(printed_sudoku, INKALA),
    "Sudoku, 9x9 with 24 clues": partial(sudoku, 3, 24, seed=1),
    "Sudoku, 16x16 with 112 clues": partial(sudoku, 4, 112, seed=1),
    "Sudoku, 25x25 with 310 clues": partial(sudoku, 5, 310, seed=1),
    "Word squares, 4x4 of 600 words": partial(word_square, 4, 600, seed=1),
    "Word squares, 5x5 of 1,000 words": partial(word_square, 5, 1000, seed=1),
    "Pentominoes on 15x4": partial(tiling, "15x4", "pentominoes"),
    "Pentominoes on 10x6, shuffled": partial(tiling, "10x6", "pentominoes", shuffled=True),
    "Soma": partial(tiling, "3x3x3", "soma"),
    "Dominoes on 8x6": partial(tiling, "8x6", "dominoes", repeat=True),
}
HUGE = {
    "Dominoes on 12x12, shuffled": partial(tiling, "12x12", "dominoes", repeat=True, shuffled=True)
}


def beside_other_solvers(settings: Settings) -> None:
    """A peer is given a file in Knuth's format; see cover_peers.py."""
    heading("Cover", "Solutions", "tilefit", *settings.peers, "Lead over the best")
    leads = []
    with TemporaryDirectory() as folder:
        path = Path(folder, "cover.dlx")
        for name, make in (CASES | HUGE).items():
            path.write_text(text := make())
            trials = {"tilefit": _ours(path)}
            for peer, command in () if name in HUGE else settings.peers.items():
                if ":" not in text or "dlx1" not in command:  # DLX1 has no colours
                    trials[peer] = _theirs(command, path)
            times = medians(trials, min(settings.rounds, MOST_ROUNDS))
            ours, *theirs = times.values()
            leads += [min(theirs) / ours] if theirs else []
            cells = [milliseconds(times[p]) if p in times else "" for p in settings.peers]
            lead = f"{leads[-1]:.1f}x" if theirs else ""
            row(name, f"{trials['tilefit']()[0]:,}", milliseconds(ours), *cells, lead)
    if leads:
        print(f"\nThe median lead is {median(leads):.1f}x, and the least {min(leads):.1f}x.")


def _ours(path: Path) -> Trial:
    def run() -> tuple[int, float]:
        start = process_time()
        return tf.count(tf.load_exact_cover(path), workers=1).total, process_time() - start

    return run


def _theirs(command: str, path: Path) -> Trial:
    def run() -> tuple[int, float]:
        count, seconds = subprocess.check_output([*shlex.split(command), path]).split()
        return int(count), float(seconds)

    return run
