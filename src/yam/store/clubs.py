"""Clubs: finding them, and what they have besides their games."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from yam.live.errors import NotFoundError
from yam.live.keys import new_id
from yam.rules import IllegalError, RuleSet, rules_from_dict, rules_to_dict
from yam.rules.text import fold
from yam.store.database import Database, insert
from yam.store.keys import load_keymaker
from yam.store.members import INSIDE, Member, lock_club
from yam.store.schema import clubs, games, house_rules, imports, members, results, rosters

MAX_HOUSE_RULES = 30
_CLUBS = sa.select(clubs.c.id, clubs.c.name, clubs.c.created_ms, clubs.c.members_unchecked)


@dataclass(frozen=True, slots=True)
class Club:
    id: str
    name: str | None
    created_ms: int
    members_unchecked: bool = False
    """Whether its devices came in under older rules, and no keeper has looked them over since."""


@dataclass(frozen=True)
class Person:
    """A player who was renamed or merged. Her first spelling is her key, which a rename leaves alone."""

    name: str
    spellings: tuple[str, ...]
    merged: tuple["Person", ...] = ()
    """Those who were merged into her, or into them, each as she was then. Oldest first, and never nested."""


@dataclass(frozen=True)
class Belongings:
    """What a club has besides its games. Its keys are never part of it."""

    name: str | None = None
    people: tuple[Person, ...] = ()
    house_rules: tuple[RuleSet, ...] = ()


Edit = Callable[[Belongings], Belongings]


def first_club(database: Database, now_ms: int) -> str:
    """The id of the oldest club. A database that has none gets one, with no device yet."""
    if found := list_clubs(database, most=1):
        return found[0].id
    # Derived, so that two commands that start together make the same club.
    club_id = load_keymaker(database).derive("first club")
    with database.write() as connection:
        insert_club(connection, club_id, now_ms)
    return club_id


def insert_club(connection: sa.Connection, club_id: str, now_ms: int) -> None:
    connection.execute(
        insert(connection, clubs).values(id=club_id, created_ms=now_ms).on_conflict_do_nothing()
    )


def add_club(database: Database, name: str, now_ms: int) -> Club:
    """A club with no device yet."""
    club = Club(new_id(), name or None, now_ms)
    with database.write() as connection:
        connection.execute(clubs.insert().values(asdict(club)))
    return club


def is_unused(database: Database) -> bool:
    """Whether no device has ever had a club here, and no game is stored."""
    return not database.scalar(sa.select(members.select().exists() | games.select().exists()))


def is_blank(connection: sa.Connection, club_id: str) -> bool:
    """Whether it has one device and nothing to lose, as after a tap on Play that led nowhere."""
    devices = sa.select(sa.func.count()).where(members.c.club_id == club_id, members.c.role.in_(INSIDE))
    finished = sa.exists().where(games.c.club_id == club_id, games.c.status == "finished")
    is_empty = (
        not connection.scalar(sa.select(finished)) and belongings_of(connection, club_id) == Belongings()
    )
    return is_empty and connection.execute(devices).scalar_one() <= 1


def list_clubs(database: Database, most: int | None = None) -> list[Club]:
    """Oldest first."""
    with database.read() as connection:
        rows = connection.execute(_CLUBS.order_by(clubs.c.created_ms, clubs.c.id).limit(most))
        return [Club(*row) for row in rows]


def load_club(database: Database, club_id: str) -> Club:
    with database.read() as connection:
        found = connection.execute(_CLUBS.where(clubs.c.id == club_id)).one_or_none()
    if found is None:  # It has joined another since the caller's key was read.
        raise NotFoundError("no_club")
    return Club(*found)


def count_started(database: Database, club_id: str) -> int:
    """The games that the club has finished or is playing."""
    ours = (games.c.club_id == club_id, games.c.status.in_(("playing", "finished")))
    hidden = sa.select(results.c.game_id).join(imports, imports.c.batch == results.c.batch)
    shown = games.c.id.not_in(hidden.where(imports.c.club_id == club_id, results.c.club_id == club_id))
    return database.scalar(sa.select(sa.func.count()).where(*ours, shown)) or 0


def note_members_checked(database: Database, club_id: str) -> None:
    with database.write() as connection:
        connection.execute(clubs.update().where(clubs.c.id == club_id).values(members_unchecked=False))


def load_belongings(database: Database, club_id: str) -> Belongings:
    with database.read() as connection:
        return belongings_of(connection, club_id)


def edit_belongings(database: Database, club_id: str, edit: Edit, editor: Member | None = None) -> Belongings:
    with database.write() as connection:
        return apply_edit(connection, club_id, edit, editor)


def apply_edit(
    connection: sa.Connection, club_id: str, edit: Edit, editor: Member | None = None
) -> Belongings:
    lock_club(connection, club_id)
    new = edit(old := belongings_of(connection, club_id))
    if len(new.house_rules) > MAX_HOUSE_RULES:
        raise IllegalError("too_many_house_rules", most=MAX_HOUSE_RULES)
    connection.execute(clubs.update().where(clubs.c.id == club_id).values(name=new.name))
    if new.people != old.people:
        data = json.dumps(list(map(_person_to_list, new.people)))
        connection.execute(rosters.delete().where(rosters.c.club_id == club_id))
        connection.execute(rosters.insert(), {"club_id": club_id, "data": data})
    _save_house_rules(connection, club_id, old.house_rules, new.house_rules, editor)
    return new


def _save_house_rules(
    connection: sa.Connection,
    club_id: str,
    old: Sequence[RuleSet],
    new: Sequence[RuleSet],
    editor: Member | None,
) -> None:
    """A member may replace or delete only those that she saved."""
    for rules in (one for one in old if one not in new):
        deleting = house_rules.delete().filter_by(club_id=club_id, key=fold(rules.name))
        added_by = connection.scalar(deleting.returning(house_rules.c.added_by))
        if editor:
            editor.check_may_undo(added_by)
    for rules in (one for one in new if one not in old):
        row = {"club_id": club_id, "key": fold(rules.name), "rules": json.dumps(rules_to_dict(rules))}
        connection.execute(house_rules.insert(), {**row, "added_by": editor and editor.device})


def stored_people(connection: sa.Connection, club_id: str) -> tuple[Person, ...]:
    text = connection.scalar(sa.select(rosters.c.data).where(rosters.c.club_id == club_id))
    return tuple(_person(*stored) for stored in json.loads(text or "[]"))


@lru_cache(maxsize=256)
def stored_rules(text: str) -> RuleSet:
    """Games that have the same rules share one object, and its score tables."""
    return rules_from_dict(json.loads(text))


def _person_to_list(person: Person) -> list[object]:
    """Her name, her spellings, then each of those who were merged into her."""
    return [person.name, person.spellings, *map(_person_to_list, person.merged)]


def _person(name: str, spellings: list[str], *merged: list[Any]) -> Person:
    return Person(name, tuple(spellings), tuple(_person(*one) for one in merged))


def belongings_of(connection: sa.Connection, club_id: str) -> Belongings:
    name = connection.scalar(sa.select(clubs.c.name).where(clubs.c.id == club_id))
    saved = sa.select(house_rules.c.key, house_rules.c.rules).where(house_rules.c.club_id == club_id)
    by_name = (stored_rules(text) for _, text in sorted(connection.execute(saved).all()))
    return Belongings(name, stored_people(connection, club_id), tuple(by_name))
