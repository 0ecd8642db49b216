"""The readers' regular expressions mean the same in every Python that tilefit supports."""

import re
from pathlib import Path

import tilefit as tf


def possessive_plain_groups(line):
    """Such as (?:ab)++, which before 3.11.5 keeps a last repeat that failed half way."""
    bare, opened = re.sub(r"\\.|\[(?:\\.|[^\]\\])*\]", "_", line), []
    for bracket in re.finditer(r"\((?:\?.)?|\)(?:(?:[*+?]|\{[0-9,]+\})\+)?", bare):
        if bracket[0][0] == "(":
            opened.append(bracket[0])
        elif (opened.pop() if opened else "") != "(?>" and bracket[0] != ")":
            yield line.strip()


def test_only_atomic_groups_are_repeated_possessively():
    assert list(possessive_plain_groups("(?>a(?:b)*)++(?:[)]c)*+")) == ["(?>a(?:b)*)++(?:[)]c)*+"]
    lines = (
        line
        for path in Path(tf.__file__).parent.rglob("*.py")
        for line in path.read_text("utf-8").split("\n")
    )
    assert [each for line in lines for each in possessive_plain_groups(line)] == []
