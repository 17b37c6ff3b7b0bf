"""Who may ask for what. `verbs.py` gives each verb one of these rights."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from yam.rules import YamError
from yam.table.events import Throw, Write
from yam.table.playing import SKIPS_BEFORE_BREAK
from yam.table.state import Seat, Table

HOST_PATIENCE_MS = 60_000


class ForbiddenError(YamError):
    """The move is not the caller's to make."""


def with_a_say(table: Table) -> list[Seat]:
    """The people who have not left. Once all have, the last of them may still stop the bots or play again."""
    staying = [seat for seat in table.seats if not (seat.left or seat.bot)]
    return staying or [seat for seat in table.seats if seat.player == table.last_to_leave]


def acts_as_host(table: Table, players: Collection[str], absent: Collection[str] = ()) -> bool:
    """Whether the holder of these players' seats has the host's powers."""
    people = with_a_say(table)
    if any(seat.host and seat.player in players for seat in people):
        return True
    hosts = [seat for seat in people if seat.host]
    host_is_present = any(_is_history(table) or not (seat.away or seat.player in absent) for seat in hosts)
    return not host_is_present and any(seat.player in players for seat in people)


def overdue_hosts(table: Table, at_ms: int) -> list[str]:
    """The host's seats for which the table has waited a minute."""
    waited_for = (table.seats[number] for number in table.active)
    return [seat.player for seat in waited_for if seat.host and at_ms - seat.clock_at_ms >= HOST_PATIENCE_MS]


def only_turns_went_by(before: Table, after: Table) -> bool:
    """Whether nothing came between the two but ordinary play, which changes nobody's `may`."""
    count = after.seq - before.seq
    if after.settings.dice == "real" or not 0 < count <= len(after.recent):
        return False
    happened = (entry.event for entry in after.recent[-count:])
    return all(isinstance(one, Throw | Write) and not after.seats[one.seat].finished for one in happened)


def _is_history(table: Table) -> bool:
    """Everybody goes home after a game, and that must not make it another's."""
    return table.over or table.has_finished


class Caller:
    """The holder of some players' seats, at one moment. `absent` is None if nobody keeps track."""

    def __init__(
        self, table: Table, players: Collection[str], at_ms: int, absent: Collection[str] | None
    ) -> None:
        self.table, self.players, self.at_ms, self.absent = table, players, at_ms, absent
        self.hosting = acts_as_host(table, players, absent or ())

    def owns(self, seat: int | None) -> bool:
        return self.table.seat(seat).player in self.players

    def hosts(self, _: int | None) -> bool:
        return self.hosting

    def plays(self, _: int | None) -> bool:
        return any(seat.player in self.players for seat in with_a_say(self.table))

    def rules_over(self, number: int | None) -> bool:
        """A stand-in has the host's powers over every seat but those of a host who is there.

        A host on a break counts as missing once she has the only turns left, or the game could never end.
        """
        if not self.hosting:
            return False
        seat = self.table.seat(number)
        is_host = any(other.host and other.player in self.players for other in self.table.seats)
        unfinished = [one for one in self.table.seats if not (one.finished or one.left)]
        holds_up_the_end = seat in unfinished and all(one.host and one.away for one in unfinished)
        missing = seat.player in (self.absent or ()) or holds_up_the_end
        return is_host or not seat.host or (missing and not _is_history(self.table))

    def owns_or_rules_over(self, seat: int | None) -> bool:
        return self.owns(seat) or self.rules_over(seat)

    def can_relieve(self, number: int | None) -> bool:
        table, seat = self.table, self.table.seat(number)
        if self.owns(number) or self.hosting:
            return True
        if not self.plays(None) or (seat.host and table.has_finished):
            return False
        if self.absent is None:  # A table's silence is then the only sign that its host has gone.
            return seat.host and self.at_ms - table.moved_at_ms >= HOST_PATIENCE_MS
        return seat.player in self.absent or seat.player in overdue_hosts(table, self.at_ms)

    def can_skip(self, number: int | None) -> bool:
        """A second skip is a break, and so no quicker way to the host's place."""
        if not self.plays(None):
            return False
        seat = self.table.seat(number)
        return not seat.host or seat.skips_in_a_row + 1 < SKIPS_BEFORE_BREAK or self.can_relieve(number)


class Right(NamedTuple):
    held: Callable[[Caller, int | None], bool]
    refusal: str


OWNER = Right(Caller.owns, "not_your_seat")
HOST = Right(Caller.hosts, "host_only")
ANY_PLAYER = Right(Caller.plays, OWNER.refusal)
SKIPPER = Right(Caller.can_skip, OWNER.refusal)
HOST_OVER_SEAT = Right(Caller.rules_over, HOST.refusal)
OWNER_OR_HOST = Right(Caller.owns_or_rules_over, HOST.refusal)
OWNER_OR_HOST_OR_WAITING = Right(Caller.can_relieve, HOST.refusal)
