"""Links that another device can follow, and their QR codes."""

from contextlib import suppress
from urllib.parse import urlsplit

import segno
from starlette.requests import HTTPConnection

from yam.rules import MalformedError
from yam.server.adapters import is_loopback
from yam.server.context import services

_LONGEST_HOST = 260


def origin_of(url: str) -> str:
    """The scheme and host of a public address, which must hold nothing else."""
    with suppress(ValueError):
        parts = urlsplit(url)
        bare = parts.scheme in ("http", "https") and not parts.path.strip("/") and not parts.query
        if bare and parts.hostname and not is_loopback(parts.hostname):
            return f"{parts.scheme}://{parts.netloc}"
    raise MalformedError("bad_public_url", url=url)


def public_base(connection: HTTPConnection) -> str | None:
    """The start of a link for another device; None if only this machine can reach the server."""
    door, url = services(connection).door, connection.url
    if door.public_url:
        return door.public_url
    reachable = door.lan_url or "x-forwarded-for" in connection.headers
    if reachable and len(url.netloc) <= _LONGEST_HOST and not is_loopback(url.hostname or "localhost"):
        return f"{'https' if url.is_secure else 'http'}://{url.netloc}"
    return door.lan_url


def qr_data_url(text: str) -> str:
    return str(segno.make_qr(text, error="m").svg_data_uri(border=3, light="#fff", omitsize=True))
