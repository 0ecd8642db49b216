"""One module for each command. Each has a function of the command's own name."""

from __future__ import annotations

from importlib import import_module

from tilefit.cli.parsing.declare import Callback

OVERVIEW = """Fit polyominoes onto boards.

\b
tilefit solve 10x6
tilefit count --board 8x8 --pieces tetrominoes --repeat
tilefit list my-puzzle.toml --limit 10
tilefit studio
"""

SECTIONS = {
    "Solving": ["solve", "count", "list", "sample", "estimate", "check", "puzzles"],
    "In the browser": ["studio", "play", "tetrofit"],
    "Fillit": ["fillit", "square"],
    "Geometry": ["shapes", "show", "positions", "groups", "rectangles", "tile-factory"],
    "Designing": ["survey", "challenges", "sheet", "cut"],
    "Files": ["convert"],
}
_ELSEWHERE = {"list": ("list", "list_solutions"), "play": ("studio", "play")}


def command_named(name: str) -> Callback:
    """Loads only that command."""
    module, function = _ELSEWHERE.get(name, 2 * (name.replace("-", "_"),))
    command: Callback = getattr(import_module(f"{__name__}.{module}"), function)
    return command
