"""Events that change whether a table is playing, and who still is."""

import re
from dataclasses import replace

from yam.rules import IllegalError, MalformedError, Sheet, Solitaire
from yam.rules.fields import Fields
from yam.rules.text import fold, tidy
from yam.table import events
from yam.table.settings import MAX_PACE_MS, DiceSource
from yam.table.state import MAX_NAME, Seat, Status, Table, applies

MIN_KEPT_MS = 2000


def player_name(typed: str) -> str:
    name = tidy(typed[: 10 * MAX_NAME])
    if not fold(name).strip("\u200b\u200c\u200d\u2060\ufeff ") or len(name) > MAX_NAME:
        raise MalformedError("bad_name", longest=MAX_NAME)
    return name


def expect(table: Table, *statuses: Status) -> None:
    if table.status not in statuses:
        codes = {"lobby": "not_started", "playing": "already_started"}
        raise IllegalError(codes.get(table.status, "game_over"))


def needs(table: Table, dice: DiceSource) -> None:
    if table.settings.dice != dice:
        raise IllegalError("needs_app_dice" if dice == "app" else "needs_real_dice")


def seated(table: Table, number: int) -> Seat:
    """The seat, if its player has not left a game under way."""
    seat = table.seat(number)
    expect(table, "playing")
    if seat.left:
        raise IllegalError("player_left", name=seat.name)
    return seat


def still_in(table: Table, number: int) -> Seat:
    """The seat, if it has turns to play."""
    seat = seated(table, number)
    if seat.finished:
        raise IllegalError("sheet_full")
    return seat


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


@applies(events.Handover)
def hand_over(table: Table, event: events.Handover) -> Table:
    if table.seat(event.seat).bot:
        raise IllegalError("not_for_bots")
    return table.with_seat(event.seat, host=event.host, handovers=table.seats[event.seat].handovers + 1)


@applies(events.Fill)
def fill(table: Table, event: events.Fill) -> Table:
    seat = still_in(table, event.seat)
    needs(table, "real")
    if seat.last_box:
        raise IllegalError("box_written", box=seat.last_box)
    sheet = Sheet(table.rules, event.sheet)
    if sheet and not sheet.finished:
        raise IllegalError("box_empty", box=sheet.next_boxes[0].name)
    if sheet and sheet.total != event.total:
        raise IllegalError("wrong_points", points=event.total, right=sheet.total)
    return table.with_seat(event.seat, position=Solitaire(sheet), paper_total=event.total)
