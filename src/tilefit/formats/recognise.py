"""Telling from its contents what a file holds, and reading it as that."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePath

from tilefit.errors import PuzzleError
from tilefit.formats import fillit
from tilefit.formats.draft import PuzzleDraft, Source, Wanted
from tilefit.formats.freehand import bare_board, piece_drawings
from tilefit.formats.freehand.marked_lines import Page, page_of
from tilefit.formats.freehand.piece_finder import Drawing, drawings_in
from tilefit.formats.freehand.wrapping import without_code
from tilefit.formats.toml import reader as toml
from tilefit.model.area import total_area
from tilefit.model.board import SIZE, Board
from tilefit.model.piece import Piece
from tilefit.model.unicode import plain
from tilefit.model.wording import plural
from tilefit.record import replace

_SETTING = re.compile(
    rf"""^[^\S\n]*+(?:["']?(?:{"|".join(toml.KEYS)})["']?[^\S\n]*+=|\[\[? *+(?:piece|placed))""",
    re.IGNORECASE | re.MULTILINE,
)


def read_text(
    text: str,
    name: str,
    pieces: Sequence[Piece],
    cell: str | None,
    problem: str | None,
    wanted: Wanted | None,
) -> Source:
    extension = PurePath(name).suffix.lower()
    text = unfenced(text)
    if re.match(r"\s*+<[?!a-zA-Z][^<>]*+>", text):
        from tilefit.formats.burrtools import reader as burrtools

        return burrtools.read(text, problem)
    if _SETTING.search(without_code(plain(text))):
        return toml.read(text, pieces)
    if extension == ".dlx":
        raise PuzzleError("tilefit writes DLX files but cannot read them: they hold no shapes")
    if not text.strip():
        raise PuzzleError("the file is empty: there is no board, and there are no pieces")
    if extension == ".toml" and re.search("[=:]", text):
        return toml.read(text, pieces)
    if SIZE.fullmatch(plain(text)):
        return Source(PuzzleDraft(Board.from_text(text)), "board")
    if cell is not None and wanted is None:
        wanted = "board"
    if source := _fillit(text, extension, _may_be_board(pieces, wanted)):
        return source
    if source := _drawn(text, pieces, cell, wanted):
        return source
    if re.search(r"(?m)^[ \w]++=", text):
        return toml.read(text, pieces)
    raise PuzzleError(
        'there is no board here: neither a line such as board = "10x6", nor a grid of two marks'
    )


def unfenced(text: str) -> str:
    """What Markdown's code fence holds, on the lines where it was, so that messages are right."""
    fences = list(re.finditer(r"(?m)^[ \t]*+```[\w-]*+[ \t]*+$", text))
    if len(fences) != 2 or _SETTING.search(text, 0, fences[0].start()):  # then it is in a string
        return text
    return "\n" * text.count("\n", 0, fences[0].end()) + text[fences[0].end() : fences[1].start()]


def _may_be_board(pieces: Sequence[Piece], wanted: Wanted | None) -> bool:
    """Whether to take a lone Fillit piece for a 4x4 board with four holes."""
    return wanted == "board" or (wanted is None and total_area(pieces) == fillit.SIZE**2 - 4)


def _fillit(text: str, extension: str, may_be_board: bool) -> Source | None:
    try:
        pieces = fillit.read(plain(text))
    except PuzzleError:
        if extension == ".fillit":
            raise
        return None
    if len(pieces) == 1 and extension != ".fillit" and may_be_board:
        return None
    # As the file's moves rather than each piece's own, so that the user can change them.
    draft = PuzzleDraft(pieces=tuple(replace(each, moves=None) for each in pieces), moves="fixed")
    note = f"Read {plural(len(pieces), 'Fillit piece')}; by default they neither turn nor flip."
    return Source(draft, "fillit", (note,))


def _drawn(
    text: str, pieces: Sequence[Piece], cell: str | None, wanted: Wanted | None
) -> Source | None:
    """One drawing is a board, and several are pieces."""
    if wanted == "pieces":
        return piece_drawings.read(page_of(text, "pieces"))
    if wanted is None and _has_several_parts(page := page_of(text, "pieces")):
        drawings = drawings_in(page)
        if len(drawings) > 1:
            return _split_board(text, drawings, pieces) or piece_drawings.read(page)
    return bare_board.read(page_of(text, "board"), pieces, cell)


def _has_several_parts(page: Page) -> bool:
    """Whether a blank line or a name stands between two lines that could be drawings."""
    kinds = "".join(
        "/" if _is_whole_piece(line.text) else "r" if 0 < len(line.kinds) <= 2 else " "
        for line in page.lines
    )
    has_names = sum(bool(re.fullmatch(r"\w:?", line.text)) for line in page.lines) > 1
    return has_names or bool(re.search(r"r +r|/ *[r/]|r */", kinds))


def _is_whole_piece(line: str) -> bool:
    return "#" in line and bool(re.search(r"/|\w *+[:=] *+[#.]", line))


def _split_board(text: str, drawings: Sequence[Drawing], pieces: Sequence[Piece]) -> Source | None:
    """A board with a stray blank line, or one after every row, if the pieces' area confirms it."""
    is_even = len({len(row.marks) for each in drawings for row in each.rows}) == 1
    if is_even and (len(drawings) == 2 or all(len(each.rows) == 1 for each in drawings)):
        with suppress(PuzzleError):
            source = bare_board.read(page_of(text, "board"), pieces, None)
            board = source.draft.board if source else None
            if board and len(board.cells) == total_area(pieces):
                return source
    return None
