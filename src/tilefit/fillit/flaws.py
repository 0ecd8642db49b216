"""Why the strict program rejects a file whose pieces are sound."""

from tilefit.fillit import strict

LINES_A_PIECE = 5  # with the blank one after it


def flaw_in(data: bytes) -> str | None:
    """The first thing that is not byte for byte as School 42 has it, if any."""
    if strict.parse(data):
        return None
    if not data.isascii() or b"\0" in data:
        return "it is not plain ASCII: it has a byte-order mark, or another encoding"
    if b"\r" in data:
        return "its lines end in a carriage return (CRLF), not in a bare newline"
    *lines, rest = data.split(b"\n")
    for number, line in enumerate(lines, 1):
        if line.strip(b"#."):
            return f"line {number} has more than '#' and '.', such as a space"
        if not line and (number % LINES_A_PIECE or (number == len(lines) and not rest)):
            is_last = not any(lines[number:]) and not rest
            return "it ends in a blank line" if is_last else f"line {number} must not be blank"
    if rest.strip():
        return "its last line does not end in a newline"
    return "it has more than its pieces, with one blank line between each and the next"
