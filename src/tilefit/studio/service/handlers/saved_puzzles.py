"""The user's saved puzzles: ordinary puzzle files in the store."""

import re
import unicodedata
from contextlib import suppress
from itertools import chain, count
from urllib.parse import unquote

import tomlkit
from tomlkit.exceptions import TOMLKitError

from tilefit.errors import PuzzleError, at
from tilefit.formats.files import read_source
from tilefit.formats.storage import unpacked
from tilefit.formats.text import decode
from tilefit.model.wording import shown
from tilefit.studio.service.design import Design
from tilefit.studio.service.design_file import file_of, whole_design_in, with_off_pieces
from tilefit.studio.service.messages import Data, Refusal
from tilefit.studio.service.store import Store

SUFFIX = ".toml"
MOST_NAME_BYTES = 240

# What some system forbids in a file's name, or reads as a folder, a hidden file or a device.
_UNSAFE = re.compile(r'[%/\\:*?"<>|]|^\.|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)).', re.IGNORECASE)


def names(store: Store) -> Data:
    return {"names": sorted(_files(store), key=str.casefold), "folder": store.place()}


def open_one(name: str, store: Store) -> Data:
    """The design, with `notes` for the user."""
    file = _existing(name, store)
    text = _text_of(file, store)
    if whole := whole_design_in(text):
        return whole.model_dump() | {"notes": []}
    with at(store.place(file)):
        puzzle = read_source(text.encode(), file).draft.puzzle()
    design, notes = with_off_pieces(Design.of(puzzle), text)
    return design.model_dump() | {"notes": notes}


def save(name: str, design: Design, store: Store, replace: bool = False) -> None:
    name, data = _tidy(name), file_of(design)
    with store.locked():
        file = _file_for(name, store)
        if store.is_taken(file) and not replace:
            raise _taken(name)
        store.write(file, data)


def rename(name: str, to: str, store: Store) -> Data:
    """The title changes too. Gives the new name as it is listed."""
    new_name = _tidy(to)
    with store.locked():
        file, new_file = _existing(name, store), _file_for(new_name, store)
        if store.is_taken(new_file, unless_by=file):
            raise _taken(new_name)
        with suppress(TOMLKitError):  # a drawing has no title
            document = tomlkit.parse(_text_of(file, store))  # which keeps the comments
            document["title"] = new_name
            store.write(file, tomlkit.dumps(document).encode())
        store.rename(file, new_file)
    return {"name": new_name}


def adopt(file: str, data: bytes, store: Store) -> bool:
    """Whether it is new. If another puzzle has its name, it gets a number after that."""
    name = _tidy(_name_of(file))
    names = chain([name], (f"{name} ({number})" for number in count(2)))
    with store.locked():
        while store.is_taken(file := _file_for(next(names), store)):
            if store.read(file) == data:
                return False
        store.write(file, data)
    return True


def delete(name: str, store: Store) -> None:
    store.delete(_existing(name, store))


def _file_for(name: str, store: Store) -> str:
    return _files(store).get(name) or _file_name(name)


def _existing(name: str, store: Store) -> str:
    if not (file := _files(store).get(name)):
        raise Refusal(404, f"no saved puzzle is named {shown(name)}")
    return file


def _files(store: Store) -> dict[str, str]:
    return {_name_of(file): file for file in store.names() if file.endswith(SUFFIX)}


def _text_of(file: str, store: Store) -> str:
    data = store.read(file)
    with at(store.place(file)):
        return decode(unpacked(data))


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


def _name_of(file: str) -> str:
    stem = file.removesuffix(SUFFIX).encode(errors="replace").decode()
    return unicodedata.normalize("NFC", unquote(stem))
