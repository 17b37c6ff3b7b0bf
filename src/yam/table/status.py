"""Events that start, pause and end a game, and set its pace and salts."""

import re
from dataclasses import replace

from yam.rules import IllegalError, MalformedError
from yam.rules.fields import Fields
from yam.table import events
from yam.table.checks import expect, needs
from yam.table.settings import MAX_PACE_MS
from yam.table.state import Table, applies


@applies(events.Start)
def start(table: Table, _: events.Start) -> Table:
    expect(table, "lobby")
    if not table.seats:
        raise IllegalError("last_player")
    return replace(table, status="playing", counting_down=table.settings.clock_s is not None)


@applies(events.Go)
def go(table: Table, _: events.Go) -> Table:
    expect(table, "playing")
    if not table.counting_down:
        raise IllegalError("already_started")
    return replace(table, counting_down=False)


@applies(events.Pause)
def pause(table: Table, _: events.Pause) -> Table:
    expect(table, "playing")
    if table.paused:
        raise IllegalError("paused")
    return replace(table, paused=True)


@applies(events.Resume)
def resume(table: Table, _: events.Resume) -> Table:
    expect(table, "playing")
    if not table.paused:
        raise IllegalError("not_paused")
    return replace(table, paused=False, seats=tuple(replace(seat, kept_ms=None) for seat in table.seats))


@applies(events.Abandon)
def abandon(table: Table, _: events.Abandon) -> Table:
    expect(table, "lobby", "playing")
    return replace(table, status="abandoned")


@applies(events.Rematch)
def rematch(table: Table, _: events.Rematch) -> Table:
    if not table.over:
        raise IllegalError("game_not_over")
    if table.rematched:
        raise IllegalError("rematch_exists")
    return replace(table, rematched=True)


@applies(events.RematchDeleted)
def forget_rematch(table: Table, _: events.RematchDeleted) -> Table:
    if not table.over:
        raise IllegalError("game_not_over")
    return replace(table, rematched=False)


@applies(events.Pace)
def pace(table: Table, event: events.Pace) -> Table:
    expect(table, "lobby", "playing")
    return replace(table, bot_pace_ms=Fields({"pace_ms": event.pace_ms}).integer("pace_ms", 0, MAX_PACE_MS))


@applies(events.Salt)
def salt(table: Table, event: events.Salt) -> Table:
    expect(table, "lobby", "playing")
    seat = table.seat(event.seat)
    needs(table, "app")
    if not re.fullmatch(r"[0-9A-Za-z_-]{1,64}", event.salt):
        raise MalformedError("bad_salt")
    if seat.has_thrown or seat.salt is not None:
        raise IllegalError("salt_too_late")
    return table.with_seat(event.seat, salt=event.salt)
