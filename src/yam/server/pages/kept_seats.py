"""A copy of a browser's seat tokens, in a cookie.

After seven days without a visit Safari erases all that scripts stored, but not a server's HttpOnly cookie.
The server stores nothing, and gives a browser only what that browser gave it.
"""

import re

from fastapi import APIRouter, Request, Response

from yam.server.bodies import Body
from yam.server.context import keep_secret

router = APIRouter()

_COOKIE, _PATH = "yam_seats", "/api/kept-seats"
_MOST_GAMES = 40
_SEAT = re.compile(r"([\w-]{22})\.([\w-]{22})", re.ASCII)


class Seats(Body):
    tokens: dict[str, str]
    """By game, latest first."""


@router.post(_PATH)
async def keep_seats(request: Request, response: Response, sent: Seats) -> Seats:
    """Add these to the cookie, and answer with all that it holds."""
    tokens = {game: token for game, token in sent.tokens.items() if _SEAT.fullmatch(f"{game}.{token}")}
    for game, token in _SEAT.findall(request.cookies.get(_COOKIE, "")):
        tokens.setdefault(game, token)
    latest = list(tokens.items())[:_MOST_GAMES]
    if latest:
        keep_secret(request, response, _COOKIE, "~".join(map(".".join, latest)), _PATH)
    return Seats(tokens=dict(latest))
