"""The user's saved puzzles: ordinary puzzle files in one folder."""

import re
import unicodedata
from contextlib import suppress
from os.path import lexists
from pathlib import Path
from threading import Lock
from urllib.parse import unquote

import tomlkit
from tomlkit.exceptions import TOMLKitError

from tilefit.errors import PuzzleError, at
from tilefit.formats.files import load
from tilefit.formats.storage import read_file, unpacked, write_file
from tilefit.formats.text import decode
from tilefit.model.wording import shown
from tilefit.studio.service.design import Design
from tilefit.studio.service.design_file import file_of, whole_design_in, with_off_pieces
from tilefit.studio.service.refusal import Refusal

SUFFIX = ".toml"
MOST_NAME_BYTES = 240

# What some system forbids in a file's name, or reads as a folder, a hidden file or a device.
_UNSAFE = re.compile(r'[%/\\:*?"<>|]|^\.|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)).', re.IGNORECASE)


class SavedPuzzles:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = Lock()

    def names(self) -> list[str]:
        return sorted(self._files(), key=str.casefold)

    def open(self, name: str) -> tuple[Design, list[str]]:
        """The design, and notes for the user."""
        path = self._existing(name)
        if whole := whole_design_in(_text_of(path)):
            return whole, []
        return with_off_pieces(Design.of(load(path)), _text_of(path))

    def save(self, name: str, design: Design, replace: bool) -> None:
        name, data = _tidy(name), file_of(design)
        with self._lock:
            path = self._path_for(name)
            if lexists(path) and not replace:
                raise _taken(name)
            try:
                self.folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise PuzzleError(f"{self.folder}: cannot make it: {error.strerror}") from None
            write_file(path, data)

    def rename(self, name: str, new_name: str) -> str:
        """The title changes too. Gives the new name as it is listed."""
        new_name = _tidy(new_name)
        with self._lock:
            path, new_path = self._existing(name), self._path_for(new_name)
            # Where a system ignores case, "mine" and "Mine" are one file.
            if lexists(new_path) and not (new_path.exists() and new_path.samefile(path)):
                raise _taken(new_name)
            with suppress(TOMLKitError):  # a drawing has no title
                document = tomlkit.parse(_text_of(path))  # which keeps the comments
                document["title"] = new_name
                write_file(path, tomlkit.dumps(document).encode())
            try:
                path.rename(new_path)
            except OSError as error:
                raise PuzzleError(f"{path}: cannot rename it: {error.strerror}") from None
        return new_name

    def delete(self, name: str) -> None:
        path = self._existing(name)
        try:
            path.unlink()
        except OSError as error:
            raise PuzzleError(f"{path}: cannot delete it: {error.strerror}") from None

    def _path_for(self, name: str) -> Path:
        return self._files().get(name) or self.folder / _file_name(name)

    def _existing(self, name: str) -> Path:
        if not (path := self._files().get(name)):
            raise Refusal(404, f"no saved puzzle is named {shown(name)}")
        return path

    def _files(self) -> dict[str, Path]:
        paths = (path for path in sorted(self.folder.glob(f"*{SUFFIX}")) if path.is_file())
        return {_name_of(path): path for path in paths}


def _text_of(path: Path) -> str:
    with at(path):
        return decode(unpacked(read_file(path)))


def _taken(name: str) -> Refusal:
    return Refusal(409, f"a puzzle named {shown(name)} is saved already")


def _tidy(name: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not name:
        raise PuzzleError("give the puzzle a name")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise PuzzleError("a name cannot hold control characters")
    return name


def _file_name(name: str) -> str:
    safe = _UNSAFE.sub(lambda match: f"%{ord(match.group()):02X}", name)
    if len(safe.encode()) > MOST_NAME_BYTES:
        raise PuzzleError("the name is too long for a file; shorten it")
    return safe + SUFFIX


def _name_of(path: Path) -> str:
    stem = path.name.removesuffix(SUFFIX).encode(errors="replace").decode()
    return unicodedata.normalize("NFC", unquote(stem))
