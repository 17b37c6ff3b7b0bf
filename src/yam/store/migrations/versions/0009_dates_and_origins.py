"""A club's time zone; what an import looks games up by; and a date for games from the future."""

import json
import time
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_DAY_MS = 24 * 3600 * 1000
_DAMAGE = (AttributeError, LookupError, RecursionError, TypeError, ValueError)


def upgrade() -> None:
    op.add_column("clubs", sa.Column("zone", sa.String))
    op.add_column("results", sa.Column("origin", sa.String))
    op.add_column("results", sa.Column("totals", sa.String))
    _fill_results(op.get_bind())
    op.create_index("results_by_origin", "results", ["club_id", "origin"])
    op.create_index("results_by_totals", "results", ["club_id", "totals"])
    op.create_index("games_by_time", "games", ["club_id", "created_ms"])
    _date_games_from_the_future(op.get_bind(), time.time_ns() // 1_000_000)


def _fill_results(connection: sa.Connection) -> None:
    rows = []
    for game_id, text in connection.execute(sa.text("SELECT game_id, data FROM results")).all():
        with suppress(*_DAMAGE):
            data = json.loads(text)
            totals = sorted(int(score["total"]) for score in data["scores"] if score["rank"])
            rows.append({"id": game_id, "origin": str(data["origin"]), "totals": " ".join(map(str, totals))})
    if rows:
        connection.execute(
            sa.text("UPDATE results SET origin = :origin, totals = :totals WHERE game_id = :id"), rows
        )


def _date_games_from_the_future(connection: sa.Connection, now_ms: int) -> None:
    """Nothing says when they arrived, so it is today. A result that is behind its game is made again."""
    ahead = sa.text(
        "SELECT games.id, events.data, results.data FROM games JOIN results ON results.game_id = games.id "
        "JOIN events ON events.game_id = games.id AND events.seq = 1 "
        "WHERE games.created_ms > :limit ORDER BY games.created_ms"
    )
    for place, (game_id, first, result) in enumerate(
        connection.execute(ahead, {"limit": now_ms + _DAY_MS}).all()
    ):
        with suppress(*_DAMAGE):
            if json.loads(result)["imported"]:
                continue
            dated = json.dumps(json.loads(first) | {"arrived_at": now_ms + place}, separators=(",", ":"))
            row = {"id": game_id, "first": dated, "at": now_ms + place}
            connection.execute(
                sa.text("UPDATE events SET data = :first WHERE game_id = :id AND seq = 1"), row
            )
            connection.execute(sa.text("UPDATE games SET created_ms = :at WHERE id = :id"), row)
            connection.execute(sa.text("UPDATE results SET seq = 0 WHERE game_id = :id"), row)
