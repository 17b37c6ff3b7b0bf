"""A game from paper gives way to its corrected copy."""

import sqlalchemy as sa

from yam.live.errors import NotFoundError
from yam.live.ports import Append, GameIds
from yam.store import games, schema
from yam.store.database import Database
from yam.store.history_writing import add_results
from yam.store.results import Result
from yam.table import Game


def replace_game(database: Database, club_id: str, old_id: str, result: Result, game: Game) -> None:
    """Of two who edit at once, the second is refused. The copy stays part of the import that brought it."""
    with database.write() as connection:
        batch = connection.scalar(sa.select(schema.results.c.batch).filter_by(game_id=old_id))
        if not connection.execute(schema.games.delete().filter_by(id=old_id, club_id=club_id)).rowcount:
            raise NotFoundError("game_not_found")
        games.append(connection, [Append(GameIds(result.id, club_id), game)])
        add_results(connection, club_id, [result], batch)
