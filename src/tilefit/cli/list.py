"""`tilefit list`."""

import sys
from itertools import islice
from pathlib import Path
from time import perf_counter

import click

from tilefit.cli.options import draw_option, json_option, one_output, puzzle_options, search_options
from tilefit.cli.output import Status, duration, note, stop_status
from tilefit.cli.progress import ProgressLine
from tilefit.cli.saving import destination, output_option
from tilefit.errors import STOP_TEXT, SearchStopped, Stop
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
@output_option
@json_option
def list_solutions(
    puzzle: Puzzle,
    every: bool,
    limit: int | None,
    draw: bool,
    options: Options,
    output: Path | None,
    as_json: bool,
) -> Status:
    """Print the unique solutions as they are found, one a line.

    PUZZLE is a file, - for standard input, or a name from 'tilefit puzzles'. Flags describe a
    puzzle or change one.
    """
    one_output(draw, as_json)
    noun = "solution" if every else "unique solution"
    started, listed, on_screen = perf_counter(), 0, sys.stdout.isatty() and not output
    stopped: Stop | None = None
    with destination(puzzle, output, draw, as_json, noun) as sink:
        with ProgressLine() as progress:
            options["progress"] = progress
            try:
                for solution in islice(solutions(puzzle, unique=not every, **options), limit):
                    if on_screen:
                        progress.clear()
                    if not sink.add(solution):
                        break
                    listed += 1
            except SearchStopped as stop:
                stopped = stop.cause
            except KeyboardInterrupt:
                stopped = "cancelled"
        time = duration(perf_counter() - started)
        saved = sink.finish(stopped=bool(stopped), at_limit=listed == limit)

    found = plural(listed, noun)
    if stopped:
        note(f"Stopped after {time}: {STOP_TEXT[stopped]}. Listed {found}; there may be more.")
    elif on_screen or output or not listed:  # in a pipe, a reader like `head` may have had enough
        note(f"Listed {found} in {time}.")
    if saved:
        note(saved)
    return stop_status(stopped)
