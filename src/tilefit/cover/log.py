"""Messages for the logger "tilefit", without the cost of loading `logging` for nothing."""

from __future__ import annotations

import sys

NAME = "tilefit"


def info(message: str, *arguments: object) -> None:
    if logging := sys.modules.get("logging"):  # otherwise nobody can be listening
        logging.getLogger(NAME).info(message, *arguments)


def warning(message: str, *arguments: object) -> None:
    import logging

    logging.getLogger(NAME).warning(message, *arguments)
