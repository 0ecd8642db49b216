"""The `tilefit` command, one module for each subcommand."""

import sys


def main() -> None:
    try:  # the import is in here so that even an early Ctrl-C shows no traceback
        from tilefit.cli.app import run

        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    sys.exit(status)
