"""Finding the drawings of pieces on a page, and the heading that belongs to each."""

import re
from collections.abc import Sequence, Set
from typing import NamedTuple

from tilefit.errors import PuzzleError
from tilefit.formats.freehand.line_kinds import is_divider, numbers_in, wordy
from tilefit.formats.freehand.marked_lines import BLANK, GAPS, Line
from tilefit.formats.freehand.piece_headings import COMMENT, Heading, heading_of, one_line
from tilefit.model.limits import MAX_PIECES, within_limit
from tilefit.model.wording import shown

LEGEND = "use '#' for a block and '.' for none"


class PieceDrawing(NamedTuple):
    heading: Heading | None
    rows: list[Line]


def rows_in(lines: Sequence[Line], marks: Set[str]) -> set[int]:
    """The numbers of the lines that are drawn in the marks."""
    words = wordy(lines) if len(marks) > 2 else set()
    drawn = [line for line in lines if line.kinds and line.kinds <= marks | GAPS]
    dividers = [line for line in drawn if is_divider(line) and not line.kinds <= marks]
    rows = {line.number: line for line in drawn if line.number not in words}
    for divider in dividers:  # among rows of its own width, "---" may be a row of gaps
        near = [rows.get(divider.number + step) for step in (-1, 1)]
        if not all(
            n and len(n.columns) == len(divider.columns) and divider.kinds < n.kinds for n in near
        ):
            del rows[divider.number]
    return set(rows)


def lone_symbols(lines: Sequence[Line], rows: Set[int]) -> list[Line]:
    """Lines such as "T" or "7", where a drawing could begin. Each could be a name or blocks."""
    filled = [line for line in lines if not line.is_blank]
    lone: list[Line] = []
    first_row = min(rows, default=len(lines))
    for above, line, below in zip([None, *filled], filled, [*filled[1:], None], strict=False):
        is_next = lone and lone[-1].text.isdecimal() and line.text == str(int(lone[-1].text) + 1)
        if not line.text.isalnum() or not (len(line.text) == 1 or is_next):
            continue
        is_over_a_row = below and {line.number, line.number + 1} <= rows
        if below and is_over_a_row and line.columns[0] > below.columns[0]:
            continue  # it is indented, as a row is
        is_under_a_name = above in lone[-1:]
        goes_on = above and above.number == line.number - 1 and above.number in rows
        if goes_on and above and (line.kinds <= above.kinds or not above.kinds - GAPS):
            continue
        if not (is_under_a_name and line.number in rows) and not _is_heading(
            above, rows, first_row
        ):
            lone.append(line)
    return lone


def _is_heading(line: Line | None, rows: Set[int], first_row: int) -> bool:
    """Whether it surely heads the next drawing, as words at the very top may not."""
    if not line or line.number in rows or not any(map(str.isalpha, line.text[:200])):
        return False
    if COMMENT.match(line.text) or one_line(line) or len(line.text) == 1:
        return False
    heading = heading_of(line.number, line.text)
    return heading.has_colon or heading.copies is not None or line.number > first_row


def drawings_in(lines: Sequence[Line], marks: Set[str], rows: Set[int]) -> list[PieceDrawing]:
    drawings: list[PieceDrawing] = []
    heading: Heading | None = None
    words = wordy(lines)
    for line in lines:
        if line.number in rows:
            if line.number - 1 not in rows or not drawings:
                drawings.append(PieceDrawing(heading, []))
            drawings[-1].rows.append(line)
            heading = None
        elif line.is_blank:
            if heading and heading.number - 1 in rows:  # it is under a drawing, not over one
                _refuse_lost(heading, drawings)
                heading = None
            heading = heading and heading._replace(is_apart=True)
        elif is_divider(line):
            continue
        elif numbers_in(line)[1:]:
            _refuse_doubtful_size(line, rows, is_first=not drawings)
            heading = None if heading and heading.name.isdecimal() and not drawings else heading
        elif COMMENT.match(line.text):
            _refuse_doubtful_comment(line, rows)
        elif short := one_line(line):
            if short[0]:
                _refuse_lost(heading, drawings)
            drawings.append(PieceDrawing(short[0] or heading, short[1]))
            heading = None
        else:
            _refuse_lost(heading, drawings)
            heading = _heading(line, marks, line.number in words)
        within_limit(len(drawings), MAX_PIECES, "or more drawings")
    _refuse_lost(heading, drawings)
    return _without_title(drawings)


