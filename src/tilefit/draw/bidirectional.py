"""The order of words that run from right to left, among others.

These are the implicit rules of Unicode's bidirectional algorithm. tilefit's text has no controls.
"""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar
from unicodedata import bidirectional

Item = TypeVar("Item")

# Left to right, right to left, a digit, and what may stand within a number. Others are neutral.
_KINDS = {"L": "L", "R": "R", "AL": "R", "EN": "9", "AN": "9", "CS": ",", "ES": ",", "ET": "%"}


def levels_of(characters: str) -> list[int]:
    """Odd where the text runs from right to left. Most of its letters decide for the line."""
    kinds = "".join(_KINDS.get(bidirectional(each), " ") for each in characters)
    line = "R" if kinds.count("R") > kinds.count("L") else "L"
    for pattern, kind in (
        (r"%*9(?:,?9)*%*", "9"),
        (r"(?<=L)[^LR]*[L9]", "L"),
        (r"(?<=[R9])[ ,%]+(?=[R9])", "R"),
        (r"[ ,%]+", line),
    ):
        kinds = _marked(line + kinds, pattern, kind)[1:]
    return [{"L": 2 * (line == "R"), "R": 1, "9": 2}[kind] for kind in kinds]


def from_the_left(items: Sequence[tuple[int, Item]]) -> list[Item]:
    """Each item comes with its level."""
    return [item for _, item in _turned(_turned(items, 2), 1)]


def _turned(items: Sequence[tuple[int, Item]], level: int) -> list[tuple[int, Item]]:
    runs = groupby(items, lambda each: each[0] >= level)
    return [each for is_deep, run in runs for each in list(run)[:: -1 if is_deep else 1]]


def _marked(kinds: str, pattern: str, kind: str) -> str:
    return re.sub(pattern, lambda match: kind * len(match[0]), kinds)
