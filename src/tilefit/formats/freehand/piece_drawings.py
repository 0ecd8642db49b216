"""A file of one's own pieces: drawings apart from each other, each perhaps under a name."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from string import ascii_uppercase

from tilefit.errors import PuzzleError, at
from tilefit.formats.draft import PuzzleDraft, Source
from tilefit.formats.freehand.marked_lines import SPACING, Line, Page, lines_were
from tilefit.formats.freehand.piece_finder import (
    GAPS,
    LEGEND,
    Drawing,
    drawings_in,
    with_lone_names,
)
from tilefit.formats.freehand.piece_headings import name_of
from tilefit.grids.square import Cell, regions
from tilefit.model.limits import MAX_PIECE_SIZE, MAX_PIECES, within_limit
from tilefit.model.piece import Most, Piece
from tilefit.model.shape import Shape
from tilefit.model.wording import listed, plural, shown
from tilefit.record import replace


def read(page: Page) -> Source:
    drawings, lone_names = with_lone_names(drawings_in(page))
    if not drawings:
        raise PuzzleError("there are no pieces; draw each with '#', and leave a blank line between")
    marks = {mark for each in drawings for row in each.rows for mark in row.kinds} - GAPS
    found: list[tuple[int, str, Shape, Most]] = []
    remarks: list[str] = []
    for drawing in drawings:
        number = drawing.rows[0].number
        with at(f"line {number}"):
            places = _places(drawing.rows, page.delimited, remarks)
            found += ((number, *each) for each in _shapes(drawing, places, len(marks) > 1, remarks))
        within_limit(len(found), MAX_PIECES, "or more kinds of piece")

    pieces: dict[str, Piece] = {}
    spare_names = _spare_names({name for _, name, _, _ in found})
    for number, name, shape, copies in found:
        with at(f"line {number}"):
            piece = Piece(name or next(spare_names), shape, max=copies)
            pieces[piece.name] = _joined(pieces[name], piece) if name in pieces else piece

    notes = [*_summary(list(pieces.values())), *dict.fromkeys(remarks)]
    if lone_names:
        notes.append(f"{lines_were(lone_names)} taken as a piece's name, not as blocks.")
    if skipped := _skipped(page, drawings):
        notes.append(f"{lines_were(skipped)} not taken as part of a piece.")
    return Source(PuzzleDraft(pieces=tuple(pieces.values())), "pieces", tuple(notes))


def _summary(pieces: Sequence[Piece]) -> Iterator[str]:
    sizes = listed((f"{piece.name} ({len(piece.shape)})" for piece in pieces), 13)
    yield f"Read {plural(len(pieces), 'piece')}, with these numbers of cells: {sizes}."
    if several := [f"{piece.name} ({piece.max})" for piece in pieces if piece.max != 1]:
        yield f"These have a quantity other than 1: {listed(several, 13)}."


def _skipped(page: Page, drawings: Sequence[Drawing]) -> list[int]:
    used = {row.number for each in drawings for row in each.rows}
    used.update(each.heading.number for each in drawings if each.heading)
    return [line.number for line in page.lines if not line.is_blank and line.number not in used]


def _shapes(
    drawing: Drawing, places: dict[str, list[Cell]], lettered: bool, remarks: list[str]
) -> Iterator[tuple[str, Shape, Most]]:
    """A drawing with a heading is one piece. Otherwise each part that hangs together is one."""
    blocks = {mark: cells for mark, cells in places.items() if mark not in GAPS}
    if not blocks:
        raise PuzzleError(f"the drawing has no blocks; {LEGEND}")
    if len(blocks) == 2 and not any(GAPS.intersection(row.marks) for row in drawing.rows):
        raise PuzzleError(
            f"either of {listed(map(shown, blocks))} could be a block; use '#' and '.'"
        )
    parts = sorted((sorted(part), mark) for mark in blocks for part in regions(blocks[mark]))
    heading, where = drawing.heading, f"The drawing on line {drawing.rows[0].number}"
    if heading and (len(blocks) == 1 or heading.copies is not None):
        if len(parts) > 1:
            drawn = regions(cell for cells in places.values() for cell in cells)
            if len(blocks) > 1 or len(list(drawn)) > 1:
                raise PuzzleError(
                    f"the drawing has one heading but {len(parts)} parts; put each piece under a "
                    "heading of its own, or fill the gaps of a single piece with '.'"
                )
            remarks.append(f"{where} was taken as one piece in {len(parts)} parts.")
        ((mark, cells),) = blocks.items()
        name = name_of(heading) or (mark if lettered else "")
        yield name, Shape(cells), 1 if heading.copies is None else heading.copies
        return
    if len(parts) > 1:
        unnamed = f", and {shown(heading.name)} as a title" if heading else ""
        remarks.append(f"{where} was taken as {len(parts)} pieces{unnamed}.")
    for cells, mark in parts:
        yield mark if lettered else "", Shape(cells), 1


def _places(rows: Sequence[Line], delimited: bool, remarks: list[str]) -> dict[str, list[Cell]]:
    """The cells of each mark. Where dots show the gaps, indentation and spacing mean nothing."""
    area = sum(len(row.marks) - sum(map(row.marks.count, GAPS)) for row in rows)
    within_limit(area, MAX_PIECE_SIZE * MAX_PIECES // 10, "blocks in one drawing")
    columns = [row.columns for row in rows]
    left = min((row[0] for row in columns if row), default=0)
    offsets = {c - left for row in columns for c in row}
    is_spaced = not delimited and len(offsets) > 1 and all(c % 2 == 0 for c in offsets)
    has_dots = any(row.kinds & GAPS for row in rows)
    is_dotted = has_dots and not delimited and len(set(map(len, columns))) == 1
    if is_spaced and not has_dots:
        remarks.append(SPACING)
    places = defaultdict(list)
    for r, (row, used) in enumerate(zip(rows, columns, strict=True)):
        for c in used:
            column = c - (used[0] if is_dotted else left)
            places[row.marks[c]].append((r, column // 2 if is_spaced else column))
    return places


def _spare_names(taken: set[str]) -> Iterator[str]:
    """A to Z, then A2 to Z2, and so on."""
    names = (f"{letter}{lap if lap > 1 else ''}" for lap in count(1) for letter in ascii_uppercase)
    return (name for name in names if name not in taken)


def _joined(first: Piece, second: Piece) -> Piece:
    """A name that comes again adds copies."""
    if second.shape not in first.shape.orientations():
        raise PuzzleError(f"two different shapes are named {first.name!r}")
    if first.max == "any" or second.max == "any":
        return replace(first, max="any")
    return replace(first, max=first.max + second.max)
