"""Which invisible characters belong to a text, and undoing what editors do to a typed one."""

from __future__ import annotations

import re

# These spell words in Persian and in Indian scripts, and make one emoji of several, or a flag.
JOINERS = "\u200c\u200d" + "".join(map(chr, range(0xE0020, 0xE0080)))

_VARIATION_SELECTORS = "\ufe0e\ufe0f"
_JOINT = (
    "(?<=[\u0600-\u18af])[\u200c\u200d]"  # from Arabic to Mongolian
    "|(?<=[\u2600-\u27bf\U0001f300-\U0001faff])\ufe0f?\u200d(?=[\u2190-\u2bff\U0001f300-\U0001faff])"
    "|(?<=\U0001f3f4)[\U000e0020-\U000e007f]+"
)
_LONGEST_STAND_IN = 3  # an ellipsis was three dots


def plain(text: str) -> str:
    """As `plain_marks`, but a joiner stays within a word or an emoji."""
    if text.isascii():
        return text
    parts = re.split(f"({_JOINT})", text)
    parts[::2] = map(plain_marks, parts[::2])
    return "".join(parts)


def plain_marks(text: str) -> str:
    """With ordinary spaces and ordinary forms of full-width characters, and nothing invisible."""
    if text.isascii():
        return text
    return text.translate({ord(each): _plain(each) for each in set(text) if not each.isascii()})


def clusters_of(text: str) -> list[str]:
    """Each letter with its accents and joiners, and each joined emoji whole."""
    from unicodedata import category

    clusters: list[str] = []
    for each in text:
        is_mark = (
            each in JOINERS or category(each)[0] == "M" or "\U0001f3fb" <= each <= "\U0001f3ff"
        )
        if clusters and (is_mark or (clusters[-1][-1] == "\u200d" and not each.isalpha())):
            clusters[-1] += each
        else:
            clusters.append(each)
    return clusters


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
