"""Which club a browser opens, and what the club's routes share."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, Request

from yam.club.housekeeper import Housekeeper
from yam.club.members.devices import Device
from yam.live.times import wall_ms
from yam.server.context import (
    caller_address,
    caller_device,
    found_club,
    services,
)
from yam.server.worker import Worker
from yam.server.zones import note_zone
from yam.store import Database, NotFoundError, UnavailableError, bin
from yam.store.members import Member

_HOUR_S = 3600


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
    tasks = [asyncio.create_task(job) for job in (app.state.housekeeper.work(), _empty_bins(parts.database))]
    yield
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    worker.stop()


async def _empty_bins(database: Database) -> None:
    while True:
        with suppress(UnavailableError):
            await asyncio.to_thread(bin.erase_old, database, wall_ms())
        await asyncio.sleep(_HOUR_S)


router = APIRouter(prefix="/club", lifespan=_keeping_house)


async def _own_device(request: Request) -> Device:
    device = await caller_device(request)
    if device.member:
        await note_zone(request, device.member.club_id)
    return device


OwnDevice = Annotated[Device, Depends(_own_device)]


async def _own_member(device: OwnDevice) -> Member:
    if device.member is None:
        was_removed = any(one.role == "removed" for one in device.memberships)
        raise NotFoundError("shut_out" if was_removed else "no_club")
    return device.member


OwnMember = Annotated[Member, Depends(_own_member)]


async def _own_club(member: OwnMember) -> str:
    return member.club_id


ClubId = Annotated[str, Depends(_own_club)]


async def own_or_new_member(request: Request, request_key: str | None = None) -> tuple[Member, str]:
    """The caller's place in her club, founded now if she has none, and the key for `give_club_key`.

    Repeats of a request that bear its key found one club between them.
    """
    parts = services(request)
    device = await caller_device(request, request_key and parts.keys.derive("club", request_key))
    if device.member is None:
        parts.limits.new_games.spend(caller_address(request))
    member = device.member or await found_club(request, device)
    await note_zone(request, member.club_id)
    return member, device.key


def database_of(request: Request) -> Database:
    return services(request).database


def housekeeper(request: Request) -> Housekeeper:
    found: Housekeeper = request.app.state.housekeeper
    return found


def spend_chore(request: Request) -> None:
    services(request).limits.chores.spend(caller_address(request))
