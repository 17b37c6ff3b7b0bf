"""Which club a browser opens, and what the club's routes share."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, Request
from fastapi.responses import HTMLResponse

from yam.club.housekeeper import Housekeeper
from yam.club.wording import Wording
from yam.live.keys import new_id
from yam.server.context import (
    CLUB_COOKIE,
    caller_address,
    caller_club,
    caller_key,
    caller_language,
    found_club,
    give_club_key,
    services,
)
from yam.server.templating import render
from yam.server.worker import Worker
from yam.store import Database, NotFoundError, clubs, damage
from yam.store.devices import Key


@asynccontextmanager
async def _keeping_house(app: FastAPI) -> AsyncIterator[None]:
    parts, worker = app.state.services, Worker(most_waiting=1, idle_s=10, niceness=15)
    app.state.housekeeper = Housekeeper(
        parts.database,
        parts.workers.chores.run,
        parts.workers.files.run,
        worker.run,
        parts.workers.trainer.ask_for,
    )
    working = asyncio.create_task(app.state.housekeeper.work())
    yield
    working.cancel()
    await asyncio.wait([working])
    worker.stop()


router = APIRouter(prefix="/club", lifespan=_keeping_house)


async def _own_key(request: Request) -> Key:
    key = await caller_key(request)
    if key is None or key.ended:
        raise NotFoundError("shut_out" if key else "no_club")
    return key


OwnKey = Annotated[Key, Depends(_own_key)]


async def _own_club(key: OwnKey) -> str:
    return key.club_id


ClubId = Annotated[str, Depends(_own_club)]


async def own_or_new_club(request: Request, request_key: str | None = None) -> tuple[str, str]:
    """The caller's club and its key, founded now if she has none. Answer with `give_club_key`.

    Repeats of a request that bear its key found one club between them.
    """
    if club_id := await caller_club(request):
        return club_id, request.cookies[CLUB_COOKIE]
    services(request).limits.new_games.spend(caller_address(request))
    key = services(request).keys.derive("club", request_key) if request_key else new_id()
    club_id = await found_club(request, key)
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
    context["private"] = services(request).private
    if club_id and template in ("ranking", "history", "empty"):
        context["damaged"] = await asyncio.to_thread(damage.marked, database_of(request), club_id)
    response = await asyncio.to_thread(
        render, request, f"club/{template}.html", 200, club=club, words=words, **context
    )
    # Names and the secret link must not outlive the cookie on a shared computer.
    response.headers["Cache-Control"] = "no-store"
    if club:  # Browsers let a cookie live about a year, and those who never host must not lose the club.
        give_club_key(request, response, request.cookies[CLUB_COOKIE])
    return response
