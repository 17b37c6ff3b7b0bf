"""The caller's time zone, which pages send with each request."""

import asyncio
from contextlib import suppress

from starlette.requests import HTTPConnection

from yam.server.context import services
from yam.store import UnavailableError
from yam.store.dates import learn_zone
from yam.store.results import zone_named

_LONGEST_NAME = 64


def caller_zone(connection: HTTPConnection) -> str | None:
    """Nobody lives in UTC: it is what a browser says when it hides its zone."""
    name = connection.headers.get("time-zone", "")[:_LONGEST_NAME]
    return name if zone_named(name) and not name.endswith("UTC") else None


async def note_zone(connection: HTTPConnection, club_id: str) -> None:
    """The caller is one of this club's members."""
    if zone := caller_zone(connection):
        with suppress(UnavailableError):  # Her next request will do.
            await asyncio.to_thread(learn_zone, services(connection).database, club_id, zone)
