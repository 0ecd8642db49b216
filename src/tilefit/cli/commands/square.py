"""`tilefit square`."""

from tilefit.cli.commands.solve import answer_data, report
from tilefit.cli.options.common import json_option, moves_option
from tilefit.cli.options.input_files import pieces_option
from tilefit.cli.options.search import search_options
from tilefit.cli.output import Status, duration, echo, note, picture, print_json, stop_status
from tilefit.cli.progress import ProgressLine, cancel_on_ctrl_c
from tilefit.errors import STOP_TEXT
from tilefit.fillit.square import smallest_square
from tilefit.grids.grid import Moves
from tilefit.model.piece import Piece
from tilefit.search.options import Options
from tilefit.search.solving import Answer


@pieces_option
@moves_option
@search_options
@json_option
def square(
    pieces: tuple[Piece, ...], moves: Moves | None, options: Options, as_json: bool
) -> Status:
    """Fit pieces into the smallest square.

    \b
    tilefit square --pieces pentominoes
    tilefit square --pieces tetrominoes:TTLLO --moves fixed
    """
    with cancel_on_ctrl_c() as options["cancel"], ProgressLine() as options["progress"]:
        answer = smallest_square(pieces, moves or "free", **options)
    return report_square(answer, as_json)


def report_square(answer: Answer, as_json: bool) -> Status:
    if not answer.solution:
        return report(answer, as_json)
    side = answer.solution.puzzle.board.width
    if as_json:
        print_json({"side": side, **answer_data(answer)})
    else:
        echo(picture(answer.solution))
    time = duration(answer.milliseconds / 1000)
    if answer.stopped:
        note(
            f"Stopped after {time}: {STOP_TEXT[answer.stopped]}. The best square so far is "
            f"{side}x{side}, which is not proved the smallest; none is under "
            f"{answer.bound}x{answer.bound}."
        )
    elif not as_json:
        note(f"The smallest square is {side}x{side}, which is proved; found in {time}.")
    return stop_status(answer.stopped)
