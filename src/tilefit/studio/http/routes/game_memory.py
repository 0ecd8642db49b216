"""The player's games, best times and settings."""

from fastapi import APIRouter

from tilefit.studio.http.state import Studio
from tilefit.studio.service import game_memory_file
from tilefit.studio.service.game_memory import Linked, News
from tilefit.studio.service.page_data import Data

router = APIRouter(prefix="/game")


@router.post("/memory")
def remember(news: News, studio: Studio) -> Data:
    return game_memory_file.remember(news, studio.shelf.folder)


@router.post("/forget")
def forget(puzzle: Linked, studio: Studio) -> Data:
    return game_memory_file.forget(puzzle, studio.shelf.folder)
