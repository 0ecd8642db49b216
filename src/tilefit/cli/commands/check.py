"""`tilefit check`."""

from functools import wraps
from typing import Any

from tilefit.cli.options.common import json_option
from tilefit.cli.options.opening import place_of, read_input
from tilefit.cli.options.puzzle import puzzle_options
from tilefit.cli.output import Status, echo, print_json
from tilefit.cli.parsing.declare import Callback, argument, option
from tilefit.errors import PuzzleError, at
from tilefit.formats.line.reader import LineReader
from tilefit.formats.line.verifier import LineVerifier
from tilefit.formats.storage import decode
from tilefit.model.arrangement import what_is_missing
from tilefit.model.limits import MAX_LISTING_BYTES
from tilefit.model.puzzle import Puzzle
from tilefit.model.wording import plural


def _file_comes_last(command: Callback) -> Callback:
    """Where flags give the puzzle, a lone argument is the file; click would make it the puzzle."""

    @wraps(command)
    def with_file(source: str | None, file: str | None, **arguments: Any) -> object:  # noqa: ANN401
        if file is None and any(arguments[flag] for flag in ("board", "shape", "line")):
            source, file = None, source
        if file is None:
            raise PuzzleError("give a puzzle and then a file of lines, or - for standard input")
        if source == file == "-":
            raise PuzzleError("the puzzle and the lines cannot both come from standard input")
        return command(source=source, file=file, **arguments)

    return with_file


@_file_comes_last
@puzzle_options
@argument("file", metavar="FILE")
@option("--partial", help="Accept legal arrangements that are not finished.")
@json_option
def check(puzzle: Puzzle, file: str, partial: bool, as_json: bool) -> Status:
    """Check a file of solutions, and say what is wrong with any.

    FILE has one solution on each line, as 'tilefit list' prints them, or is - for standard input.
    The exit status is 1 if any is wrong.

    \b
    tilefit list 20x3 --output answers.txt
    tilefit check 20x3 answers.txt
    tilefit list scott | tilefit check scott -
    """
    reader, is_plainly_right = LineReader(puzzle), LineVerifier(puzzle, partial)
    with at(place_of(file)):
        rows = decode(read_input(file, MAX_LISTING_BYTES)).split("\n")
        doubtful = [(n, row) for n, row in enumerate(rows, 1) if not is_plainly_right(row)]
        lines = list(reader.lines_in(doubtful))
        if not (checked := len(rows) - len(doubtful) + len(lines)):
            raise PuzzleError("there are no lines to check")
    faults = {n: fault for n, line in lines if (fault := _fault(reader, line, partial))}
    valid = checked - len(faults)
    if as_json:
        listed = [{"line": number, "fault": fault} for number, fault in faults.items()]
        print_json({"checked": checked, "valid": valid, "faults": listed})
    else:
        for number, fault in faults.items():
            echo(f"line {number}: {fault}")
        noun = "legal arrangement" if partial else "valid solution"
        echo(f"{plural(valid, noun)}, {len(faults):,} wrong")
    return Status.IMPOSSIBLE if faults else Status.ANSWERED


def _fault(reader: LineReader, line: str, partial: bool) -> str | None:
    try:
        arrangement = reader(line)
    except PuzzleError as error:
        return str(error)
    return None if partial else what_is_missing(arrangement)
