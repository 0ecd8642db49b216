"""All that is stored as one ZIP file, to keep or to carry to another browser or studio."""

import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from tilefit.errors import PuzzleError, at
from tilefit.model.limits import MAX_FILE_BYTES
from tilefit.studio.service.handlers import game_memory_file, saved_puzzles
from tilefit.studio.service.handlers.files import Upload
from tilefit.studio.service.messages import Data, Reply
from tilefit.studio.service.store import Store

MOST_UNPACKED_BYTES = 16 * MAX_FILE_BYTES


def export(store: Store) -> Reply:
    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name in filter(_is_ours, store.names()):
            archive.writestr(name.encode(errors="replace").decode(), store.read(name))
    return Reply(buffer.getvalue(), "application/zip")


def restore(upload: Upload, store: Store) -> Data:
    """Adds to what is stored, and replaces nothing."""
    with at(upload.name):
        files = _files_in(upload.data)
        games = files.pop(game_memory_file.NAME, None)
        if games is not None:
            game_memory_file.merge(games, store)
        added = sum(saved_puzzles.adopt(file, data, store) for file, data in files.items())
    return {"puzzles": added, "games": games is not None}


def _is_ours(name: str) -> bool:
    is_hidden = name.startswith(".")
    return name == game_memory_file.NAME or (name.endswith(saved_puzzles.SUFFIX) and not is_hidden)


def _files_in(data: bytes) -> dict[str, bytes]:
    try:
        with ZipFile(BytesIO(data)) as archive:
            ours = [each for each in archive.infolist() if _is_ours(_name_of(each))]
            if not ours:
                raise PuzzleError("it holds no saved puzzles or games")
            if sum(each.file_size for each in ours) > MOST_UNPACKED_BYTES:
                raise PuzzleError(f"it holds more than {MOST_UNPACKED_BYTES // 2**20} MB")
            return {_name_of(each): archive.open(each).read(each.file_size) for each in ours}
    except (BadZipFile, EOFError, OSError, RuntimeError, UnicodeError, zlib.error):
        raise PuzzleError("it is not a ZIP file that can be read") from None


def _name_of(entry: ZipInfo) -> str:
    return entry.filename.rpartition("/")[2]
