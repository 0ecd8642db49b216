"""The player's games and best times."""

from collections.abc import Callable

from fastapi import APIRouter

from tilefit.studio.http.routes.designs import Link
from tilefit.studio.http.state import State, Studio
from tilefit.studio.service.game_memory import Memory, News
from tilefit.studio.service.game_memory_file import update
from tilefit.studio.service.views import Data

router = APIRouter(prefix="/game")


@router.post("/memory")
def remember(news: News, studio: Studio) -> Data:
    return _after(studio, lambda memory: memory.with_news(news))


@router.post("/forget")
def forget(puzzle: Link, studio: Studio) -> Data:
    return _after(studio, lambda memory: memory.without_record(puzzle.link))


def _after(studio: State, change: Callable[[Memory], Memory]) -> Data:
    memory, notes = update(studio.shelf.folder, change)
    return memory.model_dump() | {"notes": notes}
