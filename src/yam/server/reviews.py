"""A finished game's review, worked out once however many phones ask."""

import asyncio
from typing import Any

from yam.club import reviewing
from yam.club.housekeeper import on_database
from yam.rules import IllegalError, RuleSet
from yam.server.thinking import Workers
from yam.store import Database
from yam.store.games import load_outline
from yam.store.reviews import is_brief, load_review

_under_way: dict[str, asyncio.Task[dict[str, Any]]] = {}


async def review_of(database: Database, workers: Workers, game_id: str) -> dict[str, Any]:
    if (await asyncio.to_thread(load_outline, database, game_id)).status != "finished":
        raise IllegalError("game_not_over")
    stored = await asyncio.to_thread(load_review, database, game_id)
    if stored and not is_brief(stored):
        return stored
    if game_id not in _under_way:
        job = _review(database, workers, game_id)
        _under_way[game_id] = asyncio.create_task(job)
        _under_way[game_id].add_done_callback(lambda _: _under_way.pop(game_id))
    return await asyncio.shield(_under_way[game_id])


async def _review(database: Database, workers: Workers, game_id: str) -> dict[str, Any]:
    made = await workers.chores.run(on_database, database.address, reviewing.review, game_id)
    if isinstance(made, RuleSet):
        workers.learn(made)
        raise IllegalError("rules_not_learnt")
    return made
