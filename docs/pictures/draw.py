"""Draws the manual's pictures: run `.venv/bin/python docs/pictures/draw.py` after a change."""

from pathlib import Path

import tilefit as tf
from tilefit.draw.sheet import svg_sheet
from tilefit.groups.outlines import names_in, shared_outlines


def pictures() -> dict[str, str]:
    groups = tf.find_groups()
    start = tf.Arrangement(tf.Puzzle(tf.Board(12, 5, holes=[(2, 3), (2, 8)]), tf.PENTOMINOES))
    begun = tf.Arrangement(tf.builtin("10x6")).place("L1", (0, 0)).place("X", (2, 5))
    p = tf.Board.from_shape(tf.oriented("P").shape)
    triple = tf.Puzzle(p.scaled(3), "pentominoes:FILNTUVWXYZ")
    sheets = {
        "pentominoes": [("", piece) for piece in tf.PENTOMINOES],
        "orientations": [(f"L{n}", tf.oriented(f"L{n}")) for n in range(8)],
        "position": [("L1 at (0, 0)", start.place("L1", (0, 0)))],
        "completion": [("Begun", begun), ("Completed", _solved(begun.as_puzzle()))],
        "groups": [("+".join(names_in(group)), group) for group in shared_outlines(groups)[0]],
        "scaled": [
            ("P", tf.oriented("P")),
            ("Double", _solved(tf.Puzzle(p.scaled(2), tf.PENTOMINOES))),
            ("Triple, without P", _solved(triple)),
        ],
        "three-holes": [("three-holes", _solved(tf.builtin("three-holes")))],
        "figures": [(name, _solved(tf.builtin(name))) for name in ("tower", "butterfly")],
    }
    return {f"{name}.svg": svg_sheet(figures, 42) + "\n" for name, figures in sheets.items()}


def _solved(puzzle: tf.Puzzle) -> tf.Arrangement:
    """The same solution whatever order the search takes."""
    return min(tf.solutions(puzzle, unique=False), key=tf.to_line)


if __name__ == "__main__":
    for name, picture in pictures().items():
        Path(__file__).with_name(name).write_text(picture, encoding="utf-8")
