"""A table's winning chances, worked out in a worker once for each write, however many screens ask."""

import asyncio
from collections.abc import Hashable

from cachetools import LRUCache
from fastapi import APIRouter, Request
from pydantic import BaseModel

from yam.club.housekeeper import on_database
from yam.server import api
from yam.server.context import caller_address, services
from yam.solver.installed import require_numba
from yam.store import Database
from yam.store.games import load_record

router = APIRouter(responses=api.router.responses)

_answers: LRUCache[Hashable, asyncio.Task[list[float]]] = LRUCache(256)


class Chances(BaseModel):
    chances: list[float]


@router.get("/api/watch/{watch}/chances")
async def get_chances(request: Request, watch: str) -> Chances:
    parts = services(request)
    live = await parts.hub.open_watched(watch)
    require_numba()
    seats = tuple((seat.player, seat.left, seat.sheet.turns_left, seat.total) for seat in live.table.seats)
    task = _answers.get(key := (live.ids.id, seats))
    if task is None or (task.done() and (task.cancelled() or task.exception())):
        parts.limits.records.spend(caller_address(request))
        job = parts.workers.chores.run(on_database, parts.database.address, _chances, live.ids.id)
        task = _answers[key] = asyncio.create_task(job)
    return Chances(chances=await asyncio.shield(task))


def _chances(database: Database, game_id: str) -> list[float]:
    from yam.solver.reviews.table_chances import table_chances

    return [round(chance, 3) for chance in table_chances(load_record(database, game_id))]
