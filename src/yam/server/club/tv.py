"""Tonight's board on a television, which has a pass for one evening and is no member."""

import asyncio
import hmac
import re
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Body, Request, Response

from yam.club.stats import plain_results
from yam.live.times import wall_ms
from yam.server.api import Credentials
from yam.server.club.access import ClubId, database_of, housekeeper
from yam.server.club.results import answer
from yam.server.context import caller_address, services
from yam.store import Database, NotFoundError, members
from yam.store.results import DAY_MS

router = APIRouter(prefix="/club")

_PASS = re.compile(r"([\w-]{1,64})\.(\d{1,15})\.[\w-]+", re.ASCII)


@router.post("/tv-link")
async def tv_link(
    request: Request, club_id: ClubId, start_ms: Annotated[int, Body(embed=True)]
) -> dict[str, str]:
    """Only her phone knows when her evening began."""
    start_ms = min(max(start_ms, wall_ms() - DAY_MS), wall_ms())
    return {"path": f"/club/tv#{await _pass(request, club_id, start_ms)}"}


@router.get("/tv-results")
async def tv_results(request: Request, credentials: Credentials) -> Response:
    services(request).limits.records.spend(caller_address(request))
    club_id, start_ms = await _checked(request, credentials.credentials if credentials else "")
    behind = await housekeeper(request).catch_up(club_id, reviewing=False)
    read = partial(plain_results.of_evening, database_of(request), club_id, start_ms)
    return await answer(request, read, behind)


async def _pass(request: Request, club_id: str, start_ms: int) -> str:
    """Like any link of the club, it ends when a device is removed."""
    link_round = await asyncio.to_thread(_link_round, database_of(request), club_id)
    signature = services(request).keys.derive("tv", club_id, str(start_ms), str(link_round))
    return f"{club_id}.{start_ms}.{signature}"


def _link_round(database: Database, club_id: str) -> int:
    with members.reading(database) as rows:
        return rows.link_round(club_id)


async def _checked(request: Request, shown: str) -> tuple[str, int]:
    if parts := _PASS.fullmatch(shown):
        club_id, start_ms = parts[1], int(parts[2])
        is_signed = hmac.compare_digest(shown, await _pass(request, club_id, start_ms))
        if is_signed and wall_ms() < start_ms + DAY_MS:
            return club_id, start_ms
    raise NotFoundError("tv_link_ended")
