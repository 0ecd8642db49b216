"""Finding the drawings of pieces on a page, and the heading that belongs to each."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tilefit.errors import PuzzleError
from tilefit.formats.freehand.marked_lines import BLANK, Line, Page
from tilefit.formats.freehand.piece_headings import Heading, heading_of
from tilefit.model.limits import MAX_PIECES, within_limit
from tilefit.model.wording import shown

GAPS = {BLANK, *".0_-\N{MIDDLE DOT}\N{WHITE SQUARE}\N{WHITE LARGE SQUARE}\N{LIGHT SHADE}"}
LEGEND = "use '#' for a block and '.' for none"

_ONE_LINE = re.compile(
    r"(?:(?P<heading>[^#./:=][^:=]*)[:=] *+)?(?P<rows>[#./]*#[#./]*)(?P<after> .+)?"
)
_COMMENT = re.compile(r"#+ +(?=\w)|//")


class Drawing(NamedTuple):
    heading: Heading | None
    rows: list[Line]


def drawings_in(page: Page) -> list[Drawing]:
    solid = _solid_marks(page.lines)
    rows = {line.number for line in page.lines if line.kinds and line.kinds <= solid | GAPS}
    drawings: list[Drawing] = []
    heading: Heading | None = None
    is_open = False
    for line in page.lines:
        if heading and re.fullmatch("={3,}|-{3,}", line.text):  # its underline
            continue
        if line.number in rows:
            if not is_open:
                drawings.append(Drawing(heading, []))
            drawings[-1].rows.append(line)
            heading = None
        elif line.is_blank:
            if heading and heading.number - 1 in rows:  # it is under a drawing, not over one
                _refuse_lost(heading)
                heading = None
            heading = heading and heading._replace(is_apart=True)
        elif _COMMENT.match(line.text):
            _refuse_doubtful_comment(line, rows)
        elif short := _one_line(line):
            if short.heading:
                _refuse_lost(heading)
            drawings.append(short._replace(heading=short.heading or heading))
            heading = None
        else:
            _refuse_lost(heading)
            heading = _heading(line, solid)
        is_open = line.number in rows
        within_limit(len(drawings), MAX_PIECES, "or more drawings")
    _refuse_lost(heading)
    drawings = _without_title(drawings)
    _refuse_doubtful_headings(drawings, solid)
    return drawings


def with_lone_names(drawings: list[Drawing]) -> tuple[list[Drawing], list[int]]:
    """Settles whether a first row such as "T" over "TTT" is a name, and lists those that are."""
    names = [each.heading.name for each in drawings if each.heading]
    longest = 3 if any(map(str.isdecimal, names)) else 1  # after piece 9 comes "10"
    doubtful = {
        rows[0].number: rows
        for heading, rows in drawings
        if not heading and rows[0].text.isalnum() and len(rows[0].text) <= longest
    }
    firsts = {rows[0].text for rows in doubtful.values()}
    all_named = len(names) + len(doubtful) == len(drawings)
    all_named &= all(len(rows) > 1 for rows in doubtful.values())
    all_named &= len(firsts) > 1 or len(doubtful) == 1  # or it is just the mark for a block
    stands_out = any(map(_stands_out, doubtful.values()))
    if all_named and (stands_out or any(len(name) == 1 for name in names)):
        return [
            each
            if each.heading
            else Drawing(Heading(each.rows[0].number, each.rows[0].text), each.rows[1:])
            for each in drawings
        ], list(doubtful)
    may_head_the_other = len(drawings) == 2 and drawings[0].rows[0].number in doubtful
    may_head_the_other = may_head_the_other and len(drawings[0].rows) == 1
    if doubtful and (all_named or stands_out or names or may_head_the_other):
        first = next(iter(doubtful.values()))[0]
        raise _name_or_row(first.number, first.text)
    return drawings, []


def _refuse_doubtful_headings(drawings: Sequence[Drawing], solid: set[str]) -> None:
    """A title may hide a lone name, and among pieces drawn in letters a name may be a monomino."""
    headings = [each.heading for each in drawings if each.heading]
    may_be_title = all(len(each.name) == 1 for each in headings[1:])
    may_be_lettered = len(solid) > 1 and len(headings) < len(drawings)
    for heading, rows in drawings:
        if not heading or heading.copies is not None or heading.has_colon:
            continue
        if len(heading.name) == 1 and heading.is_apart and may_be_lettered:
            raise _name_or_row(heading.number, heading.name)
        is_lone = len(rows[0].text) == 1 and rows[0].text.isalnum()
        if len(heading.name) > 1 and is_lone and (may_be_title or _stands_out(rows)):
            raise _name_or_row(rows[0].number, rows[0].text)


def _name_or_row(number: int, text: str) -> PuzzleError:
    return PuzzleError(
        f"line {number}: {shown(text)} could be a name or a row; "
        f"write '{text}:' above a drawing for a name, or draw the blocks with '#'"
    )


def _stands_out(rows: Sequence[Line]) -> bool:
    """Whether all rows but the first are filled out with gaps to one width."""
    widths = [len(row.columns) for row in rows]
    is_dotted = any(row.kinds & GAPS for row in rows[1:])
    return is_dotted and len(set(widths[1:])) == 1 and widths[0] < widths[1]


def _without_title(drawings: list[Drawing]) -> list[Drawing]:
    """Words at the top are the file's title, unless other drawings are headed in the same way."""
    first = drawings[0].heading if drawings else None
    if not first or first.copies is not None or len(first.name) == 1:
        return drawings
    others = [each.heading for each in drawings[1:] if each.heading]
    if first.is_apart:
        is_title = not any(each.is_apart for each in others)
    else:
        is_title = len(drawings) > 1 and not others
    return [Drawing(None, drawings[0].rows), *drawings[1:]] if is_title else drawings


