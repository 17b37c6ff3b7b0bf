"""Events that mend a sheet of real dice after the fact."""

from dataclasses import replace

from yam.rules import IllegalError, Sheet, Solitaire
from yam.table import events
from yam.table.seating import expect, needs
from yam.table.state import Seat, Table, applies


def pinned(sheet: Sheet) -> dict[str, str]:
    """The boxes that their column's order forbids to empty, each with the written box that follows it."""
    boxes = sheet.rules.boxes
    return {boxes[box.after].name: box.name for box in boxes if box.after is not None and box.name in sheet}


@applies(events.Correct)
def correct(table: Table, event: events.Correct) -> Table:
    sheet = _amendable(table, event.seat).sheet
    table = _with_sheet(table, event.seat, sheet.correct(event.box, event.points))
    return table.with_action(event.seat, "correct", event.box, event.box, sheet[event.box])


@applies(events.Erase)
def erase(table: Table, event: events.Erase | events.Undo) -> Table:
    sheet = _reopenable(table, event.seat).sheet
    table = _with_sheet(table, event.seat, _without(sheet, event.box))
    return table.with_action(event.seat, "erase", event.box, event.box, sheet[event.box])


@applies(events.Relocate)
def relocate(table: Table, event: events.Relocate) -> Table:
    sheet = _reopenable(table, event.seat).sheet
    if event.box == event.origin:
        raise IllegalError("box_written", box=event.box)
    table = _with_sheet(table, event.seat, _without(sheet, event.origin).write(event.box, event.points))
    return table.with_action(event.seat, "relocate", event.box, event.origin, sheet[event.origin])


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
    action, sheet = seat.actions[-1], seat.sheet
    if action.type in ("write", "relocate"):
        sheet = sheet.erase(action.box)
    if action.origin is None or action.earlier_points is None:
        table = _marker_back(table, event.seat)
    else:
        restore = sheet.correct if action.type == "correct" else sheet.write
        sheet = restore(action.origin, action.earlier_points)
    return _with_sheet(table, event.seat, sheet).with_seat(event.seat, actions=seat.actions[:-1])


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


def _without(sheet: Sheet, box: str) -> Sheet:
    if later := pinned(sheet).get(box):
        raise IllegalError("box_pinned", box=box, first=later)
    return sheet.erase(box)


def _marker_back(table: Table, number: int) -> Table:
    """The marker comes back to her unless someone else has played since."""
    return replace(table, turn=number) if table.next_to_play(number + 1) == table.turn else table


def _with_sheet(table: Table, number: int, sheet: Sheet) -> Table:
    table = table if sheet.finished else replace(table, status="playing")
    return table.with_seat(number, position=Solitaire(sheet), step=table.seats[number].step + 1)
