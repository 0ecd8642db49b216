"""For commands that take a puzzle and then a file."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from tilefit.cli.options.puzzle import puzzle_options
from tilefit.cli.parsing.declare import Callback, argument
from tilefit.errors import PuzzleError


def puzzle_and_file(metavar: str, wanted: str, *, is_read: bool) -> Callable[[Callback], Callback]:
    """Gives a command its `puzzle` and its `file`. If that is missing, the error says `wanted`."""

    def decorate(command: Callback) -> Callback:
        with_puzzle = puzzle_options(argument("file", metavar=metavar)(command))

        @wraps(with_puzzle)
        def with_file(source: str | None, file: str | None, **arguments: Any) -> object:  # noqa: ANN401
            # Where flags give the puzzle, a lone argument is the file.
            if file is None and any(arguments[flag] for flag in ("board", "shape", "line")):
                source, file = None, source
            if file is None:
                raise PuzzleError(f"give a puzzle and then {wanted}")
            if is_read and file == "-" and "-" in (source, arguments["board"], arguments["pieces"]):
                raise PuzzleError("the puzzle and the lines cannot both come from standard input")
            return with_puzzle(source=source, file=file, **arguments)

        return with_file

    return decorate
