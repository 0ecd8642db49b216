"""`tilefit count`."""

import sys

import click

from tilefit.cli.options.puzzle import json_option, puzzle_options, search_options
from tilefit.cli.options.search import advise_after, long_options, venue_at
from tilefit.cli.output import Status, duration, note, print_json, stop_status
from tilefit.cli.parsing.full import Command
from tilefit.cli.progress import ProgressLine, cancel_on_ctrl_c
from tilefit.errors import STOP_TEXT
from tilefit.model.puzzle import Puzzle
from tilefit.search import counting
from tilefit.search.control import Control, Options


@click.command(cls=Command)
@puzzle_options
@click.option("--labelled", "--labeled", is_flag=True, help="Also count with copies told apart.")
@search_options
@long_options
@json_option
def count(
    puzzle: Puzzle,
    labelled: bool,
    options: Options,
    checkpoint: str | None,
    cluster: str | None,
    as_json: bool,
) -> Status:
    """Count the solutions, in total and up to symmetry.

    PUZZLE is a file, - for standard input, or a name from 'tilefit puzzles'. Flags describe a
    puzzle or change one.
    """
    with cancel_on_ctrl_c() as options["cancel"], ProgressLine() as options["progress"]:
        control = Control(**options)
        question = counting.question_for(labelled)
        with venue_at(checkpoint, cluster, puzzle, question, control, options) as venue:
            counts = counting.count_at(venue, puzzle, labelled, control)

    sys.set_int_max_str_digits(0)  # a count may have more digits than Python prints by default
    numbers = {"total": counts.total, "unique": counts.unique}
    if counts.labelled is not None:
        numbers["labelled"] = counts.labelled
    if as_json:
        stop = {"stopped": counts.stopped} if counts.stopped else {}
        print_json(
            numbers | {"complete": counts.complete, **stop, "milliseconds": counts.milliseconds}
        )
    else:
        for name, number in numbers.items():
            click.echo(f"{name:<9}{'at least ' if counts.stopped else ''}{number}")

    time = duration(counts.milliseconds / 1000)
    if counts.stopped:
        note(f"Stopped after {time}: {STOP_TEXT[counts.stopped]}. The count is not complete.")
        advise_after(counts.stopped, checkpoint)
    elif not as_json:
        note(f"Counted in {time}.")
    return stop_status(counts.stopped)
