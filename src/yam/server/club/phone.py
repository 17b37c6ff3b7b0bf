"""The games that a phone played alone, sent by the app once its server is back."""

from fastapi import APIRouter, Request, Response

from yam.club.imports.importing import import_from_phone, import_shared
from yam.club.imports.json_backup import read_backup
from yam.live.times import wall_ms
from yam.rules import MalformedError, YamError
from yam.server.api import RequestKey
from yam.server.club.access import OwnMember, housekeeper, own_or_new_member, spend_chore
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
    member, club_key = await own_or_new_member(request, key)
    outcomes = await housekeeper(request).run(import_from_phone, member.club_id, games, member)
    lang = caller_language(request)
    give_club_key(request, response, club_key)
    return {
        "games": {id: reason(one, lang) if isinstance(one, YamError) else one for id, one in outcomes.items()}
    }


@router.post("/import/shared")
async def take_shared_games(request: Request, member: OwnMember) -> dict[str, object]:
    spend_chore(request)
    outcomes, number = await housekeeper(request).run(
        import_shared, member.club_id, await request.body(), wall_ms(), member
    )
    lang = caller_language(request)
    games = {id: reason(one, lang) if isinstance(one, YamError) else one for id, one in outcomes.items()}
    return {"games": games, "import_id": number}
