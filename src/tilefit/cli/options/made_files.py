"""What the commands that make files share: lengths, paper, and where the result goes."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from tilefit.cli.options.search import searching
from tilefit.cli.output import Status, echo, note, print_json, stop_status
from tilefit.cli.parsing.declare import BadValue, option
from tilefit.design.print_and_cut import LARGEST_CELL, LEAST_CELL, SHEET_FILES, Unsolvable
from tilefit.design.sheet_series import write_series
from tilefit.draw.paper.sizes import PAPERS
from tilefit.errors import STOP_TEXT, PuzzleError, SearchStopped
from tilefit.formats.storage import write_file
from tilefit.model.wording import listed, shown
from tilefit.search.entry import Search
from tilefit.search.options import Options

Made = TypeVar("Made")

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


def bed_millimetres(text: str) -> tuple[float, float]:
    """A unit after the second length is also that of the first."""
    match = re.fullmatch(
        r"([0-9., ]+)([a-z]*?) *[x*\u00d7]([0-9., ]+)([a-z]*)", text.strip().lower()
    )
    if not match:
        raise BadValue(f"write a size such as 300x200 or 12x20in, not {shown(text)}")
    return millimetres(match[1] + (match[2] or match[4])), millimetres(match[3] + match[4])


paper_option = option(
    "--paper", choices=PAPERS, default="a4", metavar="SIZE", help="For a PDF: a4 or letter."
)


def extension_for(output: Path | None, usual: str, as_json: bool) -> str:
    if as_json and output is None:
        raise PuzzleError("--json reports on a file, so it needs --output")
    return output.suffix.lower() if output else usual


def made_with(options: Options, make: Callable[[Search], Made]) -> Made | Status:
    """What a function makes, or else the exit status, once it has said why there is nothing."""
    try:
        with searching(options, gently=False) as search:
            return make(search)
    except SearchStopped as stop:
        note(f"Stopped before it was solved: {STOP_TEXT[stop.cause]}. Nothing was written.")
        return stop_status(stop.cause)
    except Unsolvable as why:
        note(f"Impossible: {why.reason}. Nothing was written.")
        return Status.IMPOSSIBLE


def deliver(
    files: Sequence[bytes], output: Path | None, advice: str, facts: dict[str, object] | None
) -> Status:
    """`facts` are for --json."""
    if output is None:
        if len(files) > 1:
            raise PuzzleError(f"the parts take {len(files)} files; name them with --output")
        echo(files[0])
        note(advice)
        return Status.ANSWERED
    if output.suffix.lower() in SHEET_FILES:
        write_file(output, files[0])
        names = [str(output)]
    else:
        names = list(map(str, write_series(output, files)))
    note(f"Wrote {listed(names, 6)}. {advice}")
    if facts is not None:
        print_json({"files": names, **facts})
    return Status.ANSWERED
