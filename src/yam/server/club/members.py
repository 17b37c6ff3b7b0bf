"""A club's devices and links: sharing it, joining it, uniting it with another, and shutting out."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Body, Request
from fastapi.responses import HTMLResponse, Response
from pydantic import BaseModel, Field

from yam.club import uniting
from yam.club.imports.archive import MAX_CLUB_NAME, club_name
from yam.club.roster import load_roster
from yam.club.wording import Wording
from yam.live.keys import new_id
from yam.live.times import wall_ms
from yam.rules import YamError
from yam.server.club.access import (
    ClubId,
    OwnKey,
    club_page,
    database_of,
    housekeeper,
    own_or_new_club,
    spend_chore,
)
from yam.server.context import (
    CLUB_COOKIE,
    caller_key,
    caller_language,
    give_club_key,
    keep_secret,
    newcomer,
    services,
)
from yam.server.links import public_base, qr_data_url
from yam.store import NotFoundError, UnavailableError, clubs, devices, unions
from yam.store.devices import FOUNDER, Key

router = APIRouter(prefix="/club")

# The keys of the clubs that this browser had before, so that it can go back to them.
FORMER_COOKIE = "yam_former_clubs"
MOST_FORMER_CLUBS = 12
_NAMES_SHOWN = 4
_SEEN_EVERY_MS = 3600 * 1000


class Joining(BaseModel):
    key: str = Field(max_length=100)
    switch: bool = False
    """Whether she has agreed to leave the club that she has."""
    unite: bool = False
    """Whether she brings it along."""


@router.post("/standing")
async def standing(request: Request, response: Response) -> dict[str, bool]:
    """What a page must tell or ask this device about its club."""
    return await standing_of(request, await own_device(request, response))


@router.post("/new")
async def confirm_new_club(request: Request, response: Response) -> None:
    """She says that she had no club here, or wants none of it."""
    spend_chore(request)
    club_id, key = await own_or_new_club(request)
    await asyncio.to_thread(clubs.make_sure, database_of(request), club_id)
    give_club_key(request, response, key)


@router.get("/share")
async def share_page(request: Request) -> HTMLResponse:
    key, database = await caller_key(request), database_of(request)
    own, link, qr, listed = None if key is None or key.ended else key, None, None, []
    if own:
        secret = await asyncio.to_thread(devices.link_of, database, own, request.cookies[CLUB_COOKIE])
        path, base = devices.JOINING_PATH + secret, public_base(request)
        link = (base or str(request.base_url).rstrip("/")) + path
        qr = await asyncio.to_thread(qr_data_url, link) if base else None
        listed = await asyncio.to_thread(devices.list_devices, database, own.club_id)
    club_id = own.club_id if own else None
    former = await asyncio.to_thread(_former_keys, request, club_id)
    return await club_page(
        request,
        "share",
        club_id,
        link=link,
        qr=qr,
        own=own,
        is_founder=own and own.rank == FOUNDER,
        devices=listed,
        former=[await describe(request, other) for other in former],
        longest=MAX_CLUB_NAME,
    )


@router.post("/name")
async def name_club(request: Request, club_id: ClubId, name: Annotated[str, Body(embed=True)]) -> None:
    name = club_name(name)
    spend_chore(request)
    await asyncio.to_thread(
        clubs.edit_belongings, database_of(request), club_id, lambda ours: replace(ours, name=name or None)
    )


@router.post("/key")
async def replace_link(request: Request, response: Response, own: OwnKey) -> None:
    spend_chore(request)
    successor = newcomer(request, new_id(), own)
    await asyncio.to_thread(devices.replace_keys, database_of(request), own, successor)
    give_club_key(request, response, successor.key)


@router.post("/shut-out")
async def shut_out(
    request: Request, own: OwnKey, device: Annotated[str, Body(embed=True, pattern=r"^[\w-]{22}$")]
) -> None:
    spend_chore(request)
    await asyncio.to_thread(devices.shut_out, database_of(request), own, device, wall_ms())


@router.get("/join")
async def join_page(request: Request) -> HTMLResponse:
    return await club_page(request, "join", None)


@router.post("/join")
async def join(request: Request, response: Response, body: Joining) -> dict[str, object]:
    database, own = database_of(request), await caller_key(request)
    link = await asyncio.to_thread(devices.find_key, database, body.key)
    if link is None or link.ended:
        raise NotFoundError("bad_club_link")
    if own and own.opens(link.club_id):
        if link.rank < own.rank and own.is_device:
            await asyncio.to_thread(devices.note, database, own, rank=link.rank)
    elif own is None or own.ended or body.switch:
        spend_chore(request)
        device = newcomer(request, new_id(), own)
        await asyncio.to_thread(devices.enrol, database, link, device)
        await _enter(request, response, link.club_id, device.key)
    elif body.unite:
        # If her cookie is a link that others share, they must not all get this one's rank.
        await unite(request, await own_device(request, response) or own, link, link.rank)
    else:
        return {"joined": False, **await union_offer(request, own, link.club_id)}
    return {"joined": True}


@router.post("/return")
async def go_back(request: Request, response: Response, club: Annotated[str, Body(embed=True)]) -> None:
    keys = await asyncio.to_thread(_former_keys, request, None)
    if club not in keys:
        raise NotFoundError("bad_club_link")
    await _enter(request, response, club, keys[club])


async def own_device(request: Request, response: Response) -> Key | None:
    """The caller's key, ended or not. A browser whose cookie is a link, as they all were, gets its own."""
    key, database, now_ms = await caller_key(request), database_of(request), wall_ms()
    if key is None or key.ended:
        return key
    with suppress(UnavailableError):  # A full disk must not shut anyone out.
        if not key.is_device:
            spend_chore(request)
            await asyncio.to_thread(devices.enrol, database, key, device := newcomer(request, new_id(), key))
            give_club_key(request, response, device.key)
            return device.device(key.club_id, key.rank)
        if key.seen_ms < now_ms - _SEEN_EVERY_MS:
            await asyncio.to_thread(devices.note, database, key, seen_ms=now_ms)
    return key


