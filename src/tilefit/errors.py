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
_METAVARS = {"cell": "MARK", "problem": "NUMBER", "reading": "NAME"}


class TilefitError(Exception):
    """The base of tilefit's own errors."""


class PuzzleError(TilefitError, ValueError):
    """Bad input. The message is one line, with the place and the cause."""


class ChoiceNeeded(PuzzleError):
    """A file can be read in several ways. Read it again with `option` set to one of `choices`.

    For the option "reading", `drawings` shows in plain text what each choice would give.
    """

    def __init__(
        self,
        question: str,
        option: Literal["cell", "problem", "reading"],
        choices: tuple[str, ...],
        drawings: tuple[str, ...] = (),
    ) -> None:
        super().__init__(f"{question} Say so with --{option} {_METAVARS[option]}")
        self.question, self.option, self.choices = question, option, choices
        self.drawings = drawings
        for choice, drawing in zip(choices, drawings, strict=False):
            self.add_note(f"\n--{option} {choice}\n{drawing}")

    def __reduce__(self) -> tuple[object, ...]:
        arguments = self.question, self.option, self.choices, self.drawings
        return type(self), arguments, {"args": self.args}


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
        error.args = (f"{place}: {error}",)
        raise
