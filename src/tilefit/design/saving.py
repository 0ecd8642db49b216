"""Saving any value, in the format that the file's name chooses."""

from collections.abc import Iterator, Sequence

from tilefit.errors import PuzzleError, at
from tilefit.formats.json import to_json_line
from tilefit.formats.line.writer import to_line
from tilefit.formats.storage import FilePath, as_path, write_file
from tilefit.model.arrangement import Arrangement
from tilefit.model.drawable import Pictured
from tilefit.model.piece import Piece, Pieces
from tilefit.model.puzzle import Puzzle
from tilefit.model.wording import shown
from tilefit.search.solving import Answer

Saved = Pictured | Sequence[Pictured]


def save(puzzle: Saved, path: FilePath) -> None:
    """Write a puzzle, a solution or a picture. The name's extension chooses the format.

    A .svg or a .png is a picture of anything that a notebook draws: a solution, an answer, a
    puzzle, pieces or a survey. A list of solutions makes a numbered sheet.

    A puzzle also goes into a puzzle file (.toml), BurrTools' .xmpuzzle or Knuth's .dlx, and a
    solution into a line of a .txt or a .jsonl.

    What a format cannot hold raises `PuzzleError`. After any failure, an old file is left whole.
    """
    value: object = puzzle
    if isinstance(value, str):
        raise PuzzleError("give what to save first and the file's name second: save(value, path)")
    extension = as_path(path).suffix.lower()
    if extension in (".svg", ".png"):
        from tilefit.draw.image.exhibits import image_file

        with at(path):
            data = image_file(_pictured(value), extension)
        return write_file(path, data)
    if extension == ".pdf":
        raise PuzzleError("for a PDF, use sheet(puzzle, path) or booklet(challenges, path)")
    if extension in (".dxf", ".stl", ".3mf"):
        raise PuzzleError("for parts to cut or to print, use cut(puzzle, path)")
    if isinstance(value, Puzzle):
        from tilefit.formats.files import save_puzzle

        return save_puzzle(value, path)
    if isinstance(value, Answer) and value.solution:
        value = value.solution
    if isinstance(value, Arrangement) and extension in (".txt", ".jsonl"):
        line = to_line(value) if extension == ".txt" else to_json_line(value)
        return write_file(path, f"{line}\n".encode())
    with at(path):
        if isinstance(value, Arrangement):
            raise PuzzleError(
                "a solution is saved as .svg, .png, .txt or .jsonl; for a puzzle file with its "
                "pieces placed, save solution.as_puzzle()"
            )
        _pictured(value)
        raise PuzzleError("this can be saved only as a picture; end the name in .svg or .png")


def _pictured(value: object) -> Pictured:
    if isinstance(value, Pictured):
        return value
    if isinstance(value, list | tuple) and value:
        if all(isinstance(each, Piece) for each in value):
            return Pieces(value)
        if all(isinstance(each, Pictured) for each in value):
            from tilefit.draw.image.exhibits import NumberedPictures

            return NumberedPictures(value)
    if value is None or (isinstance(value, list | tuple) and not value):
        raise PuzzleError(f"there is nothing to save in {value}; has the puzzle a solution?")
    is_lazy = isinstance(value, Iterator)
    advice = "make a list of it first" if is_lazy else "give a puzzle, a solution or a list of them"
    raise PuzzleError(f"cannot save {shown(value)}; {advice}")
