"""Where a device stands, how it joins a club, and the club's list of devices."""

import asyncio
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Request, Response
from pydantic import BaseModel, Field

from yam.club.imports.archive import club_name
from yam.club.members import devices, links, standing, uniting
from yam.live.times import wall_ms
from yam.server.api import Holder, sit_down
from yam.server.club.access import OwnDevice, OwnMember, database_of, housekeeper, spend_chore
from yam.server.context import caller_address, caller_device, give_club_key, services
from yam.server.links import public_base
from yam.server.pages.door import is_own_screen, was_pressed_here
from yam.store import Database, clubs
from yam.table import ForbiddenError
from yam.table.checks import player_name


async def _as_a_chore(request: Request) -> None:
    spend_chore(request)


router = APIRouter()
_changes = APIRouter(prefix="/club", dependencies=[Depends(_as_a_chore)])

_FORMER_KEYS_COOKIE, _MOST_FORMER_KEYS = "yam_former_clubs", 12

Id = Annotated[str, Field(pattern=r"^[\w-]{1,100}$")]
Named = Annotated[Id, Body(embed=True)]
Name = Annotated[str, Body(embed=True)]
Flag = Annotated[bool, Body(embed=True)]
TheDatabase = Annotated[Database, Depends(database_of)]


class Joining(BaseModel):
    key: str = Field(max_length=100)
    name: str | None = None


class Welcome(BaseModel):
    chosen: list[Id] = []
    declined: list[Id] = []


@router.get("/club/standing")
async def where_she_stands(request: Request, response: Response, device: OwnDevice) -> dict[str, Any]:
    if device.memberships and (former := request.cookies.get(_FORMER_KEYS_COOKIE)):
        keys = former.split(".")[:_MOST_FORMER_KEYS]
        await asyncio.to_thread(links.adopt_former_keys, database_of(request), device, keys)
        response.delete_cookie(_FORMER_KEYS_COOKIE, "/club")
        device = await caller_device(request)
    if device.memberships:  # Browsers let a cookie live about a year.
        give_club_key(request, response, device.key)
    found = await asyncio.to_thread(
        standing.of, database_of(request), device, own_screen=is_own_screen(request)
    )
    return {**found, "private": services(request).private}


@router.post("/club/tables/{id}")
async def sit(request: Request, response: Response, holder: Holder, device: OwnDevice) -> None:
    """A table's page says which device holds its token."""
    services(request).limits.records.spend(caller_address(request))
    await sit_down(request, response, *holder, device)


@router.get("/api/club/tables/{id}")
async def at_table(request: Request, holder: Holder, device: OwnDevice) -> dict[str, Any]:
    return await asyncio.to_thread(standing.at_table, database_of(request), holder[0], device)


@router.get("/club/devices")
def list_devices(
    request: Request, database: TheDatabase, device: OwnDevice, member: OwnMember
) -> dict[str, Any]:
    base, key = public_base(request), links.link_of(database, member, device.key)
    return {
        "link": (base or str(request.base_url).rstrip("/")) + links.JOINING_PATH + key,
        "reachable": base is not None,
        "devices": standing.devices_of(database, member.club_id),
    }


@_changes.post("/welcome")
def welcome(database: TheDatabase, member: OwnMember, body: Welcome) -> dict[str, list[str]]:
    return {"asked": devices.welcome(database, member, body.chosen, body.declined, wall_ms())}


@_changes.post("/join")
def join(request: Request, response: Response, device: OwnDevice, body: Joining) -> dict[str, bool]:
    name = player_name(body.name) if body.name else None
    joined = links.open_link(database_of(request), device, body.key, name, wall_ms())
    give_club_key(request, response, device.key)
    return {"joined": joined}


@_changes.post("/open")
def open_club(database: TheDatabase, device: OwnDevice, club: Named) -> None:
    """Accept an invitation, or go back to one of her clubs."""
    devices.open_club(database, device, club, wall_ms(), as_keeper=False)


@_changes.post("/open-as-keeper")
def open_as_keeper(request: Request, response: Response, device: OwnDevice, club: Named) -> None:
    if not was_pressed_here(request):
        raise ForbiddenError("own_screen_keeps")
    devices.open_club(database_of(request), device, club, wall_ms(), as_keeper=True)
    give_club_key(request, response, device.key)


@_changes.post("/decline")
def decline(database: TheDatabase, device: OwnDevice, club: Named, invite_back: Flag = False) -> None:
    devices.decline(database, device, club, wall_ms(), invite_back=invite_back)


@_changes.post("/unite")
async def unite(request: Request, device: OwnDevice, brought: Named, kept: Named) -> None:
    await housekeeper(request).run(uniting.unite, device.id, brought, kept, wall_ms())


@_changes.post("/devices/checked")
def note_checked(database: TheDatabase, member: OwnMember) -> None:
    member.check_keeper()
    clubs.note_members_checked(database, member.club_id)


@_changes.post("/devices/name")
def name_device(database: TheDatabase, member: OwnMember, device: Named, name: Name) -> None:
    devices.rename(database, member, device, player_name(name))


@_changes.post("/devices/keeper")
def name_keeper(database: TheDatabase, member: OwnMember, device: Named, keeper: Flag) -> None:
    devices.name_keeper(database, member, device, keeper=keeper)


@_changes.post("/devices/remove")
def remove(database: TheDatabase, member: OwnMember, device: Named) -> None:
    devices.remove(database, member, device)


@_changes.post("/leave")
def leave(database: TheDatabase, member: OwnMember) -> None:
    devices.leave(database, member)


@_changes.post("/key")
def replace_links(database: TheDatabase, member: OwnMember) -> None:
    links.replace_links(database, member)


@_changes.post("/name")
def name_club(database: TheDatabase, member: OwnMember, name: Name) -> None:
    clubs.edit_belongings(database, member.club_id, lambda ours: replace(ours, name=club_name(name) or None))


router.include_router(_changes)
