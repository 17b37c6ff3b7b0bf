"""Writing what `history.py` reads: games' results."""

import json
from collections.abc import Sequence

import sqlalchemy as sa

from yam.store.database import Database
from yam.store.dates import club_zone
from yam.store.results import Result
from yam.store.schema import games, result_seats, results


def renew_results(database: Database, club_id: str, made: Sequence[Result]) -> None:
    """Store these results, but for those whose games have moved on since they were read."""
    seqs = {result.id: result.seq for result in made}
    query = sa.select(games.c.id, games.c.seq).where(games.c.id.in_(seqs), games.c.club_id == club_id)
    with database.write() as connection:
        rows = connection.execute(query.order_by(games.c.id).with_for_update())
        standing = {row.id for row in rows if seqs[row.id] == row.seq}
        connection.execute(results.delete().where(results.c.game_id.in_(standing)))
        add_results(connection, club_id, [result for result in made if result.id in standing])


def add_results(
    connection: sa.Connection, club_id: str, made: Sequence[Result], batch: str | None = None
) -> None:
    zone = club_zone(connection, club_id)
    for result in (one.in_club_zone(zone) for one in made):
        key = {"game_id": result.id, "club_id": club_id}
        row = {
            "seq": result.seq,
            "fingerprint": result.rules.fingerprint,
            "played_ms": result.started_ms,
            "listed": result.listed,
            "review_due": result.reviewable,
            "origin": result.origin,
            "totals": result.totals,
            "batch": batch,
            "data": json.dumps(result.to_dict(), separators=(",", ":")),
            "challenge_day": day.isoformat() if (day := result.challenge_day) else None,
        }
        connection.execute(results.insert(), {**key, **row})
        seats = [{**key, "seat": at, "name": one.name} for at, one in enumerate(result.scores) if not one.bot]
        if seats and result.listed:
            connection.execute(result_seats.insert(), seats)
