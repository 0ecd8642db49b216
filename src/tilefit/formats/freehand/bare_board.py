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
from tilefit.formats.freehand.started_board import lettered_in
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
        return [
            Reading(("solved",), _source(grid, letters, "Each letter was taken as a cell", pieces))
        ]
    started = _started(grid, counts, optional, clues)
    if started and len(counts.keys() - {BLANK}) > 2:
        return [started]
    if table and len(counts.keys() - {BLANK}) == 1:
        if (blanks := _counts(table)[BLANK]) > counts.total() or BLANK in counts:
            counts[BLANK] = blanks
    else:
        table = grid
    if clues.cell is not None:
        marks, why = _named(clues.cell, counts), "as asked"
    elif len(counts) == 1:
        return [Reading(("plain",), _source(grid, counts, "", pieces))]
    elif started:  # the one letter is a piece, or just the mark for a hole
        marks, why = ["."], "and the letters as holes"
    else:
        mark, why = _decide(counts, optional, pieces, delimited)
        marks = [mark]
    taken = "A blank was" if marks == [BLANK] else f"{listed(map(shown, marks))} was"
    source = _source(
        table if BLANK in marks else grid, marks, f"{taken} taken as a cell, {why}", pieces
    )
    if len(holes := sorted(counts.keys() - marks)) > 1:
        source = source.noting(f"These were taken as holes: {listed(map(_told, holes), 8)}.")
    return [*filter(None, [started]), Reading(("plain",), source)]


def _without_size(page: Page) -> tuple[Page, list[Line]]:
    """A first line such as "6 10" may be spelt in the grid's own marks."""
    first, *rest = [line for line in page.lines if not line.is_blank] or [Line(0, "", ())]
    size = numbers_in(first)
    if rest and first.kinds - {"0", "1"} and len(size) in (2, 3):
        own = Counter([len(rest), len(rest[-1].columns)])
        if own <= Counter(size) and not any(first.kinds <= line.kinds for line in rest):
            return page._replace(lines=[ln for ln in page.lines if ln is not first]), [first]
    return page, []


def _started(grid: Grid, counts: Counter[str], optional: int, clues: Clues) -> Reading | None:
    """The board with its lettered pieces placed, if other marks are left for the empty cells."""
    placed = lettered_in(grid, clues.pieces)
    if clues.cell is not None:
        placed = {mark: each for mark, each in placed.items() if mark not in clues.cell}
    rest = Counter({mark: n for mark, n in counts.items() if mark not in placed})
    if not placed or not rest or (len(counts) < 3 and "." not in rest):
        return None
    placements = tuple(each for copies in placed.values() for each in copies)
    if clues.cell is not None:
        marks = _named(clues.cell, rest)
    elif len(strays := [mark for mark in rest if mark.isalpha()]) > 1 or (
        strays and any(piece.name == strays[0] for piece in clues.pieces) and strays[0] not in "XBx"
    ):
        raise PuzzleError(
            f"the letter {shown(strays[0])} draws none of the pieces, as {shown(min(placed))} "
            "does; mend it, or take it for a hole by giving the mark of a cell with --cell"
        )
    elif "." in rest or len(rest) == 1:
        marks = ["." if "." in rest else next(iter(rest))]
    else:
        covered = sum(len(each.cells) for each in placements)
        total = total_area(clues.pieces)
        marks = [m for m, n in rest.items() if total and 0 <= total - covered - n <= optional]
        if len(marks) != 1:
            raise _question("Some pieces are lettered in.", rest)
    names = listed((each.piece for each in placements), 13)
    choice = f"{listed(map(_told, marks))} was taken as an empty cell, and {names} as placed"
    source = _source(grid, {*marks, *placed}, choice, clues.pieces)
    if holes := sorted(rest.keys() - marks):
        source = source.noting(f"These were taken as holes: {listed(map(_told, holes), 8)}.")
    return Reading(("started",), source._replace(draft=replace(source.draft, placed=placements)))


def _told(mark: str) -> str:
    return "a blank" if mark == BLANK else shown(mark)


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


def _decide(
    counts: Counter[str], optional: int, pieces: Sequence[Piece], delimited: bool
) -> tuple[str, str]:
    """The mark that is a cell, and why."""
    if optional and "." in counts:
        return ".", "as in a puzzle file"
    total = total_area(pieces)
    exact = [m for m, count in counts.items() if total and count <= total <= count + optional]
    if len(exact) == 1:
        return exact[0], "because that matches the pieces' area"
    if BLANK in counts and not delimited and len(counts) == 2:
        return next(mark for mark in counts if mark != BLANK), "and a space as a hole"
    possible = [m for m, count in counts.items() if can_cover(pieces, count, count + optional)]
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
