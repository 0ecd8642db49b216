"""A puzzle as the page edits it. Unlike a `Puzzle`, it may be unfinished."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import chain, count
from typing import Any

from pydantic import Field, model_validator

from tilefit.errors import PuzzleError, at
from tilefit.grids.grid import Cell, GridName, Moves, grid_named
from tilefit.model.board import Board, Wrap, is_inside
from tilefit.model.builtin import BUILTINS
from tilefit.model.limits import MAX_CELLS, MAX_PIECES
from tilefit.model.notation.patterns import piece_letters
from tilefit.model.open_groups import OpenGroup, cells_in
from tilefit.model.piece import Apart, Most, Piece, on_grid
from tilefit.model.placement import Placement
from tilefit.model.puzzle import Goal, Puzzle
from tilefit.model.shape import Shape
from tilefit.model.wording import plural
from tilefit.record import changed_fields, replace
from tilefit.studio.service.body import Body
from tilefit.studio.service.palette import is_own, padded
from tilefit.studio.service.sketches import board_sketch, marks_in, size_of, sketch_of

ZONES = ("within", "covers")
PIECE_RULES = ("value", *ZONES, "apart", "pattern")


class DesignPiece(Body):
    name: str
    shape: str
    min: int | None = None
    max: Most = 1
    moves: Moves | None = None
    colour: str | None = None
    off: bool = False  # on show, but no part of the puzzle
    value: int | None = None
    within: list[Cell] | None = None
    covers: list[Cell] | None = None
    apart: Apart | None = None
    pattern: str | None = None

    @classmethod
    def of(cls, piece: Piece, off: bool = False) -> "DesignPiece":
        fields = changed_fields(piece) | {"name": piece.name, "shape": _sketch(piece.shape)}
        if piece.pattern:
            fields["pattern"] = sketch_of(piece_letters(piece.pattern, piece.shape.grid))
        zones = {key: sorted(fields[key]) for key in ZONES if key in fields}
        return cls.model_validate(fields | zones | {"off": off})

    def piece(self, grid: GridName) -> Piece:
        rules = {key: getattr(self, key) for key in PIECE_RULES}
        shape, rules["pattern"] = (
            text and text.replace("//", "|") if grid_named(grid).is_solid else text
            for text in (self.shape, self.pattern)
        )
        return Piece(
            self.name, shape, self.min, self.max, self.moves, self.colour, **rules, grid=grid
        )

    @property
    def has_rules(self) -> bool:
        return (
            bool(self.within or self.covers or self.apart or self.pattern) or self.value is not None
        )


class DesignMark(Body):
    """A label, or a letter of the pattern."""

    cell: Cell
    text: str

    @classmethod
    def of(cls, marks: Iterable[tuple[Cell, str]]) -> list["DesignMark"]:
        return [cls(cell=cell, text=text) for cell, text in marks]


class DesignGroup(Body):
    name: str
    cells: list[Cell]
    count: int = 1
    chosen: list[Cell] = Field(default=[])

    @classmethod
    def of(cls, group: OpenGroup) -> "DesignGroup":
        cells, chosen = sorted(cells_in(group.cells)), sorted(cells_in(group.chosen))
        return cls(name=group.name, cells=cells, count=group.count, chosen=chosen)

    def on(self, board: set[Cell], size: tuple[int, ...]) -> "DesignGroup":
        """Its holes are its choice, or the latest of them if there are too many."""
        cells = {cell for cell in self.cells if is_inside(cell, size)}
        holes = sorted(cells - board, key=lambda cell: (cell not in self.chosen, cell))
        chosen = sorted(holes[: self.count])
        return self.model_copy(
            update={"cells": sorted(cells & board | {*chosen}), "chosen": chosen}
        )


class DesignPlacement(Body):
    piece: str
    cells: list[Cell]

    @classmethod
    def of(cls, placement: Placement) -> "DesignPlacement":
        return cls(piece=placement.piece, cells=list(placement.cells))

    def value(self) -> Placement:
        return Placement(self.piece, self.cells)


class Design(Body):
    """Rules may name cells that a smaller board or a new hole has taken away. They are no part of
    the puzzle, but count again if the cells come back."""

    title: str = ""
    stock_title: bool = False  # it describes a built-in puzzle, so it goes with the first edit
    board: str
    pieces: list[DesignPiece] = Field(max_length=2 * MAX_PIECES)
    moves: Moves = "free"
    goal: Goal = "fill"
    placed: list[DesignPlacement] = Field(default=[], max_length=MAX_CELLS)
    grid: GridName = "square"
    wrap: Wrap | None = None
    pattern: list[DesignMark] = Field(default=[])
    labels: list[DesignMark] = Field(default=[])
    required: list[Cell] = Field(default=[])
    open: list[DesignGroup] = Field(default=[])
    apart: Apart | None = None

    @classmethod
    def of(cls, puzzle: Puzzle, with_palette: bool = True) -> "Design":
        pieces = puzzle.pieces
        return cls(
            title=puzzle.title,
            stock_title=with_palette and _is_stock(puzzle.title),
            board=board_sketch(puzzle.board),
            grid=puzzle.board.grid,
            wrap=puzzle.board.wrap,
            pieces=palette_of(pieces) if with_palette else list(map(DesignPiece.of, pieces)),
            moves=puzzle.moves,
            goal=puzzle.goal,
            placed=[DesignPlacement.of(each) for each in puzzle.placed],
            pattern=DesignMark.of(puzzle.board.pattern),
            labels=DesignMark.of(puzzle.board.labels),
            required=sorted(puzzle.required),
            open=[DesignGroup.of(group) for group in puzzle.open],
            apart=puzzle.apart,
        )

    @model_validator(mode="after")
    def _check_cells(self) -> "Design":
        zones = [getattr(piece, key) or () for piece in self.pieces for key in ZONES]
        lists = [each.cells for each in self.placed] + [each.cells for each in self.open]
        marked = [mark.cell for mark in (*self.pattern, *self.labels)]
        if set(map(len, chain(marked, self.required, *zones, *lists))) - {self.axes}:
            raise ValueError(f"on this grid, a cell has {self.axes} coordinates")
        if self.board.strip(".#?\n"):  # such as a size
            with suppress(PuzzleError):
                self.board = board_sketch(Board.from_text(self.board, grid=self.grid))
        return self

    @property
    def axes(self) -> int:
        return len(grid_named(self.grid).axes)

    @property
    def size(self) -> tuple[int, ...]:
        return size_of(self.board, self.axes)

    @property
    def cells(self) -> set[Cell]:
        return set(marks_in(self.board, self.axes, "\n", blank="#"))

    @property
    def has_markup(self) -> bool:
        return bool(self.pattern or self.labels or self.required or self.open)

    def changed_to(self, puzzle: Puzzle) -> "Design":
        """A variant of this design's puzzle, with the pieces that are off kept as they are."""
        changed = {piece.name: DesignPiece.of(piece) for piece in puzzle.pieces}
        pieces = [changed.get(piece.name, piece) for piece in self.pieces]
        return Design.of(puzzle).model_copy(update={"pieces": pieces})

    def all_pieces(self) -> list[Piece]:
        for name, times in Counter(piece.name for piece in self.pieces).items():
            if times > 1:
                raise PuzzleError(f"two pieces are named {name!r}")
        return [piece.piece(self.grid) for piece in self.pieces]

    def chosen(self) -> tuple[Piece, ...]:
        return tuple(piece.piece(self.grid) for piece in self.pieces if not piece.off)

    def trimmed(self) -> "Design":
        """Without what the rules say of cells that are not there."""
        if not self.has_markup and not any(piece.within or piece.covers for piece in self.pieces):
            return self
        size, cells = self.size, self.cells

        def inside(zone: list[Cell] | None) -> list[Cell] | None:
            return [cell for cell in zone or () if is_inside(cell, size)] or zone

        groups = [group.on(cells, size) for group in self.open]
        change = {
            "pattern": [mark for mark in self.pattern if is_inside(mark.cell, size)],
            "labels": sorted(
                (m for m in self.labels if is_inside(m.cell, size)), key=lambda m: m.cell
            ),
            "required": [cell for cell in self.required if cell in cells],
            "open": [group for group in groups if group.cells],
            "pieces": [
                piece.model_copy(update={key: inside(getattr(piece, key)) for key in ZONES})
                for piece in self.pieces
            ],
        }
        return self.model_copy(update=change)

    @property
    def lack(self) -> str | None:
        """What is still to do before this can be a puzzle."""
        chosen = [piece for piece in self.pieces if not piece.off]
        if not chosen:
            return "choose at least one piece"
        if self.goal == "fit" and any(p.max == "any" and p.min is None for p in chosen):
            return "to fit all of a piece with no limit, say how many copies at least"
        if not self.board.strip("#\n"):
            return "the board is all holes; fill some in"
        for piece in chosen:
            for zone in filter(None, (piece.within, piece.covers)):
                if not any(is_inside(cell, self.size) for cell in zone):
                    return f"the zone of {piece.name} is off the board; mark another, or remove it"
        for group in self.trimmed().open if self.open else ():
            if group.count > len(group.cells):
                cells = plural(len(group.cells), "cell")
                return f"the group {group.name!r} has {cells}, so {group.count:,} cannot stay open"
        return None

    def whole_board(self) -> Board:
        pattern, labels = ({m.cell: m.text for m in each} for each in (self.pattern, self.labels))
        with at("the board"):
            markup: dict[str, Any] = {"pattern": pattern or None, "labels": labels or None}
            if self.grid == "square" or self.board.strip(".#?\n"):
                return Board.from_text(self.board, grid=self.grid, wrap=self.wrap, **markup)
            marks = marks_in(self.board, self.axes, "\n", blank="#")
            optional = [cell for cell, mark in marks.items() if mark == "?"]
            depth, height, width = (1, *self.size)[-3:]
            markup |= {"grid": self.grid, "wrap": self.wrap, "depth": depth}
            return Board(width, height, optional=optional, cells=list(marks), **markup)

    def groups(self) -> tuple[OpenGroup, ...]:
        return tuple(OpenGroup(g.name, g.cells, g.count, g.chosen) for g in self.open)

    def puzzle(self, with_placed: bool = True) -> Puzzle:
        if self.lack:
            raise PuzzleError(self.lack)
        design = self.trimmed()
        return Puzzle(
            design.whole_board(),
            design.chosen(),
            self.goal,
            self.moves,
            [each.value() for each in self.placed] if with_placed else [],
            self.title,
            apart=self.apart,
            required=tuple(design.required),
            open=design.groups(),
        )


