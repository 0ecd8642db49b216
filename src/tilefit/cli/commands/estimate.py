"""`tilefit estimate`."""

import sys
from dataclasses import asdict
from math import floor, inf, log10

import click

from tilefit.cli.options.puzzle import json_option, puzzle_options, search_options
from tilefit.cli.output import Status, duration, note, print_json
from tilefit.cli.parsing.full import Command
from tilefit.cli.progress import ProgressLine
from tilefit.errors import SearchStopped
from tilefit.model.puzzle import Puzzle
from tilefit.model.wording import plural
from tilefit.search.control import Control, Options
from tilefit.search.estimating import estimate_within

YEAR = 365.25 * 86400


@click.command(cls=Command)
@puzzle_options
@search_options
@json_option
def estimate(puzzle: Puzzle, options: Options, as_json: bool) -> Status:
    """Predict the time of a search and the number of solutions.

    It takes a few seconds. The times are for --workers cores like this machine's.

    PUZZLE is a file, - for standard input, or a name from 'tilefit puzzles'. Flags describe a
    puzzle or change one.
    """
    try:
        with ProgressLine() as options["progress"]:
            control = Control(**options)
            guess = estimate_within(puzzle, control)
    except SearchStopped:
        if control.standing:
            note("An estimate needs the best score, which is not proved; try a longer --timeout.")
        raise

    sys.set_int_max_str_digits(0)
    if as_json:
        print_json({name: _finite(value) for name, value in asdict(guess).items()})
        return Status.ANSWERED
    for name, number, spread in (
        ("total", guess.total, guess.total_range),
        ("unique", guess.unique, guess.unique_range),
    ):
        click.echo(f"{name:<9}{number if guess.exact else _solutions(number, *spread)}")
    workers = plural(control.workers, "worker")
    low, high = map(_time, guess.seconds_range)
    listing = f"about {_time(guess.seconds)} ({low} to {high})"
    if guess.seconds_range[1] == inf:
        listing = low if guess.seconds_range[0] == inf else f"{low} or more"
    click.echo(f"list     {listing}, by depth-first search with {workers}")
    counting = _time(guess.count_seconds)
    if not guess.exact and guess.count_seconds < inf:
        bounded = guess.seconds_range[1] < inf
        counting = f"very roughly {counting}" if bounded else f"{counting}, or very much more"
    click.echo(f"count    {counting}")
    note(f"Estimated in {duration(guess.milliseconds / 1000)}.")
    return Status.ANSWERED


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
