"""Counts that others have published, with their sources."""

from dataclasses import replace
from pathlib import Path

import pytest

import tilefit as tf

EXAMPLES = Path(__file__).parents[2] / "examples"


def repeated(size, pieces):
    return tf.Puzzle(size, [replace(piece, max="any") for piece in tf.piece_set(pieces)])


@pytest.mark.kernel
@pytest.mark.parametrize("workers", [1, 3])
@pytest.mark.parametrize(
    ("name", "unique", "total"),
    [
        # Polyform Puzzler
        ("10x6", 2339, 9356),
        ("12x5", 1010, 4040),
        ("15x4", 368, 1472),
        ("20x3", 2, 8),
        ("scott", 65, 520),
        ("one-sided-30x3", 46, 184),
        # ibmibmibm/a-puzzle-a-day
        ("calendar:1-4", 103, 103),
        ("calendar:02-21", 29, 29),
        ("calendar:2026-04-06", 8, 8),
        ("calendar:12-25", 92, 92),
    ],
)
def test_built_in_puzzles(name, unique, total, workers):
    puzzle = tf.builtin(name)
    counts = tf.count(puzzle, workers=workers)
    assert (counts.unique, counts.total, counts.complete) == (unique, total, True)
    listed = list(tf.solutions(puzzle, workers=workers))
    assert len(set(listed)) == len(listed) == unique
    assert tf.Arrangement(puzzle, listed[-1].placements).is_solution


@pytest.mark.parametrize(
    ("name", "unique"), [("scott", 65), ("cross", 21), ("diamond", 8), ("spinner", 3)]
)
def test_figures_from_polyform_puzzler(name, unique):
    assert tf.count(tf.load(EXAMPLES / f"{name}.toml")).unique == unique


def test_one_sided_18x5():
    assert tf.count(tf.builtin("one-sided-18x5")).unique == 686_628  # Polyform Puzzler


@pytest.mark.kernel
@pytest.mark.parametrize(
    ("size", "pieces", "total"),
    [
        ("8x8", "dominoes", 12_988_816),  # OEIS A004003
        ("14x14", "dominoes", 112_202_208_776_036_178_000_000),
        ("8x6", "trominoes", 5_271_923),  # OEIS A233320
        ("8x8", "tetrominoes", 19_077_209_438),  # OEIS A230031
        ("10x5", "pentominoes", 101_698_212),  # OEIS A233427
        ("20x5", "pentominoes", 76_953_117_224_941_654),  # OEIS A174249
    ],
)
def test_repeated_pieces(size, pieces, total):
    assert tf.count(repeated(size, pieces)).total == total


@pytest.mark.parametrize(("size", "unique"), [("10x3", 145), ("10x4", 2085), ("10x5", 6951)])
def test_some_of_the_pentominoes(size, unique):
    assert tf.count(tf.Puzzle(size, "pentominoes")).unique == unique  # isomerdesign.com


@pytest.mark.parametrize(
    ("prefix", "sizes"),
    [
        ("", [1, 1, 2, 5, 12, 35, 108, 369]),  # OEIS A000105
        ("one-sided-", [1, 1, 2, 7, 18, 60, 196, 704]),  # OEIS A000988
        ("fixed-", [1, 2, 6, 19, 63, 216, 760, 2725]),  # OEIS A001168
    ],
)
def test_the_named_sets_hold_every_polyomino(prefix, sizes):
    families = ["mon", "d", "tr", "tetr", "pent", "hex", "hept", "oct"]
    for family, size in zip(families, sizes, strict=True):
        pieces = tf.piece_set(f"{prefix}{family}ominoes")
        kinds = {frozenset(piece.shape.orientations(piece.moves or "free")) for piece in pieces}
        assert len(pieces) == len(kinds) == size