def _sketch(shape: Shape) -> str:
    return sketch_of(dict.fromkeys(shape.cells, "#"))


def idle_rules(design: Design) -> list[str]:
    """Sentences about rules that have no effect as things stand."""
    chosen = [piece for piece in design.pieces if not piece.off]
    notes = []
    if lost := len(_marked(design) - _marked(design.trimmed())):
        notes.append(
            f"the board no longer has {plural(lost, 'cell')} that the rules mark; files and links "
            "leave such marks out"
        )
    if any(piece.pattern for piece in chosen) != bool(design.pattern):
        other = "a piece" if design.pattern else "the board"
        notes.append(f"the pattern has no effect until {other} has letters too")
    if design.goal != "most-value" and any(piece.value is not None for piece in chosen):
        notes.append("values count only when the goal is the greatest value")
    if design.goal != "fill" and "?" in design.board and not design.required:
        notes.append(
            "under this goal any cell may stay empty; to insist on some, add required cells"
        )
    return notes


def _marked(design: Design) -> set[Cell]:
    zones = [getattr(piece, key) or () for piece in design.pieces if not piece.off for key in ZONES]
    marks = {mark.cell for mark in (*design.pattern, *design.labels)}
    return marks.union(design.required, *zones, *(group.cells for group in design.open))


