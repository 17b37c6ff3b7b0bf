"""Dice that anyone can check once the secret is revealed. docs/programmers/formats.md gives the formula."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Iterable
from functools import lru_cache

from yam.rules import MalformedError
from yam.rules.dice import POSITIONS, Dice, Hold

MAX_SEED = 32
# The largest multiple of 6 that a byte can count up to: higher bytes would favour the low faces.
_UNBIASED_BYTES = 252


def new_secret() -> str:
    return secrets.token_hex(32)


def commitment_to(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def fair_dice(secret: str, salt: str, seat: int, turn: int, throw: int, skipped: Hold = ()) -> Dice:
    """The face that each position shows if thrown, or 0 if skipped. `turn` and `throw` count from 1."""
    keyed, moment = _keyed(secret), f"{seat}:{turn}:{throw}"
    return tuple([0 if at in skipped else _face(keyed, f"{moment}:{at}:{salt}") for at in POSITIONS])


def checked_seed(seed: object) -> str:
    if not isinstance(seed, str) or not re.fullmatch(rf"[\w-]{{1,{MAX_SEED}}}", seed, re.ASCII):
        raise MalformedError("bad_seed", longest=MAX_SEED)
    return seed


def seeded_dice(seed: str, turn: int, throw: int, hold: Hold = ()) -> Dice:
    """A challenge's faces, by position. The dice that are thrown take the throw's run from its start."""
    takers = sorted(POSITIONS, key=lambda position: position in hold)
    return tuple(
        _face(_keyed(seed), f"challenge:{turn}:{throw}:{takers.index(position)}") for position in POSITIONS
    )


def first_face(stream: Iterable[int]) -> int | None:
    for byte in stream:
        if byte < _UNBIASED_BYTES:
            return byte % 6 + 1
    return None


def _face(keyed: hmac.HMAC, label: str, block: int = 0) -> int:
    mac = keyed.copy()
    mac.update(f"{label}:{block}".encode())
    return first_face(mac.digest()) or _face(keyed, label, block + 1)


@lru_cache(maxsize=1)
def _keyed(secret: str) -> hmac.HMAC:
    """A game's dice are checked in a row, and taking in the key is half the work."""
    return hmac.new(secret.encode(), digestmod="sha256")


def fair_draw(secret: str, seq: int, count: int) -> int:
    """One of `count` seats."""
    return int.from_bytes(hmac.digest(secret.encode(), f"draw:{seq}".encode(), "sha256")) % count
