"""The output file of a listing with a checkpoint.

It grows under a name of its own, and takes the real one at the end. Each save notes its length and
checksum, once that much is on the disk. A resumed run cuts off the rest and lists it again.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO
from zlib import crc32

from tilefit.cli.options.common import LINES
from tilefit.cli.saving.sinks import TextSink, extension_for, partial_name, style_of
from tilefit.cover.checkpoint.schema import SavedOutput
from tilefit.errors import PuzzleError
from tilefit.formats.storage import flush_to_disk, replacing
from tilefit.record import fields_of

BLOCK_BYTES = 2**20


def kind_of_file(path: Path, draw: bool, as_json: bool) -> str:
    """The file's extension. A checkpoint records it, and resumes only with the same one."""
    extension = extension_for(path, draw, as_json)
    if extension not in LINES:
        raise PuzzleError(f"--checkpoint goes with a .txt or .jsonl file, not with {path}")
    return extension


class ResumableFile(TextSink):
    def __init__(self, path: Path, draw: bool, saved: SavedOutput | None) -> None:
        super().__init__(*style_of(path, draw))
        self._path = path
        self._number, self._length, self._checksum, began_as = fields_of(
            saved or SavedOutput(0, 0, 0, "")
        ).values()
        self._stream: BinaryIO | None = None  # none while the lines so far have the real name
        with self._errors():
            # With nothing saved, no checksum could tell this listing's file from another's.
            if not self._length and began_as != self._real_name:
                self._create()
            elif self._is_named_already():
                pass
            elif self._begins_right(self._partial):
                self._reopen()
            elif not self._length:
                self._create()
            else:
                names = f"{self._partial} or {path}"
                moved = began_as != self._real_name
                raise PuzzleError(
                    f"the checkpoint's listing so far is missing from {names}, or has changed; "
                    f"{f'use --output {began_as}' if moved else 'put it back'}, "
                    "or delete the checkpoint to start again"
                )

    def __enter__(self) -> "ResumableFile":
        return self

    def __exit__(self, *_: object) -> None:
        if self._stream:
            with suppress(OSError):  # whatever is unwritten lies beyond the last save
                self._stream.close()

    def write(self, data: bytes) -> None:
        try:
            if not self._stream:  # an earlier run reached a lower --limit
                with self._path.open("rb") as so_far, replacing(self._partial) as copy:
                    shutil.copyfileobj(so_far, copy)
            (self._stream or self._reopen()).write(data)
        except OSError as error:
            raise self._failure(error) from None
        self._length += len(data)
        self._checksum = crc32(data, self._checksum)

    def bookmark(self) -> SavedOutput:
        if self._stream:
            with self._errors():
                flush_to_disk(self._stream)
        return SavedOutput(self._number, self._length, self._checksum, self._real_name)

    def finish(self, stopped: bool, at_limit: bool) -> str:
        if self._stream and stopped:
            return f"The listing so far is in {self._partial}."
        if self._stream:
            self.bookmark()
            with self._errors():
                self._stream.close()
                target = Path(self._real_name)
                if target.exists():
                    shutil.copymode(target, self._partial)
                self._partial.replace(target)
            return f"Wrote {self._path}."
        return f"The listing is in {self._path}."

    @property
    def _real_name(self) -> str:
        return os.path.realpath(self._path)

    @property
    def _partial(self) -> Path:
        return partial_name(self._path, self._number)

    def _create(self) -> None:
        for self._number in count(1):
            with suppress(FileExistsError):
                self._stream = self._partial.open("xb")
                return

    def _reopen(self) -> BinaryIO:
        self._stream = self._partial.open("r+b")
        self._stream.truncate(self._length)
        self._stream.seek(self._length)
        return self._stream

    def _is_named_already(self) -> bool:
        if os.path.lexists(self._partial) or not self._begins_right(self._path):
            return False
        return bool(self._path.stat().st_size == self._length)

    def _begins_right(self, path: Path) -> bool:
        if not path.is_file():
            return False
        checksum, left = 0, self._length
        with path.open("rb") as stream:
            while left and (block := stream.read(min(left, BLOCK_BYTES))):
                checksum, left = crc32(block, checksum), left - len(block)
        return not left and checksum == self._checksum

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise self._failure(error) from None

    def _failure(self, error: OSError) -> PuzzleError:
        cause = (error.strerror or str(error)).lower()
        return PuzzleError(f"{self._partial}: cannot write it: {cause}; the last save still holds")
