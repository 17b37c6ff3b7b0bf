"""Each verb, declared once: who may give it, what it takes, its event, and when a page offers it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from yam.rules import IllegalError, MalformedError
from yam.table import access, events, making
from yam.table.access import Caller, ForbiddenError
from yam.table.commands import Command
from yam.table.events import Event
from yam.table.making import Occasion
from yam.table.seats import seat_named
from yam.table.state import MAX_SEATS, Seat, Table


@dataclass(frozen=True, slots=True)
class Verb:
    right: access.Right
    event: Callable[..., Event] | None = None
    """Called with an `Occasion` and the fields that the verb takes. A verb without one is no command."""
    takes: tuple[str, ...] = ()
    """Fields of `Command`. One that ends in `?` may be missing."""
    stepped: bool = False
    """Whether the command quotes its seat's step."""
    at_table: Callable[[Table], bool] | None = None
    """When a page offers it for the table."""
    at_seat: Callable[[Table, Seat, Caller], bool] | None = None
    """When a page offers it for a seat."""


def _present(table: Table, seat: Seat) -> bool:
    return table.status == "playing" and not seat.left


def _correctable(table: Table, seat: Seat, _: Caller) -> bool:
    open_ = table.settings.dice == "real" and table.status in ("playing", "finished")
    return open_ and not seat.left and seat.paper_total is None and bool(seat.sheet)


def _skippable(table: Table, seat: Seat, _: Caller) -> bool:
    among_others = table.settings.dice == "real" and len(table.seats) > 1
    return among_others and any(table.seats[number] is seat for number in table.active)


def _reopenable(table: Table, seat: Seat, caller: Caller) -> bool:
    return _correctable(table, seat, caller) and not table.rematched


def _can_take_back(table: Table, seat: Seat, _: Caller) -> bool:
    return bool(seat.actions) and table.status != "abandoned" and not (seat.left or table.rematched)


def _can_rest(table: Table, seat: Seat, _: Caller) -> bool:
    return _present(table, seat) and not (seat.away or seat.bot or seat.finished)


def _can_change_hands(table: Table, seat: Seat, _: Caller) -> bool:
    return not (table.over or seat.bot or seat.left)


def _has_bots(table: Table) -> bool:
    return not table.over and any(seat.bot and not seat.left for seat in table.seats)


def _has_room(table: Table) -> bool:
    return table.status == "playing" and len(table.seats) < MAX_SEATS and not table.seed


def _can_admit(table: Table) -> bool:
    is_back = any(seat_named(table, asked.name) is not None for asked in table.knocks)
    return not table.over and (is_back or (bool(table.knocks) and _has_room(table)))


def _removable(table: Table, seat: Seat, _: Caller) -> bool:
    return table.status == "lobby" and any(other is not seat and not other.bot for other in table.seats)


def _has_rival(table: Table, _: Seat, caller: Caller) -> bool:
    return table.status == "playing" and any(
        not s.left and s.player not in caller.players for s in table.seats
    )


_SEAT = ("seat",)

