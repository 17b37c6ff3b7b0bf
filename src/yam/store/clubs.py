"""Clubs, and the secret keys that open them."""

from dataclasses import dataclass

import sqlalchemy as sa

from yam.store.database import Database, insert
from yam.store.keys import Keymaker, hashed, new_id
from yam.store.schema import club_keys, clubs, games


@dataclass(frozen=True, slots=True)
class Club:
    id: str
    name: str | None
    created_ms: int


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


def first_club(database: Database, now_ms: int) -> str:
    """The id of the oldest club. A database that has none gets one, with no key yet."""
    if found := list_clubs(database, most=1):
        return found[0].id
    # Derived, so that two commands that start together make the same club.
    club_id = Keymaker(database).derive("first club")
    with database.write() as connection:
        connection.execute(
            insert(connection, clubs).values(id=club_id, created_ms=now_ms).on_conflict_do_nothing()
        )
    return club_id


def list_clubs(database: Database, most: int | None = None) -> list[Club]:
    """Oldest first."""
    with database.read() as connection:
        rows = connection.execute(clubs.select().order_by(clubs.c.created_ms, clubs.c.id).limit(most))
        return [Club(*row) for row in rows]


def load_club(database: Database, club_id: str) -> Club:
    with database.read() as connection:
        return Club(*connection.execute(clubs.select().where(clubs.c.id == club_id)).one())


def count_started(database: Database, club_id: str) -> int:
    """The games that the club has finished or is playing."""
    ours = (games.c.club_id == club_id, games.c.status.in_(("playing", "finished")))
    with database.read() as connection:
        return connection.scalar(sa.select(sa.func.count()).where(*ours)) or 0


def name_club(connection: sa.Connection, club_id: str, name: str | None, *, replace: bool = True) -> None:
    unnamed = () if replace else (clubs.c.name.is_(None),)
    connection.execute(clubs.update().where(clubs.c.id == club_id, *unnamed).values(name=name))


def add_key(database: Database, club_id: str, *, alone: bool = False) -> str:
    """A new key to the club. With `alone`, its other keys stop working."""
    key = new_id()
    with database.write() as connection:
        if alone:
            connection.execute(club_keys.delete().where(club_keys.c.club_id == club_id))
        connection.execute(club_keys.insert().values(key_hash=hashed(key), club_id=club_id))
    return key


def lock_club(connection: sa.Connection, club_id: str) -> None:
    """Make the club's other editors wait for this transaction. New games do not."""
    connection.execute(sa.select(clubs.c.id).where(clubs.c.id == club_id).with_for_update(key_share=True))
