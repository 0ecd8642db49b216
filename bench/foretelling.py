"""How often a time that is shown in advance comes true."""

from collections.abc import Iterator
from itertools import islice
from math import inf

import tilefit as tf
from bench.corpus import families
from bench.measure import Settings, heading, row, timed
from tilefit.search.entry import Search
from tilefit.search.estimating import is_narrow
from tilefit.search.lines import BatchWriter

LEAST, PATIENCE = 1.0, 6.0  # seconds: a shorter search shows no progress, and a longer is stopped
FACTOR = 3
MOST_PIECES = 30

Verdict = bool | None  # whether a time may be within the factor; None if none was shown


def times_left(_: Settings) -> None:
    """A search that is stopped can refute a time that is too short, but can bear none out."""
    verdicts: dict[str, list[Verdict]] = {}
    ranges: list[bool] = []

    def note(name: str, said: float | None, end: float, now: float = 0) -> None:
        left, most = min(end, PATIENCE) - now, FACTOR * (end - now)
        own = verdicts.setdefault(f"{name}, {'ended' if end < inf else 'stopped'}", [])
        own.append(None if said is None or said == inf else left / FACTOR <= said <= most)

    for puzzle, reports, seconds in _long_counts():
        for each in reports:
            if each.seconds >= LEAST:
                note("Progress of `count`", each.seconds_left, seconds, each.seconds)
        guess = tf.estimate(puzzle, workers=1)
        note("`estimate`, for `count`", guess.count_seconds, seconds)
        if seconds < inf and guess.unique < 10**7:
            (least, most), took = guess.seconds_range, _listing_time(puzzle)
            said = guess.seconds if is_narrow(guess.seconds, least, most) else None
            note("`estimate`, for `list`", said, took)
            ranges += [least <= took <= most] if took < inf else []
    heading("Time", "Occasions", "Shown", f"Of those, wrong by over {FACTOR}x")
    for name, own in sorted(verdicts.items()):
        shown = [each for each in own if each is not None]
        row(name, len(own), len(shown), shown.count(False))
    print(f"\nThe range for `list` held {sum(ranges)} of the {len(ranges)} lists that ended.")


def _long_counts() -> Iterator[tuple[tf.Puzzle, list[tf.Progress], float]]:
    """Of every third family, the first that is long enough. Its time is infinite if stopped."""
    for family in islice(families(), 0, None, 3):
        for pieces, puzzle in family.growing(seed=2):
            reports: list[tf.Progress] = []
            counts = tf.count(puzzle, workers=1, timeout=PATIENCE, progress=reports.append)
            if (seconds := inf if counts.stopped else counts.milliseconds / 1000) > LEAST:
                yield puzzle, reports, seconds
            if seconds > LEAST or pieces > MOST_PIECES:
                break


def _listing_time(puzzle: tf.Puzzle) -> float:
    try:
        with Search({"workers": 1, "timeout": PATIENCE}).listing(puzzle) as listing:
            write = BatchWriter(listing.problem, as_json=False)
            return timed(lambda: sum(n for each in listing.batches() for n, _ in write(each)))[1]
    except tf.SearchStopped:
        return inf
