"""Ids, tokens and their hashes."""

import base64
import hashlib
import hmac
import secrets

import sqlalchemy as sa

from yam.store.database import Database
from yam.store.schema import server_values

ID_LENGTH = 22
"""132 bits."""


def new_id() -> str:
    return secrets.token_urlsafe(32)[:ID_LENGTH]


def hashed(*parts: str) -> str:
    """A one-way name for a token or a request. Tokens are long and random, so a plain hash is enough."""
    return _text(hashlib.sha256(_message(parts)).digest())


class Keymaker:
    """Derives ids and tokens from a request's key, so that a repeat gets the same ones and none is stored."""

    def __init__(self, database: Database) -> None:
        with database.read() as connection:
            query = sa.select(server_values.c.value).where(server_values.c.name == "pepper")
            self._pepper: bytes = connection.execute(query).scalar_one().encode()

    def derive(self, *parts: str) -> str:
        return _text(hmac.digest(self._pepper, _message(parts), "sha256"))


def _message(parts: tuple[str, ...]) -> bytes:
    return "".join(f"{len(part)}:{part}" for part in parts).encode(errors="backslashreplace")


def _text(digest: bytes) -> str:
    return base64.urlsafe_b64encode(digest).decode()[:ID_LENGTH]
