"""What a table's last screen announces: the records that its game broke in the caller's club."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Request

from yam.club import history
from yam.club.stats.boards import read_boards
from yam.club.wording import Wording
from yam.server.club.access import database_of, housekeeper
from yam.server.context import caller_address, caller_club, caller_language, services
from yam.store import NotFoundError
from yam.store.results import Result

router = APIRouter(prefix="/club")

Announcements = list[tuple[str, str]]


@router.get("/games/{game_id}/feats")
async def game_feats(request: Request, game_id: str) -> Announcements | None:
    return await _feats(request, history.read_game, game_id)


@router.get("/phone-feats")
async def phone_game_feats(
    request: Request, started_ms: Annotated[int, Query(ge=0, le=2**53)], player: str
) -> Announcements | None:
    """A phone does not know the id that the club gave its game."""
    return await _feats(request, history.find_game, started_ms, player)


async def _feats(request: Request, find: Callable[..., Result], *clues: object) -> Announcements | None:
    """None if her club has no such game. Guests ask too, and that is no fault."""
    services(request).limits.records.spend(caller_address(request))
    if club_id := await caller_club(request):
        await housekeeper(request).catch_up(club_id, reviewing=False)
        with suppress(NotFoundError):
            result = await asyncio.to_thread(find, database_of(request), club_id, *clues)
            return await _announce(request, club_id, result)
    return None


async def _announce(request: Request, club_id: str, result: Result) -> Announcements:
    boards = await asyncio.to_thread(read_boards, database_of(request), club_id)
    words = Wording(caller_language(request))
    return [
        (words.lang.gettext("Club record!"), " · ".join((*words.feat(feat), *feat.players)))
        for board in boards
        for feat in board.records
        if feat.game_id == result.id and feat.beaten is not None and feat.kind != "worst"
    ]
