"""Grids of marks as people type them."""

import re

from tilefit.errors import PuzzleError
from tilefit.model.limits import MAX_SIDE, within_limit
from tilefit.model.values import instance


def rows_of(text: str, marks: str, legend: str) -> list[str]:
    """The rows of a drawing, split at "/" or line ends, without the white space around each."""
    lines = re.split(r"\r\n|[/\n\r]", instance(text, str, "a drawing").strip())
    within_limit(len(lines), MAX_SIDE, "rows")
    rows = [line.strip() for line in lines]
    for number, row in enumerate(rows):
        within_limit(len(row), MAX_SIDE, "columns")
        if stray := re.search(f"[^{re.escape(marks)}]", row):
            place = f"row {number}, column {stray.start()}"
            raise PuzzleError(f"{stray.group()!r} at {place} is no mark; use {legend}")
    return rows
