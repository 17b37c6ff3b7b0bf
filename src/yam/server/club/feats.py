"""What a table's last screen announces: the records that its game broke in the caller's club."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Request

from yam.club import history
from yam.club.feats import Broken, broken_in_challenges, broken_on
from yam.club.wording import Wording
from yam.server.club.access import database_of, housekeeper, spend_chore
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
    broken = Broken([], [])
    if result.challenge_day:
        await housekeeper(request).catch_up(club_id)  # The day's ranking will want her points lost.
        broken = await asyncio.to_thread(broken_in_challenges, database_of(request), club_id, result)
    elif result.counts:
        fingerprint = result.rules.fingerprint
        seen = await housekeeper(request).overview(club_id, fingerprint, lambda: spend_chore(request))
        broken = broken_on(seen.boards[0], result.id) if seen.boards else broken
    words = Wording(caller_language(request))
    _ = words.lang.gettext
    kinds = ((_("Club record!"), broken.club), (_("Personal best!"), broken.personal))
    in_challenges = result.seed is not None
    return [(title, words.broken(feat, in_challenges)) for title, feats in kinds for feat in feats]
