"""Events as JSON objects, in records and in the database."""

import datetime
import re
from collections.abc import Callable
from dataclasses import MISSING, asdict
from dataclasses import fields as dataclass_fields
from typing import Any

from yam.rules import MalformedError
from yam.rules.dice import DICE_COUNT
from yam.rules.fields import Fields
from yam.rules.rulefile import MAX_COLUMNS, MAX_ROWS
from yam.table.events import KINDS, Configure, Create, Entry, Standing, Throw, Write
from yam.table.settings import BOT_LEVELS, MAX_CLOCK_S, MAX_PACE_MS, REAL_DICE_CLOCK_FACTOR, Settings
from yam.table.state import MAX_EVENTS, MAX_NAME, MAX_SEATS, MAX_STANDINGS

MAX_TITLE = 200
_LARGE = 10**9
_YEAR_1900_MS, _YEAR_9999_MS = -2_208_988_800_000, 253_370_764_800_000
_FIELDS = {kind: dataclass_fields(kind) for kind in KINDS.values()}
_KEYS_OF_A_MOVE = 6
_DIE_NUMBERS = frozenset(range(7))
_PLAIN_BOX = re.compile(r"[a-z0-9_.]{1,64}")


def entry_to_dict(entry: Entry) -> dict[str, Any]:
    event = entry.event
    data: dict[str, Any] = {"seq": entry.seq, "at": entry.at_ms, "type": event.stored_name}
    if isinstance(event, Create):
        data |= asdict(event) | {"standings": [asdict(standing) for standing in event.standings]}
        unset = [key for key in ("zone", "arrived_at") if data[key] is None]
        unset += [] if event.seed else ["seed", "retry"]
        return {key: value for key, value in data.items() if key not in unset}
    if isinstance(event, Configure):
        return data | asdict(event)
    for field in _FIELDS[type(event)]:
        if (value := getattr(event, field.name)) is not None:
            data[field.name] = list(value) if isinstance(value, tuple) else value
    return data


def entry_from_dict(data: object, path: str = "") -> Entry:
    if isinstance(data, dict) and (entry := _plain_move(data)):
        return entry
    fields = Fields(data, path)
    kind = KINDS[fields.choice("type", KINDS)]
    values = {
        field.name: _READERS[field.name](fields, field.name)
        for field in _FIELDS[kind]
        if field.name in fields or field.default is MISSING
    }
    seq, at_ms = fields.integer("seq", 1, 2 * MAX_EVENTS), fields.integer("at", _YEAR_1900_MS, _YEAR_9999_MS)
    return Entry(seq, at_ms, kind(**values))


def in_stored_form(checked: dict[str, Any]) -> dict[str, Any]:
    """An event that `entry_from_dict` has accepted, without any key that is not its own."""
    is_plain_move = len(checked) == _KEYS_OF_A_MOVE and checked["type"] in ("throw", "write")
    return checked if is_plain_move else entry_to_dict(entry_from_dict(checked))


def _plain_move(data: dict[str, Any]) -> Entry | None:
    """Nearly all events are throws and writes with nothing odd about them, which are quicker to read here."""
    seq, at_ms, kind, seat = data.get("seq"), data.get("at"), data.get("type"), data.get("seat")
    if len(data) != _KEYS_OF_A_MOVE or not (type(seq) is int and type(at_ms) is int and type(seat) is int):
        return None
    if not (0 < seq <= MAX_EVENTS and 0 <= at_ms <= _YEAR_9999_MS and 0 <= seat < MAX_SEATS):
        return None
    if kind == "throw":
        hold, dice = data.get("hold"), data.get("dice")
        if type(hold) is list and type(dice) is list and len(hold) <= len(dice) == DICE_COUNT:
            numbers = hold + dice
            if set(map(type, numbers)) == {int} and _DIE_NUMBERS.issuperset(numbers):
                return Entry(seq, at_ms, Throw(seat, tuple(hold), tuple(dice)))
    elif kind == "write":
        box, points = data.get("box"), data.get("points")
        if type(box) is str and _PLAIN_BOX.fullmatch(box) and type(points) is int and abs(points) <= _LARGE:
            return Entry(seq, at_ms, Write(seat, box, points))
    return None


def _numbers(fields: Fields, name: str) -> tuple[int, ...]:
    items = fields.items(name, 0, MAX_SEATS)
    return tuple(Fields({key: item}).integer(key, 0, MAX_SEATS) for key, item in items)


def _standings(fields: Fields, name: str) -> tuple[Standing, ...]:
    rows = [Fields(item, key) for key, item in fields.items(name, 0, MAX_STANDINGS)]
    return tuple(
        Standing(
            row.text("name", MAX_NAME),
            row.integer("games", 0, _LARGE),
            row.integer("wins", 0, _LARGE),
            row.integer("points", -_LARGE, _LARGE),
        )
        for row in rows
    )


def _sheet(fields: Fields, name: str) -> dict[str, int]:
    sheet = fields.table(name)
    boxes = list(fields.value(name))[: MAX_COLUMNS * MAX_ROWS + 1]
    return {box: sheet.integer(box, 0, _LARGE) for box in boxes}


def _short_text(fields: Fields, name: str) -> str:
    return fields.text(name, 64)


def _day(fields: Fields, name: str) -> str:
    text = _short_text(fields, name)
    try:
        return datetime.date.fromisoformat(text).isoformat()
    except ValueError:
        raise MalformedError("bad_game_date", date=text) from None


_READERS: dict[str, Callable[[Fields, str], Any]] = {
    "settings": lambda fields, name: Settings.from_dict(fields.value(name)),
    "round": lambda fields, name: fields.integer(name, 1, _LARGE),
    "seat": lambda fields, name: fields.integer(name, 0, MAX_SEATS - 1),
    "name": lambda fields, name: fields.text(name, MAX_NAME),
    "bot": lambda fields, name: fields.choice(name, BOT_LEVELS),
    "left_ms": lambda fields, name: fields.integer(name, 0, MAX_CLOCK_S * 1000 * REAL_DICE_CLOCK_FACTOR),
    "pace_ms": lambda fields, name: fields.integer(name, 0, MAX_PACE_MS),
    "host": Fields.flag,
    "extra_yam": Fields.flag,
    "retry": Fields.flag,
    "hinted": Fields.flag,
    "day": _day,
    **dict.fromkeys(("revision", "skips"), lambda fields, name: fields.integer(name, 0, 2 * MAX_EVENTS)),
    **dict.fromkeys(("played_ms", "elapsed_ms"), lambda fields, name: fields.integer(name, 0, _YEAR_9999_MS)),
    "seed": _short_text,
    "zone": _short_text,
    "arrived_at": lambda fields, name: fields.integer(name, _YEAR_1900_MS, _YEAR_9999_MS),
    "title": lambda fields, name: fields.text(name, MAX_TITLE),
    "standings": _standings,
    "sheet": _sheet,
    **dict.fromkeys(("points", "total"), lambda fields, name: fields.integer(name, -_LARGE, _LARGE)),
    **dict.fromkeys(("order", "hold", "dice"), _numbers),
    **dict.fromkeys(("commitment", "player", "salt", "box", "origin"), _short_text),
}
