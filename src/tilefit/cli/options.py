"""The arguments that several commands share."""

import re
import sys
from collections.abc import Callable
from dataclasses import fields, replace
from functools import wraps
from os.path import lexists
from typing import Any

import click

from tilefit.errors import PuzzleError, at
from tilefit.formats.files import assemble, read_parts
from tilefit.formats.storage import read_file, read_stream
from tilefit.model.board import Board
from tilefit.model.builtin import BUILTINS, builtin
from tilefit.model.puzzle import GOALS, Puzzle
from tilefit.model.sets import PENTOMINOES, piece_set
from tilefit.model.transform import MOVES
from tilefit.model.values import Cell, hint, shown
from tilefit.search.control import DEFAULT_MEMORY, LEAST_MEMORY

Command = Callable[..., object]

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
moves_option = click.option(
    "--moves",
    type=click.Choice(MOVES, case_sensitive=False),
    help="How pieces may move; free (rotate and flip) by default.",
)


def puzzle_options(command: Command) -> Command:
    """Gives a command a `puzzle`, from a file, a name or flags."""

    @click.argument("source", metavar="[PUZZLE]", required=False)
    @click.option("--board", metavar="WxH", help="A size such as 10x6, or a drawing: ..#/...")
    @click.option("--hole", "holes", metavar="ROW,COL", multiple=True, help="A hole, from 0,0.")
    @click.option("--pieces", metavar="SET", help="Such as pentominoes or tetrominoes:ZTTSL.")
    @click.option("--repeat", is_flag=True, help="Allow any number of copies of each piece.")
    @moves_option
    @click.option("--goal", type=click.Choice(GOALS, case_sensitive=False), help="fill by default.")
    @wraps(command)
    def with_puzzle(**arguments: Any) -> object:  # noqa: ANN401
        names = ("source", "board", "holes", "pieces", "repeat", "moves", "goal")
        puzzle = _puzzle(*(arguments.pop(name) for name in names))
        return command(puzzle=puzzle, **arguments)

    return with_puzzle


def search_options(command: Command) -> Command:
    """Gives a command the `options` to pass to a search."""

    @click.option("--workers", type=int, metavar="N", help="Threads; by default, all cores.")
    @click.option("--timeout", type=float, metavar="SECONDS", help="Stop after this long.")
    @click.option("--memory", metavar="SIZE", help="For the search's tables; 2GB by default.")
    @click.option("--seed", type=int, default=0, metavar="N", help="Search in another order.")
    @wraps(command)
    def with_options(memory: str | None, **arguments: Any) -> object:  # noqa: ANN401
        options = {name: arguments.pop(name) for name in ("workers", "timeout", "seed")}
        options["memory"] = DEFAULT_MEMORY if memory is None else _bytes(memory)
        return command(options=options, **arguments)

    return with_options


def read_input(source: str) -> bytes:
    """The contents of a file, or of standard input for "-"."""
    if source != "-":
        return read_file(source)
    if sys.stdin is None:
        raise PuzzleError("it is closed")
    return read_stream(sys.stdin.buffer)


def place_of(source: str) -> str:
    return "standard input" if source == "-" else source


def _puzzle(
    source: str | None,
    board: str | None,
    holes: tuple[str, ...],
    pieces: str | None,
    repeat: bool,
    moves: str | None,
    goal: str | None,
) -> Puzzle:
    if source is None and board is None:
        raise PuzzleError("give a puzzle file, a name from 'tilefit puzzles', or --board")
    parts: dict[str, Any] = {"pieces": PENTOMINOES} if source is None else _parts_of(source)
    if board is not None:
        with at("--board"):
            parts["board"] = Board.from_text(board)
    if holes and "board" in parts:
        with at("--hole"):
            parts["board"] = _with_holes(parts["board"], set(map(_cell, holes)))
    if pieces is not None:
        with at("--pieces"):
            parts["pieces"] = piece_set(pieces)
    if repeat and "pieces" in parts:
        parts["pieces"] = [replace(piece, max="any") for piece in parts["pieces"]]
    parts |= {key: value for key, value in (("moves", moves), ("goal", goal)) if value}
    if source is None:
        return assemble(parts)
    with at(place_of(source)):
        return assemble(parts)


def _parts_of(source: str) -> dict[str, Any]:
    is_builtin = source.lower().partition(":")[0] in BUILTINS
    if source == "-" or lexists(source) or (not is_builtin and re.search(r"[./\\]", source)):
        with at(place_of(source)):
            return read_parts(read_input(source))
    if not is_builtin:
        advice = f"for a board of that size, use --board {source}"
        advice = advice if re.fullmatch(r"\d+x\d+", source) else hint(source, BUILTINS)
        raise PuzzleError(f"{shown(source)} is neither a file nor a built-in puzzle; {advice}")
    puzzle = builtin(source)
    return {field.name: getattr(puzzle, field.name) for field in fields(puzzle)}


def _cell(text: str) -> Cell:
    if not (match := re.fullmatch(r"\s*(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})\s*", text)):
        raise PuzzleError(f"write ROW,COL, as in 3,4, not {shown(text)}")
    return int(match[1]), int(match[2])


def _with_holes(board: Board, holes: set[Cell]) -> Board:
    return Board(board.width, board.height, board.holes | holes, board.optional - holes)


def _bytes(size: str) -> int:
    match = re.fullmatch(r"([0-9]{1,12}(?:\.[0-9]+)?) *(?:([kmgt])(?:i?b)?)?", size.strip().lower())
    amount = int(float(match[1]) * 1024 ** " kmgt".index(match[2] or "m")) if match else 0
    if amount < LEAST_MEMORY:
        raise PuzzleError(f"--memory: give at least 1MB, as in 500MB or 4GB, not {shown(size)}")
    return min(amount, 2**60)
