"""`tilefit rectangles`."""

from tilefit.cli.options.common import draw_option, json_option, moves_option, one_output
from tilefit.cli.options.input_files import pieces_option
from tilefit.cli.options.search import search_options
from tilefit.cli.output import echo, note, picture, print_json
from tilefit.cli.parsing.declare import option
from tilefit.cli.progress import ProgressLine, cancel_on_ctrl_c
from tilefit.errors import PuzzleError
from tilefit.factory.rectangles import rectangles as filled_rectangles
from tilefit.formats.json import placements_data
from tilefit.grids.grid import Moves
from tilefit.model.piece import Piece
from tilefit.model.wording import plural
from tilefit.record import replace
from tilefit.search.options import Options


@pieces_option
@option("--repeat", help="Allow any number of copies of each piece.")
@option("--up-to", within=(1, 200), metavar="N", help="Try every rectangle with sides up to N.")
@moves_option
@draw_option
@search_options
@json_option
def rectangles(
    pieces: tuple[Piece, ...],
    repeat: bool,
    up_to: int | None,
    moves: Moves | None,
    draw: bool,
    options: Options,
    as_json: bool,
) -> None:
    """Print the rectangles that all of a set's pieces fill together.

    With --up-to, print those that any of the pieces tile.

    \b
    tilefit rectangles --pieces pentominoes
    tilefit rectangles --pieces pentominoes:Y --repeat --up-to 16
    """
    one_output(draw, as_json)
    if repeat and up_to is None:
        raise PuzzleError("--repeat needs --up-to N, the longest side to try")
    pieces = tuple(replace(piece, max="any") for piece in pieces) if repeat else pieces
    found = 0
    with cancel_on_ctrl_c() as options["cancel"], ProgressLine() as progress:
        options["progress"] = progress
        for solution in filled_rectangles(pieces, moves or "free", up_to=up_to, **options):
            progress.clear()
            found += 1
            size = f"{solution.puzzle.board.width}x{solution.puzzle.board.height}"
            if as_json:
                print_json({"board": size, "placements": placements_data(solution)})
            else:
                echo(f"{size}\n{picture(solution)}\n" if draw else size)
    note(f"{plural(found, 'rectangle')}.")
