"""Every search takes every option that the manual lists."""

import threading

import pytest

import tilefit as tf
from promises.samples import PUZZLES

SEARCHES = {
    "count": lambda **options: tf.count(PUZZLES["copies"], **options).total == 4,
    "estimate": lambda **options: tf.estimate(PUZZLES["copies"], **options).total == 4,
    "rectangles": lambda **options: list(tf.rectangles("tetrominoes:LL", **options)),
    "smallest_square": lambda **options: tf.smallest_square("trominoes", **options).solution,
    "solutions": lambda **options: len(list(tf.solutions(PUZZLES["copies"], **options))) == 2,
    "solve": lambda **options: tf.solve(PUZZLES["copies"], **options).solution,
}


@pytest.mark.parametrize("name", SEARCHES)
def test_a_search_takes_every_option(name):
    search, event = SEARCHES[name], threading.Event()
    assert search(workers=1, timeout=60, seed=3, memory=2**26, progress=id, cancel=event)
    assert search(workers=None, timeout=None, progress=None, cancel=None)
    for option in ("workers", "timeout", "seed", "memory", "progress", "cancel"):
        with pytest.raises(tf.PuzzleError):  # so it is read, and not just let through
            search(**{option: "nonsense"})