def _one_line(line: Line) -> Drawing | None:
    """A drawing such as "S: .##/##. x2"."""
    if not (match := _ONE_LINE.fullmatch(line.text[:500])):
        return None
    heading = None
    if match["heading"] or match["after"]:
        heading = heading_of(line.number, (match["heading"] or "") + (match["after"] or ""))
    if match["after"]:
        after = heading_of(line.number, match["after"])
        if after.name or not (match["heading"] or "/" in match["rows"]):
            return None
    return Drawing(heading, [line._replace(marks=tuple(row)) for row in match["rows"].split("/")])


def _solid_marks(lines: Sequence[Line]) -> set[str]:
    """The marks that draw blocks: "#" if it is used, or else any that lie next to their like."""
    if any(line.kinds - GAPS == {"#"} or _one_line(line) for line in lines):
        return {"#"}
    rows = [line.marks if not _has_words(line) else () for line in lines]
    pairs = {pair for row in rows for pair in pairwise(m for m in row if m != BLANK)}
    pairs.update(
        pair for above, below in pairwise(rows) for pair in zip(above, below, strict=False)
    )
    touching = {first for first, second in pairs if first == second} - GAPS
    return touching or {row[0] for row in rows if len(row) == 1 and not row[0].isalpha()} - GAPS


def _has_words(line: Line) -> bool:
    lower = {mark for mark in line.kinds if mark.islower()}
    has_quantity = heading_of(line.number, line.text).copies is not None
    return has_quantity or ":" in line.kinds or len(lower) > 1 or any(m[1:] for m in line.kinds)


def _heading(line: Line, solid: set[str]) -> Heading:
    """Neither a slip in a row nor words beside it may turn that row into a name."""
    heading = heading_of(line.number, line.text)
    marks = [mark for mark in line.marks if mark != BLANK]
    strays = [mark for mark in marks if mark not in solid and mark not in GAPS]
    is_spoilt = 2 * len(strays) < len(marks) or ("#" in marks and len(strays) == 1)
    if is_spoilt and heading.copies is None and not heading.has_colon:
        raise PuzzleError(f"line {line.number}: {shown(strays[0])} is no mark; {LEGEND}")
    for word in re.split(r"[\s,;:|/=]+", heading.name):
        blocks = set(word) - GAPS
        is_row = len(blocks) == 1 and blocks <= solid and (len(word) > 1 or not word.isalnum())
        if is_row and not (word.isdecimal() and heading.copies is None):
            raise PuzzleError(
                f"line {line.number}: {shown(line.text)} has both blocks and words; "
                "put a name or a quantity on a line of its own, above the drawing"
            )
    return heading


def _refuse_lost(heading: Heading | None) -> None:
    """Other words that head no drawing are only reported."""
    if heading and heading.copies is not None:
        raise PuzzleError(
            f"line {heading.number}: no drawing follows this quantity; put it just above its piece"
        )
    if heading and len(heading.name) == 1 and heading.name.isalnum():
        raise PuzzleError(
            f"line {heading.number}: no drawing follows the name {shown(heading.name)}; "
            "draw each piece with '#', just under its name"
        )


def _refuse_doubtful_comment(line: Line, rows: set[int]) -> None:
    """A line such as "### x2" may well be a row with words beside it."""
    words = heading_of(line.number, line.text.lstrip("#"))
    touches = line.number - 1 in rows or line.number + 1 in rows
    is_doubtful = touches and (line.text.startswith("##") or words.copies is not None)
    if line.text.startswith("#") and (is_doubtful or not words.name):
        raise PuzzleError(
            f"line {line.number}: {shown(line.text)} could be a row or a comment; put a name or a "
            "quantity on a line of its own above the drawing, and start a comment with '//'"
        )
