"""Opening the files that a command line names. The readers load only if there is one."""

from __future__ import annotations

import re
import sys
from collections.abc import Sequence
from os.path import lexists

from tilefit.cli.output import note
from tilefit.errors import PuzzleError, at
from tilefit.formats.draft import Kind, Source, Wanted
from tilefit.grids.square import Moves
from tilefit.model.board import SIZE, Board
from tilefit.model.piece import Piece
from tilefit.model.sets import SETS, piece_set
from tilefit.model.unicode import folded
from tilefit.model.wording import printable


def read_input(source: str) -> bytes:
    """The contents of a file, or of standard input for "-"."""
    from tilefit.formats.storage import read_file, read_stream

    if source != "-":
        return read_file(source)
    if sys.stdin is None:
        raise PuzzleError("it is closed")
    return read_stream(sys.stdin.buffer)


def place_of(source: str) -> str:
    return "standard input" if source == "-" else source


def names_a_file(text: str) -> bool:
    """Whether an argument that could also be a set or a drawing is a file. A set comes first."""
    if folded(re.split("[:+]", text)[0]) in SETS or SIZE.fullmatch(text):
        return False
    if re.fullmatch(r"[.#Bb?/\s]+", text):
        return False
    return text == "-" or lexists(text) or bool(re.search(r"\w\.[a-zA-Z]{2,}$", text))


class Opener:
    """Holds back what it has to say until the input proves good, so that an error is one line."""

    def __init__(self, cell: str | None = None, problem: str | None = None) -> None:
        self.cell, self.problem = cell, problem
        self._notes: list[str] = []
        self._kinds: set[Kind] = set()
        self._took_stdin = False

    def open(self, name: str, pieces: Sequence[Piece] | None, wanted: Wanted | None) -> Source:
        from tilefit.formats.files import read_source

        with at(place_of(name)):
            if name == "-" and self._took_stdin:
                raise PuzzleError("only one of the files can come from it")
            self._took_stdin |= name == "-"
            source = read_source(
                read_input(name),
                name,
                pieces=pieces,
                cell=self.cell,
                problem=self.problem,
                wanted=wanted,
            )
        self._kinds.add(source.kind)
        self._notes += (f"{place_of(name)}: {each}" for each in source.notes)
        return source

    def pieces(self, text: str, moves: Moves | None) -> tuple[Piece, ...]:
        """A named set, or the pieces of a file."""
        if not names_a_file(text):
            return piece_set(text)
        from tilefit.formats.files import pieces_of

        source = self.open(text, None, "pieces")
        with at(place_of(text)):
            return pieces_of(source, moves)

    def board(self, text: str, pieces: Sequence[Piece] | None) -> Board:
        """A size, a drawing, or the board of a file."""
        if not names_a_file(text):
            return Board.from_text(text)
        board = self.open(text, pieces, "board").draft.board
        if board is None:
            raise PuzzleError(f"{place_of(text)}: there is no board in it")
        return board

    def report(self) -> None:
        if self.cell is not None and "board" not in self._kinds:
            raise PuzzleError("--cell goes only with a bare board in a file")
        if self.problem is not None and "burrtools" not in self._kinds:
            raise PuzzleError("--problem goes only with a BurrTools file")
        for each in self._notes:
            note(printable(each))


def pieces_from(text: str, moves: Moves | None) -> tuple[Piece, ...]:
    """For commands that take pieces but no board."""
    opener = Opener()
    pieces = opener.pieces(text, moves)
    opener.report()
    return pieces
