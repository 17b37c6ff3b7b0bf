"""What can go wrong with stored things."""

from yam.rules import YamError


class NotFoundError(YamError):
    """There is no such game, code or club."""


class UnavailableError(YamError):
    """It cannot be done just now. If it was a write, its outcome is unknown."""
