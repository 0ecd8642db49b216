"""The `tilefit` command, one module for each subcommand."""

import os
import sys
import threading


def main() -> None:
    try:  # the import is in here so that even an early Ctrl-C shows no traceback
        from tilefit.cli.app import run

        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    if threading.active_count() > 1:  # a stopped search does not wait for a library to load
        sys.stderr.flush()
        os._exit(status)
    sys.exit(status)
