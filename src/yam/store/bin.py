"""Deleted games. Each waits in its club's bin, and then only its origin is kept, so that no copy returns."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from yam.live.errors import NotFoundError
from yam.store.database import Database
from yam.store.games import announce_deletion
from yam.store.history import History
from yam.store.results import DAY_MS, Result
from yam.store.schema import deleted_games, games, result_seats, results

BIN_DAYS = 30
_ORIGINS_A_QUERY = 500


class Binned(NamedTuple):
    game_id: str
    deleted_ms: int
    deleted_by: str | None
    result: Result | None
    """None if the game is damaged."""


def bin_of(club_id: str) -> str:
    """What the results of a club's deleted games are filed under."""
    return f"bin.{club_id}"


def deleted_origins(connection: sa.Connection, club_id: str, origins: Collection[str]) -> set[str]:
    """Those of these `Result.origin` that the club has deleted or corrected."""
    ours, asked = sa.select(deleted_games.c.origin).filter_by(club_id=club_id), list(origins)
    slices = (asked[start : start + _ORIGINS_A_QUERY] for start in range(0, len(asked), _ORIGINS_A_QUERY))
    return {
        one for some in slices for one in connection.scalars(ours.where(deleted_games.c.origin.in_(some)))
    }


def note_deletion(
    connection: sa.Connection, club_id: str, game_id: str, origin: str | None, by: str | None, now_ms: int
) -> None:
    row = {"game_id": game_id, "club_id": club_id, "origin": origin, "deleted_by": by, "deleted_ms": now_ms}
    connection.execute(deleted_games.insert(), row)


def put(
    database: Database, club_id: str, game_id: str, origin: str | None, by: str | None, now_ms: int
) -> None:
    with database.write() as connection:
        if not connection.execute(
            games.update().filter_by(id=game_id, club_id=club_id), {"club_id": None}
        ).rowcount:
            raise NotFoundError("game_not_found")
        note_deletion(connection, club_id, game_id, origin, by, now_ms)
        _file_result(connection, game_id, bin_of(club_id))
        announce_deletion(connection, game_id)


def take_out(database: Database, club_id: str, game_id: str) -> None:
    with database.write() as connection:
        if connection.execute(deleted_games.delete().filter_by(club_id=club_id, game_id=game_id)).rowcount:
            connection.execute(games.update().filter_by(id=game_id), {"club_id": club_id})
            _file_result(connection, game_id, club_id)


def contents(database: Database, club_id: str) -> list[Binned]:
    """The last to be deleted comes first."""
    row = deleted_games.c
    query = sa.select(row.game_id, row.deleted_ms, row.deleted_by).join(games, games.c.id == row.game_id)
    with database.read() as connection:
        history = History(connection, bin_of(club_id))
        found = connection.execute(query.where(row.club_id == club_id).order_by(row.deleted_ms.desc())).all()
        return [Binned(game_id, at_ms, by, history.one(game_id)) for game_id, at_ms, by in found]


def binned_results(database: Database, club_id: str) -> list[Result]:
    return [binned.result for binned in contents(database, club_id) if binned.result]


def erase_old(database: Database, now_ms: int) -> None:
    """Of every club."""
    old = sa.select(deleted_games.c.game_id).where(deleted_games.c.deleted_ms < now_ms - BIN_DAYS * DAY_MS)
    if database.scalar(sa.select(sa.exists().where(games.c.id.in_(old)))):
        with database.write() as connection:
            connection.execute(games.delete().where(games.c.id.in_(old)))


def _file_result(connection: sa.Connection, game_id: str, filed_under: str) -> None:
    for table in (results, result_seats):
        connection.execute(table.update().filter_by(game_id=game_id), {"club_id": filed_under})
