"""Records that come from outside: alone, in an archive, or in a phone's backup."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, cast

from yam.club.imports.matching import Incoming
from yam.club.paper_games import check_total
from yam.live.keys import new_id
from yam.rules import MalformedError, RuleSet
from yam.rules.fields import Fields, parse_json
from yam.rules.text import tidy
from yam.store.results import Result
from yam.table import Game, Record
from yam.table.codec import entry_from_dict
from yam.table.events import Entry
from yam.table.fair import new_secret
from yam.table.record import MAX_RECORD_BYTES
from yam.table.replay import open_table
from yam.table.state import Status

BACKUP_FORMAT = 1
MAX_BACKUP_BYTES = 256 * 1024 * 1024
MAX_BACKUP_GAMES = 20_000
MAX_RULE_SETS = 200


class RecordReader:
    """Reads one file's records. Those with the same rules share one object, and its tables of scores."""

    def __init__(self) -> None:
        self._rule_sets: dict[RuleSet, RuleSet] = {}

    def read(self, load: Callable[[], object]) -> Incoming | None:
        """Check every move, die and total of the record that `load` gives. None if its game is not over."""
        record = Record.from_dict(load())
        table = record.table
        if not table.over:
            return None
        if record.rules not in self._rule_sets and len(self._rule_sets) == MAX_RULE_SETS:
            raise MalformedError("archive_too_many_rules", most=MAX_RULE_SETS)
        rules = self._rule_sets.setdefault(record.rules, record.rules)
        record.verify()
        for seat in table.seats:
            if seat.paper_total is not None:
                check_total(rules, seat.name, seat.paper_total)
        status, secret = table.status, record.secret or new_secret()

        def game() -> Game:
            events = cast(dict[str, Any], load())["events"]
            return checked_game(rules, tuple(map(entry_from_dict, events)), status, secret)

        return Incoming(replace(Result.of(new_id(), record), rules=rules), game)


def checked_game(rules: RuleSet, entries: tuple[Entry, ...], status: Status, secret: str) -> Game:
    """A game that was checked already, with no more of its table than the store reads."""
    return Game(replace(open_table(rules, entries[0]), seq=len(entries), status=status), secret, entries)


@dataclass(frozen=True)
class PhoneGame:
    """One game of a backup, not yet checked."""

    id: str | None
    record: bytes | None

    @property
    def name(self) -> str:
        """Its id, fit to be shown even if it is no good."""
        return "?" if self.id is None else tidy(self.id)

    def load(self) -> object:
        if not re.fullmatch(r"[A-Za-z0-9_-]{22}", self.id or ""):
            raise MalformedError("bad_game_id")
        if self.record is None:
            return None
        if len(self.record) > MAX_RECORD_BYTES:
            raise MalformedError("file_too_large", limit_kb=MAX_RECORD_BYTES // 1024)
        return parse_json(self.record)


def read_backup(content: bytes, most_games: int = MAX_BACKUP_GAMES) -> list[PhoneGame] | None:
    """None if this is JSON of another kind."""
    data = parse_json(content, _packing_records)
    if not isinstance(data, dict) or "yam_backup" not in data:
        return None
    fields = Fields(data)
    fields.check_format("yam_backup", BACKUP_FORMAT)
    fields.value("games")
    items = (item if isinstance(item, dict) else {} for _, item in fields.items("games", 0, most_games))
    named = ((item.get("id"), item.get("record")) for item in items)
    return [PhoneGame(id[:64] if isinstance(id, str) else None, record) for id, record in named]


def _packing_records(item: dict[str, Any]) -> dict[str, Any]:
    """As objects, the events of thousands of games would take several times the size of their file."""
    if item.get("record") is not None:
        try:
            item["record"] = json.dumps(item["record"], separators=(",", ":")).encode()
        except TypeError:  # It holds one that is packed already, as no record does.
            item["record"] = None
    return item
