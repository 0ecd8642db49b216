"""Text as lines of marks, whether they are packed together or delimited by a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tilefit.errors import PuzzleError
from tilefit.model.limits import MAX_FILE_BYTES, MAX_SIDE, within_limit
from tilefit.model.typed import plain

BLANK = " "
MAX_LINES = 50_000
MAX_LINE_LENGTH = 32 * MAX_SIDE  # a row of numbers with all their decimals
SAMPLE = 200  # lines that are enough to show the delimiter

_DELIMITERS = "\t,;|"
_SEPARATOR_LINE = r'"?sep=.?"? *'  # Excel's
_TABLE_RULE = r" *\|(?: ?:?-{3,}+:? ?\|)++ *"  # Markdown's
_NUMBER = re.compile(r"[0-9]{1,9}(?:[.,]0+)?(?:[eE][+-]?0+)?")


class Line(NamedTuple):
    number: int
    text: str
    marks: tuple[str, ...]  # in their columns, with BLANK for a space or an empty field

    @property
    def is_blank(self) -> bool:
        return self.marks.count(BLANK) == len(self.marks)

    @property
    def kinds(self) -> set[str]:
        return set(self.marks) - {BLANK}

    @property
    def columns(self) -> list[int]:
        return [column for column, mark in enumerate(self.marks) if mark != BLANK]

    def closed_up(self) -> "Line":
        return self._replace(marks=tuple(mark for mark in self.marks if mark != BLANK))


class Page(NamedTuple):
    lines: list[Line]
    delimited: bool


def page_of(text: str) -> Page:
    lines = plain(text).rstrip("\n").split("\n")
    within_limit(len(lines), MAX_LINES, "lines")
    is_markdown = any(re.match(r"\|.*[^|-]", line.strip()) for line in lines[:SAMPLE])
    furniture = f"{_SEPARATOR_LINE}|{_TABLE_RULE}" if is_markdown else _SEPARATOR_LINE
    kept = [(n, line) for n, line in enumerate(lines, 1) if not re.fullmatch(furniture, line)]
    numbered = _unfolded(kept)
    within_limit(max((len(line) for _, line in numbered), default=0), MAX_LINE_LENGTH, "columns")
    numbered = [(n, _unbracketed(line)) for n, line in numbered]
    delimiter = _delimiter([line[:MAX_SIDE] for _, line in numbered if line.strip()][:SAMPLE])
    for _, line in numbered:  # far past the limit, there is no need to look for margins first
        width = line.count(delimiter) if delimiter else len(line) - line.count(" ")
        if width > 2 * MAX_SIDE:
            within_limit(width, MAX_SIDE, "or more columns")
    if delimiter is None:
        within_limit(sum(len(line.expandtabs()) for _, line in numbered), MAX_FILE_BYTES, "places")
        return Page([Line(n, line.strip(), _characters(line)) for n, line in numbered], False)
    table = [
        Line(n, line.strip(f' "{delimiter}'), _fields(line, delimiter)) for n, line in numbered
    ]
    return Page(_without_row_numbers(table), True)


def _unfolded(numbered: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A whole drawing on one line, as in "xxx|.x.", becomes a line for each row."""
    filled = [(n, line.strip()) for n, line in numbered if line.strip()]
    if not 0 < len(filled) <= 2:  # perhaps under a title
        return numbered
    *title, (number, line) = filled
    for separator in r"(?<=\]),\s*(?=\[)", r" ?/ ?", r" ?\| ?", r"\s+":
        rows = re.split(separator, line, maxsplit=MAX_SIDE + 1)
        is_word_like = separator == r"\s+" and (
            len(set(map(len, rows))) > 1 or any(map(_NUMBER.fullmatch, rows)) or "," in line
        )
        is_alone = not any(re.search(separator, other) for _, other in title if separator != r"\s+")
        if len(rows) > 1 and max(map(len, rows)) > 1 and is_alone and not is_word_like:
            return [*title, *((number, row) for row in rows)]
    return numbered


def _unbracketed(line: str) -> str:
    """A row copied from a program, such as "[1, 0, 1]," or '"..#",', without its wrapping."""
    if quoted := re.fullmatch(r"""[\s\[]*+["']([^"']{2,})["'][\s\],;]*""", line):
        return quoted[1]
    listed = re.fullmatch(r"\s*+\[++([^\[\]]++)[\s\],]*", line)
    return listed[1] if listed else line


def _delimiter(lines: Sequence[str]) -> str | None:
    """The one that makes the most lines look like rows, unless it seems to be a mark itself."""
    best, most = None, 0
    for delimiter in (*_DELIMITERS, " "):
        split = [_fields(line, delimiter) for line in lines if delimiter in line]
        if delimiter == " ":  # packed lines keep their spaces, unless these part long numbers
            split = [_fields(line, " ") for line in lines if _has_long_numbers(line)]
        rows = sum(map(_looks_delimited, split))
        packed = sum(_looks_packed(line.strip(), delimiter) for line in lines)
        if rows > most and rows > 2 * packed:
            best, most = delimiter, rows
    return best


def _looks_packed(line: str, delimiter: str) -> bool:
    """Two marks at most, of which one repeats with no delimiter between."""
    doubled = re.search(f"([^ {re.escape(delimiter)}])\\1", line)
    return len(set(line)) <= 2 and bool(doubled)


def _has_long_numbers(line: str) -> bool:
    return all("." in word and _NUMBER.fullmatch(word) for word in line.split())


def _looks_delimited(fields: Sequence[str]) -> bool:
    marks = [field for field in fields if field != BLANK]
    if len(marks) > 1 and all(len(mark) == 1 for mark in marks[1:]):
        return True
    are_words = all(mark.isalpha() and len(set(mark)) > 1 for mark in marks)
    return len(marks) > len(set(marks)) and are_words  # such as TRUE and FALSE


def _fields(line: str, delimiter: str) -> tuple[str, ...]:
    if delimiter == " ":
        return tuple(map(_mark, line.split()))
    try:
        fields: Iterable[str] = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise PuzzleError(f"not a table: {error}") from None
    return tuple(map(_mark, fields))


@lru_cache(maxsize=256)
def _mark(field: str) -> str:
    """A spreadsheet may write 1 as 1.0, 1,00 or 1E+00."""
    field = field.strip()
    if _NUMBER.fullmatch(field):
        return re.split("[.,eE]", field)[0]
    return field or BLANK


def _characters(line: str) -> tuple[str, ...]:
    return tuple(line.expandtabs().rstrip())


def _without_row_numbers(table: list[Line]) -> list[Line]:
    """A first column that counts the rows is no part of the drawing, and nor is its heading."""
    counted = [line for line in table if line.marks and re.fullmatch("[0-9]{1,4}", line.marks[0])]
    numbers = [int(line.marks[0]) for line in counted]
    if len(numbers) < 3 or any(after != before + 1 for before, after in pairwise(numbers)):
        return table
    return [line._replace(marks=line.marks[1:]) for line in counted]
