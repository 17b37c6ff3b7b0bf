"""A game as a file that anyone can check."""

import json
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from yam.rules import IllegalError, MalformedError, RuleSet, rules_from_dict, rules_to_dict
from yam.rules.fields import Fields, parse_json
from yam.rules.rulefile import format_of
from yam.rules.text import read_bytes
from yam.table.codec import entry_from_dict, entry_to_dict
from yam.table.events import Entry, Throw
from yam.table.fair import commitment_to
from yam.table.playing import dice_after
from yam.table.replay import replay, tables_after
from yam.table.state import MAX_EVENTS, MAX_NAME, MAX_SEATS, Table

FORMAT = 2
"""The newest that can be read. A record is written in its rules' format, so old versions read old games."""
MAX_RECORD_BYTES = 8 * 1024 * 1024


@dataclass(frozen=True)
class Record:
    rules: RuleSet
    entries: tuple[Entry, ...]
    secret: str | None = field(default=None, repr=False)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Record":
        return cls.from_dict(parse_json(read_bytes(Path(path), MAX_RECORD_BYTES)))

    @classmethod
    def from_dict(cls, data: object) -> "Record":
        """Read a record and check each of its moves. `verify` also checks the dice."""
        record, listed = _parse(data, rules_from_dict)
        _check_seats(listed, record.table)
        return record

    @cached_property
    def table(self) -> Table:
        """The table after the last event."""
        return replay(self.rules, self.entries)

    def to_dict(self) -> dict[str, Any]:
        return _head(self.table, self.secret) | {"events": [entry_to_dict(entry) for entry in self.entries]}

    def to_json(self) -> str:
        events = (json.dumps(entry_to_dict(entry), ensure_ascii=False) for entry in self.entries)
        return record_json(self.table, self.secret, events)

    def verify(self) -> int:
        """Check every move, and every die against the secret. Returns the number of throws checked."""
        _check_dice(self, *_replay_with_dice(self))
        return sum(isinstance(entry.event, Throw) for entry in self.entries)


def read_verified(data: object, read_rules: Callable[[Any], RuleSet] = rules_from_dict) -> Record | None:
    """What `from_dict` and `verify` check, in one replay. None if the game is not over."""
    record, listed = _parse(data, read_rules)
    table, wrong_dice = _replay_with_dice(record)
    _check_seats(listed, table)
    if not table.over:
        return None
    _check_dice(record, table, wrong_dice)
    vars(record)["table"] = table  # Or it would be worked out again.
    return record


def _parse(data: object, read_rules: Callable[[Any], RuleSet]) -> tuple[Record, list[object]]:
    """The record, and the seats that it claims."""
    if not isinstance(data, dict) or not {"format", "events"} <= data.keys():
        raise MalformedError("not_a_record")
    fields = Fields(data)
    fields.check_format("format", FORMAT)
    record = Record(
        read_rules(fields.value("rules")),
        tuple([entry_from_dict(item, key) for key, item in fields.items("events", 1, 2 * MAX_EVENTS)]),
        fields.text("secret", 200) if "secret" in fields else None,
    )
    seats = [Fields(seat, key) for key, seat in fields.items("seats", 0, MAX_SEATS)]
    return record, [
        (seat.value("player"), seat.text("name", MAX_NAME), seat.value("total")) for seat in seats
    ]


def _check_seats(listed: list[object], table: Table) -> None:
    if listed != [(seat.player, seat.name, seat.total) for seat in table.seats]:
        raise IllegalError("seats_disagree")


def _replay_with_dice(record: Record) -> tuple[Table, IllegalError | None]:
    """The last table, and the first throw that the secret does not give."""
    tables, wrong_dice = tables_after(record.rules, record.entries), None
    table = next(tables)
    for entry, after in zip(record.entries[1:], tables, strict=True):
        if isinstance(throw := entry.event, Throw) and record.secret and not wrong_dice:
            right = dice_after(table, record.secret, throw.seat, throw.hold)
            if throw.dice != right:
                wrong_dice = IllegalError("wrong_dice", seq=entry.seq, dice=throw.dice, right=right)
        table = after
    return table, wrong_dice


def _check_dice(record: Record, table: Table, wrong_dice: IllegalError | None) -> None:
    if table.settings.dice == "real":
        return
    if record.secret is None or not table.over:
        raise IllegalError("secret_not_revealed")
    if commitment_to(record.secret) != table.commitment:
        raise IllegalError("wrong_secret")
    if wrong_dice:
        raise wrong_dice


def record_json(table: Table, secret: str | None, events: Iterable[str]) -> str:
    """A record from events that are JSON already. Each has its own line, so that people can read it."""
    lines = [
        f' "{key}": {json.dumps(value, ensure_ascii=False)},' for key, value in _head(table, secret).items()
    ]
    return "\n".join(["{", *lines, ' "events": [', "  " + ",\n  ".join(events), " ]", "}", ""])


def _head(table: Table, secret: str | None) -> dict[str, Any]:
    seats = [{"player": seat.player, "name": seat.name, "total": seat.total} for seat in table.seats]
    return {
        "format": format_of(table.rules),
        "rules": rules_to_dict(table.rules),
        "seats": seats,
        "secret": secret,
    }
