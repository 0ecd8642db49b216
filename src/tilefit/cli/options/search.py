"""The flags that limit a search and say where it runs, and the search that they make."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import wraps
from typing import Any

from tilefit.cli.output import duration, note
from tilefit.cli.parsing.declare import Callback, option
from tilefit.cli.progress import ProgressLine, cancel_on_ctrl_c
from tilefit.cover import log
from tilefit.cover.control import DEFAULT_MEMORY
from tilefit.errors import PuzzleError, Stop, WorkerError
from tilefit.model.wording import shown
from tilefit.search.entry import Search
from tilefit.search.options import LEAST_MEMORY, Options


def search_options(command: Callback) -> Callback:
    """Gives a command the `options` to pass to a search."""

    @option("--workers", type=int, metavar="N", help="Threads; by default, all cores.")
    @option("--timeout", type=float, metavar="SECONDS", help="Stop after this long.")
    @option("--memory", metavar="SIZE", help="For the search's tables; 2GB by default.")
    @option("--seed", type=int, metavar="N", help="Make other random choices.")
    @option("--verbose", "-v", help="Say which methods are used, and why.")
    @wraps(command)
    def with_options(memory: str | None, verbose: bool, **arguments: Any) -> object:  # noqa: ANN401
        if verbose:
            import logging

            logging.getLogger(log.NAME).addHandler(logging.StreamHandler())
            logging.getLogger(log.NAME).setLevel(logging.INFO)
        given = {name: arguments.pop(name) for name in ("workers", "timeout", "seed")}
        options = {name: value for name, value in given.items() if value is not None}
        options["memory"] = DEFAULT_MEMORY if memory is None else _bytes(memory)
        return command(options=options, **arguments)

    return with_options


def checkpoint_option(command: Callback) -> Callback:
    return option(
        "--checkpoint",
        metavar="FILE",
        type=_a_file,
        help="Save progress there; the same command resumes.",
    )(command)


def long_options(command: Callback) -> Callback:
    """Gives a command its `checkpoint` and `cluster`."""
    cluster = option(
        "--cluster", metavar="ADDRESS", help="Search on a Dask cluster, such as tcp://host:8786."
    )
    return checkpoint_option(cluster(command))


@contextmanager
def searching(
    options: Options,
    checkpoint: str | None = None,
    cluster: str | None = None,
    progress: ProgressLine | None = None,
    gently: bool = True,
) -> Iterator[Search]:
    """A search that shows its progress. Ctrl-C ends it `gently`, or by `KeyboardInterrupt`."""

    def say_resumed(seconds: float, finished: bool) -> None:
        if finished:
            note(f"{checkpoint} holds the finished search.")
        else:
            note(f"Resuming from {checkpoint}, after {duration(seconds)}.")

    with ExitStack() as stack:
        options["cancel"] = stack.enter_context(cancel_on_ctrl_c()) if gently else None
        options["progress"] = stack.enter_context(progress or ProgressLine())
        try:
            yield Search(options, checkpoint=checkpoint, cluster=cluster, on_resume=say_resumed)
        except WorkerError as error:
            if error.may_resume:
                error.args = (f"{error}; {_HOW_TO_RESUME[bool(checkpoint)]}",)
            raise


_HOW_TO_RESUME = {
    True: "the same command resumes from the checkpoint, with or without a cluster",
    False: "with --checkpoint FILE, a later run could have gone on from here",
}


def advise_after(stop: Stop, checkpoint: str | None) -> None:
    if stop == "memory":
        note("More --memory may let it finish.")
    if checkpoint:
        note("The same command resumes from the checkpoint's last save.")


def _a_file(name: str) -> str:
    if name in ("", "-"):
        raise PuzzleError("--checkpoint needs the name of a file")
    return name


def _bytes(size: str) -> int:
    match = re.fullmatch(r"([0-9]{1,12}(?:\.[0-9]+)?) *(?:([kmgt])(?:i?b)?)?", size.strip().lower())
    amount = int(float(match[1]) * 1024 ** " kmgt".index(match[2] or "m")) if match else 0
    if amount < LEAST_MEMORY:
        raise PuzzleError(f"--memory: give at least 1MB, as in 500MB or 4GB, not {shown(size)}")
    return min(amount, 2**60)
