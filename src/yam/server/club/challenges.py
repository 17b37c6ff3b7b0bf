"""The club's ranking of each day's challenges."""

import asyncio
import datetime

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from yam.club.stats.challenges import read_day
from yam.server.club.access import club_page, database_of, housekeeper
from yam.server.context import caller_club

router = APIRouter(prefix="/club")


@router.get("/challenges")
async def challenges_page(request: Request, day: datetime.date | None = None) -> HTMLResponse:
    club_id, today = await caller_club(request), datetime.date.today()
    behind = await housekeeper(request).catch_up(club_id) if club_id else 0
    found = await asyncio.to_thread(read_day, database_of(request), club_id or "", day or today, today)
    return await club_page(request, "challenges", club_id, behind=behind, day=found, today=today)
