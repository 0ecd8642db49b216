"""Opening the files that a command line names. The readers load only if there is one."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Sequence
from functools import partial, wraps
from os.path import lexists
from typing import Any

from tilefit.cli.options.common import encoding_option, pieces_flag, reading_option
from tilefit.cli.output import note
from tilefit.cli.parsing.declare import Callback
from tilefit.errors import PuzzleError, at
from tilefit.formats.draft import Clues, PuzzleDraft, Source, Wanted, check_reading
from tilefit.grids.grid import GridName, Moves
from tilefit.inputs import protect
from tilefit.model.board import Board, size_in
from tilefit.model.limits import MAX_FILE_BYTES
from tilefit.model.piece import Piece, grid_of
from tilefit.model.sets import GRID_SETS, joined, piece_set
from tilefit.model.unicode import folded
from tilefit.model.wording import listed, printable


def read_input(source: str, limit: int = MAX_FILE_BYTES) -> bytes:
    """The contents of a file, or of standard input for "-"."""
    from tilefit.formats.storage import read_file, read_stream

    if source != "-":
        protect(source, "an input")
        return read_file(source, limit)
    if sys.stdin is None:
        raise PuzzleError("it is closed")
    protect(0, "the standard input")
    return read_stream(sys.stdin.buffer, limit)


def place_of(source: str) -> str:
    return "standard input" if source == "-" else source


def names_a_file(text: str) -> bool:
    """Whether an argument that could also be a set or a drawing is a file. A set comes first."""
    if folded(re.split("[:+]", text)[0]) in GRID_SETS or size_in(text):
        return False
    if re.fullmatch(r"[.#Bb?/|^v\s]+", text) and text.strip("v"):
        return False
    return text == "-" or lexists(text) or bool(re.search(r"\w\.[a-zA-Z]{2,}$", text))


class Opener:
    """Holds back what it has to say until the input proves good, so that an error is one line."""

    def __init__(
        self,
        cell: str | None = None,
        problem: str | None = None,
        reading: str | None = None,
        encoding: str | None = None,
        left_open: int = 0,
        grid: GridName | None = None,
    ) -> None:
        self._encoding, self._left_open, self._grid = encoding, left_open, grid
        self.cell, self.problem, self.reading = cell, problem, reading
        self._sources: list[tuple[str, Source]] = []
        self._took_stdin = False
        self.remarks: list[str] = []  # on what the flags did

    @property
    def has_guessed(self) -> bool:
        return any(source.is_guessed for _, source in self._sources)

    @property
    def stated_rules(self) -> PuzzleDraft:
        """Those that loose text gives beside its board or its pieces."""
        rules = PuzzleDraft()
        for draft in (source.draft for _, source in self._sources if source.is_guessed):
            rules |= PuzzleDraft(goal=draft.goal, moves=draft.moves, apart=draft.apart)
        return rules

    def open(
        self,
        name: str,
        pieces: Sequence[Piece] | None,
        wanted: Wanted | None,
        board_clues: Callable[[], Clues] = Clues,
    ) -> Source:
        """`board_clues` says what is known of the board, which helps to read a file of pieces."""
        from tilefit.formats.files import read_source

        with at(place_of(name)):
            if name == "-" and self._took_stdin:
                raise PuzzleError("only one of the files can come from it")
            self._took_stdin |= name == "-"
            data, known = read_input(name), board_clues() if wanted == "pieces" else Clues()
            source = read_source(
                data,
                name,
                pieces=pieces,
                board=known.board,
                cell=self.cell,
                problem=self.problem,
                reading=self.reading,
                encoding=self._encoding,
                wanted=wanted,
                left_open=self._left_open,
                grid=self._grid or known.grid,
            )
        self._sources.append((name, source))
        return source

    def pieces(
        self, texts: Sequence[str], moves: Moves | None, board_clues: Callable[[], Clues] = Clues
    ) -> tuple[Piece, ...]:
        """Those of some named sets and files together."""
        if len(texts) == 1:
            return self._pieces(texts[0], moves, board_clues)
        # The board's area says nothing about a part of the pieces.
        grid_alone = partial(Clues, grid=board_clues().grid)
        return joined((self._pieces(text, moves, grid_alone) for text in texts), as_copies=True)

    def _pieces(
        self, text: str, moves: Moves | None, board_clues: Callable[[], Clues]
    ) -> tuple[Piece, ...]:
        if not names_a_file(text):
            try:
                return piece_set(text)
            except PuzzleError:
                from tilefit.formats.storage import similar_file

                if advice := similar_file(text, by_stem=True):
                    raise PuzzleError(f"{text!r} is neither a file nor a set; {advice}") from None
                raise
        from tilefit.formats.files import pieces_of

        source = self.open(text, None, "pieces", board_clues)
        with at(place_of(text)):
            return pieces_of(source, moves)

    def board(self, text: str, pieces: Sequence[Piece] | None) -> PuzzleDraft:
        """A size, a drawing, or the board of a file, with any pieces that are lettered in on it."""
        if not names_a_file(text):
            return PuzzleDraft(_typed_board(text, grid_of(pieces or ())))
        source = self.open(text, pieces, "board")
        if source.draft.board is None:
            raise PuzzleError(f"{place_of(text)}: there is no board in it")
        if source.kind == "board":
            return source.draft
        return PuzzleDraft(source.draft.board, open=source.draft.open)

    def remark_on_moves(self, pieces: Sequence[Piece], moves: Moves | None) -> None:
        if own := [each.name for each in pieces if moves and each.moves not in (None, moves)]:
            self.remarks.append(
                f"--moves {moves} does not apply to {listed(own, 8)}, "
                "since a piece's own moves come first"
            )

    def report(self) -> None:
        kinds = {source.kind for _, source in self._sources}
        if self.cell is not None and kinds.isdisjoint(("board", "board and pieces")):
            raise PuzzleError("--cell goes only with a bare board in a file")
        if self.problem is not None and "burrtools" not in kinds:
            raise PuzzleError("--problem goes only with a BurrTools file")
        with at("--reading"):
            check_reading(self.reading, [source for _, source in self._sources])
        for name, source in self._sources:
            for each in source.notes:
                note(printable(f"{place_of(name)}: {each}"))
        for each in self.remarks:
            note(printable(f"Note: {each}."))


def _typed_board(text: str, grid: GridName | None) -> Board:
    try:
        return Board.from_text(text, grid=grid)
    except PuzzleError:
        from tilefit.formats.freehand.labelled_board import typed_as_labels

        if not grid and (board := typed_as_labels(text)):
            return board
        raise


def pieces_from(
    texts: Sequence[str], moves: Moves | None, reading: str | None, encoding: str | None
) -> tuple[Piece, ...]:
    """For commands that take pieces but no board."""
    opener = Opener(reading=reading, encoding=encoding)
    pieces = opener.pieces(texts, moves)
    opener.remark_on_moves(pieces, moves)
    opener.report()
    return pieces


def pieces_option(command: Callback) -> Callback:
    """Gives a command its `pieces`, from a set's name or a file."""

    @pieces_flag
    @reading_option
    @encoding_option
    @wraps(command)
    def with_pieces(pieces: tuple[str, ...], **arguments: Any) -> object:  # noqa: ANN401
        reading, encoding = arguments.pop("reading"), arguments.pop("encoding")
        with at("--pieces"):
            chosen = pieces_from(
                pieces or ["pentominoes"], arguments.get("moves"), reading, encoding
            )
        return command(pieces=chosen, **arguments)

    return with_pieces
