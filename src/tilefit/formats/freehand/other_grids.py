"""Files of drawings on the grids other than squares."""

import re
from collections import Counter
from collections.abc import Iterator

from tilefit.errors import PuzzleError, at
from tilefit.formats.draft import Clues, PuzzleDraft, Source, Wanted
from tilefit.formats.found_pieces import FoundShape, source_of
from tilefit.formats.freehand.cell_mark import OPTIONAL, cell_marks, hole_notes, taken
from tilefit.formats.freehand.marked_lines import lines_were
from tilefit.formats.freehand.piece_headings import COMMENT, Heading, heading_of, name_of
from tilefit.grids.grid import GridName, grid_named
from tilefit.model.board import Board
from tilefit.model.limits import MAX_PIECES, within_limit
from tilefit.model.shape import Shape
from tilefit.model.wording import plural

_TRIPLE = r"\( *+(-?[0-9]{1,9}) *+, *+(-?[0-9]{1,9}) *+, *+(-?[0-9]{1,9}) *+\)"
_ROW = re.compile(rf"[#.^v|/\s]*+|(?>[\s,]*+{_TRIPLE})++[\s,]*+")  # triples, among drawings
_WORD = re.compile(r"([^\W\d_])(?!\1)([^\W\d_])(?!\1|\2)[^\W\d_]")  # three different letters
_NUMBERS = re.compile(r"[0-9][ \t,;]++-?[0-9]")  # as in coordinates and matrices
_BLOCKS = re.compile(r"(?m)(?:^|:)[ \t.]*+[#^v][#.^v|/ \t]*+$")
_TRIANGLES = re.compile(r"(?m)^(?:[^:\n]{1,80}:)?[ \t.#?/]*+(?:\^v|v\^)[\^v.#?/ \t]*+$")
_LAYERS = re.compile(r"(?m)^(?:[^:\n]{1,80}:)?[ \t]*+[#./]{2,}+ *+\| *+[#.][#./| ]*+(?<!\|)$")
_THIN_LAYERS = re.compile(r"(?m)^(?:[^:\n]{1,80}:)?[ \t]*+[#.](?> *+\| *+[#.])++ *+$")
# Bars may also part the rows or the columns of a flat board, as in "..#|...".
_BOARD_IN_LAYERS = re.compile(
    r"\s*+(?:(?:[.#?]{2,}+(?> \| [.#?]{2,}+)++\s*+){2,}|[.#?]++/[.#?/]++(?>\|[.#?/]++)++\s*+)"
)


def read(text: str, clues: Clues, wanted: Wanted | None) -> Source | None:
    """None unless the text is a drawing on another grid, or is known to be meant for one."""
    grid = "triangle" if _TRIANGLES.search(text) and clues.cell is None else clues.grid
    if wanted == "board":
        return _titled_board(text, grid, clues)
    if wanted and grid and not grid_named(grid).takes_polyominoes:
        return _pieces(text, grid) if _BLOCKS.search(text) else None
    if wanted and (_LAYERS.search(text) or (grid and _THIN_LAYERS.search(text))):
        return _pieces(text, grid or "cube")
    return None  # flat drawings for a solid board are polyominoes, which other readers know best


def _titled_board(text: str, grid: GridName | None, clues: Clues) -> Source | None:
    """A title may stand above the drawing, and above each layer."""
    rows, titles = list[str](), []
    for number, line in enumerate(text.split("\n"), 1):
        if _WORD.search(line) and not (rows and rows[-1].strip()):
            titles.append(number)
            line = ""
        rows.append(line or " ")  # even at the top, a space counts as a line in messages
    drawing = "\n".join(rows)
    grid = grid or ("cube" if _BOARD_IN_LAYERS.fullmatch(drawing) else None)
    if not grid or not drawing.strip() or _NUMBERS.search(drawing):
        return None
    notes = [f"{lines_were(titles)} not taken as part of the board."] if titles else []
    return _board(drawing, grid, clues).noting(*notes)


def _board(text: str, grid: GridName, clues: Clues) -> Source:
    """As on squares, any mark may be the one for cells."""
    counts = Counter(re.sub(r"[\s/|]", "", text))
    optional = counts.pop(OPTIONAL, 0)
    if clues.cell is None and _is_as_in_a_puzzle_file(counts, clues):
        return Source(PuzzleDraft(Board.from_text(text, grid=grid)), "board")
    marks, why = cell_marks(counts, optional, clues)
    meanings = {ord(mark): "." if mark in marks else "#" for mark in counts}
    board = Board.from_text(text.translate(meanings), grid=grid)
    note = f"{taken(marks)}, {why}: the board has {plural(len(board.cells), 'cell')}."
    return Source(PuzzleDraft(board), "board", (note, *hole_notes(counts.keys() - marks)))


def _is_as_in_a_puzzle_file(counts: Counter[str], clues: Clues) -> bool:
    """Arrows and dots are the cells, unless only the "#" have the pieces' area."""
    are_blocks = 0 < counts["#"] == clues.area(clues.pieces) != counts["."]
    return not counts or "^" in counts or ("." in counts and not are_blocks)


def _pieces(text: str, grid: GridName) -> Source:
    found: list[FoundShape] = []
    for heading, number, drawing in _drawings(text):
        within_limit(len(found) + 1, MAX_PIECES, "or more kinds of piece")
        with at(f"line {number}"):
            heading = heading or Heading(number, "")
            copies = 1 if heading.copies is None else heading.copies
            triples = [tuple(map(int, each)) for each in re.findall(_TRIPLE, drawing)]
            cells = triples or Shape.from_text(drawing, grid=grid).cells
            found.append(FoundShape(number, cells, name_of(heading), copies, grid, heading.rules))
    if not found:
        raise PuzzleError("there are no pieces; draw each with '#', and leave a blank line between")
    return source_of(found)


def _drawings(text: str) -> Iterator[tuple[Heading | None, int, str]]:
    """Each with its heading and its first line. A blank line or a heading ends one."""
    heading, rows, first = None, list[str](), 0
    for number, line in enumerate([*text.split("\n"), ""], 1):
        words, colon, drawing = line.rpartition(":")
        is_row = bool(line.strip()) and _ROW.fullmatch(drawing) and not colon
        if rows and (not is_row or re.search("[/(]", line + rows[0])):
            yield heading, first, "\n".join(rows)
            heading, rows = None, []
        if is_row:
            first, rows = first if rows else number, [*rows, line]
        elif line.strip() and not COMMENT.match(line.strip()):
            if heading:
                raise PuzzleError(f"line {heading.number}: a name or a quantity has no drawing")
            is_one_line = drawing.strip() and _ROW.fullmatch(drawing)
            if not is_one_line and re.search("[#^|]", line):
                raise PuzzleError(f"line {number}: use '#' for a block and '.' for none")
            heading = heading_of(number, words if is_one_line else line)
            if is_one_line:
                yield heading, number, drawing
                heading = None
    if heading:
        raise PuzzleError(f"line {heading.number}: a name or a quantity has no drawing")
