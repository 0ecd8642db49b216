"""The named list of saved puzzles."""

from fastapi import APIRouter

from tilefit.studio.http.state import Studio
from tilefit.studio.service.design import Design
from tilefit.studio.service.page_data import Data

router = APIRouter(prefix="/saved")


@router.get("")
def names(studio: Studio) -> Data:
    folder = str(studio.shelf.folder).encode(errors="replace").decode()
    return {"names": studio.shelf.names(), "folder": folder}


@router.get("/puzzle")
def open_one(name: str, studio: Studio) -> Data:
    design, notes = studio.shelf.open(name)
    return design.model_dump() | {"notes": notes}


@router.put("/puzzle", status_code=204)
def save(name: str, design: Design, studio: Studio, replace: bool = False) -> None:
    studio.shelf.save(name, design, replace)


@router.post("/rename")
def rename(name: str, to: str, studio: Studio) -> Data:
    return {"name": studio.shelf.rename(name, to)}


@router.delete("/puzzle", status_code=204)
def delete(name: str, studio: Studio) -> None:
    studio.shelf.delete(name)
