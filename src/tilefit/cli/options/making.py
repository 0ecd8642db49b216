"""What `cut` and `sheet` share: lengths, the solution that they need, and where the result goes."""

import re
from collections.abc import Callable

from tilefit.cli.options.search import searching
from tilefit.cli.output import Status, echo, note, stop_status
from tilefit.cli.parsing.declare import BadValue, Callback, option
from tilefit.errors import STOP_TEXT
from tilefit.formats.storage import drafting, extension_of, write_file
from tilefit.model.arrangement import Arrangement
from tilefit.model.puzzle import Puzzle
from tilefit.model.wording import shown
from tilefit.search.control import Options

LEAST_CELL, LARGEST_CELL = 1, 1000  # mm

_UNITS = {"": 1, "mm": 1, "cm": 10, "in": 25.4}


def millimetres(text: str) -> float:
    match = re.fullmatch(r"([0-9]{1,6}(?:[.,][0-9]*)?|\.[0-9]+) *(mm|cm|in|)", text.strip().lower())
    if not match:
        raise BadValue(f"write a length such as 12, 0.2mm or 1in, not {shown(text)}")
    return float(match[1].replace(",", ".")) * _UNITS[match[2]]


def cell_millimetres(text: str) -> float:
    if not LEAST_CELL <= (length := millimetres(text)) <= LARGEST_CELL:
        raise BadValue(f"a cell is from {LEAST_CELL} to {LARGEST_CELL} mm")
    return length


def file_option(extension: str) -> Callable[[Callback], Callback]:
    def checked(name: str) -> str:
        extension_of(name, [extension])
        with drafting(name):
            return name

    return option(
        "--output",
        "-o",
        metavar="FILE",
        type=checked,
        help=f"Write a {extension} file, not to standard output.",
    )


def solution_for(puzzle: Puzzle, options: Options) -> Arrangement | Status:
    """A solution, or else the exit status, once it has said why there is none."""
    with searching(options) as search:
        answer = search.solve(puzzle)
    if answer.stopped:
        note(f"Stopped before it was solved: {STOP_TEXT[answer.stopped]}. Nothing was written.")
        return stop_status(answer.stopped)
    if not answer.solution:
        note(f"Impossible: {answer.reason}. Nothing was written.")
    return answer.solution or Status.IMPOSSIBLE


def deliver(text: str, output: str | None, advice: str) -> Status:
    if output is None:
        echo(text.encode())
    else:
        write_file(output, text.encode())
    note(f"Wrote {output}. {advice}" if output else advice)
    return Status.ANSWERED
