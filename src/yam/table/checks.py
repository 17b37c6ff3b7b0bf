"""The checks that several kinds of event share."""

from yam.rules import IllegalError, MalformedError
from yam.rules.text import fold, tidy
from yam.table.settings import DiceSource
from yam.table.state import MAX_NAME, Seat, Status, Table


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
