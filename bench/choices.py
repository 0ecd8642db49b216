"""How much the solver's choice of method loses, on generated puzzles, to the best in hindsight."""

import re
import resource
import shlex
import subprocess
from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from time import process_time

import tilefit as tf
from bench.corpus import Family, families
from bench.measure import Settings, heading, milliseconds, row, without
from tilefit.search.entry import Search

LEAST, PATIENCE = 0.1, 1.0  # seconds: a quicker case is not compared, and a slower one is stopped
MOST_PIECES = 60
MOST_LISTED = 100_000
NOTABLE, ALLOWED = 1.5, 3  # times the best; a rival is stopped once it cannot gain the first

# Each method is forced by switching the others off.
FORCED = {"sweep": ["fewest-options"], "fewest options": ["sweep"]}

Question = Callable[[tf.Puzzle, float], int | None]  # its answer within so many seconds


class _After(Event):
    """It is set after so many seconds of the processor's time."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self._end = process_time() + seconds

    def is_set(self) -> bool:
        return process_time() > self._end


def counted(puzzle: tf.Puzzle, seconds: float) -> int | None:
    counts = tf.count(puzzle, workers=1, cancel=_After(seconds))
    return None if counts.stopped else counts.total


def listed(puzzle: tf.Puzzle, seconds: float) -> int | None:
    search = Search({"workers": 1, "cancel": _After(seconds)})
    with suppress(tf.SearchStopped), search.listing(puzzle, every=True, limit=MOST_LISTED) as own:
        return sum(map(len, own.batches()))
    return None


def against_each_method(settings: Settings) -> None:
    """Times are the processor's, on one thread. The peer `dlx` is given the exported file."""
    heading("Question", "Family", "Pieces", "tilefit", "The best", "Its time", "Loss")
    losses: dict[str, list[float]] = {"count": [], "list": []}
    for family in families():
        for name, question in ("count", counted), ("list", listed):
            for pieces, own, best, rival in _compared(family, question, settings):
                losses[name].append(loss := own / best)
                if loss > NOTABLE:
                    times = milliseconds(own), rival, milliseconds(best)
                    row(name, family, pieces, *times, f"{loss:.1f}x")
    print()
    heading("Question", "Cases", f"Over {NOTABLE}x", f"Over {ALLOWED}x", "Worst")
    for name, each in losses.items():
        over = (sum(loss > bound for loss in each) for bound in (NOTABLE, ALLOWED))
        row(name, len(each), *over, f"{max(each):.1f}x")


def _compared(
    family: Family, question: Question, settings: Settings
) -> Iterator[tuple[int, float, float, str]]:
    """The cases that are slow enough to compare, until the next would be stopped."""
    for pieces, puzzle in family.growing(settings.seed):
        if pieces > MOST_PIECES:
            return
        answer, own = _timed(question, puzzle, PATIENCE)
        if own < LEAST:
            continue
        times = {"tilefit": own}
        for name, others in FORCED.items():
            with without(*others):
                other, seconds = _timed(question, puzzle, min(own, PATIENCE) / NOTABLE)
            times[name] = inf if other is None else seconds
            assert None in (answer, other) or answer == other, (family, pieces)
        if "dlx" in settings.peers and answer != MOST_LISTED:
            other, times["DLX"] = _by_dlx(settings.peers["dlx"], puzzle, own / NOTABLE)
            assert None in (answer, other) or answer == other, (family, pieces)
        best = min(times, key=times.__getitem__)
        if answer is None and best != "tilefit":
            own = _timed(question, puzzle, 2 * ALLOWED * PATIENCE)[1]
        if answer is not None or best != "tilefit":
            yield pieces, own, times[best], best
        if answer is None or own > PATIENCE / 3:
            return


def _timed(question: Question, puzzle: tf.Puzzle, seconds: float) -> tuple[int | None, float]:
    started = process_time()
    return question(puzzle, seconds), process_time() - started


def _by_dlx(command: str, puzzle: tf.Puzzle, seconds: float) -> tuple[int | None, float]:
    with TemporaryDirectory() as folder, suppress(subprocess.TimeoutExpired, tf.PuzzleError):
        tf.save(puzzle, file := Path(folder, "puzzle.dlx"))
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        said = subprocess.check_output(
            [*shlex.split(command), file], timeout=2 * seconds, text=True
        )
        (total,) = re.findall(r"Altogether (\d+) solution", said)
        return int(total), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return None, inf
