"""Events that change a seat's dice or sheet."""

from typing import Any

from yam.rules import Dice, Hold, IllegalError, Solitaire
from yam.rules.dice import as_hold
from yam.table import events
from yam.table.checks import expect, needs, still_in
from yam.table.edited_sheet import EditedSheet
from yam.table.fair import fair_dice, seeded_dice
from yam.table.state import Seat, Table, altered, applies

SKIPS_BEFORE_BREAK = 2


def on_turn(table: Table, number: int) -> Seat:
    """The seat, if the table is waiting for it."""
    seat = _while_running(table, number)
    if seat.away:
        raise IllegalError("on_break", name=seat.name)
    if number not in table.active:
        raise IllegalError("not_your_turn", name=table.seats[table.turn].name)
    return seat


def free_to_play(table: Table, number: int) -> Seat:
    """The seat, if it may play now. With real dice the order of play is only a guide."""
    return _while_running(table, number) if table.settings.dice == "real" else on_turn(table, number)


def movable(table: Table, number: int) -> tuple[str, Solitaire]:
    """The seat's last box, and the position from which she wrote it."""
    seat = table.seat(number)
    needs(table, "app")
    expect(table, "playing")
    if seat.before_write is None or seat.last_box is None:
        raise IllegalError("nothing_to_move")
    return seat.last_box, seat.before_write


def throw_for(table: Table, secret: str, number: int, hold: Hold) -> events.Throw:
    """A seat's next throw, with the five faces that it shows afterwards."""
    held = as_hold(hold)
    return events.Throw(number, held, dice_after(table, secret, number, held))


def dice_after(table: Table, secret: str, number: int, held: Hold) -> Dice:
    seat = table.seat(number)
    shown, turn, throw = seat.position.dice, len(seat.position.sheet) + 1, seat.position.throws + 1
    kept = held if shown else ()
    if table.seed:
        dice = list(seeded_dice(table.seed, turn, throw, held))
    else:
        dice = list(fair_dice(secret, seat.salt or "", number, turn, throw, kept))
    for at in kept:
        dice[at] = shown[at]
    return tuple(dice)


@applies(events.Throw)
def throw(table: Table, event: events.Throw) -> Table:
    needs(table, "app")
    seat = on_turn(table, event.seat)
    position = seat.position.throw(event.dice, event.hold)
    if position.dice != event.dice:
        raise IllegalError("held_die_moved")
    return table.with_seat(
        event.seat,
        position=position,
        step=seat.step + 1,
        hold=event.hold,
        has_thrown=True,
        before_write=None,
        kept_ms=None,
    )


@applies(events.Announce)
def announce(table: Table, event: events.Announce) -> Table:
    needs(table, "app")
    # Her step stays, and with it the dice that she holds.
    return table.with_seat(event.seat, position=on_turn(table, event.seat).position.announce(event.box))


@applies(events.Write)
def write(table: Table, event: events.Write) -> Table:
    seat = free_to_play(table, event.seat)
    if table.settings.dice == "real":
        edited = EditedSheet.of(seat).write(event.box, event.points, event.extra_yam)
        before, after, extra_boxes = None, Solitaire(edited.sheet), edited.extra_boxes
    elif event.extra_yam is not None:
        raise IllegalError("needs_real_dice")
    else:
        before, after = None if seat.position.announced else seat.position, _scored(seat.position, event)
        extra_boxes = seat.extra_boxes + (event.box,) * seat.position.extra_yam
    return _end_turn(table, event.seat, after, before_write=before, skips_in_a_row=0, extra_boxes=extra_boxes)


@applies(events.Move)
def move(table: Table, event: events.Move) -> Table:
    origin, before = movable(table, event.seat)
    if event.origin != origin:
        raise IllegalError("nothing_to_move")
    if event.box == origin:
        raise IllegalError("box_written", box=origin)
    extra_boxes = tuple(event.box if box == origin else box for box in table.seats[event.seat].extra_boxes)
    return _step(table, event.seat, _scored(before, event), extra_boxes=extra_boxes)


def skip_for(table: Table, number: int) -> events.Skip:
    """What it costs this seat to be too slow now."""
    position = on_turn(table, number).position
    if table.settings.on_timeout == "pass":
        return events.Skip(number)
    return events.Skip(number, *position.forfeit())


@applies(events.Skip)
def skip(table: Table, event: events.Skip) -> Table:
    seat = on_turn(table, event.seat)
    if event != skip_for(table, event.seat) or (table.settings.dice == "app" and not table.settings.clock_s):
        raise IllegalError("wrong_skip")
    position, before_write = seat.position, seat.before_write
    if event.box is not None and event.points is not None:
        position, before_write = Solitaire(seat.sheet.write(event.box, event.points)), None
    in_a_row = (seat.skips_in_a_row + 1) % SKIPS_BEFORE_BREAK
    return _end_turn(
        table,
        event.seat,
        position,
        before_write=before_write,
        skips=seat.skips + 1,
        skips_in_a_row=in_a_row,
        away=in_a_row == 0,
    )


@applies(events.Hint)
def hint(table: Table, event: events.Hint) -> Table:
    needs(table, "app")
    if not table.settings.hints:
        raise IllegalError("hints_off")
    if not on_turn(table, event.seat).position.throws:
        raise IllegalError("throw_first")
    return table.with_seat(event.seat, hinted=True)


def _while_running(table: Table, number: int) -> Seat:
    seat = still_in(table, number)
    if table.counting_down:
        raise IllegalError("not_started")
    if table.paused:
        raise IllegalError("paused")
    return seat


def _scored(before: Solitaire, event: events.Write | events.Move) -> Solitaire:
    after = before.write(event.box)
    if after.sheet[event.box] != event.points:
        raise IllegalError("wrong_points", points=event.points, right=after.sheet[event.box])
    return after


def _step(table: Table, number: int, position: Solitaire, **changes: Any) -> Table:
    return table.with_seat(number, position=position, step=table.seats[number].step + 1, **changes)


def _end_turn(table: Table, number: int, position: Solitaire, **changes: Any) -> Table:
    hold = table.seats[number].hold if position.throws else ()
    changes["away"] = changes.get("away", table.seats[number].away) and not position.finished
    if table.settings.dice == "real" and len(position.sheet) > len(table.seats[number].sheet):
        table = table.with_action(number, "write", list(position.sheet)[-1])
    table = _step(table, number, position, hold=hold, kept_ms=None, **changes)
    return altered(table, turn=table.next_to_play(number + 1)) if number == table.turn else table
