"""The club's exports."""

import asyncio
import datetime
from contextlib import suppress

from fastapi import APIRouter, Request, Response

from yam.club import exporting, upkeep
from yam.club.housekeeper import SLICE_S
from yam.server.club.access import ClubId, database_of, housekeeper, spend_chore
from yam.server.context import caller_language
from yam.server.pages.downloads import file_answer
from yam.store import UnavailableError
from yam.store.clubs import load_club

router = APIRouter(prefix="/club")

MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
}


@router.get("/export.{kind}")
async def export(request: Request, club_id: ClubId, kind: exporting.Format) -> Response:
    spend_chore(request)
    with suppress(UnavailableError):  # The export does without.
        while await housekeeper(request).run_on_file(upkeep.catch_up, club_id, SLICE_S):
            pass
    content, *_ = await housekeeper(request).run_on_file(
        exporting.export, club_id, kind, caller_language(request)
    )
    club = await asyncio.to_thread(load_club, database_of(request), club_id)
    title = f"{club.name or 'club'} {datetime.date.today()}"
    return file_answer(content, MEDIA_TYPES[kind], title, kind, "attachment")
