"""Which club a browser opens, and how it comes by another."""

import asyncio

from fastapi import Request

from yam.live.times import wall_ms
from yam.server.context import CLUB_COOKIE, caller_address, caller_club, services
from yam.store.clubs import found_club
from yam.store.keys import new_id


async def own_or_new_club(request: Request) -> tuple[str, str]:
    """The caller's club and its key, founded now if she has none. Answer with `give_club_key`."""
    if club_id := await caller_club(request):
        return club_id, request.cookies[CLUB_COOKIE]
    services(request).limits.new_games.spend(caller_address(request))
    key = new_id()
    return await asyncio.to_thread(found_club, services(request).hub.database, key, wall_ms()), key
