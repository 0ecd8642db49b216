"""A board alone, in a text file or a spreadsheet's table. People agree on no marks for it."""

from collections import Counter
from collections.abc import Collection, Sequence

from tilefit.errors import ChoiceNeeded, PuzzleError
from tilefit.formats.draft import Clues, PuzzleDraft, Source
from tilefit.formats.freehand.grid_finder import (
    OPTIONAL,
    Grid,
    many_mark_grid,
    two_mark_grid,
    whole_table,
)
from tilefit.formats.freehand.marked_lines import BLANK, Line, Page, lines_were
from tilefit.formats.freehand.ragged import INDENTED, is_meant, padded
from tilefit.formats.freehand.started_board import lettered_in, refuse_stray_letters
from tilefit.formats.freehand.words import numbers_in
from tilefit.formats.readings import MOST_CHOICES, Reading
from tilefit.model.area import can_cover, total_area
from tilefit.model.limits import MAX_CELLS, within_limit
from tilefit.model.piece import Piece
from tilefit.model.unicode import plain
from tilefit.model.wording import listed, plural, shown
from tilefit.record import replace

BLANK_NAME = "blank"


def read(page: Page, clues: Clues) -> list[Reading]:
    page, sizes = _without_size(page)
    if not (grid := many_mark_grid(page) or two_mark_grid(page)):
        return []
    grid = grid._replace(skipped=sizes + grid.skipped)
    if grid.indented:
        notes = tuple(note for note in grid.notes if note != INDENTED)
        ways = {"aligned": grid, "indented": grid._replace(rows=grid.indented, notes=notes)}
        return [
            each._replace(words=(word, *each.words))
            for word, way in ways.items()
            for each in from_grid(way, clues, page.delimited)
        ]
    table = whole_table(page, grid) if page.delimited else None
    return from_grid(grid, clues, page.delimited, table)


def from_grid(
    grid: Grid, clues: Clues, delimited: bool, table: Grid | None = None
) -> list[Reading]:
    """`table` is the grid with the empty fields around it, in case it is they that are cells."""
    pieces, counts = clues.pieces, _counts(grid)
    optional = counts.pop(OPTIONAL, 0) if len(counts) > 2 or _is_own_notation(counts) else 0
    if clues.cell is None and (letters := _solution_letters(counts, pieces)):
        choice = "Each letter was taken as a cell"
        return [Reading(("solved",), _source(grid, letters, choice, pieces))]
    if started := _started(grid, counts, optional, clues):
        return started
    if not table or len(counts.keys() - {BLANK}) > 1:
        table = grid
    elif (blanks := _counts(table)[BLANK]) > counts.total() or BLANK in counts:
        counts[BLANK] = blanks
    if clues.cell is not None:
        marks, why = _named(clues.cell, counts), "as asked"
    elif len(counts) == 1:
        return [Reading(("plain",), _source(grid, counts, "", pieces))]
    else:
        mark, why = _decide(counts, optional, clues, delimited)
        marks = [mark]
    source = _source(table if BLANK in marks else grid, marks, f"{_taken(marks)}, {why}", pieces)
    return [Reading(("plain",), source.noting(*_holes(counts.keys() - marks)))]


def _without_size(page: Page) -> tuple[Page, list[Line]]:
    """A first line such as "6 10" may be spelt in the grid's own marks."""
    first, *rest = [line for line in page.lines if not line.is_blank] or [Line(0, "", ())]
    size = numbers_in(first)
    if rest and first.kinds - {"0", "1"} and len(size) in (2, 3):
        own = Counter([len(rest), len(rest[-1].columns)])
        if own <= Counter(size) and not any(first.kinds <= line.kinds for line in rest):
            return page._replace(lines=[ln for ln in page.lines if ln is not first]), [first]
    return page, []


def _started(grid: Grid, counts: Counter[str], optional: int, clues: Clues) -> list[Reading]:
    """The board with its lettered pieces placed, if other marks are left for the empty cells."""
    pieces = clues.pieces
    placed = {
        m: each for m, each in lettered_in(grid, pieces).items() if m not in (clues.cell or "")
    }
    rest = Counter({mark: n for mark, n in counts.items() if mark not in placed})
    if not placed or not rest or (len(counts) < 3 and "." not in rest):
        return []
    placements = tuple(each for copies in placed.values() for each in copies)
    if clues.cell is None:
        refuse_stray_letters(rest, placed, pieces)
        uncovered = (total_area(pieces) or 0) - sum(len(each.cells) for each in placements)
        marks = [mark for mark, count in rest.items() if count <= uncovered <= count + optional]
        marks = ["."] if "." in rest else list(rest) if len(rest) == 1 else marks
        if len(marks) != 1:
            raise _question("Some pieces may be lettered in.", rest)
    else:
        marks = _named(clues.cell, rest)
    names = listed((each.piece for each in placements), 13)
    source = _source(grid, {*marks, *placed}, f"{_taken(marks)}, and {names} as placed", pieces)
    source = source._replace(draft=replace(source.draft, placed=placements))
    readings = [Reading(("started",), source.noting(*_holes(rest.keys() - marks)))]
    is_named = min(placed).upper() == placements[0].piece.upper()
    if len(placed) == 1 and not (is_named and len(rest.keys() - {BLANK}) > 1):
        # The one letter may be the mark for holes, which have a piece's shape by chance.
        choice = f"{_taken(marks)}, and {shown(min(placed))} as a hole"
        readings.append(Reading(("plain",), _source(grid, marks, choice, pieces)))
    return readings


