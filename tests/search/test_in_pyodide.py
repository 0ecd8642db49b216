"""What differs in a browser's Python. `make wasm-test` runs these."""

import ctypes
from contextlib import contextmanager

import pytest

import tilefit as tf
from tilefit.cover.host import IN_BROWSER
from tilefit.search.options import control_for

pytestmark = pytest.mark.skipif(not IN_BROWSER, reason="it needs Pyodide")

MB = 2**20


@contextmanager
def only(megabytes):
    """Takes all the other memory. It is never written to, so the machine need not have it."""
    allocate = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.c_size_t)(
        ("PyMem_RawMalloc", ctypes.pythonapi)
    )
    free = ctypes.PYFUNCTYPE(None, ctypes.c_void_p)(("PyMem_RawFree", ctypes.pythonapi))
    spare, taken = allocate(megabytes * MB), []
    for size in (256 * MB, 16 * MB, MB):
        while block := allocate(size):
            taken.append(block)
    free(spare)
    try:
        yield
    finally:
        for block in taken:
            free(block)


def test_a_search_has_a_clock_and_one_worker():
    assert control_for(workers=4).workers == 1
    puzzle = tf.Puzzle(
        "20x20", [tf.Piece("L", "###/#..", max="any"), tf.Piece("T", "###/.#.", max="any")]
    )
    assert tf.count(puzzle, timeout=0.2).stopped == "time"


def test_more_memory_may_be_allowed_than_there_is():
    assert tf.count(tf.builtin("10x6"), memory=2**40).unique == 2339


def test_running_out_of_memory_stops_a_search_and_spoils_nothing():
    puzzle = tf.builtin("one-sided-18x5")
    tf.count(tf.builtin("10x6"))
    with only(16):
        counts = tf.count(puzzle)
    assert (counts.complete, counts.stopped) == (False, "memory")
    assert tf.count(puzzle).unique == 686_628
