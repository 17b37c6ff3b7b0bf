"""A receipt answers a request that is sent again. A day after a game's end, none will be."""

import json
from collections.abc import Sequence
from contextlib import suppress

import sqlalchemy as sa

from yam.store.damage import DamagedError, reading_a_game
from yam.store.database import Database
from yam.store.results import DAY_MS
from yam.store.schema import events, games, receipts
from yam.table.state import OVER

# A game's id comes from the key of the request that made it, so that one receipt has to last.
_PASSING = receipts.c.key != "create"


def games_with_old_receipts(database: Database, now_ms: int) -> Sequence[str]:
    """Those that are over, and in which nothing has happened for a day."""
    has_receipts = sa.exists().where(receipts.c.game_id == games.c.id, _PASSING)
    ended = sa.select(games.c.id, games.c.seq).where(
        games.c.status.in_(OVER), games.c.created_ms < now_ms - DAY_MS, has_receipts
    )
    old = []
    with database.read() as connection:
        for game_id, seq in connection.execute(ended).all():
            with suppress(DamagedError), reading_a_game():
                last = connection.scalar(sa.select(events.c.data).filter_by(game_id=game_id, seq=seq))
                if json.loads(last or "")["at"] < now_ms - DAY_MS:
                    old.append(game_id)
    return old


def drop_receipts(database: Database, game_id: str) -> None:
    with database.write() as connection:
        connection.execute(receipts.delete().where(receipts.c.game_id == game_id, _PASSING))
