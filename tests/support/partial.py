"""Random arrangements, from empty to full."""

import strategies
from hypothesis import strategies as st

import tilefit as tf


@st.composite
def arrangements(draw, puzzles=None):
    state = tf.Arrangement(draw(strategies.puzzles() if puzzles is None else puzzles))
    for piece in draw(st.lists(st.sampled_from(state.puzzle.pieces), max_size=6)):
        if positions := state.positions(piece.name):
            state = state.place(draw(st.sampled_from(positions)))
    return state
