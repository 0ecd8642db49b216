"""What a file turned out to hold."""

from typing import Any, Literal, NamedTuple

Kind = Literal["puzzle", "board", "pieces", "fillit", "burrtools"]


class Source(NamedTuple):
    parts: dict[str, Any]  # arguments for a `Puzzle`; the board or the pieces may be missing
    kind: Kind
    notes: tuple[str, ...] = ()  # sentences about choices made in reading it, for the user to see
