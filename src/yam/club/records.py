"""Records that come from outside: alone, in an archive, or in a phone's backup. Each is replayed once."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from cachetools import LRUCache

from yam.club.imports.matching import Incoming
from yam.club.paper_games import check_total
from yam.live.keys import new_id
from yam.rules import MalformedError, RuleSet, rules_from_dict
from yam.rules.fields import parse_json
from yam.store.clubs import stored_rules
from yam.store.games import EndedGame, rules_text
from yam.store.results import Result
from yam.table import Game
from yam.table.codec import entry_from_dict, in_stored_form
from yam.table.events import Entry
from yam.table.fair import new_secret
from yam.table.record import read_verified
from yam.table.replay import open_table
from yam.table.state import Status

MAX_RULE_SETS = 200
# Some 25,000 games of three players.
_REMEMBERED_BYTES = 64 * 1024 * 1024
_LEAST_BYTES = 400


class _Checked(NamedTuple):
    """A game that is over. Its result and its rules are as they are stored, which takes little memory."""

    result: str
    rules: str
    seq: int
    secret: str | None


def _bytes_of(checked: _Checked | None) -> int:
    return _LEAST_BYTES + (len(checked.result) + len(checked.rules) if checked else 0)


# A page sends a file once for the preview and again for good. The key is the hash of some bytes, and the way
# to find a record in them.
_checked = LRUCache[tuple[bytes, object], _Checked | None](_REMEMBERED_BYTES, _bytes_of)


def _itself(data: object) -> object:
    return data


class RecordReader:
    """Reads one file's records. Those with the same rules share one object, and its tables of scores."""

    def __init__(self, record_in: Callable[[object], Any] = _itself) -> None:
        self._record_in = record_in
        self._rule_sets: dict[RuleSet, RuleSet] = {}
        self._last_rules: tuple[object, RuleSet] | None = None

    def read(self, load: Callable[[], bytes]) -> Incoming | None:
        """Check every move, die and total of the record that `load` gives. None if its game is not over."""
        content = load()
        digest = hashlib.sha256(content).digest()
        if (key := (digest, self._record_in)) not in _checked:
            _checked[key] = self._check(self._record_in(parse_json(content)))
        if (checked := _checked[key]) is None:
            return None
        rules = self._shared(stored_rules(checked.rules))
        result = Result.from_dict(new_id(), checked.seq, rules, json.loads(checked.result))
        secret = checked.secret or new_secret()

        def events() -> list[dict[str, Any]]:
            if hashlib.sha256(again := load()).digest() != digest:
                raise MalformedError("file_changed")
            return list(map(in_stored_form, self._record_in(parse_json(again))["events"]))

        def game() -> Game:
            status: Status = "abandoned" if result.abandoned else "finished"
            return checked_game(result.rules, tuple(map(entry_from_dict, events())), status, secret)

        return Incoming(result, game, stored=lambda: EndedGame(secret, events()))

    def _check(self, data: object) -> _Checked | None:
        if (record := read_verified(data, self._rules)) is None:
            return None
        for seat in record.table.seats:
            if seat.paper_total is not None:
                check_total(record.rules, seat.name, seat.paper_total)
        result = json.dumps(Result.of("", record).to_dict(), separators=(",", ":"))
        return _Checked(result, rules_text(record.rules), len(record.entries), record.secret)

    def _rules(self, data: Any) -> RuleSet:
        if self._last_rules is None or self._last_rules[0] != data:
            self._last_rules = data, self._shared(rules_from_dict(data))
        return self._last_rules[1]

    def _shared(self, rules: RuleSet) -> RuleSet:
        if rules not in self._rule_sets and len(self._rule_sets) == MAX_RULE_SETS:
            raise MalformedError("archive_too_many_rules", most=MAX_RULE_SETS)
        return self._rule_sets.setdefault(rules, rules)


def checked_game(rules: RuleSet, entries: tuple[Entry, ...], status: Status, secret: str) -> Game:
    """A game that was checked already, with no more of its table than the store reads."""
    return Game(replace(open_table(rules, entries[0]), seq=len(entries), status=status), secret, entries)
