"""Numbers of solutions."""

from __future__ import annotations

from tilefit.cover.solutions import Tally
from tilefit.errors import Stop
from tilefit.model.wording import plural
from tilefit.record import fields_of


class Counts(Tally):
    """The numbers of solutions. Unless `complete`, they are only those found before `stopped`.

    `total` counts different sets of placements. `unique` counts them up to the puzzle's rotations
    and reflections. `labelled` tells the copies of a piece apart, and is None unless asked for.
    It is true only if a solution was found.
    """

    stopped: Stop | None
    milliseconds: float

    @property
    def complete(self) -> bool:
        return self.stopped is None

    def __bool__(self) -> bool:
        return self.total > 0

    def __repr__(self) -> str:
        shown = (f"{name}={written(value)}" for name, value in fields_of(self).items())
        return f"Counts({', '.join(shown)})"


def written(value: object) -> str:
    """As `repr`, but Python refuses to print a very long integer in decimal."""
    return hex(value) if isinstance(value, int) and value.bit_length() > 14_000 else repr(value)


def solutions_in_words(total: int) -> str:
    """A number too long to read is rounded."""
    if total < 10**30:
        return plural(total, "solution")
    from decimal import Decimal

    return f"about {Decimal(total):.3e} solutions"
