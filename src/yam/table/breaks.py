"""Events by which a player takes a break, comes back or leaves."""

from dataclasses import replace

from yam.rules import IllegalError
from yam.table import events
from yam.table.checks import seated, still_in
from yam.table.state import Table, applies

MIN_KEPT_MS = 2000


@applies(events.Break)
def take_break(table: Table, event: events.Break) -> Table:
    # A full sheet is no bar: a host who has finished and gone home must be able to be away.
    seat = seated(table, event.seat)
    if seat.bot:
        raise IllegalError("not_for_bots")
    if seat.away:
        raise IllegalError("on_break", name=seat.name)
    kept_ms = seat.kept_ms
    if seat.position.throws and event.left_ms is not None:
        kept_ms = max(MIN_KEPT_MS, event.left_ms)
    return table.with_seat(event.seat, away=True, breaks=seat.breaks + 1, kept_ms=kept_ms)


@applies(events.Back)
def come_back(table: Table, event: events.Back) -> Table:
    if not seated(table, event.seat).away:
        raise IllegalError("not_on_break")
    return table.with_seat(event.seat, away=False)


@applies(events.Leave)
def leave(table: Table, event: events.Leave) -> Table:
    seat = still_in(table, event.seat)
    table = table if seat.bot else replace(table, last_to_leave=seat.player)
    return table.with_seat(event.seat, left=True, away=False, before_write=None)