async def standing_of(request: Request, key: Key | None) -> dict[str, bool]:
    """`unsure`: she may have had a club on this server, other than the one that she has or would get."""
    database = database_of(request)
    if key is None or key.ended:
        private = services(request).private
        unsure = private or bool(await asyncio.to_thread(clubs.list_clubs, database, 1))
        return {"member": False, "shut_out": key is not None, "unsure": unsure, "private": private}
    unsure = key.rank == FOUNDER and (await asyncio.to_thread(clubs.load_club, database, key.club_id)).unsure
    return {"member": True, "shut_out": unsure and bool(key.shut_out_of), "unsure": unsure}


async def union_offer(request: Request, own: Key, club_id: str) -> dict[str, object]:
    code = await asyncio.to_thread(unions.obstacle, database_of(request), own, club_id)
    return {
        "offered": await describe(request, club_id),
        "own": await describe(request, own.club_id),
        "obstacle": code and caller_language(request).explain(YamError(code)),
    }


async def unite(request: Request, bringer: Key, welcomer: Key, rank: int | None) -> None:
    spend_chore(request)
    await housekeeper(request).run(uniting.unite, bringer, welcomer, rank, wall_ms())


async def describe(request: Request, club_id: str) -> dict[str, str]:
    """Enough to recognise a club, even one that has no name."""
    database, lang = database_of(request), caller_language(request)
    await housekeeper(request).catch_up(club_id)
    names = (await asyncio.to_thread(load_roster, database, club_id)).names()
    players = ", ".join(names[:_NAMES_SHOWN]) + "…" * (len(names) > _NAMES_SHOWN)
    games = Wording(lang).games(await asyncio.to_thread(clubs.count_started, database, club_id))
    name = (await asyncio.to_thread(clubs.load_club, database, club_id)).name or lang.gettext("Unnamed club")
    return {"id": club_id, "name": name, "details": " · ".join(filter(None, (games, players)))}


async def _enter(request: Request, response: Response, club_id: str, key: str) -> None:
    former = await asyncio.to_thread(_former_keys, request, club_id, request.cookies.get(CLUB_COOKIE, ""))
    give_club_key(request, response, key)
    if former:
        keep_secret(request, response, FORMER_COOKIE, ".".join(former.values()), "/club")


def _former_keys(request: Request, besides: str | None, latest: str = "") -> dict[str, str]:
    """The key of each club that this browser can still go back to."""
    keys = list(filter(None, [latest, *request.cookies.get(FORMER_COOKIE, "").split(".")]))
    found = {clubs.find_club(database_of(request), key): key for key in keys[:MOST_FORMER_CLUBS]}
    return {club_id: key for club_id, key in found.items() if club_id and club_id != besides}
