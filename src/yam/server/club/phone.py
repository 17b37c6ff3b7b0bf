"""The games that a phone played alone, sent by the app once its server is back."""

from fastapi import APIRouter, Request, Response

from yam.club.imports.importing import import_from_phone
from yam.club.records import read_backup
from yam.rules import MalformedError, YamError
from yam.server.api import RequestKey
from yam.server.club.access import housekeeper, own_or_new_club, spend_chore
from yam.server.context import caller_language, give_club_key, services
from yam.server.refusals import reason

router = APIRouter(prefix="/club")

MAX_GAMES = 20


@router.post("/import/phone")
async def take_games(request: Request, response: Response, key: RequestKey) -> dict[str, dict[str, object]]:
    spend_chore(request)
    games = await services(request).workers.chores.run(read_backup, await request.body(), MAX_GAMES)
    if games is None:
        raise MalformedError("missing_key", key="yam_backup")
    club_id, club_key = await own_or_new_club(request, key)
    outcomes = await housekeeper(request).run(import_from_phone, club_id, games)
    lang = caller_language(request)
    give_club_key(request, response, club_key)
    return {
        "games": {id: reason(one, lang) if isinstance(one, YamError) else one for id, one in outcomes.items()}
    }
