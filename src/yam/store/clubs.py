"""Clubs, and the secret keys that open them."""

import sqlalchemy as sa

from yam.store.database import Database, insert
from yam.store.keys import hashed
from yam.store.schema import club_keys, clubs


def find_club(database: Database, key: str) -> str | None:
    """The id of the club that this key opens."""
    with database.read() as connection:
        club_id: str | None = connection.scalar(
            sa.select(club_keys.c.club_id).where(club_keys.c.key_hash == hashed(key))
        )
    return club_id


def found_club(database: Database, key: str, now_ms: int) -> str:
    """Make the club that this new key opens, and return its id. Doing so twice makes one club."""
    club_id = hashed("club", key)
    with database.write() as connection:
        for table, row in (
            (clubs, {"id": club_id, "created_ms": now_ms}),
            (club_keys, {"key_hash": hashed(key), "club_id": club_id}),
        ):
            connection.execute(insert(connection, table).values(row).on_conflict_do_nothing())
    return club_id
