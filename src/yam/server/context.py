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

LANGUAGE_COOKIE = "yam_lang"
CLUB_COOKIE = "yam_club"
# The longest that browsers allow. Each new game renews it.
_COOKIE_LIFE_S = 400 * 24 * 3600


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


def services(connection: HTTPConnection) -> Services:
    found: Services = connection.app.state.services
    return found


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


def give_club_key(connection: HTTPConnection, response: Response, key: str) -> None:
    secure = connection.url.scheme == "https"
    response.set_cookie(CLUB_COOKIE, key, _COOKIE_LIFE_S, secure=secure, httponly=True, samesite="lax")
