"""Events that fill in or mend a sheet of real dice after the fact."""

from dataclasses import replace

from yam.rules import IllegalError, Sheet, Solitaire
from yam.table import events
from yam.table.checks import expect, needs, still_in
from yam.table.edited_sheet import EditedSheet
from yam.table.state import Seat, Table, applies


@applies(events.Correct)
def correct(table: Table, event: events.Correct) -> Table:
    seat = _amendable(table, event.seat)
    table = _with_sheet(
        table, event.seat, EditedSheet.of(seat).correct(event.box, event.points, event.extra_yam)
    )
    return table.with_action(event.seat, "correct", event.box, *_written(seat, event.box))


@applies(events.Erase)
def erase(table: Table, event: events.Erase | events.Undo) -> Table:
    seat = _reopenable(table, event.seat)
    table = _with_sheet(table, event.seat, EditedSheet.of(seat).erase(event.box))
    return table.with_action(event.seat, "erase", event.box, *_written(seat, event.box))


@applies(events.Relocate)
def relocate(table: Table, event: events.Relocate) -> Table:
    seat = _reopenable(table, event.seat)
    if event.box == event.origin:
        raise IllegalError("box_written", box=event.box)
    edited = EditedSheet.of(seat).erase(event.origin).write(event.box, event.points, event.extra_yam)
    table = _with_sheet(table, event.seat, edited)
    return table.with_action(event.seat, "relocate", event.box, *_written(seat, event.origin))


@applies(events.Undo)
def undo(table: Table, event: events.Undo) -> Table:
    if event.box != _reopenable(table, event.seat).last_box:
        raise IllegalError("nothing_to_undo")
    return erase(_marker_back(table, event.seat), event)


@applies(events.TakeBack)
def take_back(table: Table, event: events.TakeBack) -> Table:
    seat = _reopenable(table, event.seat)
    if not seat.actions or event.box != seat.actions[-1].box:
        raise IllegalError("nothing_to_undo")
    action, edited = seat.actions[-1], EditedSheet.of(seat)
    if action.type in ("write", "relocate"):
        edited = edited.erase(action.box)
    if action.origin is None or action.earlier_points is None:
        table = _marker_back(table, event.seat)
    else:
        restore = edited.correct if action.type == "correct" else edited.write
        edited = restore(action.origin, action.earlier_points, action.earlier_extra)
    return _with_sheet(table, event.seat, edited).with_seat(event.seat, actions=seat.actions[:-1])


def _amendable(table: Table, number: int) -> Seat:
    needs(table, "real")
    expect(table, "playing", "finished")
    seat = table.seat(number)
    if seat.paper_total is not None:
        raise IllegalError("game_over")
    if seat.left:
        raise IllegalError("player_left", name=seat.name)
    return seat


def _reopenable(table: Table, number: int) -> Seat:
    seat = _amendable(table, number)
    if table.rematched:
        raise IllegalError("rematch_exists")
    return seat


def _written(seat: Seat, box: str) -> tuple[str, int, bool]:
    return box, seat.sheet[box], box in seat.extra_boxes


def _marker_back(table: Table, number: int) -> Table:
    """The marker comes back to her unless someone else has played since."""
    return replace(table, turn=number) if table.next_to_play(number + 1) == table.turn else table


def _with_sheet(table: Table, number: int, edited: EditedSheet) -> Table:
    position, step = Solitaire(edited.sheet), table.seats[number].step + 1
    table = table if position.finished else replace(table, status="playing")
    return table.with_seat(number, position=position, extra_boxes=edited.extra_boxes, step=step)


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
    return table.with_seat(
        event.seat,
        position=Solitaire(sheet),
        paper_total=event.total,
        bot=event.bot,
        hinted=bool(event.hinted),
        played_ms=event.played_ms or seat.played_ms,
        skips=event.skips or seat.skips,
    )


@applies(events.Shared)
def shared(table: Table, _event: events.Shared) -> Table:
    if table.seq != 1:
        raise IllegalError("already_started")
    needs(table, "real")
    return table
