"""`tilefit shapes`."""

from collections import defaultdict

from tilefit.cli.options.assembling import drawn_shape
from tilefit.cli.options.common import encoding_option, json_option, moves_option, reading_option
from tilefit.cli.options.input_files import names_a_file, pieces_from
from tilefit.cli.output import echo, print_json, sheet
from tilefit.cli.parsing.declare import argument
from tilefit.grids.grid import Moves
from tilefit.model.orientation import chosen_pieces
from tilefit.model.piece import Piece
from tilefit.model.shape import Shape
from tilefit.record import replace

Entry = tuple[list[str], Piece | Shape]  # the names that a picture goes by, and its subject


@argument("choice", metavar="[SET]", default="pentominoes")
@moves_option
@reading_option
@encoding_option
@json_option
def shapes(
    choice: str, moves: Moves | None, reading: str | None, encoding: str | None, as_json: bool
) -> None:
    """Draw a set of pieces, or one piece's orientations.

    \b
    tilefit shapes tetrominoes    # a set; by default, the pentominoes
    tilefit shapes L              # a pentomino's orientations
    tilefit shapes L1             # just one of them
    tilefit shapes tetrominoes:J  # a piece of another set
    tilefit shapes '###/#.#'      # any shape that you draw
    tilefit shapes mine.txt       # the pieces of a file
    """
    entries = _entries(choice, moves, reading, encoding)
    if as_json:
        print_json([_data(names, _shape_of(subject)) for names, subject in entries])
        return
    echo(sheet((_caption(names, subject), subject) for names, subject in entries))


def _caption(names: list[str], subject: Piece | Shape) -> str:
    shape = _shape_of(subject)
    title = " = ".join(names)
    if isinstance(subject, Piece) and subject.max != 1:
        title += " (any number)" if subject.max == "any" else f" x{subject.max}"
    return f"{title}\n{shape.geometry.boundary} {shape.perimeter}"


def _entries(
    choice: str, moves: Moves | None, reading: str | None, encoding: str | None
) -> list[Entry]:
    if not names_a_file(choice) and (shape := drawn_shape(choice)):
        return _orientations(shape, "", _motions(shape, moves))
    is_file = names_a_file(choice)
    pieces, number = (
        (pieces_from([choice], None, reading, encoding), None) if is_file else chosen_pieces(choice)
    )
    if len(pieces) > 1 and number is None:
        return [([piece.name], piece) for piece in pieces]
    entries = []
    for piece in pieces:
        prefix = piece.name + "@" * piece.name[-1].isdigit()
        numbers = _motions(piece.shape, piece.moves or moves) if number is None else (number,)
        entries += _orientations(piece, prefix, numbers)
    return entries


def _motions(shape: Shape, moves: Moves | None) -> tuple[int, ...]:
    return shape.geometry.allowed[moves or shape.geometry.default_moves]


def _orientations(subject: Piece | Shape, prefix: str, numbers: tuple[int, ...]) -> list[Entry]:
    names = defaultdict(list)
    for number in numbers:
        names[_shape_of(subject).oriented(number)].append(f"{prefix}{number}")
    if isinstance(subject, Shape):
        return [(same, shape) for shape, same in names.items()]
    return [(same, replace(subject, shape=shape, pattern=None)) for shape, same in names.items()]


def _shape_of(subject: Piece | Shape) -> Shape:
    return subject if isinstance(subject, Shape) else subject.shape


def _data(names: list[str], shape: Shape) -> dict[str, object]:
    return {
        "name": names[0],
        "same": names[1:],
        "shape": shape.to_text(),
        "perimeter": shape.perimeter,
    }
