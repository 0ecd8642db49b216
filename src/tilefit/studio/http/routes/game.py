"""The game."""

from fastapi import APIRouter

from tilefit.studio.http.state import Errand
from tilefit.studio.service import game
from tilefit.studio.service.game import Position
from tilefit.studio.service.page_data import Data

router = APIRouter(prefix="/game")


@router.get("/puzzles")
def puzzles() -> Data:
    return game.puzzles()


@router.post("/deal")
def deal(position: Position, cancel: Errand) -> Data:
    return game.deal(position, cancel)


@router.post("/judge")
def judge(position: Position, cancel: Errand, look_ahead: bool = False) -> Data:
    return game.judge(position, cancel, look_ahead)


@router.post("/hint")
def hint(position: Position, cancel: Errand) -> Data:
    return game.hint(position, cancel)


@router.post("/solution")
def solution(position: Position, cancel: Errand) -> Data:
    return game.solution(position, cancel)
