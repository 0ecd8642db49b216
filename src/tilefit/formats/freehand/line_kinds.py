"""Telling lines of words, numbers and dividers from the rows of a drawing."""

import re
from collections import Counter
from collections.abc import Sequence

from tilefit.formats.freehand.marked_lines import BLANK, DIVIDER, Line

_NUMBERS = re.compile(r"[0-9]{1,9}(?:(?:[ \t,;]++|[xX\xd7]| [xX\xd7] )[0-9]{1,9}){0,8}")


def is_divider(line: Line) -> bool:
    return bool(DIVIDER.fullmatch(line.text))


def numbers_in(line: Line) -> list[int]:
    """The numbers of a line that holds a few, such as "5 11 12" or "3x4", and nothing else."""
    return list(map(int, re.findall("[0-9]+", line.text))) if _NUMBERS.fullmatch(line.text) else []


def touching(lines: Sequence[Line], index: int) -> list[str]:
    """Those of a line's marks that have their like beside, above or below them."""
    line = lines[index]
    above, below = (
        lines[n].marks if 0 <= n < len(lines) and abs(lines[n].number - line.number) < 2 else ()
        for n in (index - 1, index + 1)
    )
    own = [(column, mark) for column, mark in enumerate(line.marks) if mark != BLANK]
    row = [BLANK, *(mark for _, mark in own), BLANK]
    return [
        mark
        for n, (c, mark) in enumerate(own)
        if mark in (row[n], row[n + 2], *above[c : c + 1], *below[c : c + 1])
    ]


def wordy(lines: Sequence[Line]) -> set[int]:
    """The numbers of the lines that are words. In a drawing, a letter lies next to its like."""
    letters = [frozenset(filter(str.isalpha, line.kinds)) for line in lines]
    words = {line.number for line in lines if ":" in line.kinds or any(m[1:] for m in line.kinds)}
    times, every = Counter(letters), frozenset().union(*letters)
    doubtful = [
        n for n, each in enumerate(letters) if len(each) > 2 or len(each) == 2 > times[each]
    ]
    for n in doubtful:
        line, near = lines[n], lines[max(n - 1, 0) : n + 2]
        alike = sum(map(str.isalpha, touching(lines, n)))
        total = sum(map(str.isalpha, line.marks))
        if len(letters[n]) == 2:  # such as "ell", but not "XO" among rows of X
            shares = any(letters[n] & each.kinds for each in near if each is not line)
            is_drawn = (shares and line.text.isupper()) or (
                len(every) == 2 and not line.text.istitle()
            )
            is_word = alike < total and not is_drawn
        else:
            is_word = 2 * alike <= total or (alike < total and not line.text.isupper())
        if is_word:
            words.add(line.number)
    return words
