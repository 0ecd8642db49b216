"""A puzzle as the page edits it. Unlike a `Puzzle`, it may be unfinished."""

import re
from collections import Counter
from functools import lru_cache
from itertools import count

from pydantic import Field

from tilefit.errors import PuzzleError, at
from tilefit.grids.square import Cell, Moves
from tilefit.model.board import Board
from tilefit.model.builtin import BUILTINS
from tilefit.model.check import check_placements
from tilefit.model.limits import MAX_CELLS, MAX_PIECES
from tilefit.model.piece import Most, Piece
from tilefit.model.placement import Placement
from tilefit.model.puzzle import Goal, Puzzle, rules_of
from tilefit.record import changed_fields, replace
from tilefit.studio.service.body import Body
from tilefit.studio.service.palette import is_own, padded


class DesignPiece(Body):
    name: str
    shape: str
    min: int | None = None
    max: Most = 1
    moves: Moves | None = None
    colour: str | None = None
    off: bool = False  # on show, but no part of the puzzle

    @classmethod
    def of(cls, piece: Piece, off: bool = False) -> "DesignPiece":
        fields = changed_fields(piece) | {"name": piece.name, "shape": piece.shape.to_text()}
        return cls.model_validate(fields | {"off": off})

    def value(self) -> Piece:
        return Piece(self.name, self.shape, self.min, self.max, self.moves, self.colour)


class DesignPlacement(Body):
    piece: str
    cells: list[Cell]

    @classmethod
    def of(cls, placement: Placement) -> "DesignPlacement":
        return cls(piece=placement.piece, cells=list(placement.cells))

    def value(self) -> Placement:
        return Placement(self.piece, self.cells)


class Design(Body):
    title: str = ""
    stock_title: bool = False  # it describes a built-in puzzle, so it goes with the first edit
    board: str
    pieces: list[DesignPiece] = Field(max_length=2 * MAX_PIECES)
    moves: Moves = "free"
    goal: Goal = "fill"
    placed: list[DesignPlacement] = Field(default=[], max_length=MAX_CELLS)

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Design":
        return cls(
            title=puzzle.title,
            stock_title=_is_stock(puzzle.title),
            board=puzzle.board.to_text(),
            pieces=palette_of(puzzle.pieces),
            moves=puzzle.moves,
            goal=puzzle.goal,
            placed=[DesignPlacement.of(each) for each in puzzle.placed],
        )

    def changed_to(self, puzzle: Puzzle) -> "Design":
        """A variant of this design's puzzle, with the pieces that are off kept as they are."""
        changed = {piece.name: DesignPiece.of(piece) for piece in puzzle.pieces}
        pieces = [changed.get(piece.name, piece) for piece in self.pieces]
        return Design.of(puzzle).model_copy(update={"pieces": pieces})

    def all_pieces(self) -> list[Piece]:
        for name, times in Counter(piece.name for piece in self.pieces).items():
            if times > 1:
                raise PuzzleError(f"two pieces are named {name!r}")
        return [piece.value() for piece in self.pieces]

    def chosen(self) -> tuple[Piece, ...]:
        return tuple(piece.value() for piece in self.pieces if not piece.off)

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
        return None

    def puzzle(self, with_placed: bool = True) -> Puzzle:
        if self.lack:
            raise PuzzleError(self.lack)
        with at("the board"):
            board = Board.from_text(self.board)
        placed = [each.value() for each in self.placed] if with_placed else []
        return Puzzle(board, self.chosen(), self.goal, self.moves, placed, self.title)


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
    if design.pieces and all(piece.max == "any" for piece in design.pieces):
        named = tuple(replace(piece, max="any") for piece in named)
    pieces, notes = palette_of(named), []
    own = [piece for piece in design.pieces if is_own(piece.value())]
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
    undated = re.compile(r" for \d+ \w+$")
    return undated.sub("", title) in (undated.sub("", make().title) for make in BUILTINS.values())


def misplaced(design: Design, puzzle: Puzzle) -> dict[int, str]:
    """The design's placed pieces that the puzzle has no room for, by index, and why."""
    faults: dict[int, str] = {}
    rules = rules_of(puzzle)
    covered: dict[Cell, Placement] = {}
    copies: Counter[str] = Counter()
    for index, placement in enumerate(each.value() for each in design.placed):
        name = placement.piece
        beneath = {covered[cell] for cell in placement.cells if cell in covered}
        try:
            if name not in rules:
                raise PuzzleError(f"piece {name!r} is no longer in the puzzle")
            if copies[name] == rules[name].max:
                raise PuzzleError(f"piece {name!r} has no copy left")
            check_placements(puzzle, [*beneath, placement])
        except PuzzleError as error:
            faults[index] = str(error)
        else:
            copies[name] += 1
            covered |= dict.fromkeys(placement.cells, placement)
    return faults
