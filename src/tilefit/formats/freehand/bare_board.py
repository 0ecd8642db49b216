"""A board alone, in a text file or a spreadsheet's table. People agree on no marks for it."""

from collections import Counter
from collections.abc import Collection, Sequence

from tilefit.errors import ChoiceNeeded, PuzzleError
from tilefit.formats.draft import PuzzleDraft, Source
from tilefit.formats.freehand.grid_finder import (
    OPTIONAL,
    Grid,
    letter_grid,
    two_mark_grid,
    whole_table,
)
from tilefit.formats.freehand.marked_lines import BLANK, Page, lines_were
from tilefit.formats.freehand.ragged import is_meant, padded
from tilefit.model.area import can_cover, total_area
from tilefit.model.limits import MAX_CELLS, within_limit
from tilefit.model.piece import Piece
from tilefit.model.unicode import plain
from tilefit.model.wording import listed, plural, shown

BLANK_NAME = "blank"


def read(page: Page, pieces: Sequence[Piece], cell: str | None) -> Source | None:
    """None if the page has no grid."""
    grid = letter_grid(page) if cell is None else None
    if grid and (letters := _letters(grid, pieces)):
        return _source(grid, letters, "Each letter was taken as a cell", pieces)
    if not (grid := two_mark_grid(page)):
        return None
    counts = _counts(grid)
    optional = counts.pop(OPTIONAL, 0) if len(counts) > 2 or _is_own_notation(counts) else 0
    table = grid
    if page.delimited and len(counts.keys() - {BLANK}) == 1:
        table = whole_table(page, grid)
        if (blanks := _counts(table)[BLANK]) > counts.total() or BLANK in counts:
            counts[BLANK] = blanks
    if cell is not None:
        mark, why = _named(cell, counts), "as asked"
    elif len(counts) == 1:
        return _source(grid, counts, "", pieces)
    else:
        mark, why = _decide(counts, optional, pieces, page.delimited)
    if mark == BLANK:
        return _source(table, [mark], f"A blank was taken as a cell, {why}", pieces)
    return _source(grid, [mark], f"{shown(mark)} was taken as a cell, {why}", pieces)


def _counts(grid: Grid) -> Counter[str]:
    return Counter(mark for row in grid.rows for mark in row.marks)


def _is_own_notation(marks: Collection[str]) -> bool:
    return {".", OPTIONAL} <= set(marks) <= {".", OPTIONAL, "#", "B", "b"}


def _letters(grid: Grid, pieces: Sequence[Piece]) -> set[str] | None:
    """The marks of a grid that is a solution, if the pieces bear that out."""
    counts = Counter(mark for row in grid.rows for mark in row.marks if mark.isalpha())
    names = {piece.name for piece in pieces}
    for letters in set(counts), set(counts) - {"B"}:  # B is a hole in the one-line form
        if letters <= names or sum(counts[each] for each in letters) == total_area(pieces):
            return letters
    return None


def _named(cell: str, marks: Collection[str]) -> str:
    wanted = plain(cell).strip()
    if wanted.lower() in ("", BLANK_NAME, "space") and BLANK in marks:
        return BLANK
    matches = [m for m in marks if m == wanted] or [m for m in marks if m.lower() == wanted.lower()]
    if not matches:
        raise _question(f"The board has no mark {shown(cell)}.", marks)
    return matches[0]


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
    if BLANK in counts and not delimited:
        return next(mark for mark in counts if mark != BLANK), "and a space as a hole"
    possible = [m for m, count in counts.items() if can_cover(pieces, count, count + optional)]
    if len(possible) == 1 and counts[possible[0]] == max(counts.values()):
        return possible[0], "because the pieces cannot add up to the other mark's area"
    tally = listed(
        plural(n, "blank") if m == BLANK else f"{n:,} of {shown(m)}" for m, n in counts.items()
    )
    verdict = ", and the pieces' area does not decide" if pieces else ""
    raise _question(f"The board has {tally}{verdict}.", counts)


def _question(why: str, marks: Collection[str]) -> ChoiceNeeded:
    choices = tuple(BLANK_NAME if mark == BLANK else mark for mark in marks)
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
