"""Each verb, declared once: who may give it, what it takes, its event, and when a page offers it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any

from yam.rules import IllegalError, MalformedError
from yam.table import access, events, playing
from yam.table.access import Caller, ForbiddenError
from yam.table.commands import Command
from yam.table.events import Event
from yam.table.state import MAX_SEATS, Seat, Table


@dataclass(frozen=True, slots=True)
class Situation:
    """What a command's event may depend on."""

    table: Table
    secret: str = field(repr=False)
    left_ms: int | None = None
    """What the seat's clock shows."""


@dataclass(frozen=True, slots=True)
class Verb:
    right: access.Right
    event: Callable[..., Event] | None = None
    """Called with a `Situation` and the fields that the verb takes. A verb without one is no command."""
    takes: tuple[str, ...] = ()
    """Fields of `Command`. One that ends in `?` may be missing."""
    stepped: bool = False
    """Whether the command quotes its seat's step."""
    at_table: Callable[[Table], bool] | None = None
    """When a page offers it for the table."""
    at_seat: Callable[[Table, Seat, Caller], bool] | None = None
    """When a page offers it for a seat."""


def _throw(situation: Situation, seat: int, hold: tuple[int, ...]) -> Event:
    return playing.throw_for(situation.table, situation.secret, seat, hold)


def _write(situation: Situation, seat: int, box: str, points: int | None) -> Event:
    if situation.table.settings.dice == "app":
        points = playing.on_turn(situation.table, seat).position.write(box).sheet[box]
    elif points is None:
        raise MalformedError("missing_key", key="points")
    return events.Write(seat, box, points)


def _move(situation: Situation, seat: int, box: str) -> Event:
    origin, before = playing.movable(situation.table, seat)
    return events.Move(seat, origin, box, before.write(box).sheet[box])


def _undo(situation: Situation, seat: int) -> Event:
    if (last_box := situation.table.seat(seat).last_box) is None:
        raise IllegalError("nothing_to_undo")
    return events.Undo(seat, last_box)


def _skip(situation: Situation, seat: int) -> Event:
    if situation.table.settings.dice == "app":
        raise IllegalError("needs_real_dice")
    return playing.skip_for(situation.table, seat)


def _break(situation: Situation, seat: int) -> Event:
    left_ms = situation.left_ms
    return events.Break(seat, left_ms and min(left_ms, situation.table.settings.allowance_ms or 0))


def _plain(kind: Callable[..., Event]) -> Callable[..., Event]:
    """For an event that holds the command's fields and nothing else."""
    return lambda _, *fields: kind(*fields)


def _present(table: Table, seat: Seat) -> bool:
    return table.status == "playing" and not seat.left


def _correctable(table: Table, seat: Seat, _: Caller) -> bool:
    open_ = table.settings.dice == "real" and table.status in ("playing", "finished")
    return open_ and not seat.left and seat.paper_total is None and bool(seat.sheet)


def _skippable(table: Table, seat: Seat, _: Caller) -> bool:
    among_others = table.settings.dice == "real" and len(table.seats) > 1
    return among_others and any(table.seats[number] is seat for number in table.active)


def _can_rest(table: Table, seat: Seat, caller: Caller) -> bool:
    # A host who has finished may have gone home with her powers.
    useful = not seat.finished or (seat.host and seat.player not in caller.players)
    return _present(table, seat) and not seat.away and not seat.bot and useful


def _removable(table: Table, seat: Seat, _: Caller) -> bool:
    return table.status == "lobby" and any(other is not seat and not other.bot for other in table.seats)


def _has_rival(table: Table, _: Seat, caller: Caller) -> bool:
    return table.status == "playing" and any(
        not s.left and s.player not in caller.players for s in table.seats
    )


_SEAT = ("seat",)

