"""One game of the club: its page, and deleting it."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from yam.club import history
from yam.live.keys import hashed
from yam.rules import IllegalError
from yam.server.api import Credentials
from yam.server.club.access import ClubId, club_page, database_of, housekeeper, spend_chore
from yam.server.context import caller_club, caller_key, services
from yam.store import NotFoundError, damage
from yam.store.game_lookup import owner_of
from yam.store.sittings import read_company
from yam.table import ForbiddenError
from yam.table.access import acts_as_host

router = APIRouter(prefix="/club")


@router.get("/games/{game_id}")
async def game_page(request: Request, club_id: ClubId, game_id: str) -> HTMLResponse:
    await housekeeper(request).catch_up(club_id)
    result = await asyncio.to_thread(history.read_game, database_of(request), club_id, game_id)
    _, hosted = await asyncio.to_thread(owner_of, database_of(request), game_id)
    return await club_page(request, "game", club_id, result=result, hosted=hosted)


@router.get("/games/{game_id}/deletable")
async def check_deletion(request: Request, game_id: str, credentials: Credentials) -> None:
    """Refuses as deleting would, so that a page offers only what will work."""
    await _deletable(request, game_id, credentials)


async def _deletable(request: Request, game_id: str, credentials: Credentials) -> str | None:
    """A game that was played here is its host's to delete, unless damaged; any other, the club's."""
    parts = services(request)
    club_id, hosted = await asyncio.to_thread(owner_of, parts.database, game_id)
    live, token_hash = None, hashed(credentials.credentials if credentials else "")
    if hosted and game_id not in await asyncio.to_thread(damage.marked, parts.database, club_id or ""):
        with suppress(damage.DamagedError):
            live = await parts.hub.open(game_id)
    if live:
        if not acts_as_host(live.table, live.held_by(token_hash)):
            raise ForbiddenError("host_deletes")
        company = await asyncio.to_thread(read_company, parts.database, game_id)
        if company.bars(token_hash, await caller_key(request)):
            raise ForbiddenError("shut_out")
        if not live.table.over:
            raise IllegalError("game_not_over")
    elif club_id is None or club_id != await caller_club(request):
        raise NotFoundError("game_not_found")
    return club_id


@router.delete("/games/{game_id}")
async def delete_game(request: Request, game_id: str, credentials: Credentials) -> None:
    spend_chore(request)
    await _deletable(request, game_id, credentials)
    await services(request).hub.delete(game_id)
