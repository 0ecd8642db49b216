"""Cells as pairs of numbers in plain text: a piece to a line, or a cell to a line."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tilefit.errors import PuzzleError, at
from tilefit.formats.draft import PuzzleDraft, Source, Wanted
from tilefit.formats.found_pieces import Found, source_of
from tilefit.formats.freehand.marked_lines import BLANK, MAX_LINES, fields_of, lines_were
from tilefit.formats.freehand.piece_headings import Heading, heading_of, name_of
from tilefit.formats.readings import Reading
from tilefit.grids.grid import Cell
from tilefit.model.board import Board
from tilefit.model.limits import MAX_CELLS, MAX_SIDE, within_limit
from tilefit.model.shape import Shape
from tilefit.model.wording import plural, shown

MOST_TITLES = 10  # lines above a table
AXIS_NAMES = ("y", "x"), ("row", "col"), ("row", "column")
AXES = "Each pair of numbers was taken as a row and a column."

_NUMBER = r"-?[0-9]{1,9}+(?:\.0++)?"
_BRACKETED = rf"[(\[{{] *+{_NUMBER}[ ,;]++{_NUMBER} *+[)\]}}]"
_LINE = re.compile(
    r"(?:(?P<heading>[^:=()]{1,60}+(?=[:=(])|[^\W\d]\w*+(?: x[0-9]++)?)[:=]?)??[\s,;]*+"
    rf"(?P<pairs>(?:{_BRACKETED}[\s,;]*+)++|(?:{_NUMBER}[\s,;|]++{_NUMBER}(?:[\s,;|]++|$))++)"
    r"(?P<after>x[0-9]++)?"
)
_NAME_COLUMNS = ("piece", "name", "id", "shape", "label", "letter")


class _Row(NamedTuple):
    number: int
    cells: list[Cell]
    paragraph: int  # the line that began it
    heading: Heading | None  # on its own line
    above: Heading | None  # over its paragraph


def read(text: str, wanted: Wanted | None) -> tuple[list[Reading], bool]:
    """The readings, and whether the text could be nothing else, such as a matrix of 0 and 1."""
    lines = text.rstrip().split("\n")
    are_paired = any(re.search(rf"{_BRACKETED}[\s,;]*+\(", line) for line in lines)
    are_paired |= sum(bool(re.fullmatch(r"\s*+\([-0-9, ]++\),?\s*+", x)) for x in lines) > 1
    are_paired |= bool(re.search(r"(?m)[0-9],-?[0-9]++ ++-?[0-9]++,-?[0-9]++ *+$", text))
    if len(lines) > MAX_LINES or len(text) > 20 * MAX_CELLS:
        return [], False
    if rows := _table(lines):
        return list(_readings(rows, wanted)), True
    try:
        rows, skipped = _rows(lines)
        readings = list(_readings(rows, wanted)) if rows else []
    except PuzzleError:
        if are_paired:
            raise
        return [], False
    notes = [AXES]
    notes += [f"{lines_were(skipped)} not taken as cells."] if skipped else []
    readings = [each._replace(source=each.source.noting(*notes)) for each in readings]
    if are_paired:
        return readings, bool(readings)
    # Below its size, a drawing in digits has one digit for each piece, and rows without 0, 0.
    digits = [
        {n for cell in [cell for row in run for cell in row.cells][1:] for n in cell} - {0}
        for _, run in groupby(rows, lambda row: row.paragraph)
    ]
    if any(len(each) > 1 for each in digits) and any(not each.is_strained for each in readings):
        return readings, not any(row.above and row.above.name[1:].isdecimal() for row in rows[:9])
    if any(row.cells[1:] and (0, 0) not in row.cells for row in rows):
        return [], False
    return [each for each in readings if not each.is_strained], False


def distinct(cells: list[Cell]) -> list[Cell]:
    within_limit(len(cells), MAX_CELLS, "cells")
    if twice := [cell for cell, times in Counter(cells).items() if times > 1]:
        raise PuzzleError(f"the cell {twice[0]} is given twice")
    return cells


def board_of(line: int, cells: list[Cell]) -> Reading:
    with at(f"line {line}"):
        board = Board.from_shape(Shape(cells))
    note = f"The pairs were taken as cells, not holes: the board has {plural(len(cells), 'cell')}."
    source = Source(PuzzleDraft(board), "board", (note,))
    return Reading((), source, is_strained=not Found(line, cells).is_whole)


def _table(lines: Sequence[str]) -> list[_Row]:
    """A table with a cell to a row, under headings such as "piece,x,y". Other columns are idle."""
    for start, line in enumerate(lines[:MOST_TITLES], 1):  # noqa: B007
        delimiter = next((each for each in "\t;,|" if each in line), " ")
        names = [name.lower() for name in fields_of(line[:MAX_SIDE], delimiter)]
        if axes := next(
            (
                each
                for each in AXIS_NAMES
                if {*each} <= {*names} and all(names.count(n) == 1 for n in each)
            ),
            None,
        ):
            break
    else:
        return []
    label = next((name for name in _NAME_COLUMNS if name in names), None)
    if not label and (others := [name for name in names if name not in (*axes, BLANK)]):
        label = others[0]
    if not any(re.search("[0-9]", line) for line in lines[start : start + MOST_TITLES]):
        return []  # then "x y" is a row of a drawing
    rows = []
    for number, line in enumerate(lines[start:], start + 1):
        fields = dict(zip(names, fields_of(line, delimiter), strict=False))
        if not set(fields.values()) - {BLANK} or line == lines[start - 1]:
            continue
        pair = [fields.get(axis, BLANK) for axis in axes]
        name = fields.get(label or "", "")
        if not all(re.fullmatch("-?[0-9]{1,9}", each) for each in pair) or name.lower() in (
            BLANK,
            "total",
        ):
            raise PuzzleError(f"line {number}: {shown(line)} is no cell of the table")
        heading = Heading(number, name) if name else None
        rows.append(_Row(number, [(int(pair[0]), int(pair[1]))], start, heading, None))
    order = {name: n for n, name in enumerate(dict.fromkeys(map(_name, rows)))}
    return sorted(rows, key=lambda row: order[_name(row)])


def _name(row: _Row) -> str:
    return row.heading.name if row.heading else ""


def _rows(lines: Sequence[str]) -> tuple[list[_Row], list[int]]:
    """The lines of pairs, and the numbers of the lines that were passed over."""
    rows: list[_Row] = []
    skipped: list[int] = []
    paragraph, above = 0, None
    for number, line in enumerate(lines, 1):
        line = re.sub(r'(?:^|\s)(?:# |//).*|"', "", line).strip(" \t,;")
        if match := _LINE.fullmatch(line):
            values = [int(float(each)) for each in re.findall(_NUMBER, match["pairs"])]
            cells: list[Cell] = list(zip(values[::2], values[1::2], strict=True))
            words = f"{match['heading'] or ''} {match['after'] or ''}".strip()
            heading = heading_of(number, words) if words else None
            rows.append(_Row(number, cells, paragraph, heading, above))
            continue
        is_spoilt = re.search(r"[0-9][,;]\S|[,;]-?[0-9]|\(-?[0-9]+[ ,]", line)
        if is_spoilt or (rows and re.search(r"[0-9]\s+-?[0-9]|^[#.]+$", line)):
            raise PuzzleError(f"line {number}: {shown(line)} is no list of pairs such as (0, 1)")
        if line or (rows and rows[-1].paragraph == paragraph):
            skipped += [above.number] if above and (not rows or rows[-1].above != above) else []
            above = heading_of(number, line) if re.search(r"\w", line) else None
            paragraph = number
    if above and (not rows or rows[-1].above != above):
        skipped.append(above.number)
    for number in skipped:
        line = lines[number - 1].strip()
        is_at_the_top = rows and number < rows[0].number and line.strip("01 \t,;")  # as a count is
        if not is_at_the_top and not re.search(r"[^\W\d]{3}", line):
            raise PuzzleError(f"line {number}: no cells follow {shown(line)}")
    return rows, skipped


def _readings(rows: Sequence[_Row], wanted: Wanted | None) -> Iterator[Reading]:
    has_one_cell = all(len(row.cells) == 1 for row in rows)
    are_origins = all(row.cells == [(0, 0)] for row in rows)  # other lone pairs may be sizes
    is_by_name = has_one_cell and all(row.heading for row in rows)
    runs = groupby(rows, lambda r: _name(r) if is_by_name else r.paragraph)
    paragraphs = [list(run) for _, run in runs]
    ways = {"paragraphs": paragraphs}
    if (are_origins or not has_one_cell) and len(paragraphs) < len(rows):
        ways = {"lines": [[row] for row in rows]} | ways
    if any(row.heading for row in rows) and not is_by_name:
        ways = {"lines": [[row] for row in rows]}
    faults = []
    for word, groups in ways.items():
        try:
            found = _found(groups)
            if wanted == "board" and found[1:]:
                raise PuzzleError(f"line {found[1].line}: a second list of cells begins here")
            if wanted == "board" or (wanted is None and not found[1:]):
                reading = board_of(found[0].line, list(found[0].cells))
            else:
                is_usual = are_origins or any(len(each.cells) > 1 for each in found)
                is_usual &= all(each.is_whole for each in found)
                reading = Reading((), source_of(found), is_strained=not is_usual)
            yield reading._replace(words=("coordinates", word))
        except PuzzleError as fault:
            faults.append(fault)
    if len(faults) == len(ways):
        raise faults[0]


def _found(groups: Sequence[Sequence[_Row]]) -> list[Found]:
    uses = Counter(group[0].above for group in groups)
    found = []
    for group in groups:
        first = group[0]
        with at(f"line {first.number}"):
            cells = distinct([cell for row in group for cell in row.cells])
            heading = first.heading or (first.above if uses[first.above] == 1 else None)
            if first.above and first.above.copies is not None and heading != first.above:
                raise PuzzleError("the quantity above it could be for any of several pieces")
            is_count = heading is first.above and heading and heading.name == str(len(cells))
            name = name_of(heading) if heading and not is_count else ""
        copies = 1 if not heading or heading.copies is None else heading.copies
        found.append(Found(first.number, cells, name, copies))
    return found
