"""Where the saved puzzles and the player's memory are kept."""

from contextlib import AbstractContextManager
from typing import Protocol


class Store(Protocol):
    """Files by name, with no folders. A failure is a `PuzzleError` that says where and why."""

    def place(self, name: str = "") -> str:
        """Where a file is, or where they all are, as the user is told."""

    def names(self) -> list[str]: ...

    def is_taken(self, name: str, unless_by: str | None = None) -> bool:
        """A store may take two names for one, such as "mine" and "Mine"."""

    def read(self, name: str) -> bytes: ...

    def write(self, name: str, data: bytes) -> None:
        """All of it, or none."""

    def rename(self, name: str, new_name: str) -> None: ...

    def delete(self, name: str) -> None: ...

    def locked(self, name: str | None = None) -> AbstractContextManager[object]:
        """Meanwhile no other request changes the store, and no other studio the file `name`."""
