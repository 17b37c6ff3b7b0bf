"""The day on which a game was played, for those who played it.

A game notes its players' time zone when a page makes it. Any other takes its club's, which is that of the
first member to open a page. Until one has, this machine's stands in.
"""

import json
from contextlib import suppress

import sqlalchemy as sa

from yam.store.damage import DamagedError, reading_a_game
from yam.store.database import Database
from yam.store.results import date_of
from yam.store.schema import clubs, games, results


def club_zone(connection: sa.Connection, club_id: str) -> str | None:
    zone: str | None = connection.scalar(sa.select(clubs.c.zone).where(clubs.c.id == club_id))
    return zone


def zone_of_games_club(database: Database, game_id: str) -> str | None:
    club_of_game = clubs.c.id == games.c.club_id
    return database.scalar(sa.select(clubs.c.zone).where(club_of_game, games.c.id == game_id))


def learn_zone(database: Database, club_id: str, zone: str) -> None:
    """Unless the club has one. Its games that have none of their own are dated again."""
    with database.read() as connection:
        if club_zone(connection, club_id):
            return
        rows = connection.execute(sa.select(results.c.game_id, results.c.data).filter_by(club_id=club_id))
        redated = [(game_id, old, new) for game_id, old in rows if (new := _in_zone(old, zone))]
    with database.write() as connection:
        if connection.execute(clubs.update().filter_by(id=club_id, zone=None), {"zone": zone}).rowcount:
            for game_id, old, new in redated:
                connection.execute(results.update().filter_by(game_id=game_id, data=old).values(data=new))


def _in_zone(stored: str, zone: str) -> str | None:
    """A stored result with its date in this zone, if that changes it."""
    with suppress(DamagedError), reading_a_game():
        data = json.loads(stored)
        has_own_date = data["imported"] or data.get("zone") or data.get("shared_revision") is not None
        date = None if has_own_date else date_of(data["played_ms"], zone)
        if date and date.isoformat() != data["date"]:
            return json.dumps(data | {"date": date.isoformat()}, separators=(",", ":"))
    return None
