"""`tilefit cut`."""

from tilefit.cli.options.making import (
    cell_millimetres,
    deliver,
    file_option,
    millimetres,
    solution_for,
)
from tilefit.cli.options.puzzle import puzzle_options
from tilefit.cli.options.search import search_options
from tilefit.cli.output import Status
from tilefit.cli.parsing.declare import option
from tilefit.draw.kit import is_unlimited, kit_for
from tilefit.errors import PuzzleError
from tilefit.model.puzzle import Puzzle
from tilefit.model.wording import plural
from tilefit.search.control import Options


@puzzle_options
@option("--cell-size", type=cell_millimetres, default=15.0, metavar="MM", help="15 mm by default.")
@option(
    "--clearance",
    type=millimetres,
    default=0.2,
    metavar="MM",
    help="The gap between neighbours; 0.2 mm by default.",
)
@file_option(".svg")
@search_options
def cut(
    puzzle: Puzzle, cell_size: float, clearance: float, output: str | None, options: Options
) -> Status:
    """Draw the pieces and a tray in millimetres, for a laser cutter or scissors.

    Red lines cut and blue ones mark. The tray is a frame to glue onto a base. A piece without a
    limit gets as many copies as one solution uses.

    \b
    tilefit cut scott --cell-size 20 --output scott.svg
    """
    from tilefit.draw.cutting import cutting_svg

    if clearance > cell_size / 2:
        raise PuzzleError(f"--clearance: give at most half a cell, which is {cell_size / 2:g} mm")
    solution = solution_for(puzzle, options) if is_unlimited(puzzle) else None
    if isinstance(solution, Status):
        return solution
    kit = kit_for(puzzle, solution)
    drawing, (across, down) = cutting_svg(puzzle, kit, cell_size, clearance)
    advice = f"{plural(len(kit), 'piece')} and a tray take {across:.0f} x {down:.0f} mm."
    return deliver(drawing, output, advice)