VERBS = {
    "start": Verb(access.HOST, making.plain(events.Start), at_table=lambda t: t.status == "lobby"),
    "reorder": Verb(
        access.HOST,
        lambda _, order: events.Reorder(tuple(order)),
        ("order",),
        at_table=lambda t: t.status == "lobby" and len(t.seats) > 1,
    ),
    "draw": Verb(access.HOST, making.draw, at_table=lambda t: t.status == "lobby" and len(t.seats) > 1),
    "configure": Verb(access.HOST, at_table=lambda t: t.status == "lobby"),
    "pause": Verb(
        access.HOST, making.plain(events.Pause), at_table=lambda t: t.status == "playing" and not t.paused
    ),
    "resume": Verb(
        access.HOST, making.plain(events.Resume), at_table=lambda t: t.status == "playing" and t.paused
    ),
    "abandon": Verb(access.HOST, making.plain(events.Abandon), at_table=lambda t: not t.over),
    "rematch": Verb(
        access.ANY_PLAYER,
        making.plain(events.Rematch),
        at_table=lambda t: t.over and not (t.rematched or t.seed),
    ),
    "add_bot": Verb(
        access.HOST,
        at_table=lambda t: t.status == "lobby" and t.settings.dice == "app" and len(t.seats) < MAX_SEATS,
    ),
    "pace": Verb(access.ANY_PLAYER, making.plain(events.Pace), ("pace_ms",), at_table=_has_bots),
    "add_player": Verb(access.HOST, making.add_player, ("name",), at_table=_has_room),
    "admit": Verb(access.HOST, making.admit, ("guest",), at_table=_can_admit),
    "decline": Verb(
        access.HOST,
        making.plain(events.Decline),
        ("guest",),
        at_table=lambda t: bool(t.knocks) and not t.over,
    ),
    # `play` stands for the next five, whose moments the seat's own state gives.
    "play": Verb(access.OWNER, at_seat=lambda _, seat, __: not seat.left),
    "salt": Verb(access.OWNER, making.plain(events.Salt), ("seat", "salt")),
    "throw": Verb(access.OWNER, making.throw, ("seat", "hold"), stepped=True),
    "announce": Verb(access.OWNER, making.plain(events.Announce), ("seat", "box"), stepped=True),
    "write": Verb(access.OWNER, making.write, ("seat", "box", "points?", "extra_yam?"), stepped=True),
    "move": Verb(access.OWNER, making.move, ("seat", "box"), stepped=True),
    "correct": Verb(
        access.OWNER,
        making.plain(events.Correct),
        ("seat", "box", "points", "extra_yam?"),
        stepped=True,
        at_seat=_correctable,
    ),
    "undo": Verb(access.OWNER, making.undo, _SEAT, stepped=True, at_seat=_reopenable),
    "erase": Verb(
        access.OWNER, making.plain(events.Erase), ("seat", "box"), stepped=True, at_seat=_reopenable
    ),
    "relocate": Verb(
        access.OWNER,
        making.plain(events.Relocate),
        ("seat", "origin", "box", "points", "extra_yam?"),
        stepped=True,
        at_seat=lambda t, s, c: _reopenable(t, s, c) and not s.finished,
    ),
    "take_back": Verb(access.OWNER, making.take_back, _SEAT, stepped=True, at_seat=_can_take_back),
    "skip": Verb(access.SKIPPER, making.skip, _SEAT, stepped=True, at_seat=_skippable),
    "break": Verb(access.OWNER_OR_HOST_OR_WAITING, making.take_break, _SEAT, at_seat=_can_rest),
    "back": Verb(
        access.OWNER, making.plain(events.Back), _SEAT, at_seat=lambda t, s, _: _present(t, s) and s.away
    ),
    "leave": Verb(
        access.OWNER_OR_HOST,
        making.plain(events.Leave),
        _SEAT,
        at_seat=lambda t, s, _: _present(t, s) and not s.finished,
    ),
    "remove": Verb(access.OWNER_OR_HOST, making.plain(events.Remove), _SEAT, at_seat=_removable),
    "rename": Verb(
        access.OWNER_OR_HOST,
        making.rename,
        ("seat", "name"),
        at_seat=lambda t, s, _: not (s.bot or t.rematched or t.status == "abandoned"),
    ),
    "handover": Verb(access.HOST_OVER_SEAT, at_seat=_can_change_hands),
    "change_phone": Verb(access.OWNER, at_seat=_can_change_hands),
    "hint": Verb(
        access.OWNER,
        making.plain(events.Hint),
        _SEAT,
        at_seat=lambda t, s, _: t.settings.hints and t.settings.dice == "app" and _present(t, s),
    ),
    "charm": Verb(access.OWNER, at_seat=_has_rival),
}
COMMANDS = tuple(name for name, verb in VERBS.items() if verb.event)
_AT_TABLE = [(name, verb.at_table, verb.right.held) for name, verb in VERBS.items() if verb.at_table]
_AT_SEAT = [(name, verb.at_seat, verb.right.held) for name, verb in VERBS.items() if verb.at_seat]


def authorize(
    table: Table,
    command: Command,
    players: Collection[str],
    at_ms: int,
    absent: Collection[str] | None = None,
) -> None:
    """Refuse a command that is not for the holder of these players' seats to give."""
    right = VERBS.get(command.do, VERBS["play"]).right
    if not right.held(Caller(table, players, at_ms, absent), command.seat):
        raise ForbiddenError(right.refusal)


def may(
    table: Table, players: Collection[str], at_ms: int, absent: Collection[str] | None = None
) -> dict[str, Any]:
    """The verbs that the holder of these players' seats is allowed, and that make sense now."""
    caller = Caller(table, players, at_ms, absent)
    return {
        "table": [name for name, offered, held in _AT_TABLE if held(caller, None) and offered(table)],
        "seats": {
            seat.player: [
                name
                for name, offered, held in _AT_SEAT
                if offered(table, seat, caller) and held(caller, number)
            ]
            for number, seat in enumerate(table.seats)
        },
    }


def check_fresh(table: Table, command: Command) -> None:
    if command.player is not None and table.seat(command.seat).player != command.player:
        raise IllegalError("seats_changed")
    stepped = command.do in VERBS and VERBS[command.do].stepped
    if stepped and command.step not in (None, table.seat(command.seat).step):
        raise IllegalError("stale_step")


def event_for(command: Command, occasion: Occasion) -> Event:
    verb = VERBS.get(command.do)
    if verb is None or verb.event is None:
        raise MalformedError("unknown_action", action=command.do)
    fields = [getattr(command, name.rstrip("?")) for name in verb.takes]
    for name, value in zip(verb.takes, fields, strict=True):
        if value is None and not name.endswith("?"):
            raise MalformedError("missing_key", key=name)
    return verb.event(occasion, *fields)
