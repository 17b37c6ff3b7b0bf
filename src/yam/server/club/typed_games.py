"""Typing a game from paper, and correcting one."""

import asyncio
import datetime
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from yam.club import history
from yam.club.editing import edit_game
from yam.club.paper_games import add_typed, typed_game
from yam.club.roster import load_roster
from yam.live.times import wall_ms
from yam.rules import RuleSet
from yam.rules.text import fold
from yam.server.api import RequestKey
from yam.server.club.access import OwnMember, database_of, housekeeper, own_or_new_member, spend_chore
from yam.server.context import caller_address, caller_club, caller_language, give_club_key, services
from yam.server.pages.offer import chosen_rules, offered_rules
from yam.table.state import MAX_SEATS

router = APIRouter()


class TypedPlayer(BaseModel):
    name: str
    total: int


class TypedGame(BaseModel):
    rules: str | None = None
    """None takes the club's usual ones."""
    date: datetime.date | None = None
    players: list[TypedPlayer] = Field(min_length=1, max_length=MAX_SEATS)
    again: bool = False
    """Whether to add it even if the club seems to have it."""

    def words(self) -> list[str]:
        """What the game's id is derived from, so that a repeat of the request gets the same one."""
        seats = (word for one in self.players for word in (one.name, str(one.total)))
        return [self.rules or "", str(self.date or ""), "again" if self.again else "", *seats]


class EditedPlayer(BaseModel):
    name: str
    total: int | dict[str, int]
    """Or the points of each box."""


class EditedGame(BaseModel):
    rules: str | None = None
    """None keeps the game's own, which the club may no longer have."""
    date: datetime.date | None
    players: list[EditedPlayer] = Field(min_length=1, max_length=MAX_SEATS)


@router.get("/api/club/game-form")
async def form_choices(request: Request) -> dict[str, Any]:
    lang, offer = caller_language(request), await offered_rules(request)
    names, usual = await _habits(request)
    choices = [
        {"value": value, "title": lang.rules(one), "fingerprint": one.fingerprint, "usual": one == usual}
        for value, one in offer.by_value.items()
    ]
    return {"names": names, "rules": choices}


@router.post("/club/games", status_code=201)
async def add_game(request: Request, response: Response, body: TypedGame, key: RequestKey) -> dict[str, str]:
    parts = services(request)
    parts.limits.new_games.spend(caller_address(request))
    rules = await chosen_rules(request, body.rules) if body.rules else (await _habits(request))[1]
    totals = [(one.name, one.total) for one in body.players]
    game = await asyncio.to_thread(typed_game, rules, totals, body.date, wall_ms())
    member, device_key = await own_or_new_member(request, key)
    game_id = parts.keys.derive("typed", member.club_id, key, *body.words())
    await housekeeper(request).catch_up(member.club_id)
    await asyncio.to_thread(
        add_typed, parts.database, member.club_id, game_id, game, member.device, again=body.again
    )
    give_club_key(request, response, device_key)
    return {"id": game_id}


@router.post("/club/games/{game_id}/edit")
async def correct_game(
    request: Request, member: OwnMember, game_id: str, body: EditedGame, key: RequestKey
) -> dict[str, str]:
    spend_chore(request)
    rules = await chosen_rules(request, body.rules) if body.rules else None
    ids = game_id, services(request).keys.derive("edited", member.club_id, game_id, key)
    seats = [(one.name, one.total) for one in body.players]
    await asyncio.to_thread(edit_game, database_of(request), member, ids, rules, body.date, seats, wall_ms())
    return {"id": ids[1]}


async def _habits(request: Request) -> tuple[list[str], RuleSet]:
    """The club's players, and its latest game's rules as they now are, or else its house rules."""
    database, offer = database_of(request), await offered_rules(request)
    offered = (*offer.house, *offer.built_in)
    if not (club_id := await caller_club(request)):
        return [], offered[0]
    await housekeeper(request).catch_up(club_id, reviewing=False)
    roster = await asyncio.to_thread(load_roster, database, club_id)
    latest = (await asyncio.to_thread(history.read_page, database, club_id, roster, 0, 1)).games
    played = [fold(result.rules.name) for result in latest if not result.seed]
    return roster.names(), next((one for one in offered if fold(one.name) in played), offered[0])
