"""From the shapes that a reader found to a set of pieces with names, and a report of them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count
from string import ascii_uppercase
from typing import NamedTuple

from tilefit.errors import PuzzleError, at
from tilefit.formats.draft import PuzzleDraft, Source
from tilefit.formats.stated_rules import StatedRule, notes_on, ruled, ruled_piece
from tilefit.grids.grid import Cell, GridName, grid_named
from tilefit.model.board import Board
from tilefit.model.limits import MAX_PIECES, within_limit
from tilefit.model.piece import Most, Piece, grid_of
from tilefit.model.shape import Shape
from tilefit.model.wording import listed, plural
from tilefit.record import replace

USUAL_PIECE_SIZE = 100  # cells, at most; it bounds the work of reading loose text
LEAST_BESIDE_A_BOARD = 4  # pieces; with fewer, the areas may match by chance


class FoundShape(NamedTuple):
    line: int
    cells: Collection[Cell]
    name: str = ""
    copies: Most = 1
    grid: GridName = "square"
    rules: tuple[StatedRule, ...] = ()  # its own
    outer: tuple[StatedRule, ...] = ()  # those of the file or the set that it is in

    @property
    def shape(self) -> Shape:
        return Shape(self.cells, grid=self.grid)

    @property
    def is_whole(self) -> bool:
        return len(list(grid_named(self.grid).regions(self.cells))) == 1


def source_of(found: Sequence[FoundShape], notes: Iterable[str] = ()) -> Source:
    within_limit(len(found), MAX_PIECES, "or more kinds of piece")
    pieces: dict[str, Piece] = {}
    spare_names = _spare_names({each.name for each in found})
    common = set(found[0].outer).intersection(*(each.outer for each in found))
    shared = [rule for rule in found[0].outer if rule in common]
    for each in found:
        with at(f"line {each.line}"):
            name = each.name or next(spare_names)
            piece = Piece(name, each.shape, max=each.copies)
        if own := [*each.rules, *(rule for rule in each.outer if rule not in common)]:
            piece = ruled_piece(piece, own, shared)
        with at(f"line {each.line}"):
            pieces[name] = _joined(pieces[name], piece) if name in pieces else piece
    source = ruled(Source(PuzzleDraft(pieces=tuple(pieces.values())), "pieces"), shared)
    notes = [*notes, *source.notes, *notes_on(rule for each in found for rule in each.rules)]
    return source._replace(notes=(*_summary(source.draft.pieces or ()), *dict.fromkeys(notes)))


def with_its_board(found: Sequence[FoundShape], notes: Iterable[str]) -> Source | None:
    """Some files draw the board among the pieces. It has the area of all the others together."""
    *others, largest = sorted(found, key=lambda each: len(each.cells))
    areas = [0 if each.copies == "any" else len(each.cells) * each.copies for each in others]
    if len(others) < LEAST_BESIDE_A_BOARD or sum(areas) != len(largest.cells) or min(areas) < 2:
        return None
    note = f"The drawing of {len(largest.cells):,} cells was taken as the board."
    source = source_of([each for each in found if each is not largest], [*notes, note])
    draft = source.draft | PuzzleDraft(Board.from_shape(largest.shape))
    return ruled(Source(draft, "board and pieces", source.notes), largest.rules)


def _summary(pieces: Sequence[Piece]) -> Iterator[str]:
    sizes = listed((f"{piece.name} ({len(piece.shape)})" for piece in pieces), 13)
    yield f"Read {plural(len(pieces), 'piece')}, with these numbers of cells: {sizes}."
    if grid_of(pieces):
        yield f"They are pieces of {pieces[0].shape.geometry.noun}."
    if several := [f"{piece.name} ({piece.max})" for piece in pieces if piece.max != 1]:
        yield f"These have a quantity other than 1: {listed(several, 13)}."


def _spare_names(taken: set[str]) -> Iterator[str]:
    """A to Z, then A2 to Z2, and so on."""
    names = (f"{letter}{lap if lap > 1 else ''}" for lap in count(1) for letter in ascii_uppercase)
    return (name for name in names if name not in taken)


def _joined(first: Piece, second: Piece) -> Piece:
    """A name that comes again adds copies."""
    moves = first.moves or first.shape.geometry.default_moves
    if second.shape not in first.shape.orientations(moves):
        raise PuzzleError(f"two different shapes are named {first.name!r}")
    if replace(second, shape=first.shape, min=first.min, max=first.max) != first:
        raise PuzzleError(f"two pieces with different rules are named {first.name!r}")
    if (first.min is None) != (second.min is None):
        raise PuzzleError(f"only one of the pieces named {first.name!r} has a min")
    least = None if first.min is None else first.min + (second.min or 0)
    if first.max == "any" or second.max == "any":
        return replace(first, min=least, max="any")
    return replace(first, min=least, max=first.max + second.max)
