"""Reading and writing files safely, whatever their format."""

import os
import re
import shutil
import sys
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from tilefit.errors import PuzzleError
from tilefit.inputs import refuse_an_input
from tilefit.model.limits import MAX_FILE_BYTES
from tilefit.model.wording import shown

FilePath = str | os.PathLike[str]

_HAS_LOCKS = os.name == "posix"  # without them, the draft of a killed run stays
_WINDOWS_IN_USE = 5, 32  # "access is denied" and "sharing violation"
_DRAFT_NAME = re.compile(r"\..*\.[0-9a-f]{12}\.tilefit-draft", re.DOTALL)


def as_path(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise PuzzleError(f"{shown(path)} is no file name")
    return Path(path)


def read_file(path: FilePath, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with as_path(path).open("rb") as stream:
            return read_stream(stream, limit)
    except OSError as error:
        advice = similar_file(path) if isinstance(error, FileNotFoundError) else None
        fault = f"cannot read it: {_cause(error)}"
        raise PuzzleError(f"{fault}; {advice}" if advice else fault) from None


def similar_file(path: FilePath, *, by_stem: bool = False) -> str | None:
    """Advice that names a file beside a missing one. `by_stem` allows only another extension."""
    from tilefit.model.near_misses import nearest

    missing = Path(path)
    with suppress(OSError, ValueError):
        files = {each.name: each for each in islice(missing.parent.iterdir(), 2000)}
        same = (name for name, each in sorted(files.items()) if each.stem == missing.name)
        name = next(same, None if by_stem else nearest(missing.name, files))
        if name and name != missing.name and files[name].is_file():
            return f"did you mean {str(files[name])!r}?"
    return None


def read_stream(stream: BinaryIO, limit: int = MAX_FILE_BYTES) -> bytes:
    return _within_limit(stream.read(limit + 1), limit=limit)


def _within_limit(data: bytes, when: str = "", limit: int = MAX_FILE_BYTES) -> bytes:
    if len(data) > limit:
        raise PuzzleError(f"the file is too large{when}; the limit is {limit // 2**20} MB")
    return data


def readable(text: str) -> str:
    """The text of a file to write, unless tilefit itself could not read it back."""
    _within_limit(text.encode(), " for tilefit to read back")
    return text


def unpacked(data: bytes) -> bytes:
    """The contents of gzipped data, or else the data. It never unpacks much past the limit."""
    if not _within_limit(data).startswith(b"\x1f\x8b"):
        return data
    import gzip
    import zlib

    try:
        with gzip.open(BytesIO(data)) as stream:
            return _within_limit(stream.read(MAX_FILE_BYTES + 1), " when unpacked")
    except (OSError, EOFError, zlib.error):
        raise PuzzleError("the file is packed with gzip, but damaged or cut short") from None


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A stream whose contents become the file only once they are all on the disk."""
    with drafting(path) as draft:
        yield draft.stream
        draft.publish(path)


def write_file(path: FilePath, data: bytes) -> None:
    with replacing(path) as stream:
        stream.write(data)


@contextmanager
def drafting(path: FilePath) -> Iterator["FileDraft"]:
    """A hidden file beside the path, which vanishes unless it is published."""
    target = Path(os.path.realpath(as_path(path)))
    refuse_an_input(path)
    try:
        if target.exists() and not target.is_file():
            raise PuzzleError(f"{path}: cannot write it: not an ordinary file")
        if target.exists() and not os.access(target, os.W_OK):
            raise PuzzleError(f"{path}: cannot write it: it is read-only")
        _remove_abandoned_drafts(target.parent)
        with _new_draft(target) as draft:
            yield draft
    except OSError as error:
        missing = isinstance(error, FileNotFoundError)
        cause = "its folder does not exist" if missing else _cause(error)
        raise PuzzleError(f"{path}: cannot write it: {cause}") from None


@contextmanager
def _new_draft(target: Path) -> Iterator["FileDraft"]:
    """It is locked while it has its hidden name, and the system unlocks it after a kill."""
    while True:
        hidden = target.parent / f".{target.name[:40]}.{os.urandom(6).hex()}.tilefit-draft"
        with ExitStack() as stack:
            stream = hidden.open("xb")
            stack.callback(hidden.unlink, missing_ok=True)
            stack.enter_context(stream)
            if _HAS_LOCKS:
                stack.callback(os.close, os.dup(stream.fileno()))  # the lock outlasts the stream
                _lock(stream.fileno(), wait=True)
            if hidden.exists():  # or another run removed it just before the lock
                yield FileDraft(stream, hidden)
                return


def _remove_abandoned_drafts(folder: Path) -> None:
    if not _HAS_LOCKS:
        return
    with suppress(OSError):
        for name in filter(_DRAFT_NAME.fullmatch, os.listdir(folder)):  # noqa: PTH208
            with suppress(OSError), ExitStack() as stack:
                handle = os.open(folder / name, os.O_WRONLY | os.O_NONBLOCK | os.O_NOFOLLOW)
                stack.callback(os.close, handle)
                if _lock(handle, wait=False):
                    (folder / name).unlink()


def _lock(handle: int, wait: bool) -> bool:
    """False if another run holds the lock, or the file system has none."""
    import fcntl

    try:
        fcntl.flock(handle, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
    except OSError:
        return False
    return True


class FileDraft(NamedTuple):
    stream: BinaryIO
    path: Path

    def publish(self, path: FilePath) -> None:
        """Become a file of the same folder, in one step."""
        target = Path(os.path.realpath(path))
        flush_to_disk(self.stream)
        self.stream.close()
        if target.exists():
            shutil.copymode(target, self.path)
        self.path.replace(target)


def flush_to_disk(stream: BinaryIO) -> None:
    stream.flush()
    os.fsync(stream.fileno())
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's own cache
        import fcntl

        with suppress(OSError):  # a network drive may not have it
            fcntl.fcntl(stream.fileno(), fcntl.F_FULLFSYNC)


def extension_of(path: FilePath, known: Collection[str]) -> str:
    """The extension that chooses a file's format."""
    extension = as_path(path).suffix.lower()
    if extension not in known:
        *others, last = known
        endings = f"{', '.join(others)} or {last}" if others else last
        raise PuzzleError(f"{path}: the name must end in {endings}, which chooses the format")
    return extension


def writable(path: FilePath, known: Collection[str]) -> str:
    """The extension, once it is sure that the file can be written: before a search, not after."""
    extension = extension_of(path, known)
    with drafting(path):
        return extension


def _cause(error: OSError) -> str:
    if getattr(error, "winerror", None) in _WINDOWS_IN_USE:
        return "access is denied; close it if it is open in another program"
    return (error.strerror or str(error)).lower()
