"""What each of the solver's methods earns: every question is asked again with one left out."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from statistics import geometric_mean
from time import process_time
from typing import Any
from unittest.mock import patch

import tilefit as tf
from bench.beyond import repeated, unlimited
from bench.families import classics
from bench.measure import Settings, heading, row, without
from tilefit.cover import tuning

PATIENCE = 8  # seconds; a longer search counts as this long
NOISE = 0.02  # seconds that are added to each time, so that the shortest decide nothing
SEEDS = range(3)

Question = Callable[..., object]  # which takes a search's options


class _Asked(set[str]):
    """Stands in for the methods that are off, and notes those that the solver asks about."""

    def __contains__(self, method: object) -> bool:
        self.add(str(method))
        return False


def _listed(puzzle: tf.Puzzle, limit: int | None, **options: Any) -> int:  # noqa: ANN401
    with suppress(tf.SearchStopped):
        return sum(1 for _ in tf.solutions(puzzle, limit=limit, **options))
    return 0


def riddled(side: int, holes: int, seed: int) -> tf.Board:
    random = Random(seed)
    return tf.Board(side, side, [divmod(random.randrange(side**2), side) for _ in range(holes)])


def questions() -> Iterator[tuple[str, Question]]:
    hexominoes = tf.Puzzle(tf.Board(19, 12, [(11, c) for c in range(19) if c != 9]), "hexominoes")
    y_square, y = unlimited("15x15", "####/.#.."), "####/.#.."
    rooms = tf.Board(95, 15, [(r, c) for r in range(15) for c in range(15, 95, 16)])
    solved = {
        "10x6": tf.builtin("10x6"),
        "Soma": tf.builtin("soma"),
        "35 hexominoes": hexominoes,
        "Y on 15x15": y_square,
        "Y in six rooms": unlimited(rooms, y),
        "107 heptominoes": tf.Puzzle("7x107", "heptominoes"),
        "dominoes on 200x200": repeated("200x200", "dominoes"),
        "L trominoes on 99x99": unlimited("99x99", "#./##"),
        "any hexominoes on 120x120": repeated("120x120", "hexominoes"),
        "any octominoes on 80x80": repeated("80x80", "octominoes"),
        "the octominoes on 160x160, with gaps": tf.Puzzle("160x160", "octominoes", "fit"),
        **{name: each for name, each in classics().items() if "384" in name or "fence" in name},
        "hexominoes on 15x14": tf.Puzzle("15x14", "hexominoes"),
        "Y on 13x10": unlimited("13x10", y),
        "most X on 10x10": unlimited("10x10", ".#./###/.#.", "most"),
        "most X on 14x14": unlimited("14x14", ".#./###/.#.", "most"),
        "most I on 50x50": unlimited("50x50", "####", "most"),
        "most T, S and O on 25x25": unlimited("25x25", "###/.#. .##/##. ##/##", "most", "fixed"),
        "most V on 100x100 with holes": unlimited(riddled(100, 500, 1), "#./##", "most"),
        "most O on 20x20 with holes": unlimited(riddled(20, 30, 4), "##/##", "most"),
        "most pentominoes apart on 8x8": tf.Puzzle("8x8", "pentominoes", "most", apart="edges"),
    }
    counted = {
        "5x3": tf.Puzzle("5x3", "pentominoes"),
        "10x6": tf.builtin("10x6"),
        "one-sided 18x5": tf.builtin("one-sided-18x5"),
        "3x4x5": tf.Puzzle("3x4x5", "pentominoes"),
        "tetrominoes on 10x10": repeated("10x10", "tetrominoes"),
        "hexominoes on 15x14": solved["hexominoes on 15x14"],
    }
    yield from ((f"solve {name}", partial(tf.solve, each)) for name, each in solved.items())
    yield from ((f"count {name}", partial(tf.count, each)) for name, each in counted.items())
    yield "count one-sided 10x9 to 2", partial(tf.count, tf.builtin("one-sided-10x9"), limit=2)
    yield "list Y on 15x15", partial(_listed, y_square, None)
    yield "list 10x6", partial(_listed, tf.builtin("10x6"), None)
    yield "list 3 of 35 hexominoes", partial(_listed, hexominoes, 3)
    singles = [replace(piece, max=2) for piece in tf.PENTOMINOES]
    yield "the smallest square for 24 pentominoes", partial(tf.smallest_square, singles)


def each_left_out(_: Settings) -> None:
    compare(dict(questions()))


def compare(every: Mapping[str, Question]) -> None:
    """A ratio is the processor time without a method over that with it, on one worker."""

    def seconds(question: Question) -> float:
        times = []
        for seed in SEEDS:
            started = process_time()
            question(workers=1, seed=seed, timeout=PATIENCE)
            times.append(min(process_time() - started, PATIENCE) + NOISE)
            if times[-1] > PATIENCE / 2:
                break
        return geometric_mean(times)

    ratios: dict[str, list[tuple[float, str]]] = defaultdict(list)
    for name, question in every.items():
        with patch.object(tuning, "OFF", asked := _Asked()):
            seconds(question)  # which also loads what it needs
        with_all = seconds(question)
        for method in sorted(asked):
            with without(method):
                ratios[method].append((seconds(question) / with_all, name))
    heading("Method", "Questions", "Its greatest gain", "Its greatest cost")
    for method, own in sorted(ratios.items()):
        (least, worst), (most, best) = min(own), max(own)
        row(method, len(own), f"{most:.1f}x: {best}", f"{1 / least:.1f}x: {worst}")
