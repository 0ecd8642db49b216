"""The service's store in a browser, where storage.js reads and writes it around each request."""

from contextlib import AbstractContextManager, nullcontext

from tilefit.studio.service.store import Store


class BrowserStore(Store):
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def place(self, name: str = "") -> str:
        return name or "this browser"

    def names(self) -> list[str]:
        return sorted(self.files)

    def is_taken(self, name: str, unless_by: str | None = None) -> bool:
        return name in self.files and name != unless_by

    def read(self, name: str) -> bytes:
        return self.files[name]

    def write(self, name: str, data: bytes) -> None:
        self.files[name] = data

    def rename(self, name: str, new_name: str) -> None:
        self.files[new_name] = self.files.pop(name)

    def delete(self, name: str) -> None:
        del self.files[name]

    def locked(self, name: str | None = None) -> AbstractContextManager[object]:
        """The whole request lies within one transaction."""
        return nullcontext()
