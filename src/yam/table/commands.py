"""What a player may ask of the table, and who may ask it."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from yam.rules import Hold, IllegalError, YamError
from yam.table.state import Table

Action = Literal[
    "throw", "write", "move", "correct", "undo", "salt", "break", "back", "leave", "skip",
    "start", "remove", "reorder", "pause", "resume", "abandon", "rematch",
]  # fmt: skip

STEPPED_ACTIONS = frozenset({"throw", "write", "move", "correct", "undo", "skip"})
# After this long with no move, the host's phone may be dead and anyone may send her on a break.
HOST_SILENCE_MS = 60_000

_ANY_PLAYER = frozenset({"skip", "rematch"})
_HOST = frozenset({"start", "reorder", "pause", "resume", "abandon"})
_OWNER_OR_HOST = frozenset({"break", "leave", "remove"})


class ForbiddenError(YamError):
    """The move is not the caller's to make."""


@dataclass(frozen=True, slots=True)
class Command:
    do: Action
    seat: int | None = None
    step: int | None = None
    """The seat's step as last seen. If given, a command decided on an older view is refused."""
    player: str | None = None
    """The seat's player id as last seen. If given, a seat that has changed place is refused."""
    hold: Hold = ()
    box: str | None = None
    points: int | None = None
    salt: str | None = None
    order: tuple[int, ...] = ()
    lobby: bool = False
    """For a rematch: wait in the lobby, so that players can come and go."""


def acts_as_host(table: Table, players: Collection[str]) -> bool:
    """Whether the holder of these players' seats has the host's powers."""
    seated = [seat for seat in table.seats if not seat.left]
    if any(seat.host and seat.player in players for seat in seated):
        return True
    host_is_present = any(seat.host and not seat.away for seat in seated)
    # Once everyone has left, only bots play on, and those who left may still stop them.
    candidates = [seat for seat in seated if not seat.bot] or table.seats
    return not host_is_present and any(seat.player in players for seat in candidates)


def require_host(table: Table, players: Collection[str]) -> None:
    if not acts_as_host(table, players):
        raise ForbiddenError("host_only")


def require_seat(table: Table, players: Collection[str], seat: int | None) -> None:
    if table.seat(seat).player not in players:
        raise ForbiddenError("not_your_seat")


def authorize(table: Table, command: Command, players: Collection[str], at_ms: int) -> None:
    """Refuse a command that is not for the holder of these players' seats to give."""
    if command.do in _HOST:
        require_host(table, players)
    elif command.do in _ANY_PLAYER:
        if not any(seat.player in players and (table.over or not seat.left) for seat in table.seats):
            raise ForbiddenError("not_your_seat")
    elif command.do in _OWNER_OR_HOST:
        seat = table.seat(command.seat)
        host_is_silent = command.do == "break" and seat.host and at_ms - table.moved_at_ms >= HOST_SILENCE_MS
        if seat.player not in players and not host_is_silent:
            require_host(table, players)
    else:
        require_seat(table, players, command.seat)


def check_fresh(table: Table, command: Command) -> None:
    if command.player is not None and table.seat(command.seat).player != command.player:
        raise IllegalError("seats_changed")
    if command.do in STEPPED_ACTIONS and command.step not in (None, table.seat(command.seat).step):
        raise IllegalError("stale_step")
