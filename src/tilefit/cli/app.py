"""The group of commands, and the one place where errors become messages and exit statuses."""

import io
import os
import sys

import click

from tilefit.cli.commands.check import check
from tilefit.cli.commands.convert import convert
from tilefit.cli.commands.count import count
from tilefit.cli.commands.cut import cut
from tilefit.cli.commands.estimate import estimate
from tilefit.cli.commands.fillit import fillit
from tilefit.cli.commands.groups import groups
from tilefit.cli.commands.list import list_solutions
from tilefit.cli.commands.positions import positions
from tilefit.cli.commands.puzzles import puzzles
from tilefit.cli.commands.rectangles import rectangles
from tilefit.cli.commands.shapes import shapes
from tilefit.cli.commands.sheet import sheet
from tilefit.cli.commands.show import show
from tilefit.cli.commands.solve import solve
from tilefit.cli.commands.square import square
from tilefit.cli.commands.studio import play, studio
from tilefit.cli.commands.tetrofit import tetrofit
from tilefit.cli.commands.tile_factory import tile_factory
from tilefit.cli.output import Status, note, stop_status
from tilefit.cli.parsing.full import Group
from tilefit.errors import PuzzleError, SearchStopped
from tilefit.timing import timed


@click.group(
    cls=Group, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="tilefit", prog_name="tilefit")
@click.option("--time", is_flag=True, help="Say how many milliseconds the command took.")
def tilefit(time: bool) -> None:
    """Fit polyominoes onto boards.

    \b
    tilefit solve 10x6
    tilefit count --board 8x8 --pieces tetrominoes --repeat
    tilefit list my-puzzle.toml --limit 10
    tilefit studio
    """


tilefit.add_sections(
    {
        "Solving": [solve, count, list_solutions, estimate, check, puzzles],
        "In the browser": [studio, play, tetrofit],
        "Fillit": [fillit, square],
        "Geometry": [shapes, show, positions, groups, rectangles, tile_factory],
        "Files": [convert, cut, sheet],
    }
)


def run(arguments: list[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name must not stop the output
    try:
        with tilefit.make_context("tilefit", arguments or ["--help"]) as context:
            status, milliseconds = timed(tilefit.invoke, context)
        sys.stdout.flush()
        if context.params["time"]:
            note(f"Took {milliseconds:.1f} ms.")
        return int(status or Status.ANSWERED)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        return _refuse(error.format_message())
    except PuzzleError as error:
        return _refuse(str(error))
    except SearchStopped as stop:
        note(f"Stopped: {stop}.")
        return stop_status(stop.cause)
    except MemoryError:
        note("Stopped: out of memory.")
        return Status.LIMIT
    except OSError as error:
        # Python would otherwise try to flush the same bytes again on its way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return Status.ANSWERED
        return _refuse(f"cannot write the output: {error.strerror or error}")


def _refuse(message: str) -> int:
    printable = "".join(c if c.isprintable() else " " for c in message)
    note(f"tilefit: {printable}")
    return Status.BAD_INPUT
