"""Where a device stands, how it joins a club, and the club's list of devices."""

import asyncio
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request, Response
from pydantic import BaseModel, Field

from yam.club.imports.archive import club_name
from yam.club.members import devices, links, standing, uniting
from yam.live.times import wall_ms
from yam.server.api import Holder, sit_down
from yam.server.club.access import OwnDevice, OwnMember, database_of, housekeeper, spend_chore
from yam.server.context import caller_address, caller_device, give_club_key, services
from yam.server.links import public_base
from yam.server.pages.door import is_own_screen, was_pressed_here
from yam.store import clubs
from yam.table import ForbiddenError
from yam.table.checks import player_name

router = APIRouter()

_FORMER_KEYS_COOKIE, _MOST_FORMER_KEYS = "yam_former_clubs", 12

Id = Annotated[str, Field(pattern=r"^[\w-]{1,100}$")]
Named = Annotated[Id, Body(embed=True)]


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


@router.post("/club/welcome")
async def welcome(request: Request, member: OwnMember, body: Welcome) -> dict[str, list[str]]:
    spend_chore(request)
    database, now_ms = database_of(request), wall_ms()
    return {
        "asked": await asyncio.to_thread(
            devices.welcome, database, member, body.chosen, body.declined, now_ms
        )
    }


@router.post("/club/join")
async def join(request: Request, response: Response, device: OwnDevice, body: Joining) -> dict[str, bool]:
    spend_chore(request)
    name = player_name(body.name) if body.name else None
    joined = await asyncio.to_thread(links.open_link, database_of(request), device, body.key, name, wall_ms())
    give_club_key(request, response, device.key)
    return {"joined": joined}


@router.post("/club/open")
async def open_club(request: Request, device: OwnDevice, club: Named) -> None:
    """Accept an invitation, or go back to one of her clubs."""
    spend_chore(request)
    await asyncio.to_thread(devices.open_club, database_of(request), device, club, wall_ms(), as_keeper=False)


@router.post("/club/open-as-keeper")
async def open_as_keeper(request: Request, response: Response, device: OwnDevice, club: Named) -> None:
    if not was_pressed_here(request):
        raise ForbiddenError("own_screen_keeps")
    await asyncio.to_thread(devices.open_club, database_of(request), device, club, wall_ms(), as_keeper=True)
    give_club_key(request, response, device.key)


@router.post("/club/decline")
async def decline(
    request: Request, device: OwnDevice, club: Named, invite_back: Annotated[bool, Body()] = False
) -> None:
    spend_chore(request)
    await asyncio.to_thread(
        devices.decline, database_of(request), device, club, wall_ms(), invite_back=invite_back
    )


@router.post("/club/unite")
async def unite(request: Request, device: OwnDevice, brought: Named, kept: Named) -> None:
    spend_chore(request)
    await housekeeper(request).run(uniting.unite, device.id, brought, kept, wall_ms())


@router.get("/club/devices")
async def list_devices(request: Request, device: OwnDevice, member: OwnMember) -> dict[str, Any]:
    database, base = database_of(request), public_base(request)
    key = await asyncio.to_thread(links.link_of, database, member, device.key)
    link = (base or str(request.base_url).rstrip("/")) + links.JOINING_PATH + key
    return {
        "link": link,
        "reachable": base is not None,
        "devices": await asyncio.to_thread(standing.devices_of, database, member.club_id),
    }


@router.post("/club/devices/checked")
async def note_checked(request: Request, member: OwnMember) -> None:
    member.check_keeper()
    await asyncio.to_thread(clubs.note_members_checked, database_of(request), member.club_id)


@router.post("/club/devices/name")
async def name_device(
    request: Request, member: OwnMember, device: Named, name: Annotated[str, Body()]
) -> None:
    spend_chore(request)
    await asyncio.to_thread(devices.rename, database_of(request), member, device, player_name(name))


@router.post("/club/devices/keeper")
async def name_keeper(
    request: Request, member: OwnMember, device: Named, keeper: Annotated[bool, Body()]
) -> None:
    spend_chore(request)
    await asyncio.to_thread(devices.name_keeper, database_of(request), member, device, keeper=keeper)


@router.post("/club/devices/remove")
async def remove(request: Request, member: OwnMember, device: Named) -> None:
    spend_chore(request)
    await asyncio.to_thread(devices.remove, database_of(request), member, device)


@router.post("/club/leave")
async def leave(request: Request, member: OwnMember) -> None:
    await asyncio.to_thread(devices.leave, database_of(request), member)


@router.post("/club/key")
async def replace_links(request: Request, member: OwnMember) -> None:
    spend_chore(request)
    await asyncio.to_thread(links.replace_links, database_of(request), member)


@router.post("/club/name")
async def name_club(request: Request, member: OwnMember, name: Annotated[str, Body(embed=True)]) -> None:
    spend_chore(request)
    new = club_name(name) or None
    await asyncio.to_thread(
        clubs.edit_belongings, database_of(request), member.club_id, lambda ours: replace(ours, name=new)
    )
