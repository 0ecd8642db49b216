"""The flags of long searches, which `count` and `list` share."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import click

from tilefit.cli.options.puzzle import Callback
from tilefit.cli.output import duration, note
from tilefit.errors import PuzzleError, Stop
from tilefit.model.puzzle import Puzzle
from tilefit.search.control import Control, Options
from tilefit.search.ledger import ledger_at
from tilefit.search.venue import Venue


def _a_file(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    if name in ("", "-"):
        raise PuzzleError("--checkpoint needs the name of a file")
    return name


_checkpoint_option = click.option(
    "--checkpoint",
    metavar="FILE",
    callback=_a_file,
    help="Save progress there; the same command resumes.",
)
_cluster_option = click.option(
    "--cluster", metavar="ADDRESS", help="Search on a Dask cluster, such as tcp://host:8786."
)


def long_options(command: Callback) -> Callback:
    return _checkpoint_option(_cluster_option(command))


def advise_after(stop: Stop, checkpoint: str | None) -> None:
    if stop == "memory":
        note("More --memory may let it finish.")
    if checkpoint:
        note("The same command resumes from the checkpoint's last save.")


@contextmanager
def venue_at(
    checkpoint: str | None,
    cluster: str | None,
    puzzle: Puzzle,
    question: str,
    control: Control,
    options: Options,
) -> Iterator[Venue]:
    with ExitStack() as stack:
        ledger = stack.enter_context(ledger_at(checkpoint, puzzle, question, control))
        farm = None
        if "answer" in ledger.facts:
            note(f"{checkpoint} holds the finished search.")
        elif ledger.resumed:
            note(f"Resuming from {checkpoint}, after {duration(control.earlier_seconds)}.")
        if cluster is not None and "answer" not in ledger.facts:
            from tilefit.search.cluster import cluster_at

            farm = stack.enter_context(cluster_at(cluster, options["workers"]))
        yield Venue(ledger, farm)
