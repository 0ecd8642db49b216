"""The arguments that several commands share."""

import logging
import re
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, fields
from functools import wraps
from os.path import lexists, realpath
from typing import Any

import click

from tilefit.cli.options.opening import Opener, pieces_from, place_of
from tilefit.cli.options.placing import read_cell, with_placed
from tilefit.errors import ChoiceNeeded, PuzzleError, at
from tilefit.formats.draft import PuzzleDraft
from tilefit.formats.line.reader import board_of
from tilefit.formats.storage import FilePath
from tilefit.grids.square import MOVES, Cell, Moves
from tilefit.model.board import SIZE, Board
from tilefit.model.builtin import BUILTINS, builtin, builtin_key
from tilefit.model.orientation import oriented
from tilefit.model.piece import Piece
from tilefit.model.puzzle import GOALS, Goal, Puzzle
from tilefit.model.sets import PENTOMINOES
from tilefit.model.shape import Shape
from tilefit.model.wording import hint, shown
from tilefit.record import replace
from tilefit.search.control import DEFAULT_MEMORY, LEAST_MEMORY
from tilefit.search.race import log

Callback = Callable[..., object]

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
draw_option = click.option("--draw", is_flag=True, help="Draw each one.")
moves_option = click.option(
    "--moves",
    type=click.Choice(MOVES, case_sensitive=False),
    metavar="MOVES",
    help="free (the default), rotate, flip or fixed.",
)


def pieces_option(command: Callback) -> Callback:
    """Gives a command its `pieces`, from a set's name or a file."""

    @click.option(
        "--pieces",
        metavar="SET|FILE",
        default="pentominoes",
        help="Such as tetrominoes, pentominoes:LPY or a file; pentominoes by default.",
    )
    @wraps(command)
    def with_pieces(pieces: str, **arguments: Any) -> object:  # noqa: ANN401
        with at("--pieces"):
            chosen = pieces_from(pieces, arguments.get("moves"))
        return command(pieces=chosen, **arguments)

    return with_pieces


def puzzle_options(command: Callback) -> Callback:
    """Gives a command a `puzzle`, from a file, a name or flags."""

    @click.argument("source", metavar="[PUZZLE]", required=False)
    @click.option(
        "--board", metavar="WxH", help="A size such as 10x6, a drawing (..#/...) or a file."
    )
    @click.option("--shape", metavar="SHAPE", help="A shape as the board: P, L1 or ##/#.")
    @click.option("--scale", type=int, metavar="N", help="Enlarge the board N times.")
    @click.option("--hole", "holes", metavar="ROW,COL", multiple=True, help="A hole, from 0,0.")
    @click.option("--cell", metavar="MARK", help="The mark of a cell in a bare board's file.")
    @click.option("--problem", metavar="NUMBER", help="Which problem of a BurrTools file.")
    @click.option("--pieces", metavar="SET|FILE", help="Such as tetrominoes:ZTTSL, or a file.")
    @click.option("--repeat", is_flag=True, help="Allow any number of copies of each piece.")
    @moves_option
    @click.option(
        "--goal",
        type=click.Choice(GOALS, case_sensitive=False),
        metavar="GOAL",
        help="fill (the default), fit, most or most-pieces.",
    )
    @click.option("--line", metavar="LINE", help="Start from pieces in the one-line form.")
    @click.option(
        "--remove", "removals", metavar="NAME|ROW,COL", multiple=True, help="Take a piece off."
    )
    @click.option(
        "--place", "places", metavar="L1:ROW,COL", multiple=True, help="Put a piece down."
    )
    @wraps(command)
    def with_puzzle(**arguments: Any) -> object:  # noqa: ANN401
        flags = {field.name: arguments.pop(field.name) for field in fields(_PuzzleFlags)}
        _refuse_to_overwrite(
            arguments.get("output"), [flags[n] for n in ("source", "board", "pieces")]
        )
        puzzle = _puzzle(_PuzzleFlags(**flags))
        return command(puzzle=puzzle, **arguments)

    return with_puzzle


def search_options(command: Callback) -> Callback:
    """Gives a command the `options` to pass to a search."""

    @click.option("--workers", type=int, metavar="N", help="Threads; by default, all cores.")
    @click.option("--timeout", type=float, metavar="SECONDS", help="Stop after this long.")
    @click.option("--memory", metavar="SIZE", help="For the search's tables; 2GB by default.")
    @click.option("--seed", type=int, default=0, metavar="N", help="Search in another order.")
    @click.option("--verbose", "-v", is_flag=True, help="Say which methods are used, and why.")
    @wraps(command)
    def with_options(memory: str | None, verbose: bool, **arguments: Any) -> object:  # noqa: ANN401
        if verbose:
            log.addHandler(logging.StreamHandler())
            log.setLevel(logging.INFO)
        options = {name: arguments.pop(name) for name in ("workers", "timeout", "seed")}
        options["memory"] = DEFAULT_MEMORY if memory is None else _bytes(memory)
        return command(options=options, **arguments)

    return with_options


def _refuse_to_overwrite(output: FilePath | None, inputs: list[str | None]) -> None:
    read = {realpath(name) for name in inputs if name and lexists(name)}
    if output and realpath(output) in read:
        raise PuzzleError(f"{output} is where the puzzle comes from; choose another --output")


