"""`tilefit convert`."""

from functools import wraps
from typing import Any

from tilefit.cli.options.puzzle import puzzle_options
from tilefit.cli.output import echo, note
from tilefit.cli.parsing.declare import Callback, argument
from tilefit.errors import PuzzleError
from tilefit.formats.files import SAVED, encoded, save_puzzle
from tilefit.formats.storage import extension_of
from tilefit.model.puzzle import Puzzle


def _out_comes_last(command: Callback) -> Callback:
    """Where flags give the puzzle, a lone argument is OUT; click would make it the puzzle."""

    @wraps(command)
    def with_out(source: str | None, out: str | None, **arguments: Any) -> object:  # noqa: ANN401
        if out is None and any(arguments[flag] for flag in ("board", "shape", "line")):
            source, out = None, source
        if out is None:
            raise PuzzleError("give a puzzle and then the file to write, as in 'scott scott.dlx'")
        if out != "-":
            extension_of(out, SAVED)
        return command(source=source, out=out, **arguments)

    return with_out


@_out_comes_last
@puzzle_options
@argument("out", metavar="OUT")
def convert(puzzle: Puzzle, out: str) -> None:
    """Save a puzzle as a file for tilefit, BurrTools or DLX.

    OUT ends in .toml, .xmpuzzle or .dlx, which chooses the format; - prints TOML. If the format
    cannot hold one of the puzzle's rules, nothing is written.

    \b
    tilefit convert scott scott.xmpuzzle
    tilefit convert --board 5x4 --pieces tetrominoes:ZTTSL mine.toml
    """
    if out == "-":
        echo(b"".join(encoded(puzzle, ".toml")))
        return
    save_puzzle(puzzle, out)
    note(f"Wrote {out}.")
