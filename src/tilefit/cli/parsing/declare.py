"""How a command says what it takes.

Loading click takes longer than a small count. So parameters are declared as plain data, which
`quick.py` reads for a well-formed command line, and `full.py` hands to click for all else.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from tilefit.record import Record

Callback = Callable[..., object]
Function = TypeVar("Function", bound=Callback)


class BadValue(Exception):
    """Raised by a parameter's `type`. The message is put after the flag's name."""


class Parameter(Record):
    """An option, or without flags an argument. With no metavar, an option takes no value."""

    name: str
    flags: tuple[str, ...] = ()
    metavar: str | None = None
    help: str | None = None
    type: Callable[[str], Any] | None = None
    choices: tuple[str, ...] = ()
    within: tuple[int, int | None] | None = None  # the least and the most of a whole number
    default: object = None
    multiple: bool = False
    required: bool = False

    @property
    def is_switch(self) -> bool:
        return bool(self.flags) and self.metavar is None

    def __call__(self, command: Function) -> Function:
        """As a decorator. `functools.wraps` carries the parameters over to a wrapper."""
        vars(command)["parameters"] = (self, *parameters_of(command))
        return command


def option(*flags: str, name: str = "", **settings: Any) -> Parameter:  # noqa: ANN401
    return Parameter(name or flags[0].lstrip("-").replace("-", "_"), flags, **settings)


def argument(name: str, **settings: Any) -> Parameter:  # noqa: ANN401
    return Parameter(name, **settings)


def parameters_of(command: Callback) -> tuple[Parameter, ...]:
    parameters: tuple[Parameter, ...] = vars(command).get("parameters", ())
    return parameters
