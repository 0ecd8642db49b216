"""Sizes of paper, in millimetres."""

from typing import Literal, get_args

Paper = Literal["a4", "letter"]
PAPERS: tuple[Paper, ...] = get_args(Paper)
PAPER_SIZES: dict[Paper, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}

WIDTH = 180.0  # between the margins, on either paper
TOP, BOTTOM = 14.0, 14.0

MOST_IN_A_BOOKLET = 2000  # challenges
