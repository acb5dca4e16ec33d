"""Keeps other sites away from the server, and the explorer's pages away from other sites."""

from collections.abc import Iterable

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LARGEST_REQUEST = 2_000_000
TOO_LARGE = f"the request is larger than the limit of {LARGEST_REQUEST:,} bytes; send less at a time"
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HEADERS = {
    # With trusted types required and none allowed, the browser refuses to parse any string as markup.
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def refusal(message: str, status: int, **details: object) -> JSONResponse:
    return JSONResponse({"error": message.encode(errors="replace").decode(), **details}, status)


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


class Guard:
    """Any page that the user visits can send requests to loopback, or point a name of its own there."""

    def __init__(self, app: ASGIApp, hosts: Iterable[str]) -> None:
        self._app, self._hosts = app, {in_url(host.lower()) for host in (*_LOOPBACK, *hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        objection = self._objection(Headers(scope=scope), scope["path"]) if scope["type"] == "http" else None
        await (objection or self._app)(scope, receive, send_with_headers)

    def _objection(self, headers: Headers, path: str) -> JSONResponse | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        name, _, port = host.rpartition(":")
        if (name if port.isdecimal() else host) not in self._hosts:
            return refusal("the Host header names another server; use localhost, or serve with --allow-host NAME", 403)
        is_foreign = origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}")
        # A link from elsewhere may open a page, but an image or a script there may not set the model to work.
        if is_foreign or (path.startswith("/api/") and headers.get("sec-fetch-site") in ("cross-site", "same-site")):
            return refusal("the request comes from another site; use the explorer's own pages, or a program", 403)
        return refusal(TOO_LARGE, 413) if int(headers.get("content-length", 0)) > LARGEST_REQUEST else None
