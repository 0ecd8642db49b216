"""Which marks draw the pieces on a page, and which lines only give sizes."""

import re
from collections.abc import Sequence

from tilefit.formats.freehand.marked_lines import GAPS, Line, Page
from tilefit.formats.freehand.piece_headings import COMMENT, heading_of, one_line
from tilefit.formats.freehand.words import is_rule, numbers_in, touching, wordy


def drawing_marks(lines: Sequence[Line]) -> set[str]:
    """The marks other than gaps: "#" if it is used, or else any that lie next to their like."""
    words = wordy(lines)
    rows = [line for line in lines if line.kinds and line.number not in words and _is_bare(line)]
    if any(one_line(line) for line in lines) or any(row.kinds - GAPS == {"#"} for row in rows):
        marks = {"#"}
    else:
        unruled = [row for row in rows if not is_rule(row)] or rows
        rows, marks = unruled, _likeliest(unruled)
    beside = {mark for row in rows if row.kinds & marks for mark in row.kinds} - marks - GAPS
    if len(marks) > 1 and all(map(str.isalpha, marks)):  # a monomino has no like to lie next to
        return marks | set(filter(str.isalpha, beside))
    return marks | beside if len(marks) == len(beside) == 1 else marks  # a pivot or a colour


def _is_bare(line: Line) -> bool:
    is_spaced_row = all(len(word) == 1 for word in line.text.split()) and len(line.columns) > 2
    is_comment = COMMENT.match(line.text) and not is_spaced_row
    return not is_comment and heading_of(line.number, line.text).copies is None


def _likeliest(rows: Sequence[Line]) -> set[str]:
    marks = {mark for each in touching(rows) for mark in each} - GAPS - set("\"'`")
    if len(others := {mark for mark in marks if not mark.isdecimal()}) == 1 or (
        others
        and not any(row.kinds & others and row.kinds & (marks - others) for row in rows)
        and all(numbers_in(row)[1:] for row in rows if row.kinds & (marks - others))
    ):
        return others  # the digits are sizes, or the pieces' numbers
    drawn = [row for row in rows if not numbers_in(row)[1:] or row.kinds <= {"0", "1"}]
    if any("00" in row.text or "0 0" in row.text for row in drawn) and not (
        marks & {mark for row in drawn for mark in row.kinds}
    ):
        marks = {mark for row in drawn if "0" in row.kinds for mark in row.kinds} - GAPS
        return marks or {"0"}
    longer = {mark for row in drawn if row.columns[1:] for mark in row.kinds} - GAPS
    lone = {mark for row in drawn for mark in row.kinds if not mark.isalpha()} - GAPS
    return marks or (longer if len(longer) <= 2 else set()) or lone


def size_lines(page: Page) -> set[int]:
    """Among drawings in 0 and 1, the lines such as "2 3" that give the size of the next drawing.

    A size may itself be spelt in ones, so only counting off the rows can tell it from a row.
    """
    filled = [line for line in page.lines if not line.is_blank]
    for start in range(min(len(filled), 4)):  # perhaps after some counts
        for height in 0, 1:  # the place of the height in a size
            sizes, place = [], start
            while place < len(filled) and (rows := _rows_under(filled, place, height)):
                sizes.append(filled[place])
                place += rows + 1
            if place == len(filled) and any(each.kinds - {"0", "1"} for each in sizes):
                return {line.number for line in [*filled[:start], *sizes] if numbers_in(line)}
        if filled[start].kinds <= {"0", "1"}:
            break
    return set()


def _rows_under(lines: Sequence[Line], place: int, height: int) -> int:
    size = numbers_in(lines[place])
    if len(size) != 2:
        return 0
    rows = lines[place + 1 : place + 1 + size[height]]
    fit = (len(row.columns) == size[1 - height] and row.kinds <= {"0", "1"} for row in rows)
    return len(rows) if len(rows) == size[height] and all(fit) else 0


def leading_counts(page: Page) -> set[int]:
    """Lines of numbers at the top, such as "5 11 12", if only 0 and 1 draw what follows."""
    filled = [line for line in page.lines if not line.is_blank]
    top = next((n for n, line in enumerate(filled) if line.kinds <= {"0", "1"}), 0)
    if any(re.search("[2-9].*[0-9]|[0-9].*[2-9]", line.text) for line in filled[top:]):
        return set()
    return {line.number for line in filled[:top] if numbers_in(line)[1:]}
