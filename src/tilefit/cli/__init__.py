"""The `tilefit` command."""

from __future__ import annotations

import gc
import os
import sys

# `signal` only wraps this module in enums, which take a millisecond to make and to use.
TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal as signal
else:
    import _signal as signal


def stop_signals() -> list[int]:
    """Ctrl-C, Ctrl-Break, and what a shutdown or a closed terminal sends, unless under `nohup`."""
    others = (getattr(signal, name, 0) for name in ("SIGTERM", "SIGHUP", "SIGBREAK"))
    return [signal.SIGINT, *(n for n in others if n and signal.getsignal(n) != signal.SIG_IGN)]


def _interrupt(number: int, _: object) -> None:
    # A closing terminal sends two hang-ups, and the second must not strike while results are saved.
    signal.signal(number, signal.SIG_IGN if number == getattr(signal, "SIGHUP", 0) else _interrupt)
    raise KeyboardInterrupt


def main() -> None:
    gc.set_threshold(100_000)  # loading makes many objects and no garbage
    for number in stop_signals()[1:]:
        signal.signal(number, _interrupt)
    try:  # the import is in here so that even an early Ctrl-C shows no traceback
        from tilefit.cli.app import run
        from tilefit.cli.output import guard_streams

        guard_streams()
        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    # Everything is written by now. Python's own exit would spend some milliseconds on freeing what
    # the system frees anyway, and would wait for any library that a stopped search was loading.
    os._exit(status)
