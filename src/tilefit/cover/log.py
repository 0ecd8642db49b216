"""Messages for the logger "tilefit", without the cost of loading `logging` for nothing."""

from __future__ import annotations

import sys
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from logging import Logger

NAME = "tilefit"


def info(message: str, *arguments: object) -> None:
    if "logging" in sys.modules:  # otherwise nobody can be listening
        _logger().info(message, *arguments)


def warning(message: str, *arguments: object) -> None:
    _logger().warning(message, *arguments)


@cache
def _logger() -> Logger:
    import logging

    return logging.getLogger(NAME)
