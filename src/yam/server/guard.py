"""Check each request's origin and size, and give each answer safe headers."""

import asyncio
import re
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from yam.live.errors import LimitError
from yam.rules import YamError
from yam.server import limits
from yam.server.refusals import refuse
from yam.store import UnavailableError
from yam.table import ForbiddenError

UPLOAD_PATH = "/club/import"

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; connect-src 'self'"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    # Under `no-referrer`, browsers send `Origin: null` with our own forms.
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Robots-Tag": "noindex",
}


class Guard:
    def __init__(self, app: ASGIApp, public_url: str | None) -> None:
        self._app, self._public_url = app, public_url
        self._uploads = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            send = _with_safe_headers(scope, send)
            try:
                await self._http(scope, receive, send)
            except asyncio.CancelledError:  # The server is stopping, and has waited long enough for this one.
                with suppress(RuntimeError):  # Its answer may have begun.
                    await refuse(Request(scope), UnavailableError("server_busy"))(scope, receive, send)
        elif scope["type"] == "websocket" and self._is_foreign(Headers(scope=scope)):
            await send({"type": "websocket.close", "code": 1008})
        else:
            await self._app(scope, receive, send)

    def _is_foreign(self, headers: Headers) -> bool:
        """Whether another site's page is calling. Programs send no Origin, and have no cookies to abuse."""
        origin = headers.get("origin")
        if origin is None:
            return False
        ours = (headers.get("host", "").lower(), urlsplit(self._public_url or "").netloc.lower())
        return (origin.lower().partition("://")[2] or "null") not in ours

    async def _http(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] in ("GET", "HEAD"):
            await self._app(scope, receive, send)
            return
        request, is_upload = Request(scope, receive), scope["path"].startswith(UPLOAD_PATH)
        self._uploads += is_upload
        try:
            if self._is_foreign(request.headers):
                raise ForbiddenError("bad_origin")
            if is_upload and self._uploads > limits.MAX_UPLOADS_AT_ONCE:
                raise UnavailableError("server_busy")
            most_bytes = limits.MAX_UPLOAD_BODY_BYTES if is_upload else limits.MAX_BODY_BYTES
            body = await _read_body(request, most_bytes)
        except YamError as error:
            await refuse(request, error)(scope, receive, send)
        else:
            if body is not None:
                await self._app(scope, _replaying(body, receive), send)
        finally:
            self._uploads -= is_upload


async def _read_body(request: Request, most_bytes: int) -> bytes | None:
    """The whole body, or None if the caller has hung up."""
    too_large = LimitError("body_too_large", limit_kb=most_bytes // 1024)
    if int(request.headers.get("content-length", 0)) > most_bytes:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(limits.BODY_TIMEOUT_S):
            while (message := await request.receive())["type"] == "http.request":
                body += message.get("body", b"")
                if len(body) > most_bytes:
                    raise too_large
                if not message.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        raise LimitError("body_too_slow") from None
    return None


def _replaying(body: bytes, receive: Receive) -> Receive:
    waiting: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return waiting.pop() if waiting else await receive()

    return replay


def _with_safe_headers(scope: Scope, send: Send) -> Send:
    async def send_safely(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers, host = MutableHeaders(scope=message), Headers(scope=scope).get("host", "")
            # Safari before 15.4 does not count sockets as 'self'.
            sockets = f" ws://{host} wss://{host}" if re.fullmatch(r"[A-Za-z0-9.-]+(:\d+)?", host) else ""
            headers.update({**_HEADERS, "Content-Security-Policy": _POLICY + sockets})
            headers.setdefault("Cache-Control", "no-store")
        await send(message)

    return send_safely
