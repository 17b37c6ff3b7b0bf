"""A game on disk: its ids, its events, its grants and its receipts."""

import json
import re
import secrets
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from yam.live.errors import NotFoundError, UnavailableError
from yam.live.keys import ID_LENGTH, watch_id
from yam.live.ports import Append, GameIds, News, Stored
from yam.rules import RuleSet, rules_to_dict
from yam.store import schema
from yam.store.clubs import stored_rules
from yam.store.damage import DamagedError, reading_a_game
from yam.store.database import Database, insert
from yam.store.schema import events, games, grants, receipts
from yam.store.sittings import in_its_club
from yam.table import Record, Settings
from yam.table.codec import entry_from_dict, entry_to_dict
from yam.table.events import Configure, Entry
from yam.table.game import Draft
from yam.table.record import record_json
from yam.table.replay import open_table, replay
from yam.table.state import OVER, Status

CHANGES_CHANNEL = "yam_changes"
# A notification holds under 8,000 bytes, and an event without a grant under 1,000.
_MOST_ENTRIES_IN_NEWS = 4
# No I, L or O, which are misread across a table.
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 5
CODE_LIFE_MS = 24 * 3600 * 1000


class Outline(NamedTuple):
    """What can be known of a game without replaying it, which would keep live tables waiting."""

    rules: RuleSet
    settings: Settings
    """As first chosen. The lobby may have changed all but the dice."""
    status: Status


_ADVANCE = (
    games.update()
    .where(games.c.id == sa.bindparam("game"), games.c.seq == sa.bindparam("expected"))
    .where(~sa.exists().where(receipts.c.game_id == games.c.id, receipts.c.key == sa.bindparam("receipt")))
)
_ADD_EVENTS, _ADD_GRANTS, _ADD_RECEIPTS = events.insert(), grants.insert(), receipts.insert()
_GAME = games.select().where(games.c.id == sa.bindparam("game"))
# All in one row: sqlite3 gives up the GIL at each row, and a busy server is slow to hand it back.
_SEQS = sa.select(sa.func.aggregate_strings(games.c.id + " " + sa.cast(games.c.seq, sa.String), " ")).where(
    games.c.id.in_(sa.bindparam("games", expanding=True))
)
_NOTIFY = sa.text(f"SELECT pg_notify('{CHANGES_CHANNEL}', news) FROM unnest(CAST(:news AS text[])) news")


def append(connection: sa.Connection, appends: Sequence[Append]) -> list[bool]:
    """Store what can be stored, within the caller's transaction, and say which ones were."""
    accepted = [False] * len(appends)
    done: list[Append] = []
    # Rows are locked in one order everywhere, so two processes cannot deadlock.
    for place, change in sorted(enumerate(appends), key=lambda item: item[1].ids.id):
        if _claim(connection, change):
            accepted[place] = True
            done.append(change)
            if change.rematch:
                if not _claim(connection, in_its_club(connection, change.ids.id, change.rematch)):
                    raise UnavailableError("server_busy")  # Its short code was taken this very instant.
                done.append(change.rematch)
    rows: dict[sa.Insert, list[dict[str, object]]] = defaultdict(list)
    for change in done:
        key = {"game_id": change.ids.id}
        for entry in change.added:
            rows[_ADD_EVENTS].append({**key, "seq": entry.seq, "data": _json(entry_to_dict(entry))})
        if change.grants is not None:
            connection.execute(grants.delete().where(grants.c.game_id == change.ids.id))
            for player, held in change.grants.items():
                rows[_ADD_GRANTS].append({**key, "player": player, "token_hash": held})
        if change.receipt:
            rows[_ADD_RECEIPTS].append({**key, "key": change.receipt.key, "digest": change.receipt.digest})
    for statement, values in rows.items():
        connection.execute(statement, values)
    _announce(connection, map(_news_of, done))
    return accepted


@reading_a_game()
def load(database: Database, game_id: str, known: Stored | None = None) -> Stored:
    """A game as it now is. Only the events that `known` lacks are read."""
    with database.read() as connection:
        row = _game_row(connection, game_id)
        table = known.game.table if known else None
        if known and row.seq == known.game.table.seq:
            return known
        if table and table.status == "lobby":
            table = None  # Its rules may have changed.
        entries = _entries(connection, row, table.seq if table else 0)
        held = sa.select(grants.c.player, grants.c.token_hash).where(grants.c.game_id == game_id)
        holders = {player: token_hash for player, token_hash in connection.execute(held)}  # noqa: C416
    game = Draft(replay(stored_rules(row.rules), entries, table), row.secret)
    return Stored(GameIds(row.id, row.club_id, row.code, row.next_id), game, holders)


@reading_a_game()
def load_outline(database: Database, game_id: str) -> Outline:
    with database.read() as connection:
        row = _game_row(connection, game_id)
        first = sa.select(events.c.data).where(events.c.game_id == game_id, events.c.seq == 1)
        made = entry_from_dict(json.loads(connection.execute(first).scalar_one()))
    rules = stored_rules(row.rules)
    return Outline(rules, open_table(rules, made).settings, row.status)


@reading_a_game()
def load_record(database: Database, game_id: str) -> Record:
    with database.read() as connection:
        row = _game_row(connection, game_id)
        entries = _entries(connection, row, 0)
    revealed = row.status in OVER and getattr(entries[0].event, "commitment", None)
    return Record(stored_rules(row.rules), entries, row.secret if revealed else None)


