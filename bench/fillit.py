"""The `fillit` command, as a whole process, in multiples of Python's own start."""

import shlex
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from bench.measure import (
    Settings,
    heading,
    medians,
    milliseconds,
    peak_megabytes,
    process,
    row,
)
from tilefit.fillit.examples import SHAPES, written
from tilefit.model.shape import Shape

FILLIT = str(Path(sys.executable).with_name("fillit"))
PYTHON = [sys.executable, "-c", "pass"]

# From fractalfox01/group_fillit, whose own solver needs seven minutes for it.
TWELVE_HARD = """
    ##/##     #./##/#.  .##/##.  ##/##     .#/##/#.  ###/..#
    ##/.#/.#  ##/##     .##/##.  ##/.#/.#  #./##/.#  ###/.#.
"""

Family = Callable[[Random], list[Shape]]


def uniform(random: Random) -> list[Shape]:
    return random.choices(SHAPES, k=random.randint(8, 26))


def tight(random: Random) -> list[Shape]:
    """No gaps, and not ruled out by the sums of the rows and columns modulo 4."""
    side = random.choice([8, 10, 10])
    board = side * side * (side - 1) // 2
    while True:
        shapes = random.choices(SHAPES, k=side * side // 4)
        sums = (sum(cell[axis] for shape in shapes for cell in shape) for axis in (0, 1))
        if all((total - board) % 4 == 0 for total in sums):
            return shapes


def few_shapes(random: Random) -> list[Shape]:
    kinds = random.sample(SHAPES, random.randint(1, 8))
    weights = [random.random() ** 2 + 0.02 for _ in kinds] if random.random() < 0.4 else None
    return random.choices(kinds, weights, k=random.randint(17, 26))


FAMILIES: dict[str, Family] = {"uniform": uniform, "tight": tight, "few-shapes": few_shapes}


def starts(path: Path, rounds: int) -> float:
    return median(process([FILLIT, str(path)])()[1] / process(PYTHON)()[1] for _ in range(rounds))


def inputs(family: Family, count: int, folder: str) -> Iterator[Path]:
    for seed in range(count):
        path, random = Path(folder, f"{seed}.fillit"), Random(seed)
        path.write_text(written(family(random), random))
        yield path


def families(settings: Settings) -> None:
    """Every input is timed once, and the slowest are timed again so that noise is not the worst."""
    heading("Family", "Inputs", "Median", "90%", "99%", "Worst", "Memory of the worst")
    for name, family in FAMILIES.items():
        with TemporaryDirectory() as folder:
            ratios = {path: starts(path, 1) for path in inputs(family, settings.inputs, folder)}
            again: set[Path] = set()
            while not again.issuperset(slowest := sorted(ratios, key=ratios.__getitem__)[-3:]):
                ratios |= {path: starts(path, settings.rounds) for path in set(slowest) - again}
                again.update(slowest)
            memory = max(peak_megabytes([FILLIT, str(path)]) for path in slowest)
        ordered = sorted(ratios.values())
        quantiles = (ordered[int(share * (len(ordered) - 1))] for share in (0.5, 0.9, 0.99, 1))
        row(name, len(ordered), *(f"{ratio:.1f}" for ratio in quantiles), f"{memory:.0f} MB")


def twelve_hard(settings: Settings) -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder, "12_hard.fillit")
        path.write_text(written(map(Shape.from_text, TWELVE_HARD.split()), Random(0)))
        commands = {"fillit": [FILLIT]} | {n: shlex.split(c) for n, c in settings.fillits.items()}
        trials = {name: process([*command, str(path)]) for name, command in commands.items()}
        ours, *others = medians(trials, settings.rounds).values()
    heading("Input", *commands)
    row("12_hard", milliseconds(ours), *(f"{milliseconds(s)} ({s / ours:.0f}x)" for s in others))
