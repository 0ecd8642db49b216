"""The arguments that give a command its puzzle, or its pieces."""

from __future__ import annotations

import re
from contextlib import nullcontext, suppress
from functools import partial, wraps
from os.path import isfile, lexists
from typing import Any, Literal

from tilefit.cli.options.common import encoding_option, moves_option, reading_option
from tilefit.cli.options.input_files import Opener, pieces_from, place_of
from tilefit.cli.output import Status, note
from tilefit.cli.parsing.declare import Callback, argument, option
from tilefit.errors import ChoiceNeeded, PuzzleError, at
from tilefit.formats.draft import Clues, PuzzleDraft, Wanted
from tilefit.formats.inputs import protect, refuse_an_input
from tilefit.grids.grid import GRIDS, GridName, Moves, grid_named
from tilefit.model.board import SIZE, WRAPS, Board, Wrap
from tilefit.model.builtin import BUILTINS, builtin, builtin_key
from tilefit.model.piece import APART, Apart, Piece, grid_of, on_grid
from tilefit.model.puzzle import GOALS, Goal, Puzzle, note_on_optional_cells
from tilefit.model.sets import PENTOMINOES
from tilefit.model.shape import Shape
from tilefit.model.wording import shown
from tilefit.record import Record, replace

_USUAL_SETS = {"hex": "tetrahexes", "triangle": "hexiamonds"}  # where pentominoes cannot lie
_pieces_flag = option(
    "--pieces",
    metavar="SET|FILE",
    multiple=True,
    help="Such as tetrominoes:ZTTSL, or a file; pentominoes by default. Several are joined.",
)


def pieces_option(command: Callback) -> Callback:
    """Gives a command its `pieces`, from a set's name or a file."""

    @_pieces_flag
    @reading_option
    @encoding_option
    @wraps(command)
    def with_pieces(pieces: tuple[str, ...], **arguments: Any) -> object:  # noqa: ANN401
        reading, encoding = arguments.pop("reading"), arguments.pop("encoding")
        with at("--pieces"):
            chosen = pieces_from(
                pieces or ["pentominoes"], arguments.get("moves"), reading, encoding
            )
        return command(pieces=chosen, **arguments)

    return with_pieces


def puzzle_options(command: Callback) -> Callback:
    """Gives a command a `puzzle`, from a file, a name or flags."""

    @argument("source", metavar="[PUZZLE]")
    @option(
        "--board",
        metavar="WxH",
        help="A size (10x6, 3x4x5), a figure ('hexagon 4'), a drawing (..#/...) or a file.",
    )
    @option("--grid", choices=GRIDS, metavar="GRID", help=f"Of a typed board: {', '.join(GRIDS)}.")
    @option(
        "--wrap",
        choices=(*WRAPS, "none"),
        metavar="EDGES",
        help="Join left-right, top-bottom, both or none.",
    )
    @option("--shape", metavar="SHAPE", help="A shape as the board: P, L1 or ##/#.")
    @option("--scale", type=int, metavar="N", help="Enlarge the board N times.")
    @option(
        "--hole", name="holes", metavar="CELL", multiple=True, help="A hole: ROW,COL or a label."
    )
    @option("--cell", metavar="MARK", help="The mark of a cell in a bare board's file.")
    @option("--problem", metavar="NUMBER", help="Which problem of a BurrTools file.")
    @reading_option
    @encoding_option
    @_pieces_flag
    @option("--repeat", help="Allow any number of copies of each piece.")
    @moves_option
    @option(
        "--goal",
        choices=GOALS,
        metavar="GOAL",
        help="fill (the default), fit, most, most-pieces or most-value.",
    )
    @option("--apart", choices=APART, metavar="WHERE", help="Pieces share no edges, or no corners.")
    @option("--required", metavar="CELL", multiple=True, help="A cell that must be covered.")
    @option("--open", name="opens", metavar="CELL", multiple=True, help="A cell to leave open.")
    @option("--line", metavar="LINE", help="Start from pieces in the one-line form.")
    @option(
        "--remove", name="removals", metavar="NAME|ROW,COL", multiple=True, help="Take a piece off."
    )
    @option("--place", name="places", metavar="L1:ROW,COL", multiple=True, help="Put a piece down.")
    @wraps(command)
    def with_puzzle(**arguments: Any) -> object:  # noqa: ANN401
        flags = {name: arguments.pop(name) for name in _PuzzleFlags.__annotations__}
        given = _PuzzleFlags(**flags)
        opener = Opener(*given.how_to_read, len({*given.opens}), given.grid)
        puzzle = _puzzle(given, opener)
        if checkpoint := arguments.get("checkpoint"):
            protect(checkpoint, "the checkpoint")
        if output := arguments.get("output"):
            refuse_an_input(output)  # before the search, and not only when it is written
        status = command(puzzle=puzzle, **arguments)
        if opener.has_guessed and status in (Status.IMPOSSIBLE, Status.NO_SOLUTIONS):
            from tilefit.formats.preview import preview

            note(f"\nThe puzzle was read as this:\n\n{preview(PuzzleDraft.from_puzzle(puzzle))}")
        return Status.ANSWERED if status == Status.NO_SOLUTIONS else status

    return with_puzzle