def _without_title(drawings: list[PieceDrawing]) -> list[PieceDrawing]:
    """Words at the top are the file's title, unless other drawings are headed in the same way."""
    first = drawings[0].heading if drawings else None
    if not first or len(first.name) == 1 or (first.copies is not None and not first.rules):
        return drawings
    others = [each.heading for each in drawings[1:] if each.heading]
    if first.is_apart:
        is_title = not any(each.is_apart for each in others)
    else:
        is_title = len(drawings) > 1 and not others
    if is_title and first.rules and drawings[1:]:
        raise first.rules[0].refusal("could be for the first piece or for all")
    is_title &= not first.rules
    return [PieceDrawing(None, drawings[0].rows), *drawings[1:]] if is_title else drawings


def _heading(line: Line, marks: Set[str], is_wordy: bool) -> Heading:
    """Neither a slip in a row nor words beside it may turn that row into a name."""
    heading = heading_of(line.number, line.text)
    used = [mark for mark in line.marks if mark != BLANK]
    strays = [mark for mark in used if mark not in marks and mark not in GAPS]
    is_word = is_wordy and len(line.kinds) > 2 and line.text.replace(" ", "").isalpha()
    is_spoilt = 2 * len(strays) < len(used) and not is_word and not line.text.isdecimal()
    is_spoilt |= ("#" in used and len(strays) == 1) or not re.search(r"[\w\"'`\[\](){}]", line.text)
    is_plain = heading.copies is None and not heading.has_colon
    if strays and is_spoilt and is_plain and (heading.name == line.text or "#" in used):
        raise PuzzleError(f"line {line.number}: {shown(strays[0])} is no mark; {LEGEND}")
    for word in re.split(r"[\s,;:|/=]+", heading.name):
        blocks = set(word) - GAPS
        is_row = len(blocks) == 1 and blocks <= marks and (len(word) > 1 or not word.isalnum())
        if is_row and not (word.isdecimal() and heading.copies is None):
            raise PuzzleError(
                f"line {line.number}: {shown(line.text)} has both blocks and words; "
                "put a name or a quantity on a line of its own, above the drawing"
            )
    return heading


def _refuse_lost(heading: Heading | None, drawings: Sequence[PieceDrawing]) -> None:
    """Other words that head no drawing are only reported, and so are counts at the top."""
    if heading and heading.copies is not None:
        raise PuzzleError(
            f"line {heading.number}: no drawing follows this "
            f"{'rule' if heading.rules else 'quantity'}; put it just above its piece"
        )
    if not heading or (heading.name.isdecimal() and not drawings and heading.name.strip("01")):
        return
    if len(marks := set(heading.name) - GAPS) == 1 and marks.pop().isalnum():
        raise PuzzleError(
            f"line {heading.number}: no drawing follows the name {shown(heading.name)}; "
            "draw each piece with '#', just under its name"
        )


def _refuse_doubtful_size(line: Line, rows: Set[int], is_first: bool) -> None:
    """Below the top, numbers must be the next drawing's size, or they may mean something else."""
    numbers, height = numbers_in(line), 0
    start = next((n for n in range(line.number + 1, line.number + 4) if n in rows), 0)
    while start + height in rows:
        height += 1
    if not ((is_first and line.kinds - {"0", "1"}) or (len(numbers) == 2 and height in numbers)):
        raise PuzzleError(
            f"line {line.number}: {shown(line.text)} is not the size of the drawing under it; "
            "write a name and a quantity as 'L x2', and draw every piece in the same marks"
        )


def _refuse_doubtful_comment(line: Line, rows: Set[int]) -> None:
    """A line such as "### x2" may well be a row with words beside it."""
    words = heading_of(line.number, line.text.lstrip("#"))
    touches = line.number - 1 in rows or line.number + 1 in rows
    is_doubtful = touches and (line.text.startswith("##") or words.copies is not None)
    is_doubtful |= line.number - 1 in rows and max(map(len, line.text.split())) == 1
    if line.text.startswith("#") and (is_doubtful or not words.name):
        raise PuzzleError(
            f"line {line.number}: {shown(line.text)} could be a row or a comment; put a name or a "
            "quantity on a line of its own above the drawing, and start a comment with '//'"
        )
