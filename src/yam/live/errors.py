"""What can go wrong around a game, beyond its rules."""

from yam.rules import YamError


class NotFoundError(YamError):
    """There is no such game, code or club."""


class UnavailableError(YamError):
    """It cannot be done just now. If it was a write, its outcome is unknown."""


class BadTokenError(YamError):
    """The token holds no seat in this game."""


class LimitError(YamError):
    """Too much, or too often."""
