"""Saying no to a request."""

from tilefit.errors import TilefitError


class Refusal(TilefitError):
    """A sound request that cannot be met, with its HTTP status."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status
