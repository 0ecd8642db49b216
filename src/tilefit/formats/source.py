"""What a file turned out to hold."""

from typing import Any, Literal, NamedTuple

Kind = Literal["puzzle", "board", "pieces", "fillit", "burrtools"]
Wanted = Literal["board", "pieces"]  # what to take a file's drawings for


class Source(NamedTuple):
    parts: dict[str, Any]  # arguments for a `Puzzle`; the board or the pieces may be missing
    kind: Kind
    notes: tuple[str, ...] = ()  # sentences about choices made in reading it, for the user to see
