"""The user's saved puzzles: ordinary puzzle files in one folder."""

import re
import unicodedata
from os.path import lexists
from pathlib import Path
from threading import Lock
from urllib.parse import unquote

from tilefit.errors import PuzzleError
from tilefit.formats.files import load, save
from tilefit.model.puzzle import Puzzle
from tilefit.model.wording import shown
from tilefit.studio.service.jobs import Refusal

SUFFIX = ".toml"
MOST_NAME_BYTES = 240

# What some system forbids in a file's name, or reads as a folder, a hidden file or a device.
_UNSAFE = re.compile(r'[%/\\:*?"<>|]|^\.|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)).', re.IGNORECASE)


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = Lock()

    def names(self) -> list[str]:
        return sorted(self._files(), key=str.casefold)

    def open(self, name: str) -> Puzzle:
        return load(self._existing(name))

    def save(self, name: str, puzzle: Puzzle, replace: bool) -> None:
        name = _tidy(name)
        with self._lock:
            path = self._files().get(name) or self.folder / _file_name(name)
            if lexists(path) and not replace:
                raise Refusal(409, f"a puzzle named {shown(name)} is saved already")
            try:
                self.folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise PuzzleError(f"{self.folder}: cannot make it: {error.strerror}") from None
            save(puzzle, path)

    def delete(self, name: str) -> None:
        path = self._existing(name)
        try:
            path.unlink()
        except OSError as error:
            raise PuzzleError(f"{path}: cannot delete it: {error.strerror}") from None

    def _existing(self, name: str) -> Path:
        if not (path := self._files().get(name)):
            raise Refusal(404, f"no saved puzzle is named {shown(name)}")
        return path

    def _files(self) -> dict[str, Path]:
        paths = (path for path in sorted(self.folder.glob(f"*{SUFFIX}")) if path.is_file())
        return {_name_of(path): path for path in paths}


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
