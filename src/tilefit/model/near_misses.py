"""Guessing which name somebody meant. It loads only once there is a mistake."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from tilefit.model.unicode import folded

# What people call a key, a flag, a command or a value. It applies only where that is a choice.
OTHER_NAMES = {
    "cell-size": "size",
    "hole": "holes",
    "board": "size width height rows columns cols holes area region tray",
    "pieces": "set tiles shapes piece polyominoes",
    "max": "count copies quantity amount number repeat",
    "moves": "rotate rotation rotations flip no-flip no-rotate mirror reflect one-sided",
    "value": "weight score points worth",
    "within": "zone region area",
    "open": "date day month",
    "output": "out save file format svg png pdf",
    "workers": "threads jobs cores processes",
    "timeout": "time-limit seconds",
    "limit": "number count max first n",
    "number": "limit count n",
    "repeat": "unlimited reuse copies",
    "rotate": "one-sided no-flip turn",
    "fixed": "none slide translate",
    "most": "max best pack maximum",
    "fill": "exact tile cover",
    "corners": "diagonal diagonals",
    "both": "torus",
    "left-right": "cylinder horizontal",
    "top-bottom": "vertical",
    "cube": "3d solid",
    "soma": "soma-cube",
    "studio": "gui ui web serve browser edit",
    "show": "draw view print",
    "list": "solutions enumerate all",
    "solutions": "list-solutions enumerate",
    "solution_set": "sample",
    "save": "show plot render",
    "piece_set": "hexominoes heptominoes trominoes dominoes pieces",
    "challenges": "booklet book generate",
    "check": "verify validate",
    "convert": "export save",
    "puzzles": "gallery examples",
}


def nearest(word: object, choices: Iterable[str]) -> str | None:
    """The choice that a word is another name for, or a misspelling of."""
    typed = _key(str(word)[:100])
    by_key = {_key(choice): choice for choice in choices}
    for name, others in OTHER_NAMES.items():
        if typed not in by_key and _key(name) in by_key and typed in others.split():
            return by_key[_key(name)]
    # H36 is no misspelling of H6, nor 32 of 3.
    keys = [key for key in by_key if not _numbers(key) or _numbers(key) == _numbers(typed)]
    close = get_close_matches(typed, keys, n=1, cutoff=0.65)
    close += (key for key in keys if len(key) > 2 and typed.isalpha() and typed.startswith(key))
    return by_key[close[0]] if close else None


def _key(word: str) -> str:
    return folded(word).lstrip("-") or word


def _numbers(word: str) -> list[str]:
    return re.findall("[0-9]+", word)
