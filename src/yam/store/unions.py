"""Two clubs become one, in one transaction."""

from collections.abc import Callable, Collection

import sqlalchemy as sa

from yam.rules import IllegalError
from yam.store import devices, schema
from yam.store.clubs import Belongings, apply_edit, belongings_of
from yam.store.database import Database
from yam.store.devices import FOUNDER, Key
from yam.store.schema import club_keys, clubs, games, imports
from yam.store.upgrade import take_your_time
from yam.table import ForbiddenError

_GAMES_A_STATEMENT = 500


def obstacle(database: Database, bringer: Key, club_id: str) -> str | None:
    """The code of what keeps this device from bringing its club into that one."""
    with database.read() as connection:
        return _obstacle(connection, bringer, club_id)


def unite(
    database: Database,
    bringer: Key,
    welcomer: Key,
    rank: int | None,
    now_ms: int,
    kept_id: str,
    doubles: Collection[str],
    combine: Callable[[Belongings, Belongings], Belongings],
) -> None:
    """Give everything to the club `kept_id`, which is one of the two, and delete the games that both had.

    The bringer's side becomes junior to the welcomer's. She herself gets `rank`, if that is better.
    """
    pair = {bringer.club_id, welcomer.club_id}
    both = clubs.c.id.in_(pair)
    with database.write() as connection:
        take_your_time(connection)
        locking = clubs.select().where(both).order_by(clubs.c.id).with_for_update()
        found = {row.id: row for row in connection.execute(locking)}
        bringer, welcomer = devices.locked(connection, bringer), devices.locked(connection, welcomer)
        if bringer.club_id == welcomer.club_id:
            return
        # An import under way, or a union with a third club, came first.
        if len(found) < 2 or connection.scalar(sa.select(sa.exists().where(imports.c.club_id.in_(pair)))):
            raise IllegalError("import_running")
        if code := _obstacle(connection, bringer, welcomer.club_id):
            raise ForbiddenError(code)
        brought, welcoming = found[bringer.club_id], found[welcomer.club_id]
        # A club that was started in doubt, on a new phone say, does not get to rule an older one.
        if not (welcoming.unsure and brought.created_ms < welcoming.created_ms):
            junior = sa.case((club_keys.c.rank == FOUNDER, now_ms), else_=now_ms + 1)
            connection.execute(club_keys.update().filter_by(club_id=brought.id).values(rank=junior))
            devices.update(connection, bringer, rank=now_ms if rank is None else rank)
        ids = list(doubles)
        for start in range(0, len(ids), _GAMES_A_STATEMENT):
            connection.execute(games.delete().where(games.c.id.in_(ids[start : start + _GAMES_A_STATEMENT])))
        (gone_id,) = pair - {kept_id}
        theirs = belongings_of(connection, gone_id)
        apply_edit(connection, kept_id, lambda ours: combine(ours, theirs))
        _move(connection, gone_id, kept_id)
        united = {
            "created_ms": min(brought.created_ms, welcoming.created_ms),
            "shut_ms": max(brought.shut_ms, welcoming.shut_ms),
            "unsure": brought.unsure and welcoming.unsure,
        }
        connection.execute(clubs.update().where(both).values(united))


def _obstacle(connection: sa.Connection, bringer: Key, club_id: str) -> str | None:
    if bringer.rank != FOUNDER:
        return "founders_unite"
    for ours, theirs in ((bringer.club_id, club_id), (club_id, bringer.club_id)):
        others = (one for one in devices.devices_of(connection, ours) if one.key_hash != bringer.key_hash)
        if any(one.shut_out_of == theirs for one in others):
            return "union_lets_back"
    return None


def _move(connection: sa.Connection, gone_id: str, kept_id: str) -> None:
    for table in (games, schema.results, schema.result_seats, club_keys):
        connection.execute(table.update().where(table.c.club_id == gone_id).values(club_id=kept_id))
    # What an import has set aside is filed under the club's id and that import's number.
    for table in (schema.results, schema.result_seats):
        aside = table.update().where(table.c.club_id.startswith(f"{gone_id}.", autoescape=True))
        connection.execute(aside.values(club_id=sa.func.replace(table.c.club_id, gone_id, kept_id)))
    connection.execute(club_keys.update().filter_by(shut_out_of=gone_id).values(shut_out_of=kept_id))
    back = club_keys.update().filter_by(club_id=kept_id, shut_out_of=kept_id)
    connection.execute(back.values(shut_out_of=None))
    for table in (schema.house_rules, schema.rosters, schema.counters):
        connection.execute(table.delete().where(table.c.club_id == gone_id))
    connection.execute(clubs.delete().where(clubs.c.id == gone_id))
