"""The web application: the routes, the pages, and how errors are answered."""

import mimetypes
import re
from collections.abc import Awaitable, Callable
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from tilefit.errors import SearchStopped, TilefitError
from tilefit.studio.http.guard import Guard
from tilefit.studio.http.routes import (
    designs,
    explore,
    files,
    game,
    game_memory,
    making,
    searches,
    shelf,
)
from tilefit.studio.http.state import State
from tilefit.studio.service.grid_data import grid_module
from tilefit.studio.service.refusal import Refusal

STATIC = Path(__file__).parent.parent / "static"
PAGES = {"/": "studio", "/play": "play", "/fillit": "fillit", "/groups": "groups"}


def create_app(state: State) -> FastAPI:
    # FastAPI's own pages of documentation would load scripts from the internet.
    app = FastAPI(openapi_url=None)
    app.state.studio = state
    app.add_middleware(Guard)
    for kind in (TilefitError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _answer_error)
    for module in (designs, files, searches, shelf, explore, game, game_memory, making):
        app.include_router(module.router, prefix="/api")
    for path in PAGES:
        app.add_api_route(path, _page(path), methods=["GET", "HEAD"], include_in_schema=False)
    app.add_api_route("/static/board/grid-data.js", _grid_data, include_in_schema=False)
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise
    app.mount("/static", StaticFiles(directory=STATIC))
    return app


def _page(path: str) -> Callable[[], Awaitable[HTMLResponse]]:
    """The page at a path, with the header that all of them share around its own buttons."""
    text, header = ((STATIC / f"{n}.html").read_text("utf-8") for n in (PAGES[path], "header"))
    before, buttons, after = re.split("</?header>", text)
    header = header.replace(f'href="{path}"', f'href="{path}" aria-current="page"')

    async def page() -> HTMLResponse:
        return HTMLResponse(before + header.replace("<slot></slot>", buttons) + after)

    return page


async def _grid_data() -> Response:
    return Response(grid_module(), media_type="text/javascript")


async def _answer_error(_: Request, error: Exception) -> JSONResponse:
    match error:
        case Refusal():
            status, message = error.status, str(error)
        case SearchStopped():
            status, message = 503, f"the search was stopped: {error}"
        case HTTPException():
            status, message = error.status_code, error.detail.lower()
        case RequestValidationError():
            first = error.errors()[0]
            status, message = 400, f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
        case _:
            status, message = 400, str(error)
    return JSONResponse({"error": message.encode(errors="replace").decode()}, status)