def _taken(marks: Sequence[str]) -> str:
    named = "A blank" if marks == [BLANK] else listed(map(shown, marks))
    return f"{named} {'were taken as cells' if marks[1:] else 'was taken as a cell'}"


def _holes(marks: Collection[str]) -> list[str]:
    """A note, where there is more than the one other mark."""
    named = ("a blank" if mark == BLANK else shown(mark) for mark in sorted(marks))
    return [f"These were taken as holes: {listed(named, 8)}."] if len(marks) > 1 else []


def _counts(grid: Grid) -> Counter[str]:
    return Counter(mark for row in grid.rows for mark in row.marks)


def _is_own_notation(marks: Collection[str]) -> bool:
    return {".", OPTIONAL} <= set(marks) <= {".", OPTIONAL, "#", "B", "b"}


def _solution_letters(counts: Counter[str], pieces: Sequence[Piece]) -> set[str] | None:
    """The marks of a grid that is a whole solution, if the pieces bear that out."""
    marks = {mark for mark in counts if mark.isalpha()}
    names = {piece.name for piece in pieces}
    for letters in marks, marks - {"B"}:  # B is a hole in the one-line form
        is_all = sum(counts[each] for each in letters) == total_area(pieces)
        is_full = letters <= names and counts.keys() - letters <= {"#", "B", BLANK}
        if len(letters) > 2 and (is_all or is_full):
            return letters
    return None


def _named(cell: str, marks: Collection[str]) -> list[str]:
    """The mark that the user names; or several, as in "BW" for a board of two colours."""
    wanted = plain(cell).strip()
    if wanted.lower() in ("", BLANK_NAME, "space") and BLANK in marks:
        return [BLANK]
    matches = [m for m in marks if m == wanted] or [m for m in marks if m.lower() == wanted.lower()]
    if not matches and not (wanted and set(wanted) <= set(marks)):
        raise _question(f"The board has no mark {shown(cell)}.", marks)
    return matches[:1] or sorted(set(wanted))


def _decide(counts: Counter[str], optional: int, clues: Clues, delimited: bool) -> tuple[str, str]:
    """The mark that is a cell, and why."""
    if optional and "." in counts:
        return ".", "as in a puzzle file"
    pieces, total = clues.pieces, clues.area(clues.pieces)
    exact = [m for m, count in counts.items() if total and count <= total <= count + optional]
    if len(exact) == 1:
        return exact[0], "because that matches the pieces' area"
    if BLANK in counts and not delimited and len(counts) == 2:
        return next(mark for mark in counts if mark != BLANK), "and a space as a hole"
    possible = [
        m for m, n in counts.items() if can_cover(pieces, max(n - clues.left_open, 0), n + optional)
    ]
    if len(possible) == 1 and len(counts) == 2 and counts[possible[0]] == max(counts.values()):
        return possible[0], "because the pieces cannot add up to the other mark's area"
    tally = listed(
        plural(n, "blank") if m == BLANK else f"{n:,} of {shown(m)}"
        for m, n in counts.most_common(MOST_CHOICES)
    )
    verdict = ", and the pieces' area does not decide" if pieces else ""
    raise _question(f"The board has {tally}{verdict}.", counts)


def _question(why: str, marks: Collection[str]) -> ChoiceNeeded:
    choices = tuple(BLANK_NAME if mark == BLANK else mark for mark in marks)[:MOST_CHOICES]
    options = " or ".join(map(shown, choices))
    return ChoiceNeeded(f"{why} Which mark is a cell, {options}?", "cell", choices)


def _source(grid: Grid, cells: Collection[str], choice: str, pieces: Sequence[Piece]) -> Source:
    kinds = {mark for row in grid.rows for mark in row.marks}
    has_optional = len(kinds) > 2 or _is_own_notation(kinds)
    meanings = dict.fromkeys(kinds, "#") | {OPTIONAL: "?" if has_optional else "#"}
    meanings |= dict.fromkeys(cells, ".")
    rows = ["".join(map(meanings.__getitem__, row.marks)) for row in grid.rows]
    area = sum(len(row) - row.count("#") for row in rows)
    within_limit(area, MAX_CELLS, "cells")

    notes = [f"{choice}: the board has {plural(area, 'cell')}."] if choice else []
    if not area:
        raise PuzzleError("the board is empty: it has only holes")
    if any("?" in row for row in rows):
        notes.append("'?' was taken as an optional cell.")
    if len(set(map(len, rows))) > 1:
        if not is_meant(rows, pieces, fill=False):
            raise PuzzleError(_ragged_fault(grid))
        notes.append("The ends of short rows were taken as holes.")
    notes += grid.notes
    if skipped := [line.number for line in grid.skipped]:
        notes.append(f"{lines_were(skipped)} not taken as part of the board.")
    return Source(PuzzleDraft(padded(rows)), "board", tuple(notes))


def _ragged_fault(grid: Grid) -> str:
    lengths = Counter(len(row.marks) for row in grid.rows)
    usual = next(row for row in grid.rows if lengths[len(row.marks)] == max(lengths.values()))
    odd = next(row for row in grid.rows if len(row.marks) != len(usual.marks))
    return (
        f"the drawing is ragged: line {odd.number} has {plural(len(odd.marks), 'mark')} and line "
        f"{usual.number} has {len(usual.marks)}; fill out each row with the mark for a hole"
    )
