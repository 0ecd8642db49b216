"""Groups, against the published tally and a plain enumeration."""

from collections import Counter
from itertools import product

import pytest
import strategies
from hypothesis import given, settings
from hypothesis import strategies as st

import tilefit as tf


def test_the_tally_of_the_pentominoes():
    tally = Counter(shape.perimeter for shape in tf.by_outline(tf.find_groups()))
    assert tally == {14: 4, 16: 57, 18: 336, 20: 1052, 22: 1651}


def leaks_everywhere(cells):
    gaps = set(product(range(-5, 10), repeat=2)) - cells
    reached = [(-5, -5)]
    for r, c in reached:
        found = gaps & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
        gaps -= found
        reached += found
    return not gaps


def at_origin(parts):
    top, left = map(min, zip(*parts[0], *parts[1], strict=True))
    return tuple(frozenset((r - top, c - left) for r, c in part) for part in parts)


def plain_groups(first, second):
    """Every group as it may lie, whichever way it faces."""
    for one, other in product(
        *(piece.shape.orientations(piece.moves) for piece in (first, second))
    ):
        for down, across in product(range(-4, 5), repeat=2):
            a, b = set(one), {(r + down, c + across) for r, c in other}
            touch = any(abs(r - y) + abs(c - x) == 1 for r, c in a for y, x in b)
            if touch and not a & b and leaks_everywhere(a | b):
                yield at_origin((a, b))


def facings(group):
    """The ways that a group may lie, by turning and flipping it whole."""
    pieces = group.puzzle.pieces
    cells = {placement.piece: placement.cells for placement in group.placements}
    allowed = {
        "free": lambda down, across, swap: True,
        "rotate": lambda down, across, swap: down * across * swap == 1,
        "flip": lambda down, across, swap: swap == 1,
        "fixed": lambda down, across, swap: down == across == swap == 1,
    }
    return {
        at_origin([[(r * down, c * across)[::swap] for r, c in cells[p.name]] for p in pieces])
        for down, across, swap in product((1, -1), repeat=3)
        if all(allowed[piece.moves](down, across, swap) for piece in pieces)
    }


SHAPES = st.sampled_from(strategies.SHAPES)


@settings(max_examples=60)
@given(SHAPES, SHAPES, strategies.MOVES, strategies.MOVES)
def test_every_group_comes_exactly_once(one, other, moves, other_moves):
    pieces = tf.Piece("A", one, moves=moves), tf.Piece("C", other, moves=other_moves)
    groups = tf.find_groups(pieces)
    found = Counter(facing for group in groups for facing in facings(group))
    assert found == Counter(set(plain_groups(*pieces)))
    assert all(tf.Arrangement(group.puzzle, group.placements).is_solution for group in groups)


def test_a_gap_is_enclosed_even_where_a_corner_is_open():
    outlines = tf.by_outline(tf.find_groups([tf.Piece("U", "#.#/###"), tf.Piece("D", "##")]))
    assert outlines
    assert set(outlines).isdisjoint(tf.Shape.from_text("##./#.#/###").orientations())


@pytest.mark.parametrize(
    ("pieces", "message"),
    [("pentominoes:LL", "two different pieces"), ("octominoes", "67,896 pairs of pieces")],
)
def test_sets_that_are_refused(pieces, message):
    with pytest.raises(tf.PuzzleError, match=message):
        tf.find_groups(pieces)
