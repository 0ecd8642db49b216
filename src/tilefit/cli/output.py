"""Results go to standard output, and everything else to standard error."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from enum import IntEnum
from typing import TYPE_CHECKING

from tilefit.errors import Stop

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

    from tilefit.model.drawable import Figure

ON_WINDOWS = sys.platform == "win32"


class Status(IntEnum):
    NO_SOLUTIONS = -1  # answered, with a total of 0; `puzzle_options` makes it ANSWERED
    ANSWERED = 0
    IMPOSSIBLE = 1
    BAD_INPUT = 2
    LIMIT = 3
    INTERRUPTED = 130


def stop_status(cause: Stop | None) -> Status:
    if cause in (None, "limit"):
        return Status.ANSWERED
    return Status.INTERRUPTED if cause == "cancelled" else Status.LIMIT


class _Messages(io.FileIO):
    """Standard error. A message that cannot be shown is dropped, so it never costs a result."""

    def write(self, data: ReadableBuffer, /) -> int:
        with suppress(OSError):
            if written := super().write(data):
                return written
        return memoryview(data).nbytes


def guard_streams() -> None:
    """A closed stream gets a stand-in that fails each write, so that no file takes its number."""
    for number in 0, 1, 2:
        try:
            os.fstat(number)
        except OSError:
            os.open(os.devnull, os.O_RDONLY)
    if sys.stdout is None:
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(io.FileIO(1, "w", closefd=False)))
    if ON_WINDOWS and sys.stderr and sys.stderr.isatty():
        return  # only Python's own stream can write every letter to a console
    messages = io.BufferedWriter(_Messages(2, "w", closefd=False))
    encoding = sys.stderr.encoding if sys.stderr else None
    sys.stderr = io.TextIOWrapper(messages, encoding, "backslashreplace", line_buffering=True)


def echo(result: str | bytes) -> None:
    """Text gets a line end; bytes go out just as they are."""
    if isinstance(result, bytes):
        sys.stdout.buffer.write(result)
    else:
        sys.stdout.write(f"{result}\n")
    sys.stdout.flush()


def note(message: str, end: str = "\n") -> None:
    print(message, end=end, file=sys.stderr, flush=True)


def print_json(data: object) -> None:
    import json

    echo(json.dumps(data))


def picture(value: object) -> str:
    """A value in colour if standard output is a terminal that wants it, or else in letters."""
    from tilefit.draw.terminal.plain import text

    terminal = os.environ.get("TERM", "")
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or terminal == "dumb":
        return text(value)
    if not _enable_escapes():
        return text(value)
    from tilefit.draw.terminal.coloured import coloured

    # Most terminals take 24-bit colour without saying so; these two are the common exceptions.
    limited = os.environ.get("TERM_PROGRAM") == "Apple_Terminal" or terminal.startswith("screen")
    drawn = coloured(value, true_colour=not limited or "COLORTERM" in os.environ)
    try:
        drawn.encode(sys.stdout.encoding)
    except UnicodeEncodeError:  # such as the halves of triangles, or a label
        return text(value)
    return drawn


def _enable_escapes() -> bool:
    """Whether the terminal obeys colour codes. A Windows console prints them unless it is asked."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        virtual_terminal_processing = 4
        kernel32, mode = ctypes.windll.kernel32, ctypes.c_uint32()
        console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        return bool(
            kernel32.GetConsoleMode(console, ctypes.byref(mode))
            and kernel32.SetConsoleMode(console, mode.value | virtual_terminal_processing)
        )
    return True


def sheet(figures: Iterable[Figure], indent: int = 0) -> str:
    """Captioned pictures side by side, as many to a band as the terminal has room for."""
    from tilefit.draw.terminal.figures import text_sheet

    return text_sheet(figures, picture, columns() - indent)


def columns() -> int:
    import shutil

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
