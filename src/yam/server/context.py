"""What every route can reach: the server's parts, and who is calling."""

import asyncio
from dataclasses import dataclass

from starlette.requests import HTTPConnection
from starlette.responses import Response

from yam.i18n import LANGUAGES, Language, language, negotiate
from yam.live import Hub, Requests
from yam.live.keys import Keymaker
from yam.live.ports import Clock
from yam.server.door import Door
from yam.server.limits import Limits, network_of
from yam.server.thinking import Workers
from yam.store import Database
from yam.store.clubs import find_club
from yam.store.devices import Key, Newcomer, find_key, found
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


async def caller_club(connection: HTTPConnection) -> str | None:
    """The id of the club whose key the caller holds."""
    key = connection.cookies.get(CLUB_COOKIE)
    return await asyncio.to_thread(find_club, services(connection).database, key) if key else None


async def caller_key(connection: HTTPConnection) -> Key | None:
    """The key that the caller holds, even if it has ended."""
    key = connection.cookies.get(CLUB_COOKIE)
    return await asyncio.to_thread(find_key, services(connection).database, key) if key else None


def newcomer(connection: HTTPConnection, key: str, former: Key | None) -> Newcomer:
    """The caller, about to get this key in place of her `former` one."""
    model = next((name for name in _MODELS if name in connection.headers.get("user-agent", "")), None)
    return Newcomer(key, services(connection).clock.wall_ms(), model, former.barred_from if former else None)


def refuse_if_private(connection: HTTPConnection) -> None:
    """For a caller who has no club."""
    if services(connection).private:
        raise ForbiddenError("private_server")


async def found_club(connection: HTTPConnection, key: str) -> str | None:
    """The id of the club that the caller founds with this key. None for a repeat whose key has ended."""
    refuse_if_private(connection)
    founder = newcomer(connection, key, await caller_key(connection))
    return await asyncio.to_thread(found, services(connection).database, founder)


def give_club_key(connection: HTTPConnection, response: Response, key: str) -> None:
    keep_secret(connection, response, CLUB_COOKIE, key, "/")


def keep_secret(connection: HTTPConnection, response: Response, cookie: str, value: str, path: str) -> None:
    """In a cookie that lasts, and that no script can read."""
    secure = connection.url.scheme == "https"
    response.set_cookie(
        cookie, value, _COOKIE_LIFE_S, path=path, secure=secure, httponly=True, samesite="lax"
    )
