"""Taking off what brackets or a drawn frame put around rows. Lines stay where they were."""

import re

Numbered = list[tuple[int, str]]

_LONE_BRACKET = r"\s*+[\[\]],?\s*+"
_SEPARATOR_LINE = r'"?sep=.?"? *'  # Excel's
_TABLE_DIVIDER = r" *\|(?> ?:?-{3,}+:? ?\|)++ *"  # Markdown's
_FRAME_DIVIDER = r" *(?:\+(?>[-=]++\+)++|[\u2500-\u257f]{3,}+) *"
_FRAMED = re.compile(r" *+[|\u2502\u2503\u2551](.*)[|\u2502\u2503\u2551] *")


def unframed(lines: Numbered) -> Numbered:
    """Without the lines and the bars that only frame the rows."""
    lines = [(n, x) for n, x in lines if not re.fullmatch(f"{_SEPARATOR_LINE}|{_LONE_BRACKET}", x)]
    dividers = {n for n, line in lines if re.fullmatch(f"{_TABLE_DIVIDER}|{_FRAME_DIVIDER}", line)}
    framed = {
        n: row[1] for n, line in lines if n not in dividers and (row := _FRAMED.fullmatch(line))
    }
    if not dividers or not any(row.strip("|-") for row in framed.values()):  # then they are marks
        return lines
    bars = str.maketrans("\u2502\u2503\u2551", "|||")
    return [(n, framed.get(n, line).translate(bars)) for n, line in lines if n not in dividers]


def unbracketed(line: str) -> str:
    """A row copied from a program, such as "[1, 0, 1]," or '"..#",', without its wrapping."""
    if quoted := re.fullmatch(r"""[\s\[]*+["']([^"']{2,})["'][\s\],;]*""", line):
        return quoted[1]
    listed = re.fullmatch(r"[\w.=( \t]{0,60}+\[++([^\[\]]++)\][\s\],);]*", line)
    return listed[1] if listed else line
