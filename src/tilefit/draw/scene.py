"""What a picture shows, whether it ends up as text or as an image."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from string import ascii_lowercase

from tilefit.draw.colours import (
    OPEN_COLOURS,
    OPTIONAL,
    PAPER,
    WHITE,
    colours_of,
    letter_colours,
    mix,
)
from tilefit.formats.line.writer import labels_of
from tilefit.grids.grid import Cell, Grid, grid_named
from tilefit.model.arrangement import Arrangement, unchecked
from tilefit.model.board import Board
from tilefit.model.letters import ANY_CELL, Lettered, as_placed, ways_of
from tilefit.model.marking import Marking
from tilefit.model.notation.patterns import piece_letters
from tilefit.model.piece import Piece
from tilefit.model.puzzle import Puzzle, rules_of
from tilefit.model.rules import PieceRule
from tilefit.model.shape import Shape
from tilefit.model.totals import lines_of
from tilefit.record import Record, replace

PLAIN, SHADE, WARNING, NEGATIVE = "#8fa3b8", "#5b7390", "#e5636b", "#e9a23b"
PATTERN_TINT, OPEN_TINT = 0.36, 0.22
BARE = -1  # in place of the index of a tile, for a cell that none covers


class Tile(Record):
    cells: tuple[Cell, ...]
    name: str
    label: str  # tells copies apart
    colour: str
    letters: Lettered = ()  # of a pattern
    value: int | None = None


class Scene(Record):
    """Tiles, perhaps on a board. The `puzzle` is there for the rules that it has for cells."""

    grid: Grid  # with no edges joined
    extent: tuple[int, ...]
    tiles: tuple[Tile, ...]
    board: Board | None = None
    puzzle: Puzzle | None = None

    @property
    def frame(self) -> Collection[Cell]:
        cells = self.board.cells | self.labels.keys() if self.board else self.owners().keys()
        return self.grid.frame(cells, self.extent)

    def owners(self) -> dict[Cell, int]:
        """For each covered cell, the index of its tile."""
        return {cell: index for index, tile in enumerate(self.tiles) for cell in tile.cells}

    @cached_property
    def labels(self) -> dict[Cell, str]:
        """The labels of the cells that no piece covers."""
        return self._uncovered(dict(self.board.labels) if self.board else {})

    @cached_property
    def letters(self) -> dict[Cell, str]:
        """The letters of the board's pattern that no piece covers."""
        board = self.board
        return self._uncovered(
            {c: x for c, x in board.pattern if c in board.cells} if board else {}
        )

    @cached_property
    def zone_letters(self) -> dict[Cell, str]:
        """For each cell that no piece covers, the letters of the zones that it lies in."""
        found: dict[Cell, str] = {}
        for zone, letter in (zones_of(self.puzzle) if self.board and self.puzzle else {}).items():
            found.update({cell: found.get(cell, "") + letter for cell in zone})
        return self._uncovered(found)

    @cached_property
    def required(self) -> list[Cell]:
        """The cells that must still be covered, where others need not be."""
        cells = rules_of(self.puzzle).required if self.board and self.puzzle else ()
        return sorted(self._uncovered(dict.fromkeys(cells, "")))

    @cached_property
    def open_groups(self) -> list[tuple[frozenset[Cell], str]]:
        """The cells and the colour of each group in which a choice is left."""
        groups = rules_of(self.puzzle).undecided if self.board and self.puzzle else []
        return [
            (group.cells, OPEN_COLOURS[number % len(OPEN_COLOURS)])
            for number, group in enumerate(groups)
            if group.left_open
        ]

    @cached_property
    def line_totals(self) -> dict[Cell, int]:
        """Each row's number and each column's, at the place just past its end on a flat board."""
        if not (self.board and self.puzzle and self.puzzle.total) or self.grid.is_solid:
            return {}
        (height, width), (rows, columns, _) = self.extent, lines_of(self.board, self.puzzle.total)
        if self.board.wrap:  # the seams are drawn there
            height, width = height + 1, width + 1
        numbers = [((row, width), each) for row, each in enumerate(rows)]
        numbers += [((height, column), each) for column, each in enumerate(columns)]
        return {place: number for place, number in numbers if number is not None}

    @cached_property
    def other_totals(self) -> list[tuple[frozenset[Cell], int]]:
        if not (self.board and self.puzzle and self.puzzle.total):
            return []
        cells, others = self.board.cells, lines_of(self.board, self.puzzle.total).others
        return [(cells & each.cells, each.covered) for each in others if cells & each.cells]

    @cached_property
    def palette(self) -> dict[str, str]:
        """The colour of each letter of the patterns."""
        board = self.puzzle.board if self.puzzle else self.board
        every = [*(board.pattern if board else ())]
        every += (each for tile in self.tiles for each in tile.letters)
        letters = {letter for _, letter in every}
        for piece in self.puzzle.pieces if self.puzzle else ():
            letters.update(piece.pattern or "")
        return letter_colours(letters - {ANY_CELL, *"./|"})

    @cached_property
    def tints(self) -> dict[Cell, str]:
        """The colour of each cell of the board that is not plain paper."""
        tints = dict.fromkeys(self.board.optional if self.board else (), OPTIONAL)
        for cells, colour in self.open_groups:
            tints |= dict.fromkeys(cells, mix(PAPER, colour, OPEN_TINT))
        for cell, letter in self.letters.items():
            colour = self.palette[letter]
            tints[cell] = WHITE if colour == WHITE else mix(PAPER, colour, PATTERN_TINT)
        return tints

    def _uncovered(self, marks: Mapping[Cell, str]) -> dict[Cell, str]:
        covered = self.owners() if marks else {}
        return {cell: mark for cell, mark in marks.items() if cell not in covered}


