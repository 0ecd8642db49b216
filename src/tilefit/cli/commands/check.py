"""`tilefit check`."""

from tilefit.cli.options.common import json_option
from tilefit.cli.options.last_file import puzzle_and_file
from tilefit.cli.options.opening import place_of, read_input
from tilefit.cli.output import Status, echo, print_json
from tilefit.cli.parsing.declare import option
from tilefit.errors import PuzzleError, at
from tilefit.formats.json import is_json_document, is_json_line, objects_in, placements_in
from tilefit.formats.line.reader import LineReader
from tilefit.formats.line.verifier import LineVerifier
from tilefit.formats.text import decode
from tilefit.model.arrangement import Arrangement, what_is_missing
from tilefit.model.limits import MAX_LISTING_BYTES
from tilefit.model.puzzle import Puzzle
from tilefit.model.wording import plural


@puzzle_and_file("FILE", "a file of lines, or - for standard input", is_read=True)
@option("--partial", help="Accept legal arrangements that are not finished.")
@json_option
def check(puzzle: Puzzle, file: str, partial: bool, as_json: bool) -> Status:
    """Check a file of solutions, and say what is wrong with any.

    FILE has one solution on each line, as 'tilefit list' prints them with or without --json, or
    is - for standard input. The exit status is 1 if any is wrong.

    \b
    tilefit list 20x3 --output answers.txt
    tilefit check 20x3 answers.txt
    tilefit list scott | tilefit check scott -
    """
    reader = LineReader(puzzle)

    def fault_in(text: str) -> str | None:
        try:
            found = Arrangement(puzzle, placements_in(text)) if is_json_line(text) else reader(text)
        except PuzzleError as error:
            return str(error)
        return None if partial else what_is_missing(found)

    with at(place_of(file)):
        text = decode(read_input(file, MAX_LISTING_BYTES))
        plainly_right, others = _sifted(text, reader, LineVerifier(puzzle, partial))
        if not (checked := plainly_right + len(others)):
            raise PuzzleError("there are no lines to check")
    faults = [(number, fault) for number, each in others if (fault := fault_in(each))]
    valid = checked - len(faults)
    if as_json:
        listed = [{"line": number, "fault": fault} for number, fault in faults]
        print_json({"checked": checked, "valid": valid, "faults": listed})
    else:
        for number, fault in faults:
            echo(f"line {number}: {fault}")
        noun = "legal arrangement" if partial else "valid solution"
        echo(f"{plural(valid, noun)}, {len(faults):,} wrong")
    return Status.IMPOSSIBLE if faults else Status.ANSWERED


def _sifted(
    text: str, reader: LineReader, is_plainly_right: LineVerifier
) -> tuple[int, list[tuple[int, str]]]:
    """How many solutions pass the quick test; and the others, each with its line's number."""
    if is_json_document(text):
        return 0, list(objects_in(text))
    rows = text.split("\n")
    doubtful = [(n, row) for n, row in enumerate(rows, 1) if not is_plainly_right(row)]
    others = [each for each in doubtful if is_json_line(each[1])]
    others += reader.lines_in(each for each in doubtful if not is_json_line(each[1]))
    return len(rows) - len(doubtful), sorted(others)
