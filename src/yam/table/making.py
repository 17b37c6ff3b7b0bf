"""The event that each command makes. Whether it is legal is for its handler to say."""

from collections.abc import Callable
from dataclasses import dataclass, field

from yam.rules import IllegalError, MalformedError
from yam.table import events, playing
from yam.table.checks import expect, player_name
from yam.table.events import Event
from yam.table.fair import fair_draw
from yam.table.seats import knock_of
from yam.table.state import Table


@dataclass(frozen=True, slots=True)
class Occasion:
    """What a command's event may depend on."""

    table: Table
    secret: str = field(repr=False)
    left_ms: int | None = None
    """What the seat's clock shows."""


def throw(occasion: Occasion, seat: int, hold: tuple[int, ...]) -> Event:
    return playing.throw_for(occasion.table, occasion.secret, seat, hold)


def write(occasion: Occasion, seat: int, box: str, points: int | None, extra_yam: bool | None) -> Event:
    if occasion.table.settings.dice == "app":
        return events.Write(seat, box, playing.on_turn(occasion.table, seat).position.write(box).sheet[box])
    if points is None:
        raise MalformedError("missing_key", key="points")
    return events.Write(seat, box, points, extra_yam)


def move(occasion: Occasion, seat: int, box: str) -> Event:
    origin, before = playing.movable(occasion.table, seat)
    return events.Move(seat, origin, box, before.write(box).sheet[box])


def undo(occasion: Occasion, seat: int) -> Event:
    if (last_box := occasion.table.seat(seat).last_box) is None:
        raise IllegalError("nothing_to_undo")
    return events.Undo(seat, last_box)


def skip(occasion: Occasion, seat: int) -> Event:
    if occasion.table.settings.dice == "app":
        raise IllegalError("needs_real_dice")
    return playing.skip_for(occasion.table, seat)


def take_break(occasion: Occasion, seat: int) -> Event:
    left_ms = occasion.left_ms
    return events.Break(seat, left_ms and min(left_ms, occasion.table.settings.allowance_ms or 0))


def plain(kind: Callable[..., Event]) -> Callable[..., Event]:
    """For an event that holds the command's fields and nothing else."""
    return lambda _, *fields: kind(*fields)


def take_back(occasion: Occasion, seat: int) -> Event:
    if not (actions := occasion.table.seat(seat).actions):
        raise IllegalError("nothing_to_undo")
    return events.TakeBack(seat, actions[-1].box)


def draw(occasion: Occasion) -> Event:
    table = occasion.table
    return events.Draw(fair_draw(occasion.secret, table.seq, len(table.seats) or 1))


def rename(_: Occasion, seat: int, name: str) -> Event:
    return events.Rename(seat, player_name(name))


def add_player(occasion: Occasion, name: str) -> Event:
    table = occasion.table
    return events.Admit(f"late-{table.at_ms}-{table.seq}", player_name(name))


def admit(occasion: Occasion, guest: str) -> Event:
    expect(occasion.table, "playing")
    return events.Admit(guest, knock_of(occasion.table, guest).name)
