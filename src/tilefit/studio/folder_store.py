"""The service's store as a folder, which the studios on every port share."""

from collections.abc import Iterator
from contextlib import contextmanager
from os.path import lexists
from pathlib import Path
from threading import Lock

from filelock import FileLock, Timeout

from tilefit.errors import PuzzleError
from tilefit.formats.storage import write_file
from tilefit.studio.service.store import Store

LOCK_SECONDS = 10


class FolderStore(Store):
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = Lock()

    def place(self, name: str = "") -> str:
        return str(self.folder / name).encode(errors="replace").decode()

    def names(self) -> list[str]:
        return [path.name for path in sorted(self.folder.glob("*")) if path.is_file()]

    def is_taken(self, name: str, unless_by: str | None = None) -> bool:
        path = self.folder / name
        is_same = unless_by and path.exists() and path.samefile(self.folder / unless_by)
        return lexists(path) and not is_same

    def read(self, name: str) -> bytes:
        with self._trying("read", name) as path:
            return path.read_bytes()

    def write(self, name: str, data: bytes) -> None:
        with self._trying("make") as folder:
            folder.mkdir(parents=True, exist_ok=True)
        write_file(self.folder / name, data)

    def rename(self, name: str, new_name: str) -> None:
        with self._trying("rename", name) as path:
            path.rename(self.folder / new_name)

    def delete(self, name: str) -> None:
        with self._trying("delete", name) as path:
            path.unlink()

    @contextmanager
    def locked(self, name: str | None = None) -> Iterator[None]:
        if name is None:
            with self._lock:
                yield
            return
        with self._trying("use", name):
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / f".{name}.lock", timeout=LOCK_SECONDS):
                yield

    @contextmanager
    def _trying(self, verb: str, name: str = "") -> Iterator[Path]:
        try:
            yield self.folder / name
        except Timeout:
            raise PuzzleError(f"{self.place(name)}: another program is using it") from None
        except OSError as error:
            raise PuzzleError(f"{self.place(name)}: cannot {verb} it: {error.strerror}") from None
