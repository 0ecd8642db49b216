"""The errors that tilefit raises on purpose."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

Stop = Literal["time", "memory", "cancelled"]

STOP_TEXT: dict[Stop, str] = {
    "time": "out of time",
    "memory": "out of memory",
    "cancelled": "interrupted",
}


class TilefitError(Exception):
    """The base of tilefit's own errors."""


class PuzzleError(TilefitError, ValueError):
    """Bad input. The message is one line, with the place and the cause."""


class SearchStopped(TilefitError):
    """A search met a limit before its end. `cause` is "time", "memory" or "cancelled"."""

    def __init__(self, cause: Stop) -> None:
        super().__init__(cause)
        self.cause: Stop = cause

    def __str__(self) -> str:
        return STOP_TEXT[self.cause]


@contextmanager
def at(place: object) -> Iterator[None]:
    """Put a place in front of the message of any `PuzzleError` raised within."""
    try:
        yield
    except PuzzleError as error:
        raise PuzzleError(f"{place}: {error}") from None
