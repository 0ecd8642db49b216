"""The web application: the routes, the pages, and how errors are answered."""

import re
from collections.abc import Awaitable, Callable
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import Scope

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

MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}


class _Static(StaticFiles):
    """A browser refuses a file of the wrong type, and the system's table of types may be wrong."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["content-type"] = MEDIA_TYPES.get(Path(path).suffix, "text/plain")
        return response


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
    app.mount("/static", _Static(directory=STATIC))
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
