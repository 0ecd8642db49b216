"""Undoing what word processors, web pages and input methods do to typed text."""

from __future__ import annotations

import re

_VARIATION_SELECTORS = "\ufe0e\ufe0f"
_LONGEST_STAND_IN = 3  # an ellipsis was three dots


def plain(text: str) -> str:
    """With ordinary spaces and ordinary forms of full-width characters, and nothing invisible."""
    if text.isascii():
        return text
    return text.translate({ord(each): _plain(each) for each in set(text) if not each.isascii()})


def folded(word: str) -> str:
    """A keyword in its one spelling: "Most pieces." is "most-pieces"."""
    if word.isascii() and word.isalpha():
        return word.lower()
    return re.sub(r"[\s_\u2010-\u2015-]+", "-", plain(word).strip().rstrip(".").lower())


def _plain(character: str) -> str:
    import unicodedata

    if character.isspace():
        return " "
    if unicodedata.category(character) == "Cf" or character in _VARIATION_SELECTORS:
        return ""
    usual = unicodedata.normalize("NFKC", character)
    return usual if len(usual) <= _LONGEST_STAND_IN else character
