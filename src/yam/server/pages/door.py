"""The button that lets phones in, for the computer's own screen alone."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, FastAPI, Request

from yam.server.bodies import Body, Word
from yam.server.context import services
from yam.server.listener import LOOPBACK
from yam.table import ForbiddenError


@asynccontextmanager
async def _watching(app: FastAPI) -> AsyncIterator[None]:
    watch = asyncio.create_task(app.state.services.door.keep_watch())
    yield
    watch.cancel()


router = APIRouter(lifespan=_watching)

_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-", "x-real-ip")


class Wish(Body):
    open: bool
    address: Word | None = None


def is_own_screen(request: Request) -> bool:
    """Whether the caller sits at this computer."""
    door = services(request).door
    # A name that another site has pointed at this computer shows in Host, and so does a proxy's port.
    own_names = [f"{name}:{door.listener.port}".removesuffix(":80") for name in (LOOPBACK, "localhost")]
    # An nginx with no settings adds no header, but speaks HTTP/1.0.
    relayed = request.scope["http_version"] == "1.0" or any(
        name.startswith(_PROXY_HEADERS) for name in request.headers
    )
    return (
        not door.public_url
        and not relayed
        and (request.client and request.client.host) == LOOPBACK
        and request.headers.get("host") in own_names
    )


def was_pressed_here(request: Request) -> bool:
    """Whether one of our pages sent this, on this computer's own screen."""
    return is_own_screen(request) and request.headers.get("origin") == f"http://{request.headers['host']}"


@router.get("/api/door")
async def look(request: Request) -> dict[str, Any] | None:
    if not is_own_screen(request):
        return None
    door = services(request).door
    await door.look_again()
    return {
        "open": door.is_open,
        "fixed": door.fixed,
        "addresses": [asdict(address) for address in door.addresses],
        "reached": bool(door.listener.outsiders()),
        "system": sys.platform,
    }


@router.post("/api/door", status_code=204)
async def press(request: Request, wish: Wish) -> None:
    door = services(request).door
    if not was_pressed_here(request):
        raise ForbiddenError("own_screen_only")
    if door.fixed and wish.open != door.is_open:
        raise ForbiddenError("address_fixed")
    if wish.open:
        await door.open(wish.address)
    elif not door.fixed:
        await door.close()
