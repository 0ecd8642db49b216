"""Small options that many commands have."""

from __future__ import annotations

from tilefit.cli.parsing.declare import option
from tilefit.errors import PuzzleError
from tilefit.grids.grid import MOVES

json_option = option("--json", name="as_json", help="Print JSON.")
draw_option = option("--draw", help="Draw each one.")
reading_option = option(
    "--reading", metavar="NAME", help="Which way to read a file, where tilefit asks."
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


def _writable(name: str) -> object:
    """A bad name or a missing folder should show before the search, not after it."""
    from tilefit.formats.storage import as_path, drafting, extension_of

    extension_of(name, LINES + PICTURES)
    with drafting(name):
        return as_path(name)


output_option = option(
    "--output", "-o", metavar="FILE", type=_writable, help="Write a .txt, .jsonl, .svg or .png."
)
