"""A file of one's own pieces: drawings apart from each other, each perhaps under a name."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise
from string import ascii_uppercase
from typing import NamedTuple

from tilefit.errors import PuzzleError, at
from tilefit.formats.marked_lines import BLANK, Line, Page
from tilefit.formats.source import Source
from tilefit.model.grid import regions
from tilefit.model.limits import MAX_PIECE_SIZE, MAX_PIECES, within_limit
from tilefit.model.piece import Most, Piece
from tilefit.model.shape import Shape
from tilefit.model.values import Cell, listed, plural, shown

GAPS = {BLANK, *".0_-\N{MIDDLE DOT}\N{WHITE SQUARE}\N{WHITE LARGE SQUARE}\N{LIGHT SHADE}"}

_LEGEND = "use '#' for a block and '.' for none"
_ONE_LINE = re.compile(r"(?:(?P<heading>[^#./:=][^:=]*)[:=] *+)?(?P<rows>[#./]*#[#./]*)")
_HEADING = re.compile(
    r"(?:piece +)?(?P<name>.+?):?(?: +[x*\N{MULTIPLICATION SIGN}] ?(?P<copies>[0-9]{1,9}|any))?:?",
    re.IGNORECASE,
)


class Drawing(NamedTuple):
    heading: str
    rows: list[Line]


def drawings_in(page: Page) -> list[Drawing]:
    solid = _solid_marks(page.lines)
    drawings: list[Drawing] = []
    heading, is_open = "", False
    for line in page.lines:
        if line.is_blank or re.match(r"#+ +\w|//", line.text):  # or a comment
            heading, is_open = "", False
        elif heading and re.fullmatch("={3,}|-{3,}", line.text):  # its underline
            continue
        elif line.kinds <= solid | GAPS:
            if not is_open:
                drawings.append(Drawing(heading, []))
            drawings[-1].rows.append(line)
            heading, is_open = "", True
        elif short := _ONE_LINE.fullmatch(line.text[:500]):
            rows = [line._replace(marks=tuple(row)) for row in short["rows"].split("/")]
            drawings.append(Drawing(short["heading"] or heading, rows))
            heading, is_open = "", False
        else:
            _refuse_spoilt_row(line, solid)
            heading, is_open = line.text, False
        within_limit(len(drawings), MAX_PIECES, "or more drawings")
    return drawings


def read(drawings: Sequence[Drawing]) -> Source:
    if not drawings:
        raise PuzzleError("there are no pieces; draw each with '#', and leave a blank line between")
    if len(drawings) > 1 and not any(each.heading for each in drawings[1:]):
        drawings = [drawings[0]._replace(heading=""), *drawings[1:]]  # that was the file's title
    marks = {mark for each in drawings for row in each.rows for mark in row.kinds} - GAPS
    found: list[tuple[int, str, Shape, Most]] = []
    for drawing in drawings:
        number = drawing.rows[0].number
        with at(f"line {number}"):
            found += ((number, *each) for each in _shapes(drawing, lettered=len(marks) > 1))
        within_limit(len(found), MAX_PIECES, "or more kinds of piece")

    pieces: dict[str, Piece] = {}
    spare_names = _spare_names({name for _, name, _, _ in found})
    for number, name, shape, copies in found:
        with at(f"line {number}"):
            piece = Piece(name or next(spare_names), shape, max=copies)
            pieces[piece.name] = _joined(pieces[name], piece) if name in pieces else piece
    sizes = listed((f"{name} ({len(piece.shape)})" for name, piece in pieces.items()), 13)
    note = f"Read {plural(len(pieces), 'piece')}, with these numbers of cells: {sizes}."
    return Source({"pieces": tuple(pieces.values())}, "pieces", (note,))


def _solid_marks(lines: Sequence[Line]) -> set[str]:
    """The marks that draw blocks: "#" if it is used, or else any that lie next to their like."""
    if any(line.kinds - GAPS == {"#"} or _ONE_LINE.fullmatch(line.text[:500]) for line in lines):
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
    return ":" in line.kinds or len(lower) > 1 or any(len(mark) > 1 for mark in line.kinds)


def _refuse_spoilt_row(line: Line, solid: set[str]) -> None:
    """A slip in a row must not turn that row into a name."""
    marks = [mark for mark in line.marks if mark != BLANK]
    strays = [mark for mark in marks if mark not in solid and mark not in GAPS]
    if 2 * len(strays) < len(marks) or ("#" in marks and len(strays) == 1):
        raise PuzzleError(f"line {line.number}: {shown(strays[0])} is no mark; {_LEGEND}")


def _shapes(drawing: Drawing, lettered: bool) -> Iterator[tuple[str, Shape, Most]]:
    """A named drawing is one piece. Otherwise each part that hangs together is one."""
    blocks = _blocks(drawing.rows)
    if not blocks:
        raise PuzzleError(f"the drawing has no blocks; {_LEGEND}")
    if len(blocks) == 2 and not any(GAPS.intersection(row.marks) for row in drawing.rows):
        raise PuzzleError(
            f"either of {listed(map(shown, blocks))} could be a block; use '#' and '.'"
        )
    if len(blocks) == 1 and (heading := _HEADING.fullmatch(drawing.heading.strip()[:200])):
        copies = (heading["copies"] or "1").lower()
        (cells,) = blocks.values()
        name = "-".join(heading["name"].split())
        yield name, Shape(cells), "any" if copies == "any" else int(copies)
        return
    parts = [(sorted(part), mark) for mark, cells in blocks.items() for part in regions(cells)]
    for cells, mark in sorted(parts):
        yield mark if lettered else "", Shape(cells), 1


def _blocks(rows: Sequence[Line]) -> dict[str, list[Cell]]:
    """The cells of each mark. Where dots show the gaps, indentation and spacing mean nothing."""
    area = sum(len(row.marks) - sum(map(row.marks.count, GAPS)) for row in rows)
    within_limit(area, MAX_PIECE_SIZE * MAX_PIECES // 10, "blocks in one drawing")
    columns = [row.columns for row in rows]
    left = min((row[0] for row in columns if row), default=0)
    is_spaced = all((c - left) % 2 == 0 for row in columns for c in row)
    is_dotted = any(row.kinds & GAPS for row in rows) and len(set(map(len, columns))) == 1
    blocks = defaultdict(list)
    for r, (row, used) in enumerate(zip(rows, columns, strict=True)):
        for c in used:
            if row.marks[c] not in GAPS:
                column = c - (used[0] if is_dotted else left)
                blocks[row.marks[c]].append((r, column // 2 if is_spaced else column))
    return blocks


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
