"""Small options that many commands have."""

from __future__ import annotations

from tilefit.cli.parsing.declare import Parameter, option
from tilefit.errors import PuzzleError
from tilefit.grids.grid import MOVES

json_option = option("--json", name="as_json", help="Print JSON.")
draw_option = option("--draw", help="Draw each one.")
reading_option = option(
    "--reading", metavar="NAME", help="Which way to read a file, where tilefit asks."
)
encoding_option = option(
    "--encoding", metavar="NAME", help="Of files that are not Unicode, such as windows-1251."
)
pieces_flag = option(
    "--pieces",
    metavar="SET|FILE",
    multiple=True,
    help="Such as tetrominoes:ZTTSL, or a file; pentominoes by default. Several are joined.",
)
moves_option = option(
    "--moves",
    choices=MOVES,
    metavar="MOVES",
    help="free (the default), rotate (the default for solids), flip or fixed.",
)


def one_output(draw: bool, as_json: bool) -> None:
    if draw and as_json:
        raise PuzzleError("choose either --draw or --json")


LINES, PICTURES = (".txt", ".jsonl"), (".svg", ".png")


def output_option(*extensions: str) -> Parameter:
    """Gives a command its `output`, a `Path` that ends in one of the extensions."""

    def checked(name: str) -> object:
        from tilefit.formats.storage import as_path, writable

        writable(name, extensions)
        return as_path(name)

    kinds = f"{', '.join(extensions[:-1])} or {extensions[-1]}"
    return option("--output", "-o", metavar="FILE", type=checked, help=f"Write a {kinds} file.")
