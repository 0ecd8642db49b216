"""Counting the tilings by distinct pieces."""

import shlex
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from operator import call
from pathlib import Path
from statistics import median

import tilefit as tf
from bench.measure import (
    TILEFIT,
    Settings,
    Trial,
    heading,
    medians,
    milliseconds,
    peak_megabytes,
    row,
    timed,
    unread,
)
from bench.peers import native, xcover_total
from tilefit.cover import tuning
from tilefit.cover.planning import plan_for
from tilefit.search.compile.puzzle import compile_puzzle
from tilefit.search.options import control_for

EXAMPLES = Path(__file__).parent.parent / "examples"
RECTANGLES = ("10x6", "12x5", "15x4", "scott", "one-sided-30x3")
TOO_SLOW_FOR_XCOVER = ("one-sided-30x3",)


def ours(puzzle: tf.Puzzle, workers: int = 1) -> Trial:
    return lambda: timed(lambda: tf.count(puzzle, workers=workers).unique)


def xcover(puzzle: tf.Puzzle) -> Trial:
    """xcover gives the total. Where that is right, it is credited with the unique count."""
    trial, counts = xcover_total(puzzle), tf.count(puzzle)

    def run() -> tuple[object, float]:
        total, seconds = trial()
        return counts.unique if total == counts.total else f"a total of {total}", seconds

    return run


def compare(name: str, own: Trial, peers: dict[str, Trial | None], rounds: int) -> None:
    trials = {peer: trial for peer, trial in peers.items() if trial}
    seconds = medians({"tilefit": own, **trials}, rounds)
    ratios = (
        f"{milliseconds(seconds[peer])} ({seconds[peer] / seconds['tilefit']:.1f}x)"
        if trial
        else "-"
        for peer, trial in peers.items()
    )
    row(name, milliseconds(seconds["tilefit"]), *ratios)


def rectangles(settings: Settings) -> None:
    heading("Puzzle", "tilefit", *settings.peers, "xcover")
    for name in RECTANGLES:
        puzzle = tf.builtin(name)
        peers = {peer: native(command, name) for peer, command in settings.peers.items()}
        peers["xcover"] = None if name in TOO_SLOW_FOR_XCOVER else xcover(puzzle)
        compare(name, ours(puzzle), peers, settings.rounds)


def processes(settings: Settings) -> None:
    """From the command to its end, as a user meets it."""
    heading("Whole process", "tilefit", *settings.peers)
    for name in RECTANGLES:
        peers = {
            peer: unread([*shlex.split(command), name]) if native(command, name) else None
            for peer, command in settings.peers.items()
        }
        compare(
            name, unread([TILEFIT, "count", name, "--workers", "1"]), peers, 3 * settings.rounds
        )


def figures(settings: Settings) -> None:
    heading("Figure", "tilefit", "xcover")
    puzzles = {name: tf.load(EXAMPLES / f"{name}.toml") for name in ("cross", "diamond", "spinner")}
    for name, puzzle in (puzzles | {"5x3": tf.Puzzle("5x3", tf.PENTOMINOES)}).items():
        compare(name, ours(puzzle), {"xcover": xcover(puzzle)}, settings.rounds)


def workers(settings: Settings) -> None:
    """Two separate counts at once show the most that the machine's two cores can give."""
    puzzle = tf.builtin("one-sided-15x6")

    def two_counts() -> tuple[object, float]:
        with ThreadPoolExecutor(2) as pool:
            results, seconds = timed(lambda: list(pool.map(call, [ours(puzzle)] * 2)))
        return results[0][0], seconds / 2

    trials = {"one": ours(puzzle), "two": ours(puzzle, workers=2), "apart": two_counts}
    one, *others = medians(trials, settings.rounds).values()
    heading("Puzzle", "One worker", "Two workers", "Two separate counts, halved", "Share")
    ratios = (f"{milliseconds(seconds)} ({one / seconds:.2f}x)" for seconds in others)
    row("one-sided-15x6", milliseconds(one), *ratios, f"{others[1] / others[0]:.2f}")
    serial = median(timed(partial(_serial_part, puzzle))[1] for _ in range(settings.rounds))
    bound = one / (serial + (one - serial) / 16)
    print(f"\nOne thread works alone for {milliseconds(serial)}, so 16 gain at most {bound:.1f}x.")


def _serial_part(puzzle: tf.Puzzle) -> None:
    """The planning, and the lookahead's search of the windows."""
    control = control_for()
    forecast = plan_for(compile_puzzle(puzzle, control), control, tuning.COUNTING_EFFORT)
    assert forecast
    builder = forecast.plan.lookahead_builder([0] * (len(forecast.log_moves) + 1), 2**30, 1)
    while builder and not builder.run(tuning.LONG_SLICE):
        pass


def memory(_: Settings) -> None:
    heading("Command", "Peak memory")
    for arguments in ("count 10x6", "list 10x6 --all", "count one-sided-18x5"):
        peak = peak_megabytes([sys.executable, "-m", "tilefit", *arguments.split()])
        row(f"`tilefit {arguments}`", f"{peak:.0f} MB")
