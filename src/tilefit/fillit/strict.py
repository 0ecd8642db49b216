"""The `fillit` command, byte for byte as School 42 specifies it.

Most of its time is Python's start, so it imports next to nothing.
"""

import os
import sys

from tilefit.search.first_square import MAX_PIECES, STRIDE, first_square

PIECE_BYTES = 21  # four lines of five, and a blank line
MAX_BYTES = MAX_PIECES * PIECE_BYTES - 1
FIRST_ROW, FIRST_COLUMN = 0xF, 0x0001_0001_0001_0001


def main() -> int:
    try:
        output, status = _respond(sys.argv[1:])
        os.write(1, output)
    except KeyboardInterrupt:
        return 130
    except OSError:  # nobody is listening
        return 1
    return status


def _respond(arguments: list[str]) -> tuple[bytes, int]:
    if len(arguments) != 1:
        return b"usage: fillit source_file\n", 1
    try:
        with open(arguments[0], "rb") as stream:  # noqa: PTH123 (pathlib is slow to import)
            pieces = parse(stream.read(MAX_BYTES + 1))
    except OSError:
        pieces = None
    return (answer(pieces), 0) if pieces else (b"error\n", 1)


def parse(data: bytes) -> list[int] | None:
    """Each piece as a mask of cells, or None if the file has any fault."""
    count, rest = divmod(len(data) + 1, PIECE_BYTES)
    frame = b"\n".join([b"....\n" * 4] * count)
    if rest or count > MAX_PIECES or data.replace(b"#", b".") != frame:
        return None
    pieces = []
    for start in range(0, len(data), PIECE_BYTES):
        mask = sum(1 << STRIDE * (i // 5) + i % 5 for i in range(20) if data[start + i] == ord("#"))
        # Four cells are connected just when they share at least three edges.
        edges = (mask & mask >> 1).bit_count() + (mask & mask >> STRIDE).bit_count()
        if mask.bit_count() != 4 or edges < 3:
            return None
        while not mask & FIRST_ROW:
            mask >>= STRIDE
        while not mask & FIRST_COLUMN:
            mask >>= 1
        pieces.append(mask)
    return pieces


def answer(pieces: list[int]) -> bytes:
    side, corners = first_square(pieces)
    rows = [bytearray(b"." * side + b"\n") for _ in range(side)]
    for letter, (mask, corner) in enumerate(zip(pieces, corners, strict=True), ord("A")):
        for bit in range(mask.bit_length()):
            if mask >> bit & 1:
                row, column = divmod(corner + bit, STRIDE)
                rows[row][column] = letter
    return b"".join(rows)
