"""The `tilefit` command, one module for each subcommand."""

import os
import signal
import sys
import threading


def stop_signals() -> list[signal.Signals]:
    """Ctrl-C, and what a shutdown or a closed terminal sends, unless `nohup` shields us from it."""
    others = (each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP"))
    return [signal.SIGINT, *(each for each in others if signal.getsignal(each) != signal.SIG_IGN)]


def main() -> None:
    for number in stop_signals()[1:]:
        signal.signal(number, signal.default_int_handler)
    try:  # the import is in here so that even an early Ctrl-C shows no traceback
        from tilefit.cli.app import run

        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    if threading.active_count() > 1:  # a stopped search does not wait for a library to load
        sys.stderr.flush()
        os._exit(status)
    sys.exit(status)
