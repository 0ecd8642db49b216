"""Reading and writing files safely, whatever their format."""

import codecs
import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from tilefit.errors import PuzzleError
from tilefit.model.limits import MAX_FILE_BYTES
from tilefit.model.values import shown

FilePath = str | os.PathLike[str]


def as_path(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise PuzzleError(f"{shown(path)} is no file name")
    return Path(path)


def read_file(path: FilePath) -> bytes:
    try:
        with as_path(path).open("rb") as stream:
            return read_stream(stream)
    except OSError as error:
        raise PuzzleError(f"cannot read it: {_cause(error)}") from None


def read_stream(stream: BinaryIO) -> bytes:
    data = stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise PuzzleError(f"the file is too large; the limit is {MAX_FILE_BYTES // 2**20} MB")
    return data


def decode(data: bytes) -> str:
    """Text as editors save it: UTF-8, UTF-16 or Windows-1252, with any kind of line end."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise PuzzleError("this is not a text file")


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
def drafting(path: FilePath) -> Iterator["Draft"]:
    """A hidden file beside the path, which vanishes unless it is published."""
    target = Path(os.path.realpath(as_path(path)))
    hidden = target.parent / f".{os.urandom(6).hex()}.tilefit-draft"
    try:
        if target.exists() and not target.is_file():
            raise PuzzleError(f"{path}: cannot write it: not an ordinary file")
        if target.exists() and not os.access(target, os.W_OK):
            raise PuzzleError(f"{path}: cannot write it: it is read-only")
        stream = hidden.open("xb")
        try:
            with stream:
                yield Draft(stream, hidden)
        finally:
            hidden.unlink(missing_ok=True)
    except OSError as error:
        missing = isinstance(error, FileNotFoundError)
        cause = "its folder does not exist" if missing else _cause(error)
        raise PuzzleError(f"{path}: cannot write it: {cause}") from None


class Draft(NamedTuple):
    stream: BinaryIO
    path: Path

    def publish(self, path: FilePath) -> None:
        """Become a file of the same folder, in one step."""
        target = Path(os.path.realpath(path))
        self.stream.flush()
        os.fsync(self.stream.fileno())
        self.stream.close()
        if target.exists():
            shutil.copymode(target, self.path)
        self.path.replace(target)


def extension_of(path: FilePath, known: Collection[str]) -> str:
    """The extension that chooses a file's format."""
    extension = as_path(path).suffix.lower()
    if extension not in known:
        *others, last = known
        endings = f"{', '.join(others)} or {last}" if others else last
        raise PuzzleError(f"{path}: the name must end in {endings}, which chooses the format")
    return extension


def _cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
