"""Games that can no longer be read. Each is marked, so that it holds up no other and can be deleted."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

import sqlalchemy as sa

from yam.live.errors import NotFoundError, UnavailableError
from yam.rules import IllegalError, YamError
from yam.store.database import Database, insert, is_damage
from yam.store.schema import damaged, games
from yam.table.state import OVER


class DamagedError(IllegalError):
    """What is stored of one game makes no sense."""


@contextmanager
def reading_a_game() -> Iterator[None]:
    """Also a decorator."""
    try:
        yield
    except (NotFoundError, UnavailableError, sa.exc.DBAPIError) as error:
        if is_damage(error):
            raise DamagedError("game_damaged") from error
        raise
    except (YamError, AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        if isinstance(error, YamError) and error.code == "newer_format":
            raise
        raise DamagedError("game_damaged") from error


def mark(database: Database, game_ids: Collection[str]) -> None:
    """On a full disk they are found again at the next look."""
    if game_ids:
        with suppress(UnavailableError), database.write() as connection:
            rows = sa.select(games.c.id).where(games.c.id.in_(game_ids))
            connection.execute(
                insert(connection, damaged).from_select(["game_id"], rows).on_conflict_do_nothing()
            )


def marked(database: Database, club_id: str) -> dict[str, int]:
    """When each of a club's damaged games was made, by its id. Oldest first."""
    query = sa.select(games.c.id, games.c.club_id, games.c.created_ms).join(damaged)
    with database.read() as connection:  # Led by the few marks, not by the club's thousands of games.
        rows = connection.execute(query.order_by(games.c.created_ms))
        return {row.id: row.created_ms for row in rows if row.club_id == club_id}


def find_games_one_by_one(database: Database, club_id: str) -> list[str]:
    """A club's ended games, when a damaged page stops any query that reads them all.

    Those whose rows are on that page may be anyone's, and are among them.
    """
    found = []
    with database.read() as connection:
        for game_id in connection.scalars(sa.select(games.c.id)).all():
            ours = sa.exists().where(
                games.c.id == game_id, games.c.club_id == club_id, games.c.status.in_(OVER)
            )
            try:
                with reading_a_game():
                    found += [game_id] if connection.scalar(sa.select(ours)) else []
            except DamagedError:
                found.append(game_id)
    return found


def forget_marks(database: Database) -> None:
    """A repair, or a newer Yam, may have made them readable."""
    with suppress(UnavailableError), database.write() as connection:
        connection.execute(damaged.delete())
