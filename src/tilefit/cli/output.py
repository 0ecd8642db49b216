"""Results go to standard output, and everything else to standard error."""

import json
import os
import shutil
import sys
from collections.abc import Iterable
from enum import IntEnum

import click

from tilefit.draw.sheet import Figure, text_sheet
from tilefit.draw.terminal import coloured
from tilefit.draw.text import text
from tilefit.errors import Stop


class Status(IntEnum):
    ANSWERED = 0
    IMPOSSIBLE = 1
    BAD_INPUT = 2
    LIMIT = 3
    INTERRUPTED = 130


def stop_status(cause: Stop | None) -> Status:
    if cause is None:
        return Status.ANSWERED
    return Status.INTERRUPTED if cause == "cancelled" else Status.LIMIT


def note(message: str) -> None:
    click.echo(message, err=True)


def print_json(data: object) -> None:
    print(json.dumps(data), flush=True)


def picture(value: object) -> str:
    """A value in colour if standard output is a terminal that wants it, or else in letters."""
    terminal = os.environ.get("TERM", "")
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or terminal == "dumb":
        return text(value)
    # Most terminals take 24-bit colour without saying so; these two are the common exceptions.
    limited = os.environ.get("TERM_PROGRAM") == "Apple_Terminal" or terminal.startswith("screen")
    return coloured(value, true_colour=not limited or "COLORTERM" in os.environ)


def sheet(figures: Iterable[Figure], indent: int = 0) -> str:
    """Captioned pictures side by side, as many to a band as the terminal has room for."""
    return text_sheet(figures, picture, columns() - indent)


def columns() -> int:
    return min(max(shutil.get_terminal_size().columns, 20), 100)


def duration(seconds: float) -> str:
    if seconds < 1:
        return f"{1000 * seconds:.{int(seconds < 0.1)}f} ms"
    for unit, length, limit in (
        ("s", 1, 120),
        ("min", 60, 120),
        ("h", 3600, 48),
        ("days", 86400, 730),
    ):
        if seconds < length * limit:
            return f"{seconds / length:.{int(seconds < 10 * length)}f} {unit}"
    return "years"
