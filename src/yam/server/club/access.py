"""Which club a browser opens, and how it shares it or comes by another."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Body, Depends, FastAPI, Request
from fastapi.responses import HTMLResponse, JSONResponse, Response
from pydantic import BaseModel, Field

from yam.club.archive import MAX_CLUB_NAME
from yam.club.housekeeper import Housekeeper
from yam.club.roster import load_roster
from yam.club.wording import Wording
from yam.live.keys import new_id
from yam.live.times import wall_ms
from yam.rules import MalformedError
from yam.rules.text import tidy
from yam.server.context import (
    CLUB_COOKIE,
    caller_address,
    caller_club,
    caller_language,
    give_club_key,
    services,
)
from yam.server.links import public_base, qr_data_url
from yam.server.templating import render
from yam.server.worker import Worker
from yam.store import Database, NotFoundError, clubs


@asynccontextmanager
async def _keeping_house(app: FastAPI) -> AsyncIterator[None]:
    parts, worker = app.state.services, Worker(most_waiting=1, idle_s=10, niceness=15)
    app.state.housekeeper = Housekeeper(parts.database, parts.workers.chores.run, worker.run)
    working = asyncio.create_task(app.state.housekeeper.work())
    yield
    working.cancel()
    await asyncio.wait([working])
    worker.stop()


router = APIRouter(prefix="/club", lifespan=_keeping_house)

# The keys of the clubs that this browser had before, so that it can go back to them.
FORMER_COOKIE = "yam_former_clubs"
MOST_FORMER_CLUBS = 12
_FORMER_LIFE_S = 400 * 24 * 3600
_NAMES_SHOWN = 4


class Joining(BaseModel):
    key: str = Field(max_length=100)
    switch: bool = False
    """Whether she has agreed to leave the club that she has."""


async def _own_club(request: Request) -> str:
    if club_id := await caller_club(request):
        return club_id
    raise NotFoundError("no_club")


ClubId = Annotated[str, Depends(_own_club)]


async def own_or_new_club(request: Request, request_key: str | None = None) -> tuple[str, str]:
    """The caller's club and its key, founded now if she has none. Answer with `give_club_key`.

    Repeats of a request that bear its key found one club between them.
    """
    if club_id := await caller_club(request):
        return club_id, request.cookies[CLUB_COOKIE]
    services(request).limits.new_games.spend(caller_address(request))
    key = services(request).keys.derive("club", request_key) if request_key else new_id()
    await asyncio.to_thread(clubs.found_club, database_of(request), key, wall_ms())
    club_id = await asyncio.to_thread(clubs.find_club, database_of(request), key)
    return (club_id, key) if club_id else await own_or_new_club(request)  # That link was replaced since.


def database_of(request: Request) -> Database:
    return services(request).database


def housekeeper(request: Request) -> Housekeeper:
    found: Housekeeper = request.app.state.housekeeper
    return found


def spend_chore(request: Request) -> None:
    services(request).limits.chores.spend(caller_address(request))


async def club_page(request: Request, template: str, club_id: str | None, **context: object) -> HTMLResponse:
    club = await asyncio.to_thread(clubs.load_club, database_of(request), club_id) if club_id else None
    words = Wording(caller_language(request))
    response = await asyncio.to_thread(
        render, request, f"club/{template}.html", 200, club=club, words=words, **context
    )
    # Names and the secret link must not outlive the cookie on a shared computer.
    response.headers["Cache-Control"] = "no-store"
    if club:  # Browsers let a cookie live about a year, and those who never host must not lose the club.
        give_club_key(request, response, request.cookies[CLUB_COOKIE])
    return response


@router.get("/share")
async def share_page(request: Request) -> HTMLResponse:
    club_id, link, qr = await caller_club(request), None, None
    if club_id:
        # A browser never sends the fragment, so the key stays out of logs and referrers.
        path, base = f"/club/join#key={request.cookies[CLUB_COOKIE]}", public_base(request)
        link = (base or str(request.base_url).rstrip("/")) + path
        qr = await asyncio.to_thread(qr_data_url, link) if base else None
    keys = await asyncio.to_thread(_former_keys, request, club_id)
    former = [await asyncio.to_thread(_describe, request, other) for other in keys]
    return await club_page(request, "share", club_id, link=link, qr=qr, former=former, longest=MAX_CLUB_NAME)


@router.post("/name")
async def name_club(request: Request, club_id: ClubId, name: Annotated[str, Body(embed=True)]) -> None:
    name = tidy(name[: 10 * MAX_CLUB_NAME])
    if len(name) > MAX_CLUB_NAME:
        raise MalformedError("bad_club_name", longest=MAX_CLUB_NAME)
    spend_chore(request)
    await asyncio.to_thread(
        clubs.edit_belongings, database_of(request), club_id, lambda ours: replace(ours, name=name or None)
    )


@router.post("/key")
async def replace_link(request: Request, response: Response, club_id: ClubId) -> None:
    spend_chore(request)
    key = await asyncio.to_thread(clubs.add_key, database_of(request), club_id, alone=True)
    give_club_key(request, response, key)


@router.get("/join")
async def join_page(request: Request) -> HTMLResponse:
    return await club_page(request, "join", None)


@router.post("/join")
async def join(request: Request, body: Joining) -> Response:
    club_id = await asyncio.to_thread(clubs.find_club, database_of(request), body.key)
    own = await caller_club(request)
    if club_id is None:
        raise NotFoundError("bad_club_link")
    if own is None or own == club_id or body.switch:
        return await _enter(request, club_id, body.key, own)
    theirs, yours = [await asyncio.to_thread(_describe, request, one) for one in (club_id, own)]
    return JSONResponse({"joined": False, "offered": theirs, "own": yours})


@router.post("/return")
async def go_back(request: Request, club: Annotated[str, Body(embed=True)]) -> Response:
    own = await caller_club(request)
    keys = await asyncio.to_thread(_former_keys, request, own)
    if club not in keys:
        raise NotFoundError("bad_club_link")
    return await _enter(request, club, keys[club], own)


async def _enter(request: Request, club_id: str, key: str, own: str | None) -> Response:
    former = list((await asyncio.to_thread(_former_keys, request, club_id)).values())
    if own and own != club_id:
        former.insert(0, request.cookies[CLUB_COOKIE])
    response = JSONResponse({"joined": True})
    give_club_key(request, response, key)
    if former:
        value, secure = ".".join(former[:MOST_FORMER_CLUBS]), request.url.scheme == "https"
        response.set_cookie(FORMER_COOKIE, value, _FORMER_LIFE_S, path="/club", secure=secure, httponly=True)
    return response


def _former_keys(request: Request, besides: str | None) -> dict[str, str]:
    """The key of each club that this browser can still go back to."""
    keys = filter(None, request.cookies.get(FORMER_COOKIE, "").split(".")[:MOST_FORMER_CLUBS])
    found = {clubs.find_club(database_of(request), key): key for key in keys}
    return {club_id: key for club_id, key in found.items() if club_id and club_id != besides}


def _describe(request: Request, club_id: str) -> dict[str, str]:
    """Enough to recognise a club, even one that has no name."""
    database, lang = database_of(request), caller_language(request)
    names = load_roster(database, club_id).names()
    players = ", ".join(names[:_NAMES_SHOWN]) + "…" * (len(names) > _NAMES_SHOWN)
    games = Wording(lang).games(clubs.count_started(database, club_id))
    name = clubs.load_club(database, club_id).name or lang.gettext("Unnamed club")
    return {"id": club_id, "name": name, "details": " · ".join(filter(None, (games, players)))}
