"""A finished game's review, worked out once however many phones ask."""

import asyncio
from typing import Any

from yam.club import upkeep
from yam.club.housekeeper import on_database
from yam.rules import IllegalError
from yam.server.worker import Worker
from yam.store import Database
from yam.store.games import load_outline
from yam.store.reviews import is_brief, load_review

_under_way: dict[str, asyncio.Task[dict[str, Any]]] = {}


async def review_of(database: Database, chores: Worker, game_id: str) -> dict[str, Any]:
    if (await asyncio.to_thread(load_outline, database, game_id)).status != "finished":
        raise IllegalError("game_not_over")
    stored = await asyncio.to_thread(load_review, database, game_id)
    if stored and not is_brief(stored):
        return stored
    if game_id not in _under_way:
        job = chores.run(on_database, database.address, upkeep.review, game_id)
        _under_way[game_id] = asyncio.create_task(job)
        _under_way[game_id].add_done_callback(lambda _: _under_way.pop(game_id))
    return await asyncio.shield(_under_way[game_id])
