"""Correcting a game from paper."""

import asyncio
import datetime

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from yam.club.editing import edit_game, editable
from yam.club.roster import load_roster
from yam.live.times import wall_ms
from yam.server.api import RequestKey
from yam.server.club.access import ClubId, club_page, database_of, spend_chore
from yam.server.context import services
from yam.server.pages.offer import chosen_rules, offered_rules
from yam.table.state import MAX_NAME, MAX_SEATS

router = APIRouter(prefix="/club/games/{game_id}")


class EditedPlayer(BaseModel):
    name: str
    total: int | dict[str, int]
    """Or the points of each box."""


class EditedGame(BaseModel):
    rules: str | None = None
    """None keeps the game's own, which the club may no longer have."""
    date: datetime.date | None
    players: list[EditedPlayer] = Field(min_length=1, max_length=MAX_SEATS)


@router.get("/edit")
async def edit_page(request: Request, club_id: ClubId, game_id: str) -> Response:
    database = database_of(request)
    return await club_page(
        request,
        "add",
        club_id,
        edited=await asyncio.to_thread(editable, database, club_id, game_id),
        rule_sets=(await offered_rules(request)).by_value,
        names=(await asyncio.to_thread(load_roster, database, club_id)).names(),
        longest=MAX_NAME,
        seats=MAX_SEATS,
    )


@router.post("/edit")
async def save(
    request: Request, club_id: ClubId, game_id: str, body: EditedGame, key: RequestKey
) -> dict[str, str]:
    spend_chore(request)
    rules = await chosen_rules(request, body.rules) if body.rules else None
    ids = game_id, services(request).keys.derive("edited", club_id, game_id, key)
    seats = [(one.name, one.total) for one in body.players]
    await asyncio.to_thread(edit_game, database_of(request), club_id, ids, rules, body.date, seats, wall_ms())
    return {"id": ids[1]}
