"""CSV that a spreadsheet opens with its text as text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """Text is quoted, and numbers are not.

    Quotes alone do not stop a spreadsheet from running text as a formula, so such text gets an
    apostrophe in front.
    """
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows([_guarded(value) for value in row] for row in rows)
    return out.getvalue()


def _guarded(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and re.match(r"\s*[-=+@]", value) else value
