"""The web application: the service under /api, and the pages."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from tilefit.studio.http.api import Api
from tilefit.studio.http.guard import Guard
from tilefit.studio.pages import PAGES, STATIC, page_at
from tilefit.studio.service.grid_data import grid_module
from tilefit.studio.service.messages import Refusal
from tilefit.studio.service.routes import Service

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


def create_app(service: Service) -> Starlette:
    routes = [
        Route("/api/{path:path}", Api(service)),
        *(Route(path, HTMLResponse(page_at(path)), methods=["GET"]) for path in PAGES),
        Route("/static/board/grid-data.js", _grid_data),
        Mount("/static", _Static(directory=STATIC)),
    ]
    errors = dict.fromkeys((Refusal, HTTPException), _answer_error)
    return Starlette(routes=routes, middleware=[Middleware(Guard)], exception_handlers=errors)


async def _grid_data(_: Request) -> Response:
    return Response(grid_module(), media_type="text/javascript")


async def _answer_error(_: Request, error: Exception) -> JSONResponse:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail.lower()}, error.status_code)
    assert isinstance(error, Refusal)
    return JSONResponse({"error": str(error)}, error.status)
