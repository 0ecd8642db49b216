"""The library's warnings, such as of a missing font, for a page to show."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from threading import get_ident

from tilefit.cover import log


@contextmanager
def logged_warnings() -> Iterator[list[str]]:
    """Those of this thread. If a slice ended meanwhile, another request's could be among them."""
    warnings, thread, logger = list[str](), get_ident(), logging.getLogger(log.NAME)

    def note(record: logging.LogRecord) -> bool:
        if record.thread == thread and record.levelno >= logging.WARNING:
            warnings.append(record.getMessage())
        return True

    logger.addFilter(note)
    try:
        yield warnings
    finally:
        logger.removeFilter(note)
