"""What a picture shows, whether it ends up as text or as an image."""

from collections.abc import Iterable

from tilefit.draw.colours import WHITE, colours_of, mix
from tilefit.draw.labels import cell_labels
from tilefit.formats.line.writer import labels_of
from tilefit.grids.square import Cell
from tilefit.model.arrangement import Arrangement, unchecked
from tilefit.model.board import Board
from tilefit.model.marking import Marking
from tilefit.model.piece import Piece
from tilefit.model.puzzle import Puzzle
from tilefit.model.shape import Shape
from tilefit.record import Record, replace

PLAIN, SHADE, WARNING, NEGATIVE = "#8fa3b8", "#5b7390", "#e5636b", "#e9a23b"
PAPER, HOLE = "#f4f1ea", "#3a4048"


class Tile(Record):
    cells: tuple[Cell, ...]
    name: str
    label: str  # tells copies apart
    colour: str

    @property
    def middle(self) -> Cell:
        """The cell nearest to the centre of mass."""
        row, column = (sum(axis) / len(self.cells) for axis in zip(*self.cells, strict=True))
        return min(self.cells, key=lambda cell: (cell[0] - row) ** 2 + (cell[1] - column) ** 2)


class Scene(Record):
    width: int
    height: int
    tiles: tuple[Tile, ...]
    board: Board | None = None

    def owners(self) -> dict[Cell, int]:
        """For each covered cell, the index of its tile."""
        return {cell: index for index, tile in enumerate(self.tiles) for cell in tile.cells}

    def signs(self) -> list[Tile]:
        """A tile for each of the board's labels that no piece covers. Those on holes stand out."""
        if not self.board or not (labels := cell_labels(self.board)):
            return []
        covered, cells = self.owners(), self.board.cells
        return [
            Tile((cell,), text, text, PAPER if cell in cells else HOLE)
            for cell, text in labels.items()
            if cell not in covered
        ]


def scene_of(value: object) -> Scene:
    match value:
        case Scene():
            return value
        case Shape():
            return Scene(value.width, value.height, (Tile(value.cells, "", "#", PLAIN),))
        case Piece(name=name, shape=shape):
            tile = Tile(shape.cells, name, name, colours_of([value])[name])
            return Scene(shape.width, shape.height, (tile,))
        case Board():
            return Scene(value.width, value.height, (), value)
        case Puzzle():
            return scene_of(unchecked(value, value.placed))
        case Marking():
            scene = scene_of(value.puzzle)
            return replace(scene, tiles=(*scene.tiles, *_marks(value)))
        case Arrangement(puzzle=Puzzle(board=board)):
            return Scene(board.width, board.height, tuple(_tiles(value)), board)
    raise TypeError(f"cannot draw a {type(value).__name__}")


def _tiles(arrangement: Arrangement) -> Iterable[Tile]:
    colours = colours_of(arrangement.puzzle.pieces)
    for label, placement in zip(labels_of(arrangement), arrangement.placements, strict=True):
        yield Tile(placement.cells, placement.piece, label, colours[placement.piece])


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