def drawn_shape(text: str, grid: GridName | None = None) -> Shape | None:
    """The shape that an argument draws with "#" and ".", unless it is a name."""
    return Shape.from_text(text, grid=grid) if re.match(r"\s*(?:[#.^]|v[.^/])", text) else None


class _PuzzleFlags(Record):
    source: str | None
    board: str | None
    grid: GridName | None
    wrap: Wrap | Literal["none"] | None
    shape: str | None
    scale: int | None
    holes: tuple[str, ...]
    cell: str | None
    problem: str | None
    reading: str | None
    encoding: str | None
    pieces: tuple[str, ...]
    repeat: bool
    moves: Moves | None
    goal: Goal | None
    apart: Apart | None
    required: tuple[str, ...]
    opens: tuple[str, ...]
    line: str | None
    removals: tuple[str, ...]
    places: tuple[str, ...]

    @property
    def how_to_read(self) -> tuple[str | None, str | None, str | None, str | None]:
        return self.cell, self.problem, self.reading, self.encoding


def _puzzle(flags: _PuzzleFlags, opener: Opener) -> Puzzle:
    source, given = flags.source, None
    if flags.pieces:
        with at("--pieces"):
            given = opener.pieces(flags.pieces, flags.moves, partial(_board_clues, flags))
    draft = PuzzleDraft(pieces=PENTOMINOES)
    if source is not None:
        draft = _draft_of(source, flags, given and _as_flagged(given, flags), opener)
    elif given is None and flags.grid in _USUAL_SETS:
        example = f"--pieces {_USUAL_SETS[flags.grid]}"
        raise PuzzleError(f"--grid {flags.grid} needs pieces of its own, as in {example}")
    if pieces := given or draft.pieces:
        draft |= PuzzleDraft(pieces=_as_flagged(pieces, flags))
    draft = _with_board(draft, flags, opener)
    draft |= opener.stated_rules
    draft |= PuzzleDraft(goal=flags.goal, moves=flags.moves, apart=flags.apart)
    if source is None and not draft.board:
        raise PuzzleError("give a puzzle file, a name from 'tilefit puzzles', or --board")
    with nullcontext() if source is None else at(place_of(source)):
        puzzle = draft.puzzle()
    if flags.opens or flags.required:
        from tilefit.cli.options.cells import with_rules

        puzzle = with_rules(puzzle, flags.opens, flags.required)
    if flags.line is not None or flags.removals or flags.places:
        from tilefit.cli.options.placed_pieces import with_placed

        puzzle = with_placed(puzzle, flags.line, flags.removals, flags.places)
    opener.remark_on_moves(puzzle.pieces, flags.moves)
    if remark := note_on_optional_cells(puzzle):
        opener.remarks.append(f"{remark}, as in --required 0,1")
    opener.report()
    return puzzle


def _as_flagged(pieces: tuple[Piece, ...], flags: _PuzzleFlags) -> tuple[Piece, ...]:
    if flags.grid:
        with at("--grid"):
            pieces = tuple(on_grid(piece, flags.grid) for piece in pieces)
    return tuple(replace(piece, max="any") for piece in pieces) if flags.repeat else pieces


def _board_clues(flags: _PuzzleFlags) -> Clues:
    """The board's grid, if it is known without the pieces; and the board, if they must fill it."""
    names = filter(None, (flags.source, flags.board))
    if any(name == "-" or (lexists(name) and not isfile(name)) for name in names):  # noqa: PTH113
        return Clues()  # a pipe can be read only once
    opener, draft = Opener(*flags.how_to_read), PuzzleDraft()
    with suppress(PuzzleError):
        if flags.source and flags.board is flags.shape is None:
            is_file = lexists(flags.source)
            draft = (
                opener.board(flags.source, ())
                if is_file
                else _draft_of(flags.source, flags, (), opener)
            )
        draft = _with_board(draft, flags, opener)
        has_gaps = flags.opens or not all(group.chosen for group in draft.open or ())
        is_exact = not has_gaps and not flags.repeat and flags.goal in (None, "fill")
        if draft.board:
            return Clues(board=draft.board if is_exact else None, grid=draft.board.grid)
    return Clues()


