"""Timing a call."""

from __future__ import annotations

from collections.abc import Callable
from time import perf_counter
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def timed(
    function: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
) -> tuple[Result, float]:
    """Call a function, and give its result and the milliseconds of wall time that it took.

    A lazy function such as `solutions` returns at once; time `lambda: list(solutions(puzzle))`.
    """
    started = perf_counter()
    result = function(*args, **kwargs)
    return result, 1000 * (perf_counter() - started)
