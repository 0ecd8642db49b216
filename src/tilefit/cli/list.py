"""`tilefit list`."""

import json
import sys
from collections.abc import Callable
from itertools import islice
from time import perf_counter

import click

from tilefit.cli.options import draw_option, json_option, one_output, puzzle_options, search_options
from tilefit.cli.output import Status, duration, note, picture, stop_status
from tilefit.cli.progress import ProgressLine
from tilefit.errors import STOP_TEXT, SearchStopped, Stop
from tilefit.formats.json import placements_data
from tilefit.formats.line import LineWriter
from tilefit.model.arrangement import Arrangement
from tilefit.model.puzzle import Puzzle
from tilefit.model.values import plural
from tilefit.search.control import Options
from tilefit.search.listing import solutions


@click.command("list")
@puzzle_options
@click.option("--all", "every", is_flag=True, help="Include rotations and reflections.")
@click.option("--limit", type=click.IntRange(0, sys.maxsize), metavar="N", help="Stop after N.")
@draw_option
@search_options
@json_option
def list_solutions(
    puzzle: Puzzle, every: bool, limit: int | None, draw: bool, options: Options, as_json: bool
) -> Status:
    """Print the unique solutions as they are found, one a line.

    PUZZLE is a file, - for standard input, or a name from 'tilefit puzzles'. Flags describe a
    puzzle or change one.
    """
    one_output(draw, as_json)
    written = _writer(puzzle, draw, as_json)
    started, listed, on_screen = perf_counter(), 0, sys.stdout.isatty()
    stopped: Stop | None = None
    with ProgressLine() as progress:
        options["progress"] = progress
        try:
            for solution in islice(solutions(puzzle, unique=not every, **options), limit):
                if on_screen:
                    progress.clear()
                sys.stdout.write(written(solution) + "\n")
                listed += 1
                sys.stdout.flush()
        except SearchStopped as stop:
            stopped = stop.cause
        except KeyboardInterrupt:
            stopped = "cancelled"

    time = duration(perf_counter() - started)
    found = plural(listed, "solution" if every else "unique solution")
    if stopped:
        note(f"Stopped after {time}: {STOP_TEXT[stopped]}. Listed {found}; there may be more.")
    elif on_screen or not listed:  # in a pipe, a reader such as `head` may have had enough
        note(f"Listed {found} in {time}.")
    return stop_status(stopped)


def _writer(puzzle: Puzzle, draw: bool, as_json: bool) -> Callable[[Arrangement], str]:
    if as_json:
        return lambda solution: json.dumps({"placements": placements_data(solution)})
    if draw:
        return lambda solution: picture(solution) + "\n"
    return LineWriter(puzzle)
