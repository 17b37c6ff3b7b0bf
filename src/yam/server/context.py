"""What every route can reach: the server's parts, and who is calling."""

import asyncio
from dataclasses import dataclass

from starlette.requests import HTTPConnection
from starlette.responses import Response

from yam.club.members import devices, links
from yam.club.members.devices import Device
from yam.i18n import LANGUAGES, Language, language, negotiate
from yam.live import Hub, Requests
from yam.live.keys import Keymaker, new_id
from yam.live.ports import Clock
from yam.server.door import Door
from yam.server.limits import Limits, network_of
from yam.server.thinking import Workers
from yam.store import Database
from yam.store.members import Member
from yam.table import ForbiddenError

LANGUAGE_COOKIE = "yam_lang"
CLUB_COOKIE = "yam_club"
# The longest that browsers allow. Each new game renews it.
_COOKIE_LIFE_S = 400 * 24 * 3600
# Words of a User-Agent by which people tell their devices apart. An Android's also says Linux.
_MODELS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


@dataclass(frozen=True)
class Services:
    hub: Hub
    requests: Requests
    clock: Clock
    database: Database
    keys: Keymaker
    workers: Workers
    limits: Limits
    door: Door
    private: bool
    """Whether clubs are founded by whoever runs the server alone, and so games made by their members."""


def services(connection: HTTPConnection) -> Services:
    parts: Services = connection.app.state.services
    return parts


def caller_language(connection: HTTPConnection) -> Language:
    for chosen in (connection.query_params.get("lang"), connection.cookies.get(LANGUAGE_COOKIE)):
        if chosen in LANGUAGES:
            return language(chosen)
    return negotiate(connection.headers.get("accept-language", ""))


def caller_address(connection: HTTPConnection) -> str:
    return network_of(connection.client.host if connection.client else "")


async def caller_device(connection: HTTPConnection, new_key: str | None = None) -> Device:
    """If no club knows her cookie she gets a new key, which `give_club_key` must then send."""
    parts, agent = services(connection), connection.headers.get("user-agent", "")
    model = next((name for name in _MODELS if name in agent), None)
    if cookie := connection.cookies.get(CLUB_COOKIE):
        # Derived, so that a program that sends a link's key each time remains one device.
        stand_in = Device(parts.keys.derive("device", cookie, agent, caller_address(connection)), model)
        if known := await asyncio.to_thread(
            links.identify, parts.database, cookie, stand_in, parts.clock.wall_ms()
        ):
            return known
    return Device(new_key or new_id(), model)


async def caller_club(connection: HTTPConnection) -> str | None:
    member = (await caller_device(connection)).member
    return member.club_id if member else None


def refuse_if_private(connection: HTTPConnection) -> None:
    """For a caller who has no club."""
    if services(connection).private:
        raise ForbiddenError("private_server")


async def found_club(connection: HTTPConnection, device: Device) -> Member:
    refuse_if_private(connection)
    parts = services(connection)
    return await asyncio.to_thread(devices.found, parts.database, device, parts.clock.wall_ms())


def give_club_key(connection: HTTPConnection, response: Response, key: str) -> None:
    keep_secret(connection, response, CLUB_COOKIE, key, "/")


def keep_secret(connection: HTTPConnection, response: Response, cookie: str, value: str, path: str) -> None:
    """In a cookie that lasts, and that no script can read."""
    secure = connection.url.scheme == "https"
    response.set_cookie(
        cookie, value, _COOKIE_LIFE_S, path=path, secure=secure, httponly=True, samesite="lax"
    )
