"""`tilefit sheet`."""

from tilefit.cli.options.making import cell_millimetres, deliver, file_option, solution_for
from tilefit.cli.options.puzzle import puzzle_options
from tilefit.cli.options.search import search_options
from tilefit.cli.output import Status
from tilefit.cli.parsing.declare import option
from tilefit.draw.kit import kit_for
from tilefit.draw.printable import printable_html
from tilefit.model.puzzle import Puzzle
from tilefit.search.control import Options


@puzzle_options
@option("--cell-size", type=cell_millimetres, metavar="MM", help="By default, to suit the page.")
@file_option(".html")
@search_options
def sheet(puzzle: Puzzle, cell_size: float | None, output: str | None, options: Options) -> Status:
    """Make a puzzle sheet to print, with an answer on a page of its own.

    It has the rules, the board and the pieces to cut out, and suits both A4 and US Letter.

    \b
    tilefit sheet tower --output tower.html
    """
    solution = solution_for(puzzle, options)
    if isinstance(solution, Status):
        return solution
    page = printable_html(solution, kit_for(puzzle, solution), cell_size)
    return deliver(page, output, "Open it in a browser, to print it or to save it as a PDF.")
