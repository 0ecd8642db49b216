"""The colours of pieces and boards, as "#rrggbb"."""

from __future__ import annotations

import colorsys
from collections.abc import Iterable, Sequence
from functools import lru_cache

from tilefit.model.piece import Piece
from tilefit.record import replace

# The palette of the Serres Hackathon's "tile factory" (2023).
PENTOMINO_COLOURS = {
    "F": "#001fc4",
    "I": "#9c1516",
    "L": "#efee29",
    "N": "#e719e2",
    "P": "#07d4f3",
    "T": "#8a8a8a",
    "U": "#00e53f",
    "V": "#f19a05",
    "W": "#d5d5d5",
    "X": "#2097b8",
    "Y": "#b82082",
    "Z": "#ff0011",
}

TETROMINO_COLOURS = {
    "I": "#4cc3d9",
    "J": "#4f7bd9",
    "L": "#f0954a",
    "O": "#f2cf4c",
    "S": "#6cc071",
    "T": "#a578d6",
    "Z": "#e5636b",
}

WHITE, BLACK = "#ffffff", "#000000"
INK, PAPER, HOLE, OPTIONAL, GRID = "#22262b", "#f4f1ea", "#3a4048", "#dbe7f0", "#c9c4b8"
PALEST_GREY = 0.84

# Letters of a pattern that are the initials of colours; K is black, as printers have it.
LETTER_COLOURS = {
    "K": INK,
    "W": WHITE,
    "R": "#d9342b",
    "G": "#2f9e44",
    "B": "#2463d1",
    "Y": "#f7d117",
    "O": "#f08519",
    "P": "#8e44c9",
}
OPEN_COLOURS = ("#e0a400", "#2a9d6f", "#c2569a", "#d9662b", "#6f5bd0", "#7f9c1c", "#1f9bb5")


def colours_of(pieces: Iterable[Piece]) -> dict[str, str]:
    return {piece.name: piece.colour or _default(piece, n) for n, piece in enumerate(pieces)}


def in_colour(pieces: Sequence[Piece]) -> list[Piece]:
    """Each with the colour that it has among the others, so that it keeps it when drawn alone."""
    colours = colours_of(pieces)
    return [replace(piece, colour=colours[piece.name]) for piece in pieces]


def letter_colours(letters: Iterable[str]) -> dict[str, str]:
    """A letter has one colour in every picture; but if the only letters are B and W, B is black."""
    every = set(letters)
    known = LETTER_COLOURS | ({"B": INK} if every == {"B", "W"} else {})
    return {letter: known.get(letter) or _hue(ord(letter[0])) for letter in every}


def channels(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def mix(colour: str, other: str, amount: float) -> str:
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * amount) for a, b in pairs).hex()


def on_paper(colour: str) -> str:
    """Paler, to save ink and to let letters show; but never so pale as to vanish in grey."""
    pale = mix(colour, WHITE, 0.45)
    red, green, blue = channels(pale)
    grey = (0.299 * red + 0.587 * green + 0.114 * blue) / 255
    return mix(pale, BLACK, 1 - PALEST_GREY / grey) if grey > PALEST_GREY else pale


@lru_cache(maxsize=1024)
def ink_on(colour: str) -> str:
    """Black or white, whichever has more contrast."""
    red, green, blue = ((channel / 255) ** 2.2 for channel in channels(colour))
    return BLACK if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else WHITE


def _default(piece: Piece, number: int) -> str:
    palette = {4: TETROMINO_COLOURS, 5: PENTOMINO_COLOURS}.get(len(piece.shape), {})
    if piece.name in palette:
        return palette[piece.name]
    if piece.name.upper() in palette:  # a mirror image
        return mix(palette[piece.name.upper()], WHITE, 0.5)
    return _hue(number)


def _hue(number: int) -> str:
    """Steps of the golden ratio keep any run of hues far apart."""
    hue, lightness = (0.58 + number * 0.381966) % 1, (0.62, 0.5, 0.74)[number // 5 % 3]
    return "#" + bytes(round(255 * x) for x in colorsys.hls_to_rgb(hue, lightness, 0.62)).hex()
