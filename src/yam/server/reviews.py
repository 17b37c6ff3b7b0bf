"""A finished game's review, worked out once however many phones ask."""

import asyncio
from typing import Any

from yam import solver
from yam.live.worker import Worker
from yam.rules import IllegalError
from yam.store import Database
from yam.store.database import kept_open
from yam.store.games import load_outline, load_record
from yam.store.reviews import load_review, save_review

_under_way: dict[str, asyncio.Task[dict[str, Any]]] = {}


async def review_of(database: Database, chores: Worker, game_id: str) -> dict[str, Any]:
    if (await asyncio.to_thread(load_outline, database, game_id)).status != "finished":
        raise IllegalError("game_not_over")
    if stored := await asyncio.to_thread(load_review, database, game_id):
        return stored
    if game_id not in _under_way:
        _under_way[game_id] = asyncio.create_task(chores.run(_review, database.address, game_id))
        _under_way[game_id].add_done_callback(lambda _: _under_way.pop(game_id))
    return await asyncio.shield(_under_way[game_id])


def _review(database_address: str, game_id: str) -> dict[str, Any]:
    database = kept_open(database_address)
    made = solver.review(load_record(database, game_id)).to_dict()
    save_review(database, game_id, made)
    return made
