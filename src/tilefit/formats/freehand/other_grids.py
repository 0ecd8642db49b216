"""Files of drawings on the grids other than squares. Their marks are those of a puzzle file."""

import re
from collections.abc import Iterator

from tilefit.errors import PuzzleError, at
from tilefit.formats.draft import Clues, PuzzleDraft, Source, Wanted
from tilefit.formats.found_pieces import Found, source_of
from tilefit.formats.freehand.piece_headings import COMMENT, Heading, heading_of, name_of
from tilefit.grids.grid import Cell, GridName, grid_named
from tilefit.model.board import Board
from tilefit.model.limits import MAX_PIECES, within_limit
from tilefit.model.piece import grid_of
from tilefit.model.shape import Shape

_ROW = re.compile(r"[#.^v|/\s]*+")
_TRIPLE = r"\( *+(-?[0-9]{1,9}) *+, *+(-?[0-9]{1,9}) *+, *+(-?[0-9]{1,9}) *+\)"
_TRIPLES = re.compile(rf"(?:[\s,]*+{_TRIPLE})++[\s,]*+")
_LAYERS = re.compile(r"(?m)^(?:[^:\n]{1,80}:)?[ \t]*+[#./]{2,}+ *+\| *+[#.][#./| ]*+(?<!\|)$")
_BOARD_IN_LAYERS = re.compile(r"\s*+(?:[.#?]{2,}+(?: \| [.#?]{2,}+)++\s*+){2,}")


def read(text: str, clues: Clues, wanted: Wanted | None) -> Source | None:
    """None unless the text is of another grid, or is known to be meant for one."""
    if wanted == "board":
        grid = grid_of(clues.pieces) or ("cube" if _BOARD_IN_LAYERS.fullmatch(text) else None)
        return grid and Source(PuzzleDraft(Board.from_text(text, grid=grid)), "board")
    if wanted is None or not (grid := _grid_of_pieces(text, clues.grid)):
        return None
    found: list[Found] = []
    for heading, number, drawing in _drawings(text):
        within_limit(len(found) + 1, MAX_PIECES, "or more kinds of piece")
        with at(f"line {number}"):
            name, copies = (name_of(heading), heading.copies) if heading else ("", None)
            found.append(
                Found(number, _cells(drawing, grid), name, 1 if copies is None else copies)
            )
    if not found:
        raise PuzzleError("there are no pieces; draw each with '#', and leave a blank line between")
    return source_of(found, [f"They are pieces of {grid_named(grid).noun}."], grid)


def _grid_of_pieces(text: str, known: GridName | None) -> GridName | None:
    """Flat drawings for a solid board are polyominoes, which other readers know best."""
    if known in ("hex", "triangle"):
        return known
    if _LAYERS.search(text) or re.search(rf"(?m)^(?:\w+ *+:)? *+{_TRIPLE}[ ,]*+\(", text):
        return "sphere" if known == "sphere" else "cube"
    return "triangle" if re.search(r"(?m)^(?:\w+ *+:)?[ .]*+(?:\^v|v\^)[\^v./ ]*+$", text) else None


def _drawings(text: str) -> Iterator[tuple[Heading | None, int, str]]:
    """Each with its heading and its first line. A blank line or a heading ends one."""
    heading, rows, first = None, list[str](), 0
    for number, line in enumerate([*text.split("\n"), ""], 1):
        words, colon, drawing = line.rpartition(":")
        is_row = bool(line.strip()) and _is_drawn(drawing) and not colon
        if rows and not (is_row and not _is_whole(line) and not _is_whole(rows[0])):
            yield heading, first, "\n".join(rows)
            heading, rows = None, []
        if is_row:
            first, rows = first if rows else number, [*rows, line]
        elif line.strip() and not COMMENT.match(line.strip()):
            if heading:
                raise PuzzleError(f"line {heading.number}: a name or a quantity has no drawing")
            is_one_line = drawing.strip() and _is_drawn(drawing)
            if not is_one_line and re.search("[#^|]", line):
                raise PuzzleError(f"line {number}: use '#' for a block and '.' for none")
            heading = heading_of(number, words if is_one_line else line)
            if is_one_line:
                yield heading, number, drawing
                heading = None
    if heading:
        raise PuzzleError(f"line {heading.number}: a name or a quantity has no drawing")


def _is_drawn(text: str) -> bool:
    return bool(_ROW.fullmatch(text) or _TRIPLES.fullmatch(text))


def _is_whole(line: str) -> bool:
    return "/" in line or "(" in line


def _cells(drawing: str, grid: GridName) -> list[Cell]:
    if "(" in drawing:
        return [tuple(map(int, each)) for each in re.findall(_TRIPLE, drawing)]
    return list(Shape.from_text(drawing, grid=grid))
