"""Timing things side by side."""

import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import TypeVar
from unittest.mock import patch

from tilefit.cover import tuning

TILEFIT = str(Path(sys.executable).with_name("tilefit"))

Result = TypeVar("Result")
Trial = Callable[[], tuple[object, float]]  # an answer, and the seconds that it took


@dataclass(frozen=True)
class Settings:
    rounds: int
    inputs: int
    peers: dict[str, str]
    fillits: dict[str, str]
    files: Path | None
    seed: int


def without(*methods: str) -> AbstractContextManager[object]:
    """Switches some of the solver's methods off, in this process."""
    return patch.object(tuning, "OFF", tuning.OFF | set(methods))


def timed(function: Callable[[], Result]) -> tuple[Result, float]:
    start = perf_counter()
    return function(), perf_counter() - start


def process(command: list[str]) -> Trial:
    return lambda: timed(lambda: subprocess.run(command, capture_output=True, check=True).stdout)


def unread(command: list[str]) -> Trial:
    """A process whose output is not to be compared."""
    return lambda: (None, process(command)()[1])


def medians(trials: Mapping[str, Trial], rounds: int) -> dict[str, float]:
    """The trials take turns, so that a busy spell slows them alike. Their answers must agree."""
    results = [{name: trial() for name, trial in trials.items()} for _ in range(rounds)]
    answers = {(name, answer) for each in results for name, (answer, _) in each.items()}
    if len({answer for _, answer in answers}) > 1:
        sys.exit(f"The answers differ: {sorted(answers, key=str)}")
    return {name: median(each[name][1] for each in results) for name in trials}


def peak_megabytes(command: Sequence[str]) -> float:
    # A child's peak includes its parent's at the fork, so a small process stands in between.
    script = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, capture_output=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(subprocess.check_output([sys.executable, "-S", "-c", script, *command]))
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    row(*cells)
    row(*["---"] * len(cells))


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:,.{int(seconds < 0.1)}f} ms"
