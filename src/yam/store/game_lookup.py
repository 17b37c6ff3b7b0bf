"""Finding a game without loading it: by its short code, its watchers' id, its token or its own id."""

import re
import secrets

import sqlalchemy as sa

from yam.live.errors import NotFoundError
from yam.live.keys import ID_LENGTH
from yam.store.database import Database
from yam.store.schema import games, grants

# No I, L or O, which are misread across a table.
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 5
CODE_LIFE_MS = 24 * 3600 * 1000
_RENEWAL_MS = 3600 * 1000
_CODE_SHOWN_MS = sa.func.coalesce(games.c.code_shown_ms, games.c.created_ms)


def find_watched(database: Database, watch: str) -> str:
    return _find(database, "game_not_found", games.c.watch_id == checked_id(watch))


def find_lobby(database: Database, code: str, now_ms: int) -> str:
    letters = "".join(letter for letter in code.upper() if letter.isascii() and letter.isalnum())
    return _find(database, "code_not_found", games.c.code == letters, now_ms - CODE_LIFE_MS < _CODE_SHOWN_MS)


def renew_code(database: Database, game_id: str, now_ms: int) -> None:
    """A lobby's code works for a day after it was last shown."""
    aging = (games.c.id == game_id, now_ms - _RENEWAL_MS > _CODE_SHOWN_MS)
    if database.scalar(sa.select(sa.exists().where(*aging))):
        with database.write() as connection:
            connection.execute(games.update().where(*aging), {"code_shown_ms": now_ms})


def latest_under_way(database: Database, token_hash: str) -> str | None:
    hers = (grants.c.token_hash == token_hash, games.c.status == "playing")
    query = sa.select(games.c.id).join(grants).where(*hers)
    return database.scalar(query.order_by(games.c.created_ms.desc()).limit(1))


def free_code(database: Database) -> str:
    while True:
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        if database.scalar(sa.select(games.c.id).where(games.c.code == code)) is None:
            return code


def checked_id(game_id: str) -> str:
    if not re.fullmatch(rf"[\w-]{{{ID_LENGTH}}}", game_id, re.ASCII):
        raise NotFoundError("game_not_found")
    return game_id


def _find(database: Database, missing: str, *conditions: sa.ColumnElement[bool]) -> str:
    game_id: str | None = database.scalar(sa.select(games.c.id).where(*conditions))
    if game_id is None:
        raise NotFoundError(missing)
    return game_id
