"""Numba does not exist for every Python on every computer. Yam then runs without its solver."""

from functools import cache
from importlib.util import find_spec

from yam.rules import YamError


@cache
def has_numba() -> bool:
    return find_spec("numba") is not None


def require_numba() -> None:
    if not has_numba():
        raise YamError("numba_missing")
