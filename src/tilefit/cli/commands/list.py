"""`tilefit list`."""

import sys
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path

import click

from tilefit.cli.options.puzzle import (
    draw_option,
    json_option,
    one_output,
    puzzle_options,
    search_options,
)
from tilefit.cli.options.search import advise_after, long_options, venue_at
from tilefit.cli.output import Status, duration, note, stop_status
from tilefit.cli.parsing.full import Command
from tilefit.cli.progress import ProgressLine, cancel_on_ctrl_c
from tilefit.cli.saving.growing import GrowingFile, kind_of_file
from tilefit.cli.saving.sinks import Sink, destination, file_writer, output_option
from tilefit.errors import STOP_TEXT, PuzzleError, SearchStopped, Stop
from tilefit.model.puzzle import Puzzle
from tilefit.model.wording import plural
from tilefit.search.control import Control, Options
from tilefit.search.listing import given_before, question_for, solutions_at


@click.command("list", cls=Command)
@puzzle_options
@click.option("--all", "every", is_flag=True, help="Include rotations and reflections.")
@click.option("--limit", type=click.IntRange(0, sys.maxsize), metavar="N", help="Stop after N.")
@draw_option
@search_options
@long_options
@output_option
@json_option
def list_solutions(
    puzzle: Puzzle,
    every: bool,
    limit: int | None,
    draw: bool,
    options: Options,
    checkpoint: str | None,
    cluster: str | None,
    output: Path | None,
    as_json: bool,
) -> Status:
    """Print the unique solutions as they are found, one a line.

    PUZZLE is a file, - for standard input, or a name from 'tilefit puzzles'. Flags describe a
    puzzle or change one.
    """
    one_output(draw, as_json)
    noun = "solution" if every else "unique solution"
    on_screen = sys.stdout.isatty() and not output
    question = question_for(every)
    if checkpoint and output:
        question += kind_of_file(output, draw, as_json, checkpoint)
    stopped: Stop | None = None
    with ExitStack() as stack:
        progress = options["progress"] = stack.enter_context(ProgressLine())
        if checkpoint:  # a save must find the search between two steps
            options["cancel"] = stack.enter_context(cancel_on_ctrl_c())
        control = Control(**options)
        venue = stack.enter_context(
            venue_at(checkpoint, cluster, puzzle, question, control, options)
        )
        listed = given_before(venue.ledger)
        if limit is not None and listed > limit:
            raise PuzzleError(f"--limit {limit}: {checkpoint} has listed {listed:,} already")
        if checkpoint and not output:
            note(_what_is_printed(listed, finished="answer" in venue.ledger.facts))
        sink: Sink
        if checkpoint and output:
            written = file_writer(puzzle, output, draw)
            sink = growing = stack.enter_context(GrowingFile(output, written, venue.ledger.facts))
            bookmark = growing.bookmark
        else:
            sink = stack.enter_context(destination(puzzle, output, draw, as_json, noun))
            bookmark = dict
        # A solution that could not be written must not be saved as given.
        venue.ledger.bookmark = lambda: bookmark() if listed == control.found else None
        control.found = listed
        if not venue.ledger.resumed:
            venue.ledger.save()

        try:
            with closing(solutions_at(venue, puzzle, every, control)) as solutions:
                for solution in islice(solutions, None if limit is None else limit - listed):
                    if on_screen:
                        progress.clear()
                    if not sink.add(solution):
                        break
                    listed += 1
        except SearchStopped as stop:
            stopped = stop.cause
        except KeyboardInterrupt:
            stopped = "cancelled"
        time = duration(control.seconds)
        saved = sink.finish(stopped=bool(stopped), at_limit=listed == limit)

    found = plural(listed, noun)
    if stopped:
        note(f"Stopped after {time}: {STOP_TEXT[stopped]}. Listed {found}; there may be more.")
    elif on_screen or output or not listed:  # in a pipe, a reader like `head` may have had enough
        note(f"Listed {found} in {time}.")
    if saved:
        note(saved)
    if stopped:
        advise_after(stopped, checkpoint)
    return stop_status(stopped)


def _what_is_printed(listed: int, finished: bool) -> str:
    if finished:
        return f"All {listed:,} were printed earlier; delete the checkpoint to print them again."
    if listed:
        return f"The first {listed:,} were printed earlier; here are those that follow."
    return "A resumed run prints only what follows, so save the lines with --output or >>, not >."
