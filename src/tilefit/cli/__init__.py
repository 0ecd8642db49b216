"""The `tilefit` command."""

from __future__ import annotations

import gc
import os
import signal
import sys


def stop_signals() -> list[signal.Signals]:
    """Ctrl-C, and what a shutdown or a closed terminal sends, unless `nohup` shields us from it."""
    others = (each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP"))
    return [signal.SIGINT, *(each for each in others if signal.getsignal(each) != signal.SIG_IGN)]


def main() -> None:
    gc.set_threshold(100_000)  # loading makes many objects and no garbage
    for number in stop_signals()[1:]:
        signal.signal(number, signal.default_int_handler)
    try:  # the import is in here so that even an early Ctrl-C shows no traceback
        from tilefit.cli.app import run

        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    # Everything is written by now. Python's own exit would spend some milliseconds on freeing what
    # the system frees anyway, and would wait for any library that a stopped search was loading.
    os._exit(status)