def drawn_shape(text: str) -> Shape | None:
    """The shape that an argument draws with "#" and ".", unless it is a name."""
    return Shape.from_text(text) if text.lstrip().startswith(("#", ".")) else None


def one_output(draw: bool, as_json: bool) -> None:
    if draw and as_json:
        raise click.UsageError("choose either --draw or --json")


@dataclass(frozen=True)
class _PuzzleFlags:
    source: str | None
    board: str | None
    shape: str | None
    scale: int | None
    holes: tuple[str, ...]
    cell: str | None
    problem: str | None
    pieces: str | None
    repeat: bool
    moves: Moves | None
    goal: Goal | None
    line: str | None
    removals: tuple[str, ...]
    places: tuple[str, ...]


def _puzzle(flags: _PuzzleFlags) -> Puzzle:
    source, opener = flags.source, Opener(flags.cell, flags.problem)
    with at("--pieces"):
        given = None if flags.pieces is None else opener.pieces(flags.pieces, flags.moves)
    draft = PuzzleDraft(pieces=PENTOMINOES)
    if source is not None:
        draft = _draft_of(source, flags, given and _repeated(given, flags), opener)
    if pieces := given or draft.pieces:
        draft |= PuzzleDraft(pieces=_repeated(pieces, flags))
    draft |= PuzzleDraft(_board(flags, draft, opener), goal=flags.goal, moves=flags.moves)
    if source is None and not draft.board:
        raise PuzzleError("give a puzzle file, a name from 'tilefit puzzles', or --board")
    with nullcontext() if source is None else at(place_of(source)):
        puzzle = draft.puzzle()
    puzzle = with_placed(puzzle, flags.line, flags.removals, flags.places)
    opener.report()
    return puzzle


def _repeated(pieces: tuple[Piece, ...], flags: _PuzzleFlags) -> tuple[Piece, ...]:
    return tuple(replace(piece, max="any") for piece in pieces) if flags.repeat else pieces


def _board(flags: _PuzzleFlags, draft: PuzzleDraft, opener: Opener) -> Board | None:
    board = draft.board
    if flags.board is not None and flags.shape is not None:
        raise PuzzleError("choose either --board or --shape")
    if flags.board is not None:
        with at("--board"):
            board = opener.board(flags.board, draft.pieces)
    elif flags.shape is not None:
        with at("--shape"):
            board = Board.from_shape(drawn_shape(flags.shape) or oriented(flags.shape).shape)
    elif flags.source is None and flags.line is not None:
        with at("--line"):
            board = board_of(flags.line, [piece.name for piece in draft.pieces or ()])
    if board and flags.scale is not None:
        with at("--scale"):
            board = board.scaled(flags.scale)
    if board and flags.holes:
        with at("--hole"):
            board = _with_holes(board, set(map(read_cell, flags.holes)))
    return board


def _draft_of(
    source: str, flags: _PuzzleFlags, pieces: tuple[Piece, ...] | None, opener: Opener
) -> PuzzleDraft:
    is_builtin = builtin_key(source).partition(":")[0] in BUILTINS
    if source == "-" or lexists(source) or (not is_builtin and re.search(r"[./\\]", source)):
        return _draft_of_file(source, flags, pieces, opener)
    if not is_builtin:
        advice = f"for a board of that size, use --board {builtin_key(source)}"
        advice = advice if SIZE.fullmatch(source) else hint(source, BUILTINS)
        raise PuzzleError(f"{shown(source)} is neither a file nor a built-in puzzle; {advice}")
    return PuzzleDraft.from_puzzle(builtin(source))


def _draft_of_file(
    source: str, flags: _PuzzleFlags, pieces: tuple[Piece, ...] | None, opener: Opener
) -> PuzzleDraft:
    """Drawings are whichever of the board and the pieces the flags leave open."""
    has_board = flags.board is not None or flags.shape is not None
    lacks_pieces = PuzzleError(
        f"{place_of(source)}: this is a bare board; add pieces, as in --pieces pentominoes"
    )
    try:
        found = opener.open(source, pieces, "pieces" if has_board else "board" if pieces else None)
    except ChoiceNeeded as choice:
        raise (lacks_pieces if choice.option == "cell" and not pieces else choice) from None
    if found.kind == "board" and not pieces:
        raise lacks_pieces
    if found.kind in ("pieces", "fillit") and not has_board:
        raise PuzzleError(
            f"{place_of(source)}: this file holds only pieces; add a board, as in --board 10x6"
        )
    return found.draft


def _with_holes(board: Board, holes: set[Cell]) -> Board:
    return Board(board.width, board.height, board.holes | holes, board.optional - holes)


def _bytes(size: str) -> int:
    match = re.fullmatch(r"([0-9]{1,12}(?:\.[0-9]+)?) *(?:([kmgt])(?:i?b)?)?", size.strip().lower())
    amount = int(float(match[1]) * 1024 ** " kmgt".index(match[2] or "m")) if match else 0
    if amount < LEAST_MEMORY:
        raise PuzzleError(f"--memory: give at least 1MB, as in 500MB or 4GB, not {shown(size)}")
    return min(amount, 2**60)
