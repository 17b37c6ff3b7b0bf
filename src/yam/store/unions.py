"""Everything that one club has goes to another, within the caller's transaction."""

from collections.abc import Collection, Sequence

import sqlalchemy as sa

from yam.rules import IllegalError
from yam.store import schema
from yam.store.bin import bin_of
from yam.store.schema import clubs, deleted_games, games, imports, results
from yam.store.upgrade import take_your_time

_GAMES_A_STATEMENT = 500


def lock_both(connection: sa.Connection, pair: Collection[str]) -> None:
    take_your_time(connection)
    locking = sa.select(clubs.c.id).where(clubs.c.id.in_(pair)).order_by(clubs.c.id).with_for_update()
    found = connection.scalars(locking).all()
    # An import under way, or a union with a third club, came first.
    if len(found) < 2 or connection.scalar(sa.select(sa.exists().where(imports.c.club_id.in_(pair)))):
        raise IllegalError("import_running")


def drop_doubles(connection: sa.Connection, doubles: Sequence[tuple[str, str]]) -> None:
    """Of each pair of games, delete the first. The second stands for both, so it is no longer one
    member's to delete, nor one import's to undo."""
    for start in range(0, len(doubles), _GAMES_A_STATEMENT):
        dropped, kept = zip(*doubles[start : start + _GAMES_A_STATEMENT], strict=True)
        connection.execute(games.delete().where(games.c.id.in_(dropped)))
        connection.execute(games.update().where(games.c.id.in_(kept)), {"added_by": None})
        connection.execute(results.update().where(results.c.game_id.in_(kept)), {"batch": None})


def merge_bins(connection: sa.Connection, pair: Collection[str], living_origins: Collection[str]) -> None:
    """A game that one club deleted and the other kept stays, and must not be restored beside itself."""
    deleted = sa.select(deleted_games.c.game_id, deleted_games.c.origin)
    for game_id, origin in connection.execute(deleted.where(deleted_games.c.club_id.in_(pair))).all():
        if origin in living_origins:
            connection.execute(games.delete().filter_by(id=game_id))
            connection.execute(deleted_games.delete().filter_by(game_id=game_id))


def absorb(connection: sa.Connection, gone_id: str, kept_id: str) -> None:
    """Move the games, and delete the club with its links and its list of members."""
    for table in (games, results, schema.result_seats, deleted_games):
        connection.execute(table.update().filter_by(club_id=gone_id), {"club_id": kept_id})
    connection.execute(games.update().filter_by(awaited_club_id=gone_id), {"awaited_club_id": kept_id})
    for table in (results, schema.result_seats):
        # What an import has set aside is filed under the club's id and that import's number.
        aside = table.c.club_id.startswith(f"{gone_id}.", autoescape=True) | (
            table.c.club_id == bin_of(gone_id)
        )
        moved = sa.func.replace(table.c.club_id, gone_id, kept_id)
        connection.execute(table.update().where(aside).values(club_id=moved))
    for table in (schema.house_rules, schema.rosters, schema.members, schema.club_links):
        connection.execute(table.delete().filter_by(club_id=gone_id))
    # The oldest club is the one that commands use by default.
    oldest = sa.select(sa.func.min(clubs.c.created_ms)).where(clubs.c.id.in_((gone_id, kept_id)))
    connection.execute(clubs.update().filter_by(id=kept_id), {"created_ms": connection.scalar(oldest)})
    connection.execute(clubs.delete().filter_by(id=gone_id))
