"""Who may ask for what. `verbs.py` gives each verb one of these rights."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from yam.rules import YamError
from yam.table.state import Table

# After this long with no move, the host's phone may be dead and anyone may send her on a break.
HOST_SILENCE_MS = 60_000


class ForbiddenError(YamError):
    """The move is not the caller's to make."""


def acts_as_host(table: Table, players: Collection[str]) -> bool:
    """Whether the holder of these players' seats has the host's powers."""
    seated = [seat for seat in table.seats if not seat.left]
    if any(seat.host and seat.player in players for seat in seated):
        return True
    host_is_present = any(seat.host and not seat.away for seat in seated)
    # Once everyone has left, only bots play on, and those who left may still stop them.
    candidates = [seat for seat in seated if not seat.bot] or table.seats
    return not host_is_present and any(seat.player in players for seat in candidates)


def is_silent(table: Table, at_ms: int) -> bool:
    """The only way in which time bears on anyone's rights."""
    return at_ms - table.moved_at_ms >= HOST_SILENCE_MS


class Caller:
    """The holder of some players' seats, at one moment."""

    def __init__(self, table: Table, players: Collection[str], at_ms: int) -> None:
        self.table, self.players, self.at_ms = table, players, at_ms
        self.hosting = acts_as_host(table, players)

    def owns(self, seat: int | None) -> bool:
        return self.table.seat(seat).player in self.players

    def hosts(self, _: int | None) -> bool:
        return self.hosting

    def plays(self, _: int | None) -> bool:
        return any(
            seat.player in self.players and (self.table.over or not seat.left) for seat in self.table.seats
        )

    def owns_or_hosts(self, seat: int | None) -> bool:
        return self.owns(seat) or self.hosting

    def can_relieve(self, seat: int | None) -> bool:
        silent_host = self.table.seat(seat).host and is_silent(self.table, self.at_ms)
        return self.owns_or_hosts(seat) or (silent_host and bool(self.players))


class Right(NamedTuple):
    held: Callable[[Caller, int | None], bool]
    refusal: str


OWNER = Right(Caller.owns, "not_your_seat")
HOST = Right(Caller.hosts, "host_only")
ANY_PLAYER = Right(Caller.plays, OWNER.refusal)
OWNER_OR_HOST = Right(Caller.owns_or_hosts, HOST.refusal)
OWNER_OR_HOST_OR_SILENCE = Right(Caller.can_relieve, HOST.refusal)