def palette_of(pieces: tuple[Piece, ...]) -> list[DesignPiece]:
    chosen = {piece.name for piece in pieces}
    most: Most = "any" if all(piece.max == "any" for piece in pieces) else 1
    return [
        DesignPiece.of(piece)
        if piece.name in chosen
        else DesignPiece.of(replace(piece, max=most), off=True)
        for piece in padded(pieces)
    ]


def with_set(design: Design, named: tuple[Piece, ...]) -> tuple[list[DesignPiece], list[str]]:
    """A design's pieces once a set is chosen, and notes for the user. Their own pieces stay."""
    named = tuple(on_grid(piece, design.grid) for piece in named)
    if design.pieces and all(piece.max == "any" for piece in design.pieces):
        named = tuple(replace(piece, max="any") for piece in named)
    pieces, notes = palette_of(named), []
    own = [piece for piece in design.pieces if is_own(piece.piece(design.grid))]
    if ruled := [p.name for p in design.pieces if p.has_rules and p not in own]:
        notes.append(
            f"The rules of {', '.join(ruled)} went with those pieces; undo brings them back."
        )
    in_set = {piece.name for piece in pieces}
    taken = in_set | {piece.name for piece in own}
    for piece in own:
        name = piece.name
        if name in in_set:
            name = next(new for number in count(2) if (new := f"{name}{number}") not in taken)
            taken.add(name)
            notes.append(f"The set has a piece {piece.name}, so yours is now {name}.")
        pieces.append(piece.model_copy(update={"name": name}))
    return pieces, notes


@lru_cache(maxsize=64)
def _is_stock(title: str) -> bool:
    undated = re.compile(r" for (\w+ )?\d+ \w+$")
    return undated.sub("", title) in (undated.sub("", make().title) for make in BUILTINS.values())