def load_record_json(database: Database, game_id: str, game: Draft) -> str:
    """The record of a game that is in memory. Nothing is parsed or replayed, so no table waits for it."""
    with database.read() as connection:
        texts = _event_texts(connection, game_id, 0)
    return record_json(game.table, game.revealed_secret, texts[: game.table.seq])


def latest_seqs(database: Database, game_ids: Sequence[str]) -> dict[str, int]:
    """How far each of these games has come. A deleted one is at 0."""
    seqs = dict.fromkeys(game_ids, 0)
    with database.read() as connection:
        for first in range(0, len(game_ids), 500):
            words = (connection.scalar(_SEQS, {"games": game_ids[first : first + 500]}) or "").split()
            seqs.update(zip(words[::2], map(int, words[1::2]), strict=True))
    return seqs


def receipt_digest(database: Database, game_id: str, key: str) -> str | None:
    query = sa.select(receipts.c.digest).where(receipts.c.game_id == game_id, receipts.c.key == key)
    return database.scalar(query)


def find_watched(database: Database, watch: str) -> str:
    return _find(database, "game_not_found", games.c.watch_id == _checked(watch))


def find_lobby(database: Database, code: str, now_ms: int) -> str:
    letters = "".join(letter for letter in code.upper() if letter.isascii() and letter.isalnum())
    return _find(
        database, "code_not_found", games.c.code == letters, games.c.created_ms > now_ms - CODE_LIFE_MS
    )


def latest_under_way(database: Database, token_hash: str) -> str | None:
    hers = (grants.c.token_hash == token_hash, games.c.status == "playing")
    query = sa.select(games.c.id).join(grants).where(*hers)
    return database.scalar(query.order_by(games.c.created_ms.desc()).limit(1))


def free_code(database: Database) -> str:
    while True:
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        if database.scalar(sa.select(games.c.id).where(games.c.code == code)) is None:
            return code


def delete(database: Database, game_id: str) -> None:
    with database.write() as connection:
        connection.execute(games.delete().where(games.c.id == game_id))
        _announce(connection, [News(game_id, 0)])


def probe(database: Database, now_ms: int) -> None:
    """Fail unless the database takes a write: a full disk still answers reads."""
    with database.write() as connection:
        statement = insert(connection, schema.server_values).values(name="probed_ms", value=str(now_ms))
        connection.execute(
            statement.on_conflict_do_update(index_elements=["name"], set_={"value": str(now_ms)})
        )


def _claim(connection: sa.Connection, change: Append) -> bool:
    """Move the game's `seq` on. Whoever does so owns the numbers in between."""
    ids, table, first = change.ids, change.game.table, change.added[0]
    # A game of real dice that is reopened stays in its club's history.
    status = "finished" if table.has_finished and not table.over else table.status
    values = {"seq": table.seq, "status": status, "code": ids.code, "next_id": ids.next_id}
    if first.seq > 1:
        if isinstance(first.event, Configure):
            values["rules"] = _rules_text(table.rules)
        receipt = change.receipt.key if change.receipt else ""
        guard = {"game": ids.id, "expected": first.seq - 1, "receipt": receipt}
        return connection.execute(_ADVANCE, values | guard).rowcount == 1
    fixed = {
        "id": ids.id,
        "watch_id": watch_id(ids.id),
        "club_id": ids.club_id,
        "created_ms": first.at_ms,
        "secret": change.game.secret,
        "rules": _rules_text(table.rules),
    }
    statement = insert(connection, games).on_conflict_do_nothing().returning(games.c.id)
    return connection.execute(statement, values | fixed).first() is not None


def _news_of(change: Append) -> News:
    entries = change.added
    told_whole = change.grants is None and change.rematch is None and len(entries) <= _MOST_ENTRIES_IN_NEWS
    told_whole = told_whole and not isinstance(entries[0].event, Configure)
    return News(change.ids.id, change.game.table.seq, [entry_to_dict(e) for e in entries if told_whole])


def _announce(connection: sa.Connection, news: Iterable[News]) -> None:
    """Tell the other processes, which hear of it only if the transaction commits."""
    if connection.dialect.name == "postgresql":
        connection.execute(_NOTIFY, {"news": [_json(item) for item in news]})


def _game_row(connection: sa.Connection, game_id: str) -> sa.Row[Any]:
    row = connection.execute(_GAME, {"game": _checked(game_id)}).first()
    if row is None:
        raise NotFoundError("game_not_found")
    return row


def _event_texts(connection: sa.Connection, game_id: str, after_seq: int) -> Sequence[str]:
    query = sa.select(events.c.data).where(events.c.game_id == game_id, events.c.seq > after_seq)
    return connection.scalars(query.order_by(events.c.seq)).all()


def _entries(connection: sa.Connection, game: sa.Row[Any], after_seq: int) -> tuple[Entry, ...]:
    texts = _event_texts(connection, game.id, after_seq)
    if after_seq + len(texts) != game.seq:
        raise DamagedError("game_damaged")
    return tuple(entry_from_dict(json.loads(text)) for text in texts)


def _find(database: Database, missing: str, *conditions: sa.ColumnElement[bool]) -> str:
    game_id: str | None = database.scalar(sa.select(games.c.id).where(*conditions))
    if game_id is None:
        raise NotFoundError(missing)
    return game_id


def _checked(game_id: str) -> str:
    if not re.fullmatch(rf"[\w-]{{{ID_LENGTH}}}", game_id, re.ASCII):
        raise NotFoundError("game_not_found")
    return game_id


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


@lru_cache(maxsize=64)
def _rules_text(rules: RuleSet) -> str:
    return _json(rules_to_dict(rules))
