"""Events that change who sits at the table, in what order, under what name and on what terms."""

from dataclasses import replace

from yam.rules import IllegalError, Solitaire
from yam.rules.text import fold
from yam.table import events
from yam.table.checks import expect, needs, player_name
from yam.table.evening import renamed
from yam.table.state import MAX_SEATS, Seat, Table, applies


def knock_of(table: Table, player: str) -> events.Knock:
    for asked in table.knocks:
        if asked.player == player:
            return asked
    raise IllegalError("nobody_asks")


def seat_named(table: Table, name: str) -> int | None:
    """The seat of the person who still plays under this name."""
    people = ((number, seat) for number, seat in enumerate(table.seats) if not (seat.bot or seat.left))
    return next((number for number, seat in people if fold(seat.name) == fold(name)), None)


@applies(events.Join)
def join(table: Table, event: events.Join) -> Table:
    expect(table, "lobby")
    seat = replace(_new_seat(table, event.player, event.name), host=event.host, bot=event.bot)
    if event.bot:
        needs(table, "app")
    return replace(table, seats=(*table.seats, seat))


@applies(events.Knock)
def knock(table: Table, event: events.Knock) -> Table:
    """She asks for a new seat, or under a seat's name for that one."""
    name = player_name(event.name)
    if seat_named(table, name) is None:
        expect(table, "playing")
        _new_seat(table, event.player, name)
    expect(table, "lobby", "playing")
    if len(table.knocks) == MAX_SEATS:
        raise IllegalError("table_full", most=MAX_SEATS)
    # Whoever asks again under a name, as from another browser, takes the place of the first.
    others = (other for other in table.knocks if fold(other.name) != fold(name))
    return replace(table, knocks=(*others, events.Knock(event.player, name)))


@applies(events.Admit)
def admit(table: Table, event: events.Admit) -> Table:
    expect(table, "playing")
    seat = replace(_new_seat(table, event.player, event.name), late=True, came_after_end=table.has_finished)
    return replace(_answered(table, event.player), seats=(*table.seats, seat))


@applies(events.Decline)
def decline(table: Table, event: events.Decline) -> Table:
    expect(table, "lobby", "playing")
    return _answered(table, knock_of(table, event.player).player)


@applies(events.Rename)
def rename(table: Table, event: events.Rename) -> Table:
    seat = table.seat(event.seat)
    expect(table, "lobby", "playing", "finished")
    if table.rematched:
        raise IllegalError("rematch_exists")
    if seat.bot:
        raise IllegalError("not_for_bots")
    name = player_name(event.name)
    if any(other is not seat and fold(other.name) == fold(name) for other in table.seats):
        raise IllegalError("name_taken", name=name)
    table = replace(table, earlier_standings=renamed(table.earlier_standings, seat.name, name))
    return table.with_seat(event.seat, name=name)


@applies(events.Remove)
def remove(table: Table, event: events.Remove) -> Table:
    expect(table, "lobby")
    removed = table.seat(event.seat)
    seats = tuple(seat for seat in table.seats if seat is not removed)
    if all(seat.bot for seat in seats):
        raise IllegalError("last_player")
    return replace(table, seats=seats)


@applies(events.Reorder)
def reorder(table: Table, event: events.Reorder) -> Table:
    expect(table, "lobby")
    if sorted(event.order) != list(range(len(table.seats))):
        raise IllegalError("bad_order")
    return replace(table, seats=tuple(table.seats[seat] for seat in event.order))


@applies(events.Draw)
def draw(table: Table, event: events.Draw) -> Table:
    expect(table, "lobby")
    table.seat(event.seat)
    return replace(table, seats=table.seats[event.seat :] + table.seats[: event.seat])


@applies(events.Configure)
def configure(table: Table, event: events.Configure) -> Table:
    expect(table, "lobby")
    needs(table, event.settings.dice)  # The commitment was made, or not, with the game.
    return replace(table, settings=event.settings)


@applies(events.Handover)
def hand_over(table: Table, event: events.Handover) -> Table:
    if table.seat(event.seat).bot:
        raise IllegalError("not_for_bots")
    return table.with_seat(event.seat, host=event.host, handovers=table.seats[event.seat].handovers + 1)


def _new_seat(table: Table, player: str, typed: str) -> Seat:
    name = player_name(typed)
    if len(table.seats) == MAX_SEATS:
        raise IllegalError("table_full", most=MAX_SEATS)
    if any(fold(seat.name) == fold(name) or seat.player == player for seat in table.seats):
        raise IllegalError("name_taken", name=name)
    return Seat(player, name, Solitaire.start(table.rules))


def _answered(table: Table, player: str) -> Table:
    return replace(table, knocks=tuple(asked for asked in table.knocks if asked.player != player))
