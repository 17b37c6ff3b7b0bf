"""Games into the club, typed by hand, and out of it."""

import asyncio
import datetime
from contextlib import suppress

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from yam.club import exporting, history, upkeep
from yam.club.housekeeper import SLICE_S
from yam.club.paper_games import add_typed, typed_game
from yam.club.roster import load_roster
from yam.live.times import wall_ms
from yam.server.api import RequestKey
from yam.server.club.access import ClubId, club_page, database_of, housekeeper, own_or_new_club, spend_chore
from yam.server.context import caller_address, caller_club, caller_language, give_club_key, services
from yam.server.pages.downloads import file_answer
from yam.server.pages.offer import chosen_rules, offered_rules
from yam.store import UnavailableError
from yam.store.clubs import load_club
from yam.table.state import MAX_NAME, MAX_SEATS

router = APIRouter(prefix="/club")

MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
}


class TypedPlayer(BaseModel):
    name: str
    total: int


class TypedGame(BaseModel):
    rules: str = "reines"
    date: datetime.date | None = None
    players: list[TypedPlayer] = Field(min_length=1, max_length=MAX_SEATS)
    again: bool = False
    """Whether to add it even if the club seems to have it."""

    def words(self) -> list[str]:
        """What the game's id is derived from, so that a repeat of the request gets the same one."""
        seats = (word for one in self.players for word in (one.name, str(one.total)))
        return [self.rules, str(self.date or ""), "again" if self.again else "", *seats]


@router.get("/add")
async def add_page(request: Request) -> Response:
    club_id, database = await caller_club(request), database_of(request)
    names, latest = [], []
    if club_id:
        await housekeeper(request).catch_up(club_id)
        roster = await asyncio.to_thread(load_roster, database, club_id)
        names = roster.names()
        latest = (await asyncio.to_thread(history.read_page, database, club_id, roster, 0, 1)).games
    return await club_page(
        request,
        "add",
        club_id,
        rule_sets=(await offered_rules(request)).by_value,
        usual=latest[0].rules if latest else None,
        names=names,
        longest=MAX_NAME,
        seats=MAX_SEATS,
    )


@router.post("/games", status_code=201)
async def add_game(request: Request, response: Response, body: TypedGame, key: RequestKey) -> dict[str, str]:
    parts = services(request)
    parts.limits.new_games.spend(caller_address(request))
    rules, totals = await chosen_rules(request, body.rules), [(one.name, one.total) for one in body.players]
    game = await asyncio.to_thread(typed_game, rules, totals, body.date, wall_ms())
    club_id, club_key = await own_or_new_club(request)
    game_id = parts.keys.derive("typed", club_id, key, *body.words())
    await housekeeper(request).catch_up(club_id)
    await asyncio.to_thread(add_typed, parts.database, club_id, game_id, game, again=body.again)
    give_club_key(request, response, club_key)
    return {"id": game_id}


@router.get("/export.{kind}")
async def export(request: Request, club_id: ClubId, kind: exporting.Format) -> Response:
    spend_chore(request)
    with suppress(UnavailableError):  # The export does without.
        while await housekeeper(request).run_on_file(upkeep.catch_up, club_id, SLICE_S):
            pass
    content, _ = await housekeeper(request).run_on_file(
        exporting.export, club_id, kind, caller_language(request)
    )
    club = await asyncio.to_thread(load_club, database_of(request), club_id)
    title = f"{club.name or 'club'} {datetime.date.today()}"
    return file_answer(content, MEDIA_TYPES[kind], title, kind, "attachment")
