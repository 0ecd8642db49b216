"""Cells as pairs or triples of numbers in plain text: a piece to a line, or a cell to a line."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from tilefit.errors import PuzzleError, at
from tilefit.formats.draft import PuzzleDraft, Source, Wanted
from tilefit.formats.found_pieces import FoundShape, source_of
from tilefit.formats.freehand.marked_lines import BLANK, MAX_LINES, fields_of, lines_were
from tilefit.formats.freehand.piece_headings import Heading, heading_of, name_of
from tilefit.formats.freehand.rule_phrases import LONGEST, wording_of
from tilefit.formats.readings import Reading
from tilefit.formats.stated_rules import StatedRule, kind_of, ruled
from tilefit.grids.grid import Cell, GridName, grid_named
from tilefit.model.board import Board
from tilefit.model.limits import MAX_CELLS, MAX_SIDE, within_limit
from tilefit.model.wording import plural, shown

MOST_TITLES = 10  # lines above a table
# In the order of a cell's coordinates. A solid's x and y change places, so that it keeps its hand.
_FLAT_AXES = ("y", "x"), ("row", "col"), ("row", "column")
AXIS_NAMES = (("z", "x", "y"), ("layer", "row", "col"), ("layer", "row", "column"), *_FLAT_AXES)
AXES_NOTES = {
    2: "Each pair of numbers was taken as a row and a column.",
    3: "Each triple of numbers was taken as a layer, a row and a column.",
}

_NUMBER = r"-?[0-9]{1,9}+(?:\.0++)?"
_BRACKETED = {
    axes: rf"[(\[{{] *+{_NUMBER}(?:[ ,;]++{_NUMBER}){{{axes - 1}}} *+[)\]}}]" for axes in (2, 3)
}
_BARE = {axes: rf"(?:{_NUMBER}(?:[\s,;|]++|$)){{{axes}}}" for axes in (2, 3)}
_HEADING = r"(?:(?P<heading>[^:=()]{1,60}+(?=[:=(])|[^\W\d]\w*+(?: x[0-9]++)?)[:=]?)??[\s,;]*+"
_LINE = {
    axes: re.compile(
        rf"{_HEADING}(?P<cells>(?>{_BRACKETED[axes]}[\s,;]*+)++|(?>{_BARE[axes]})++)"
        r"(?P<after>x[0-9]++)?"
    )
    for axes in (2, 3)
}
_EXAMPLES = {2: "pairs such as (0, 1)", 3: "triples such as (0, 1, 2)"}
_NAME_COLUMNS = ("piece", "name", "id", "shape", "label", "letter")


class _Row(NamedTuple):
    number: int
    cells: list[Cell]
    paragraph: int  # the line that began it
    heading: Heading | None  # on its own line
    above: Heading | None  # over its paragraph
    rules: tuple[StatedRule, ...] = ()  # on its own line


def read(text: str, known: GridName | None, wanted: Wanted | None) -> tuple[list[Reading], bool]:
    """The readings, and whether the text could be nothing else, such as a matrix of 0 and 1."""
    lines = text.rstrip().split("\n")
    if len(lines) > MAX_LINES or len(text) > 20 * MAX_CELLS:
        return [], False
    if rows := _table(lines, AXIS_NAMES):
        layers = {row.cells[0][:-2] for row in rows}
        if len(layers) == 1 and layers != {()} and known != "sphere":  # then the pieces are flat
            rows = _table(lines, _FLAT_AXES)
        return list(_readings(rows, known, wanted)), True
    for axes in 3, 2:
        if _are_grouped(lines, axes) and (readings := _listed(lines, axes, known, wanted)[1]):
            return readings, True
    with suppress(PuzzleError):
        rows, readings = _listed(lines, 3, known, wanted)
        paragraphs = groupby(rows, lambda row: row.paragraph)
        lists = [[cell for row in run for cell in row.cells] for _, run in paragraphs]
        if (known or not any(row.cells[1:] for row in rows)) and are_likely_solid(lists, known):
            return readings, False
    try:
        rows, readings = _listed(lines, 2, known, wanted)
    except PuzzleError:
        return [], False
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


def grid_for(cell: Cell, known: GridName | None) -> GridName:
    """The grid of a list with such a cell. Pairs for a solid board are flat pieces of squares."""
    if known and len(grid_named(known).axes) == len(cell):
        return known
    return "cube" if len(cell) == 3 else "square"


def are_likely_solid(lists: Sequence[Sequence[Cell]], known: GridName | None) -> bool:
    """Whether rows of three numbers may be cells, rather than the rows of matrices.

    A matrix's rows seldom join up as cells do. Unless the board is known to be solid, every list
    must also start at 0 on each axis, and some number must be neither 0 nor 1.
    """
    longer = [cells for cells in lists if len(cells) > 2]
    joined = sum(FoundShape(0, cells, grid=grid_for(cells[0], known)).is_whole for cells in longer)
    if known and grid_named(known).is_solid:
        return 2 * joined > len(longer)
    axes = [set(axis) for cells in lists for axis in zip(*cells, strict=True)]
    is_binary = all(axis <= {0, 1} for axis in axes)
    return joined == len(longer) > 0 and not is_binary and all(min(axis) <= 0 for axis in axes)


def board_of(found: FoundShape) -> Reading:
    with at(f"line {found.line}"):
        board = Board.from_shape(found.shape)
    what, size = "triples" if board.geometry.is_solid else "pairs", plural(len(board.cells), "cell")
    note = f"The {what} were taken as cells, not holes: the board has {size}."
    source = ruled(Source(PuzzleDraft(board), "board", (note,)), found.rules + found.outer)
    return Reading((), source, not found.is_whole)


def _are_grouped(lines: Sequence[str], axes: int) -> bool:
    """Whether brackets or commas show that the numbers go together in twos, or in threes."""
    bare = ",".join(["-?[0-9]++"] * axes)
    several = re.compile(rf"{_BRACKETED[axes]}[\s,;]*+\(|(?<![0-9]){bare} ++{bare} *+$")
    alone = re.compile(rf"\s*+(?=\(){_BRACKETED[axes]},?\s*+")
    return any(map(several.search, lines)) or sum(bool(alone.fullmatch(x)) for x in lines) > 1


def _listed(
    lines: Sequence[str], axes: int, known: GridName | None, wanted: Wanted | None
) -> tuple[list[_Row], list[Reading]]:
    rows, skipped = _rows(lines, axes)
    notes = [AXES_NOTES[axes]]
    notes += [f"{lines_were(skipped)} not taken as cells."] if skipped else []
    return rows, [each.noting(*notes) for each in _readings(rows, known, wanted)] if rows else []


def _table(lines: Sequence[str], choices: Sequence[tuple[str, ...]]) -> list[_Row]:
    """A table with a cell to a row, under headings such as "piece,x,y". A column may be a rule."""
    for start, line in enumerate(lines[:MOST_TITLES], 1):  # noqa: B007
        delimiter = next((each for each in "\t;,|" if each in line), " ")
        names = [name.lower() for name in fields_of(line[:MAX_SIDE], delimiter)]
        headed = (each for each in choices if all(names.count(name) == 1 for name in each))
        if axes := next(headed, None):
            break
    else:
        return []
    keys = [name for name in names if kind_of(name)]
    label = next((name for name in _NAME_COLUMNS if name in names), None)
    if not label and (others := [name for name in names if name not in (*axes, BLANK, *keys)]):
        label = others[0]
    if not any(re.search("[0-9]", line) for line in lines[start : start + MOST_TITLES]):
        return []  # then "x y" is a row of a drawing
    rows = []
    for number, line in enumerate(lines[start:], start + 1):
        fields = dict(zip(names, fields_of(line, delimiter), strict=False))
        if not set(fields.values()) - {BLANK} or line == lines[start - 1]:
            continue
        numbers, name = [fields.get(axis, BLANK) for axis in axes], fields.get(label or "", "")
        is_cell = all(re.fullmatch("-?[0-9]{1,9}", each) for each in numbers)
        if not is_cell or name.lower() in (BLANK, "total"):
            raise PuzzleError(f"line {number}: {shown(line)} is no cell of the table")
        heading = Heading(number, name) if name else None
        rules = tuple(
            StatedRule(number, key, fields[key]) for key in keys if fields.get(key, "").strip()
        )
        rows.append(_Row(number, [tuple(map(int, numbers))], start, heading, None, rules))
    order = {name: n for n, name in enumerate(dict.fromkeys(map(_name, rows)))}
    return sorted(rows, key=lambda row: order[_name(row)])


def _name(row: _Row) -> str:
    return row.heading.name if row.heading else ""


def _rows(lines: Sequence[str], axes: int) -> tuple[list[_Row], list[int]]:
    """The lines of cells, and the numbers of the lines that were passed over."""
    rows: list[_Row] = []
    skipped: list[int] = []
    paragraph, above = 0, None
    for number, line in enumerate(lines, 1):
        line = re.sub(r'(?:^|\s)(?:# |//).*|"', "", line).strip(" \t,;")
        rules, bare = wording_of(number, line)
        if match := _LINE[axes].fullmatch(bare if rules and not line[LONGEST:] else line):
            values = [int(float(each)) for each in re.findall(_NUMBER, match["cells"])]
            cells = [tuple(values[n : n + axes]) for n in range(0, len(values), axes)]
            words = f"{match['heading'] or ''} {match['after'] or ''}".strip()
            heading = heading_of(number, words) if words else None
            rows.append(_Row(number, cells, paragraph, heading, above, rules))
            continue
        is_spoilt = re.search(r"[0-9][,;]\S|[,;]-?[0-9]|\(-?[0-9]+[ ,]", line)
        if is_spoilt or (rows and re.search(r"[0-9]\s+-?[0-9]|^[#.]+$", line)):
            raise PuzzleError(f"line {number}: {shown(line)} is no list of {_EXAMPLES[axes]}")
        if line or (rows and rows[-1].paragraph == paragraph):
            skipped += [above.number] if above and (not rows or rows[-1].above != above) else []
            above = heading_of(number, line) if re.search(r"\w", line) else None
            paragraph = number
    if above and (not rows or rows[-1].above != above):
        skipped.append(above.number)
    for number in skipped:
        line = lines[number - 1].strip()
        is_at_the_top = rows and number < rows[0].number and line.strip("01 \t,;")  # as a count is
        is_title = re.search(r"[^\W\d]{3}", line) and heading_of(number, line).copies is None
        if not is_title and (not is_at_the_top or heading_of(number, line).copies is not None):
            raise PuzzleError(f"line {number}: no cells follow {shown(line)}")
    return rows, skipped


def _readings(
    rows: Sequence[_Row], known: GridName | None, wanted: Wanted | None
) -> Iterator[Reading]:
    has_one_cell = all(len(row.cells) == 1 for row in rows)
    are_origins = has_one_cell and not any(any(row.cells[0]) for row in rows)  # others may be sizes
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
            found = _found(groups, grid_for(rows[0].cells[0], known))
            if wanted == "board" and found[1:]:
                raise PuzzleError(f"line {found[1].line}: a second list of cells begins here")
            if wanted == "board" or (wanted is None and not found[1:]):
                reading = board_of(found[0])
            else:
                is_usual = are_origins or any(len(each.cells) > 1 for each in found)
                is_usual &= all(each.is_whole for each in found)
                reading = Reading((), source_of(found), is_strained=not is_usual)
            yield reading._replace(words=("coordinates", word))
        except PuzzleError as fault:
            faults.append(fault)
    if len(faults) == len(ways):
        raise faults[0]


def _found(groups: Sequence[Sequence[_Row]], grid: GridName) -> list[FoundShape]:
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
        rules = (*(heading.rules if heading else ()), *(x for row in group for x in row.rules))
        found.append(FoundShape(first.number, cells, name, copies, grid, rules))
    return found
