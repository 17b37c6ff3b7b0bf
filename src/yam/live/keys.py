"""Ids, tokens and their hashes."""

import base64
import hashlib
import hmac
import secrets

ID_LENGTH = 22
"""132 bits."""


def new_id() -> str:
    return secrets.token_urlsafe(32)[:ID_LENGTH]


def hashed(*parts: str) -> str:
    """A one-way name for a token or a request. Tokens are long and random, so a plain hash is enough."""
    return _text(hashlib.sha256(_message(parts)).digest())


def watch_id(game_id: str) -> str:
    return hashed("watch", game_id)


class Keymaker:
    """Derives ids and tokens from a request's key, so that a repeat gets the same ones and none is stored."""

    def __init__(self, pepper: str) -> None:
        self._pepper = pepper.encode()

    def derive(self, *parts: str) -> str:
        return _text(hmac.digest(self._pepper, _message(parts), "sha256"))


def _message(parts: tuple[str, ...]) -> bytes:
    return "".join(f"{len(part)}:{part}" for part in parts).encode(errors="backslashreplace")


def _text(digest: bytes) -> str:
    return base64.urlsafe_b64encode(digest).decode()[:ID_LENGTH]
