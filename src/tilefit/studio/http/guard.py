"""Keeping out other sites and oversized requests.

Any page in the user's browser can send requests to a local port. Its Origin gives it away, and so
does the Host if it has pointed its own name at this machine.
"""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tilefit.model.limits import MAX_FILE_BYTES
from tilefit.studio.service.messages import Refusal

MOST_BYTES = 2 * MAX_FILE_BYTES  # a puzzle takes more room as JSON than as a file

_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
_RESPONSE_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",  # a newer tilefit must not meet an older page
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _RESPONSE_HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        try:
            _check_sender(Headers(scope=scope), scope["path"])
            waiting = [await _whole_request(receive)]
        except Refusal as refusal:
            response = JSONResponse({"error": str(refusal)}, refusal.status)
            return await response(scope, receive, send_with_headers)

        async def replay() -> Message:
            return waiting.pop() if waiting else await receive()

        return await self._app(scope, replay, send_with_headers)


def _check_sender(headers: Headers, path: str) -> None:
    host = headers.get("host", "")
    if not _LOOPBACK.fullmatch(host):
        raise Refusal(403, "the studio answers only as 127.0.0.1 or localhost")
    own = f"http://{host}".lower()
    from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if headers.get("origin", own).lower() != own or (from_elsewhere and path.startswith("/api/")):
        raise Refusal(403, "the studio answers only its own pages")


async def _whole_request(receive: Receive) -> Message:
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > MOST_BYTES:
            limit = f"the limit is {MAX_FILE_BYTES // 2**20} MB for a file"
            raise Refusal(413, f"too large: {limit}, and {MOST_BYTES // 2**20} MB for a request")
        if not message.get("more_body"):
            return {"type": "http.request", "body": bytes(body)}
    return message
