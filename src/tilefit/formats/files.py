"""Puzzles to and from files."""

from collections.abc import Sequence
from typing import Any

from tilefit.errors import PuzzleError, at
from tilefit.formats import fillit, toml
from tilefit.formats.source import Source
from tilefit.formats.storage import FilePath, decode, read_file, replacing
from tilefit.model.piece import Piece
from tilefit.model.puzzle import Puzzle
from tilefit.model.values import instance


def load(path: FilePath) -> Puzzle:
    """Read a puzzle file. Any fault, a missing file included, raises `PuzzleError`."""
    with at(path):
        return assemble(read_source(read_file(path), str(path)).parts)


def load_fillit(path: FilePath) -> tuple[Piece, ...]:
    """Read a Fillit file as pieces named from A, which may not turn."""
    with at(path):
        return fillit.read(decode(read_file(path)))


def save(puzzle: Puzzle, path: FilePath) -> None:
    """Write a puzzle file. If that fails, any file that was there is left whole."""
    text = toml.write(instance(puzzle, Puzzle, "the puzzle"))
    with replacing(path) as stream:
        stream.write(text.encode())


def read_source(
    data: bytes,
    name: str,
    *,
    pieces: Sequence[Piece] | None = None,
    cell: str | None = None,
    problem: str | None = None,
) -> Source:
    """What a file holds, whatever its kind. Every way of opening a file comes through here."""
    return Source(toml.read_parts(decode(data)), "puzzle")


def assemble(parts: dict[str, Any]) -> Puzzle:
    if "board" not in parts:
        raise PuzzleError('there is no board; give one, as in board = "10x6"')
    if "pieces" not in parts:
        raise PuzzleError('there are no pieces; give some, as in pieces = "pentominoes"')
    return Puzzle(**parts)
