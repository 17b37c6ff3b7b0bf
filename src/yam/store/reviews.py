"""Reviews already worked out. Each can be made again from its game's events."""

import json
from typing import Any

import sqlalchemy as sa

from yam.store.database import Database, insert
from yam.store.schema import games, reviews


def load_review(database: Database, game_id: str) -> dict[str, Any] | None:
    with database.read() as connection:
        text = connection.scalar(sa.select(reviews.c.data).where(reviews.c.game_id == game_id))
    return None if text is None else dict(json.loads(text))


def save_review(database: Database, game_id: str, review: dict[str, Any]) -> None:
    """Keep the review, unless its game was deleted meanwhile."""
    row = sa.select(games.c.id, sa.literal(json.dumps(review))).where(games.c.id == game_id)
    with database.write() as connection:
        statement = insert(connection, reviews).from_select(["game_id", "data"], row)
        connection.execute(statement.on_conflict_do_nothing())