VERBS = {
    "start": Verb(access.HOST, _plain(events.Start), at_table=lambda t: t.status == "lobby"),
    "reorder": Verb(
        access.HOST,
        lambda _, order: events.Reorder(tuple(order)),
        ("order",),
        at_table=lambda t: t.status == "lobby" and len(t.seats) > 1,
    ),
    "pause": Verb(
        access.HOST, _plain(events.Pause), at_table=lambda t: t.status == "playing" and not t.paused
    ),
    "resume": Verb(access.HOST, _plain(events.Resume), at_table=lambda t: t.status == "playing" and t.paused),
    "abandon": Verb(access.HOST, _plain(events.Abandon), at_table=lambda t: not t.over),
    "rematch": Verb(access.ANY_PLAYER, _plain(events.Rematch), at_table=lambda t: t.over and not t.rematched),
    "add_bot": Verb(
        access.HOST,
        at_table=lambda t: t.status == "lobby" and t.settings.dice == "app" and len(t.seats) < MAX_SEATS,
    ),
    # `play` stands for the next four, whose moments the seat's own state gives.
    "play": Verb(access.OWNER, at_seat=lambda _, seat, __: not seat.left),
    "salt": Verb(access.OWNER, _plain(events.Salt), ("seat", "salt")),
    "throw": Verb(access.OWNER, _throw, ("seat", "hold"), stepped=True),
    "write": Verb(access.OWNER, _write, ("seat", "box", "points?"), stepped=True),
    "move": Verb(access.OWNER, _move, ("seat", "box"), stepped=True),
    "correct": Verb(
        access.OWNER, _plain(events.Correct), ("seat", "box", "points"), stepped=True, at_seat=_correctable
    ),
    "undo": Verb(
        access.OWNER,
        _undo,
        _SEAT,
        stepped=True,
        at_seat=lambda t, s, c: _correctable(t, s, c) and not t.rematched,
    ),
    "skip": Verb(access.ANY_PLAYER, _skip, _SEAT, stepped=True, at_seat=_skippable),
    "break": Verb(access.OWNER_OR_HOST_OR_SILENCE, _break, _SEAT, at_seat=_can_rest),
    "back": Verb(access.OWNER, _plain(events.Back), _SEAT, at_seat=lambda t, s, _: _present(t, s) and s.away),
    "leave": Verb(
        access.OWNER_OR_HOST,
        _plain(events.Leave),
        _SEAT,
        at_seat=lambda t, s, _: _present(t, s) and not s.finished,
    ),
    "remove": Verb(access.OWNER_OR_HOST, _plain(events.Remove), _SEAT, at_seat=_removable),
    "handover": Verb(access.HOST, at_seat=lambda t, s, _: not (t.over or s.bot or s.left)),
    "hint": Verb(
        access.OWNER, at_seat=lambda t, s, _: t.settings.hints and t.settings.dice == "app" and _present(t, s)
    ),
    "charm": Verb(access.OWNER, at_seat=_has_rival),
}
COMMANDS = tuple(name for name, verb in VERBS.items() if verb.event)
_AT_TABLE = [(name, verb.at_table, verb.right.held) for name, verb in VERBS.items() if verb.at_table]
_AT_SEAT = [(name, verb.at_seat, verb.right.held) for name, verb in VERBS.items() if verb.at_seat]


def authorize(table: Table, command: Command, players: Collection[str], at_ms: int) -> None:
    """Refuse a command that is not for the holder of these players' seats to give."""
    right = VERBS.get(command.do, VERBS["play"]).right
    if not right.held(Caller(table, players, at_ms), command.seat):
        raise ForbiddenError(right.refusal)


def may(table: Table, players: Collection[str], at_ms: int) -> dict[str, Any]:
    """The verbs that the holder of these players' seats is allowed, and that make sense now."""
    caller = Caller(table, players, at_ms)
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


def event_for(command: Command, situation: Situation) -> Event:
    verb = VERBS.get(command.do)
    if verb is None or verb.event is None:
        raise MalformedError("unknown_action", action=command.do)
    fields = [getattr(command, name.rstrip("?")) for name in verb.takes]
    for name, value in zip(verb.takes, fields, strict=True):
        if value is None and not name.endswith("?"):
            raise MalformedError("missing_key", key=name)
    return verb.event(situation, *fields)
