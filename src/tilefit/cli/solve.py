"""`tilefit solve`."""

import click

from tilefit.cli.options import json_option, puzzle_options, search_options
from tilefit.cli.output import Status, duration, note, picture, print_json, stop_status
from tilefit.cli.progress import ProgressLine, cancel_on_ctrl_c
from tilefit.errors import STOP_TEXT
from tilefit.formats.json import placements_data
from tilefit.model.puzzle import Puzzle
from tilefit.search import solving
from tilefit.search.control import Options


@click.command()
@puzzle_options
@search_options
@json_option
def solve(puzzle: Puzzle, options: Options, as_json: bool) -> Status:
    """Find one solution, or say why there is none.

    PUZZLE is a file, - for standard input, or a name from 'tilefit puzzles'. Flags describe a
    puzzle or change one.
    """
    with cancel_on_ctrl_c() as options["cancel"], ProgressLine() as options["progress"]:
        answer = solving.solve(puzzle, **options)
    return report(answer, as_json)


def report(answer: solving.Answer, as_json: bool) -> Status:
    time = duration(answer.milliseconds / 1000)
    if as_json:
        print_json(answer_data(answer))
    elif answer.solution:
        click.echo(picture(answer.solution))
        note(f"Solved in {time}.")
    elif answer.reason:
        click.echo(f"Impossible: {answer.reason}.")
        note(f"Proved in {time}.")
    if answer.stopped:
        note(f"Stopped after {time}: {STOP_TEXT[answer.stopped]}. No solution found so far.")
    return Status.IMPOSSIBLE if answer.status == "impossible" else stop_status(answer.stopped)


def answer_data(answer: solving.Answer) -> dict[str, object]:
    optional = {"reason": answer.reason, "stopped": answer.stopped}
    return {
        "status": answer.status,
        "placements": placements_data(answer.solution),
        **{key: value for key, value in optional.items() if value is not None},
        "milliseconds": answer.milliseconds,
    }