def scene_of(value: object) -> Scene:
    match value:
        case Scene():
            return value
        case Shape():
            return Scene(value.geometry, value.extent, (Tile(value.cells, "", "#", PLAIN),))
        case Piece(name=name, shape=shape):
            blocks = piece_letters(value.pattern, shape.grid) if value.pattern else {}
            letters = lettered(blocks.items())
            tile = Tile(shape.cells, name, name, colours_of([value])[name], letters, value.value)
            return Scene(shape.geometry, shape.extent, (tile,))
        case Board():
            return Scene(grid_named(value.grid), value.extent, (), value)
        case Puzzle():
            return scene_of(unchecked(value, value.placed))
        case Marking():
            scene = scene_of(value.puzzle)
            return replace(scene, tiles=(*scene.tiles, *_marks(value)))
        case Arrangement(puzzle=Puzzle(board=board) as puzzle):
            return replace(scene_of(board), tiles=tuple(_tiles(value)), puzzle=puzzle)
    raise TypeError(f"cannot draw a {type(value).__name__}")


def lettered(blocks: Iterable[tuple[Cell, str]]) -> Lettered:
    return tuple(block for block in blocks if block[1] != ANY_CELL)


def shown_value(puzzle: Puzzle, rule: PieceRule) -> int | None:
    return rule.score if puzzle.goal == "most-value" else None


def zones_of(puzzle: Puzzle) -> dict[frozenset[Cell], str]:
    """A small letter for each set of cells that a piece is tied to, while the letters last."""
    zones = (zone for rule in rules_of(puzzle).values() for zone in (rule.within, rule.covers))
    return dict(zip(dict.fromkeys(filter(None, zones)), ascii_lowercase, strict=False))


def _tiles(arrangement: Arrangement) -> Iterable[Tile]:
    puzzle, grid = arrangement.puzzle, arrangement.puzzle.board.geometry
    colours, rules = colours_of(puzzle.pieces), rules_of(puzzle)
    for label, placement in zip(labels_of(arrangement), arrangement.placements, strict=True):
        name, rule = placement.piece, rules[placement.piece]
        letters: Lettered = ()
        if rule.pattern:
            letters = lettered(as_placed(ways_of(rule), placement.cells, grid, rules.letters))
        yield Tile(placement.cells, name, label, colours[name], letters, shown_value(puzzle, rule))


def _marks(marking: Marking) -> Iterable[Tile]:
    if marking.is_shading:
        cells = tuple(cell for cell, _ in marking.weights)
        if cells:
            yield Tile(cells, "", "*", WARNING if marking.modulus is None else SHADE)
        return
    heaviest = max(abs(weight) for _, weight in marking.weights)
    for cell, weight in marking.weights:
        colour = mix(WHITE, SHADE if weight > 0 else NEGATIVE, 0.2 + 0.6 * abs(weight) / heaviest)
        yield Tile((cell,), str(weight), str(weight), colour)
