"""The player's memory as a file beside the saved puzzles, shared by studios on every port."""

import json
import time
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout

from tilefit.errors import PuzzleError
from tilefit.formats.storage import write_file
from tilefit.studio.service.game_memory import Linked, Memory, News, from_format_1
from tilefit.studio.service.page_data import Data
from tilefit.studio.service.refusal import Refusal

FORMAT = 2
NAME = "tetrofit.json"
LOCK_SECONDS = 10


def remember(news: News, folder: Path) -> Data:
    return _update(folder, lambda memory: memory.with_news(news))


def forget(puzzle: Linked, folder: Path) -> Data:
    return _update(folder, lambda memory: memory.without_record(puzzle.link))


def _update(folder: Path, change: Callable[[Memory], Memory]) -> Data:
    """The memory after a change, with `notes` for the user."""
    path = folder / NAME
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / f".{NAME}.lock", timeout=LOCK_SECONDS):
            before, notes = _read(path)
            if (after := change(before)) != before:
                write_file(path, json.dumps({"format": FORMAT} | after.model_dump()).encode())
    except Timeout:
        raise PuzzleError(f"{path}: another program is using it") from None
    except OSError as error:
        raise PuzzleError(f"{path}: cannot use it: {error.strerror}") from None
    return after.model_dump() | {"notes": notes}


def _read(path: Path) -> tuple[Memory, list[str]]:
    try:
        match json.loads(path.read_bytes()):
            case {"format": int(version)} if version > FORMAT:
                raise Refusal(409, f"{path}: a newer tilefit wrote it, so it is left untouched")
            case {"format": version} as data if version == FORMAT:
                return Memory.model_validate(data), []
            case {"format": 1} as data:
                return from_format_1(News.model_validate(data)), []
    except FileNotFoundError:
        return Memory(), []
    except (ValueError, RecursionError):
        pass
    aside = path.rename(path.with_name(f"{NAME}.damaged.{time.time_ns() // 10**6}"))
    return Memory(), [f"The saved games could not be read. The file is set aside as {aside.name}."]
