"""Playing together makes a club. A table's page calls these for its own seats."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Body, Request, Response

from yam.live import LiveGame
from yam.live.keys import hashed
from yam.live.times import wall_ms
from yam.server.api import Holder
from yam.server.club.access import OwnKey, database_of, spend_chore
from yam.server.club.members import own_device, standing_of, union_offer, unite
from yam.server.context import caller_address, give_club_key, newcomer, services
from yam.store import sittings
from yam.store.devices import Key
from yam.store.sittings import Company
from yam.table import ForbiddenError, Seat
from yam.table.access import acts_as_host

router = APIRouter(prefix="/club/tables/{id}")


@router.post("")
async def sit_down(request: Request, response: Response, holder: Holder) -> dict[str, object]:
    """Join the table's club if need be, and say where this device stands."""
    (live, token), parts = holder, services(request)
    parts.limits.records.spend(caller_address(request))
    key, token_hash = await own_device(request, response), hashed(token)
    # Derived, so that a second tab or a lost answer makes no second device.
    device, joined = newcomer(request, parts.keys.derive("device", token), key), False
    if seats := _seats(live, token):
        arguments = (live.ids.id, token_hash, seats[0].name, key, device)
        before, key = key, await asyncio.to_thread(sittings.sit_down, parts.database, *arguments)
        if joined := key is not None and key != before:
            give_club_key(request, response, device.key)
    company = await asyncio.to_thread(sittings.read_company, parts.database, live.ids.id)
    answer: dict[str, object] = {
        **await standing_of(request, key),
        "joined": joined and key is not None and not key.ended,
        "barred": company.bars(token_hash, key),
        "guests": company.guests,
        "may_mark": _may_mark(live, token, company, key),
    }
    if key and company.club_id and _may_unite(live, token, company, key):
        answer["union"] = await union_offer(request, key, company.club_id)
    return answer


@router.post("/guests")
async def mark_guests(
    request: Request, holder: Holder, own: OwnKey, guests: Annotated[bool, Body(embed=True)]
) -> None:
    (live, token), database = holder, database_of(request)
    spend_chore(request)
    if not _may_mark(live, token, await asyncio.to_thread(sittings.read_company, database, live.ids.id), own):
        raise ForbiddenError("host_only")
    await asyncio.to_thread(sittings.mark_guests, database, live.ids.id, guests=guests)


@router.post("/unite")
async def unite_clubs(request: Request, holder: Holder, own: OwnKey) -> None:
    live, token = holder
    company = await asyncio.to_thread(sittings.read_company, database_of(request), live.ids.id)
    if own.opens(company.club_id):
        return
    if not _may_unite(live, token, company, own):
        raise ForbiddenError("union_not_offered")
    await unite(
        request, own, next(one for one in company.sitters.values() if one.opens(company.club_id)), None
    )


def _seats(live: LiveGame, token: str) -> list[Seat]:
    players = live.players_of(hashed(token))
    return [seat for seat in live.table.seats if seat.player in players and not seat.left]


def _may_mark(live: LiveGame, token: str, company: Company, key: Key | None) -> bool:
    member = key is not None and key.opens(company.club_id)
    return member and acts_as_host(live.table, live.players_of(hashed(token)))


def _may_unite(live: LiveGame, token: str, company: Company, key: Key) -> bool:
    """She gets no more than she would with no club: a member may import her games and share the link."""
    return (
        live.table.status == "finished"
        and bool(_seats(live, token))
        and not (key.ended or key.opens(company.club_id))
        and company.welcomes(hashed(token), key, wall_ms())
    )