def _with_board(draft: PuzzleDraft, flags: _PuzzleFlags, opener: Opener) -> PuzzleDraft:
    if flags.board is not None and flags.shape is not None:
        raise PuzzleError("choose either --board or --shape")
    if flags.board is not None:
        if draft.board and draft.board.grid == "sphere" and SIZE.fullmatch(flags.board):
            from tilefit.cli.options.new_board import laid_flat

            draft = draft if flags.grid else laid_flat(draft)
        with at("--board"):
            given = opener.board(flags.board, draft.pieces)
        draft = _on_board(draft, given, opener)
    elif flags.shape is not None:
        from tilefit.model.orientation import oriented

        with at("--shape"):
            grid = grid_of(draft.pieces or ())
            shape = drawn_shape(flags.shape, grid) or oriented(flags.shape).shape
            if grid and shape.grid == "square" and grid_named(grid).takes_polyominoes:
                shape = Shape(shape.cells, grid=grid)
        draft = _on_board(draft, PuzzleDraft(Board.from_shape(shape)), opener)
    elif flags.source is None and flags.line is not None:
        from tilefit.formats.line.reader import board_of

        with at("--line"):
            names = [piece.name for piece in draft.pieces or ()]
            draft |= PuzzleDraft(board_of(flags.line, names, grid_of(draft.pieces or ())))
    if flags.scale is not None or flags.holes:
        from tilefit.cli.options.cells import reshaped

        draft = reshaped(draft, flags.scale, flags.holes)
    if draft.board and flags.grid not in (None, draft.board.grid):
        raise PuzzleError(f"--grid: this board is of {draft.board.geometry.noun}")
    if draft.board and flags.wrap:
        with at("--wrap"):
            wrap = None if flags.wrap == "none" else flags.wrap
            draft |= PuzzleDraft(replace(draft.board, wrap=wrap))
    return draft


def _on_board(draft: PuzzleDraft, given: PuzzleDraft, opener: Opener) -> PuzzleDraft:
    if not draft.board:
        return draft | PuzzleDraft(given.board, placed=given.placed, open=given.open)
    from tilefit.cli.options.new_board import with_new_board

    draft, remarks = with_new_board(draft, given)
    opener.remarks += remarks
    return draft


def _draft_of(
    source: str, flags: _PuzzleFlags, pieces: tuple[Piece, ...] | None, opener: Opener
) -> PuzzleDraft:
    is_builtin = builtin_key(source).partition(":")[0] in BUILTINS
    if source == "-" or lexists(source) or (not is_builtin and re.search(r"[./\\]", source)):
        return _draft_of_file(source, flags, pieces, opener)
    if not is_builtin:
        from tilefit.formats.storage import similar_file
        from tilefit.model.advice import on_puzzle

        advice = similar_file(source, by_stem=True) or on_puzzle(source, as_flags=True)
        raise PuzzleError(f"{shown(source)} is neither a file nor a built-in puzzle; {advice}")
    draft = PuzzleDraft.from_puzzle(builtin(source))
    if flags.board or flags.shape or flags.pieces:
        draft = replace(draft, title=None)  # it describes the board and the pieces
    if flags.opens or not any(group.chosen for group in draft.open or ()):
        return draft
    # Under a goal that leaves gaps, the groups would forbid any but the date's own.
    return draft if flags.goal in (None, "fill") else draft | PuzzleDraft(open=())


def _draft_of_file(
    source: str, flags: _PuzzleFlags, pieces: tuple[Piece, ...] | None, opener: Opener
) -> PuzzleDraft:
    """Drawings are whichever of the board and the pieces the flags leave open."""
    has_board = flags.board is not None or flags.shape is not None
    add_pieces = "add pieces, as in --pieces pentominoes"
    try:
        wanted: Wanted | None = "pieces" if has_board else "board" if pieces else None
        found = opener.open(source, pieces, wanted, partial(_board_clues, flags))
    except ChoiceNeeded as choice:
        if choice.option == "cell" and not pieces:
            choice.args = (f"{choice}; and if this is a bare board, {add_pieces}",)
        raise
    if found.kind == "board" and not pieces:
        raise PuzzleError(f"{place_of(source)}: this is a bare board; {add_pieces}")
    if found.kind in ("pieces", "fillit") and not has_board:
        raise PuzzleError(
            f"{place_of(source)}: this file holds only pieces; add a board, as in --board 10x6"
        )
    return found.draft
