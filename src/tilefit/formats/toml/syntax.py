"""TOML text to tables, forgiving what pasting does to it and refusing what would take long."""

import re
import tomllib
from typing import Any

from tilefit.errors import PuzzleError
from tilefit.model.limits import MAX_CELLS, within_limit
from tilefit.model.unicode import plain
from tilefit.model.wording import printable, shown

MAX_VALUES = 8 * MAX_CELLS  # enough to place a piece on every cell

_CURLY, _SINGLE = "\u201c\u201d\u201e", "\u2018\u2019"

# A closing quote is always optional, so that no text is scanned twice.
_STRING_OR_COMMENT = "|".join(
    [
        r'"""(?>[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}',
        r"'''(?>[^']++|'(?!''))*+'{0,5}",
        r'"(?>[^"\\\n]++|\\.)*+"?',
        r"'[^'\n]*+'?",
        r"#.*",
    ]
)
_PASTED = "|".join(
    [
        f'[{_CURLY}]{{3}}(?P<long>[^{_CURLY}"]*+)[{_CURLY}"]{{0,3}}',
        f'[{_CURLY}](?P<double>[^{_CURLY}"\n]*+)[{_CURLY}"]?',
        f"[{_SINGLE}](?P<single>[^{_SINGLE}'\n]*+)[{_SINGLE}']?",
        f"(?P<odd>[^\\0-\\x7f{_CURLY}{_SINGLE}]+)",
    ]
)


def parse(text: str) -> dict[str, Any]:
    if not text.isascii():
        text = re.sub(f"{_STRING_OR_COMMENT}|{_PASTED}", _mended, text)
    _check_size(re.sub(_STRING_OR_COMMENT, "s", text))
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise PuzzleError(f"not valid TOML: {str(error)[:200]}{_advice(error, text)}") from None
    except RecursionError:
        raise PuzzleError("not a puzzle file: it is nested too deeply") from None


def _mended(match: re.Match[str]) -> str:
    """Only what lies outside strings changes, and there it could not have been valid."""
    if match.lastgroup is None:
        return match[0]
    if match.lastgroup == "odd":
        return plain(match[0])
    quote = {"long": '"""', "double": '"', "single": "'"}[match.lastgroup]
    return quote + match[match.lastgroup] + quote


def _check_size(skeleton: str) -> None:
    """tomllib takes seconds over a million values, and quadratic time over a key with many dots."""
    within_limit(sum(map(skeleton.count, ",=[")), MAX_VALUES, "keys and values")
    if re.search(r"(?:\.[ \t]*+[\w-]++[ \t]*+){8}", skeleton):
        raise PuzzleError("not a puzzle file: it is nested too deeply")


def _advice(error: ValueError, text: str) -> str:
    place = re.search(r"at line ([0-9]+)", str(error))
    lines = text.split("\n")
    line = lines[min(int(place[1]), len(lines)) - 1 if place else -1][:200].strip()
    if setting := re.fullmatch(r"(\w+)\s*([=:])\s*([^\"'\[\]]+)", line):
        key, sign, value = setting.groups()
        if not value.isdecimal():
            return f'; text needs quotes, as in {key} = "{printable(value[:40])}"'
        return f"; write {key} = {value}" if sign == ":" else ""
    return f"; the line is {shown(line)}" if place and line else ""
