"""`tilefit estimate`."""

import sys
from math import floor, inf, log10

from tilefit.cli.options.common import json_option
from tilefit.cli.options.puzzle import puzzle_options
from tilefit.cli.options.search import search_options, searching
from tilefit.cli.output import Status, duration, echo, note, print_json
from tilefit.errors import SearchStopped
from tilefit.model.puzzle import Puzzle
from tilefit.model.wording import plural
from tilefit.record import fields_of
from tilefit.search.estimating import estimate_within, is_narrow
from tilefit.search.options import Options

YEAR = 365.25 * 86400


@puzzle_options
@search_options
@json_option
def estimate(puzzle: Puzzle, options: Options, as_json: bool) -> Status:
    """Predict the time of a search and the number of solutions.

    It takes a few seconds. The times are for --workers cores like this machine's.

    \b
    tilefit estimate 20x3
    tilefit estimate one-sided-10x9 --workers 8
    """
    with searching(options) as search:
        try:
            guess = estimate_within(puzzle, search.control)
        except SearchStopped:
            if search.control.packing:
                note(
                    "An estimate needs the best score, which is not proved; try a longer --timeout."
                )
            raise

    status = Status.NO_SOLUTIONS if guess.exact and not guess.total else Status.ANSWERED
    sys.set_int_max_str_digits(0)
    if as_json:
        print_json({name: _finite(value) for name, value in fields_of(guess).items()})
        return status
    for name, number, spread in (
        ("total", guess.total, guess.total_range),
        ("unique", guess.unique, guess.unique_range),
    ):
        echo(f"{name:<9}{number if guess.exact else _solutions(number, *spread)}")
    workers = plural(search.control.workers, "worker")
    low, high = map(_time, guess.seconds_range)
    listing = f"between {low} and {high}"
    if is_narrow(guess.seconds, *guess.seconds_range):
        listing = f"about {_time(guess.seconds)} ({low} to {high})"
    elif guess.seconds_range[1] == inf:
        listing = low if guess.seconds_range[0] == inf else f"{low} or more"
    echo(f"list     {listing}, with {workers}")
    counting = _time(guess.count_seconds)
    if not guess.exact:
        is_known = guess.count_seconds < inf
        counting = f"very roughly {counting}" if is_known else "unknown, but usually far less"
    echo(f"count    {counting}")
    note(f"Estimated in {duration(guess.milliseconds / 1000)}.")
    return status


def _solutions(number: int, least: int, most: float) -> str:
    if most == inf:
        return f"hard to sample ({_number(least)} or more)"
    if number <= 1 and number == least < most:
        return f"too rare to sample ({least} to perhaps {_number(int(most))})"
    return f"about {_number(number)} ({_number(least)} to {_number(int(most))})"


def _finite(value: object) -> object:
    """JSON has no infinity."""
    if isinstance(value, tuple):
        return list(map(_finite, value))
    return None if value == inf else value


def _number(number: int) -> str:
    """To two figures, which is more than is known."""
    if number < 100:
        return str(number)
    power = floor(log10(number))
    rounded = round(number, 1 - power)
    return f"{rounded:,}" if power < 12 else f"{rounded / 10**power:.1f}e{power}"


def _time(seconds: float) -> str:
    if seconds == inf:
        return "too long to measure"
    return duration(seconds) if seconds < 2 * YEAR else f"{_number(round(seconds / YEAR))} years"
