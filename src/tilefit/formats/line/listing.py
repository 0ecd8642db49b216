"""Solutions as the lines of a .txt or a .jsonl file."""

import json
from collections.abc import Callable

from tilefit.formats.json import placements_data
from tilefit.formats.line.writer import LineWriter
from tilefit.model.arrangement import Arrangement
from tilefit.model.puzzle import Puzzle


def line_writer(puzzle: Puzzle, as_json: bool) -> Callable[[Arrangement], str]:
    """A function from one of the puzzle's solutions to its line, without the line end."""
    if as_json:
        return lambda solution: json.dumps({"placements": placements_data(solution)})
    return LineWriter(puzzle)
