"""For commands that take a puzzle and then a file."""

from collections.abc import Callable
from functools import wraps
from os.path import lexists
from typing import Any

from tilefit.cli.options.puzzle import puzzle_options
from tilefit.cli.parsing.declare import Callback, argument
from tilefit.errors import PuzzleError


def puzzle_and_file(metavar: str, wanted: str, *, is_read: bool) -> Callable[[Callback], Callback]:
    """Gives a command its `puzzle` and its `file`. If that is missing, the error says `wanted`.

    A file to read comes with its `file_encoding`. One to write may be given as --output instead.
    """

    def decorate(command: Callback) -> Callback:
        with_puzzle = puzzle_options(argument("file", metavar=metavar)(command))

        @wraps(with_puzzle)
        def with_file(source: str | None, file: str | None, **arguments: Any) -> object:  # noqa: ANN401
            if (output := arguments.pop("output", None)) and file is not None:
                raise PuzzleError(f"give either {metavar} or --output")
            file = str(output) if output else file
            # Where flags give the puzzle, a lone argument is the file.
            if file is None and any(arguments[flag] for flag in ("board", "shape", "line")):
                source, file = None, source
                if file and not is_read and lexists(file):
                    raise PuzzleError(
                        f"{file} exists, so it may be the puzzle or {metavar}; give {metavar} "
                        f"after it, or write over it with --output {file}"
                    )
            if file is None:
                raise PuzzleError(f"give a puzzle and then {wanted}")
            if (
                is_read
                and file == "-"
                and "-" in (source, arguments["board"], *arguments["pieces"])
            ):
                raise PuzzleError("the puzzle and the lines cannot both come from standard input")
            if is_read:
                arguments["file_encoding"] = arguments["encoding"]
            return with_puzzle(source=source, file=file, **arguments)

        return with_file

    return decorate
