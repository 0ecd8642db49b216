"""Small parts of messages."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable

from tilefit.model.unicode import JOINERS


def shown(value: object) -> str:
    """A value as a message quotes it: short, and on one line."""
    try:
        return reprlib.repr(value).replace("\n", " ")
    except ValueError:  # an integer with too many digits to print
        return "a huge number"


def printable(text: str) -> str:
    """On one line, with a space for each control character. Joiners stay."""
    return text if text.isprintable() else "".join(map(_printable, text))


def is_printable(text: str) -> bool:
    """Whether it may be a name or a label, which cannot begin with something invisible."""
    return text.isprintable() or (printable(text) == text and text[0] not in JOINERS)


def _printable(character: str) -> str:
    from unicodedata import category

    # Python does not know the newest emoji. The last two places of a plane are never characters.
    is_new = category(character) in ("Cn", "Co") and ord(character) & 0xFFFE != 0xFFFE
    if character.isprintable() or character in JOINERS or is_new:
        return character
    return "" if category(character) == "Cf" else " "


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def listed(words: Iterable[str], most: int | None = None) -> str:
    """Words as a sentence lists them: "a, b and c"."""
    every = list(words)
    if most and len(every) > most:
        every[most - 1 :] = [f"{len(every) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(every[:-1]), *every[-1:]]))


def hint(word: object, choices: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest choice, or else all of them."""
    from tilefit.model.near_misses import nearest

    names = list(dict.fromkeys(choices))
    if meant := nearest(word, names):
        return f"did you mean {meant!r}?"
    if len(names) > 20:
        names[12:-1] = ["..."]
    return f"choose from {', '.join(names)}"
