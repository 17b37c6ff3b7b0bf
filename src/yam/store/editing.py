"""Storing a typed game, and replacing a game from paper with its corrected copy."""

import sqlalchemy as sa

from yam.live.errors import NotFoundError
from yam.live.ports import Append, GameIds
from yam.store import bin, games, schema
from yam.store.database import Database
from yam.store.history_writing import add_results
from yam.store.import_memory import note_correction
from yam.store.members import Member, changing
from yam.store.results import Result
from yam.table import Game


def add_game(database: Database, club_id: str, result: Result, game: Game, added_by: str | None) -> None:
    """Unless its id is taken."""
    with database.write() as connection:
        if all(games.append(connection, [Append(GameIds(result.id, club_id, added_by=added_by), game)])):
            add_results(connection, club_id, [result])


def replace_game(
    database: Database, editor: Member, old: Result, new: Result, game: Game, now_ms: int
) -> None:
    """Of two who edit at once, the second is refused. The copy stays part of the import that brought it."""
    with changing(database, editor.club_id) as rows:
        connection, stored = rows.connection, rows.game(old.id)
        if stored.club_id != editor.club_id:
            raise NotFoundError("game_not_found")
        editor.check_may_undo(stored.added_by)
        batch = connection.scalar(sa.select(schema.results.c.batch).filter_by(game_id=old.id))
        # Or an older backup would bring the mistake back.
        bin.note_deletion(connection, editor.club_id, old.id, old.origin, editor.device, now_ms)
        games.append(connection, [Append(GameIds(new.id, editor.club_id, added_by=stored.added_by), game)])
        note_correction(connection, old, new.id)
        connection.execute(schema.games.delete().filter_by(id=old.id))
        add_results(connection, editor.club_id, [new], batch)
