"""Reviews already worked out, in the form that the API gives. Each can be made again from its game."""

import json
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from yam.store.database import Database, insert
from yam.store.schema import games, result_seats, results, reviews

# Raise it when a key changes: a review of another format counts as missing. The first ones bore no number.
FORMAT = 1


def load_review(database: Database, game_id: str) -> dict[str, Any] | None:
    text = database.scalar(sa.select(reviews.c.data).where(reviews.c.game_id == game_id))
    try:
        review = dict(json.loads(text or "{}"))
    except (TypeError, ValueError):
        return None
    return review if review and review.pop("format", 1) == FORMAT else None


def is_brief(review: dict[str, Any]) -> bool:
    """The club's figures need no more. Decisions take 40 kB a seat, so they wait until someone looks."""
    return any("decisions" not in seat for seat in review["seats"])


def save_review(database: Database, game_id: str, review: dict[str, Any]) -> None:
    """Keep the review, unless its game was deleted meanwhile."""
    data = json.dumps({"format": FORMAT, **review})
    row = sa.select(games.c.id, sa.literal(data)).where(games.c.id == game_id)
    with database.write() as connection:
        statement = insert(connection, reviews).from_select(["game_id", "data"], row)
        connection.execute(statement.on_conflict_do_update(index_elements=["game_id"], set_={"data": data}))


def note_luck(database: Database, game_id: str, seats: Sequence[dict[str, Any]]) -> None:
    """Copy the luck and the points lost of a review's seats to the game's result, if it waits for them."""
    due = results.update().where(results.c.game_id == game_id, results.c.review_due).values(review_due=False)
    with database.write() as connection:
        data = connection.scalar(due.returning(results.c.data))
        scores = json.loads(data)["scores"] if data else ()
        for at, (score, seat) in enumerate(zip(scores, seats, strict=False)):
            if score["rank"]:
                hers = result_seats.update().filter_by(game_id=game_id, seat=at)
                connection.execute(hers.values(luck=seat["luck"], lost=-seat["mistakes"] - seat["skips"]))
