"""The errors that tilefit raises on purpose."""

from __future__ import annotations

from typing import Literal

Stop = Literal["time", "memory", "cancelled", "limit"]

STOP_TEXT: dict[Stop, str] = {
    "time": "out of time",
    "memory": "out of memory",
    "cancelled": "interrupted",
    "limit": "the limit was reached",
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


class WorkerError(PuzzleError):
    """The executor or the cluster that a search was given has failed it."""

    may_resume = False  # whether the search had begun


class SearchStopped(TilefitError):
    """A search met a limit before its end. `cause` is "time", "memory" or "cancelled"."""

    advice = ""  # on what would help

    def __init__(self, cause: Stop) -> None:
        super().__init__(cause)
        self.cause: Stop = cause

    def __str__(self) -> str:
        return "; ".join(filter(None, [STOP_TEXT[self.cause], self.advice]))


class at:  # a class, since a generator would take longer than building a small value
    """Puts a place in front of the message of any `PuzzleError` raised within."""

    def __init__(self, place: object) -> None:
        self._place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, PuzzleError):
            error.args = (f"{self._place}: {error}",)
