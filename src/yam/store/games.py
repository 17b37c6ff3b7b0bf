"""A game on disk: its ids, its events, its grants and its receipts."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from yam.live.errors import NotFoundError, UnavailableError
from yam.live.keys import watch_id
from yam.live.ports import Append, GameIds, News, Stored
from yam.rules import RuleSet, rules_to_dict
from yam.store import schema
from yam.store.clubs import stored_rules
from yam.store.damage import DamagedError, reading_a_game
from yam.store.database import Database, insert
from yam.store.game_lookup import checked_id
from yam.store.many_rows import run_on_rows
from yam.store.members import place_rematch
from yam.store.results import Result
from yam.store.schema import deleted_games, events, games, grants, receipts
from yam.store.unplayed import Unplayed
from yam.table import Game, Record, Settings
from yam.table.codec import entry_from_dict, entry_to_dict
from yam.table.events import Configure
from yam.table.game import Draft
from yam.table.record import record_json
from yam.table.replay import open_table
from yam.table.state import OVER, Status

CHANGES_CHANNEL = "yam_changes"
# A notification holds under 8,000 bytes, and an event without a grant under 1,000.
_MOST_ENTRIES_IN_NEWS = 4


class Outline(NamedTuple):
    """What can be known of a game without replaying it, which would keep live tables waiting."""

    rules: RuleSet
    settings: Settings
    """As first chosen. The lobby may have changed all but the dice."""
    status: Status


class EndedGame(NamedTuple):
    """What is stored of a game that is over and has been checked, beside what its result says."""

    secret: str
    events: list[dict[str, Any]]

    @classmethod
    def of(cls, game: Game) -> "EndedGame":
        return cls(game.secret, list(map(entry_to_dict, game.entries)))


# The database cuts a whole game into rows several times quicker than Python would.
_ADD_ALL_EVENTS = {
    "sqlite": sa.text("INSERT INTO events SELECT :game, key + 1, value FROM json_each(:events)"),
    "postgresql": sa.text(
        "INSERT INTO events SELECT :game, ordinality, CAST(value AS text) "
        "FROM json_array_elements(CAST(:events AS json)) WITH ORDINALITY"
    ),
}
# The receipt is a subquery's value, not an EXISTS, so that PostgreSQL looks it up whatever its statistics.
_ADVANCE = """
UPDATE games SET seq = v.column4, status = v.column5, code = v.column6, next_id = v.column7
FROM (VALUES {rows}) AS v WHERE games.id = v.column1 AND games.seq = v.column2
AND (SELECT 1 FROM receipts WHERE receipts.game_id = v.column1 AND receipts.key = v.column3) IS NULL
"""
_LOCK = "SELECT id FROM games WHERE id IN (VALUES {rows}) ORDER BY id FOR NO KEY UPDATE"
_ADD_EVENTS = "INSERT INTO events (game_id, seq, data) VALUES {rows}"
_ADD_GRANTS = "INSERT INTO grants (game_id, player, token_hash) VALUES {rows}"
_ADD_RECEIPTS = "INSERT INTO receipts (game_id, key, digest) VALUES {rows}"
_NOT_IN_A_BIN = ~sa.exists().where(deleted_games.c.game_id == games.c.id)
_GAME = games.select().where(games.c.id == sa.bindparam("game"), _NOT_IN_A_BIN)
# All in one row: sqlite3 gives up the GIL at each row, and a busy server is slow to hand it back.
_SEQS = sa.select(sa.func.aggregate_strings(games.c.id + " " + sa.cast(games.c.seq, sa.String), " ")).where(
    games.c.id.in_(sa.bindparam("games", expanding=True)), _NOT_IN_A_BIN
)
_AHEAD_OF_EVENTS = sa.select(games.c.id, games.c.seq).where(
    games.c.id.in_(sa.bindparam("games", expanding=True)),
    ~sa.exists().where(events.c.game_id == games.c.id, events.c.seq == games.c.seq),
)
_NOTIFY = sa.text(f"SELECT pg_notify('{CHANGES_CHANNEL}', news) FROM unnest(CAST(:news AS text[])) news")


def append(connection: sa.Connection, appends: Sequence[Append]) -> list[bool]:
    """Store what can be stored, within the caller's transaction, and say which ones were."""
    accepted, advanced = [False] * len(appends), _advance(connection, appends)
    done: list[Append] = []
    for place, change in sorted(enumerate(appends), key=lambda item: item[1].ids.id):
        if place in advanced or (change.added[0].seq == 1 and _create(connection, change)):
            accepted[place] = True
            done.append(change)
            if change.rematch:
                _create_rematch(connection, change.ids.id, change.rematch)
                done.append(change.rematch)
    rows: dict[str, list[tuple[object, ...]]] = defaultdict(list)
    for change in done:
        game_id = change.ids.id
        rows[_ADD_EVENTS] += [(game_id, entry.seq, _json(entry_to_dict(entry))) for entry in change.added]
        if isinstance(change.added[0].event, Configure):
            rules = rules_text(change.game.table.rules)
            connection.execute(games.update().where(games.c.id == game_id).values(rules=rules))
        if change.grants is not None:
            connection.execute(grants.delete().where(grants.c.game_id == game_id))
            rows[_ADD_GRANTS] += [(game_id, *grant) for grant in change.grants.items()]
        if change.receipt:
            rows[_ADD_RECEIPTS].append((game_id, change.receipt.key, change.receipt.digest))
    for statement, values in rows.items():
        run_on_rows(connection, statement, values)
    _announce(connection, map(_news_of, done))
    return accepted


def add_ended(connection: sa.Connection, ids: GameIds, result: Result, secret: str, events_json: str) -> None:
    """Store a game that nobody can be watching."""
    row = {
        "id": ids.id,
        "watch_id": watch_id(ids.id),
        "club_id": ids.club_id,
        "added_by": ids.added_by,
        "created_ms": result.started_ms,
        "secret": secret,
        "rules": rules_text(result.rules),
        "seq": result.seq,
        "status": "abandoned" if result.abandoned else "finished",
    }
    connection.execute(games.insert(), row)
    connection.execute(_ADD_ALL_EVENTS[connection.dialect.name], {"game": ids.id, "events": events_json})


@reading_a_game()
def read(database: Database, game_id: str, known: Stored | None = None) -> Stored | Unplayed:
    """`known` if it is up to date, or else the events that it lacks."""
    with database.read() as connection:
        row = _game_row(connection, game_id)
        table = known.game.table if known else None
        if known and row.seq == known.game.table.seq:
            return known
        if table and table.status == "lobby":
            table = None  # Its rules may have changed.
        texts = _all_texts(connection, row, table.seq if table else 0)
        held = sa.select(grants.c.player, grants.c.token_hash).where(grants.c.game_id == game_id)
        holders = {player: token_hash for player, token_hash in connection.execute(held)}  # noqa: C416
    ids = GameIds(row.id, row.club_id, row.code, row.next_id, row.added_by)
    return Unplayed(ids, row.secret, holders, stored_rules(row.rules), texts, table)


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
        entries = tuple(entry_from_dict(json.loads(text)) for text in _all_texts(connection, row, 0))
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


def delete(database: Database, game_id: str) -> None:
    with database.write() as connection:
        connection.execute(games.delete().where(games.c.id == game_id))
        announce_deletion(connection, game_id)


def announce_deletion(connection: sa.Connection, game_id: str) -> None:
    _announce(connection, [News(game_id, 0)])


def probe(database: Database, now_ms: int) -> None:
    """Fail unless the database takes a write: a full disk still answers reads."""
    with database.write() as connection:
        statement = insert(connection, schema.server_values).values(name="probed_ms", value=str(now_ms))
        connection.execute(
            statement.on_conflict_do_update(index_elements=["name"], set_={"value": str(now_ms)})
        )


def _advance(connection: sa.Connection, appends: Sequence[Append]) -> set[int]:
    """Move stored games' `seq` on, and give the places of those that did. They own the numbers in between."""
    places: dict[str, int] = {}
    rows = []
    for place, change in enumerate(appends):
        if change.added[0].seq > 1 and places.setdefault(change.ids.id, place) == place:
            guard = change.ids.id, change.added[0].seq - 1, change.receipt.key if change.receipt else ""
            rows.append((*guard, *_standing(change).values()))
    if len(rows) > 1 and connection.dialect.name == "postgresql":
        # Rows are locked in one order everywhere, so two processes cannot deadlock.
        run_on_rows(connection, _LOCK, [(game_id,) for game_id in places], most=len(rows))
    if run_on_rows(connection, _ADVANCE, rows) == len(rows):
        return set(places.values())
    # RETURNING would say which, at the price of the GIL for each row of every commit.
    ahead = connection.execute(_AHEAD_OF_EVENTS, {"games": list(places)})
    return {places[game_id] for game_id, seq in ahead if seq == appends[places[game_id]].game.table.seq}


def _standing(change: Append) -> dict[str, object]:
    table = change.game.table
    # A game of real dice that is reopened stays in its club's history.
    status = "finished" if table.has_finished and not table.over else table.status
    return {"seq": table.seq, "status": status, "code": change.ids.code, "next_id": change.ids.next_id}


def _create(connection: sa.Connection, change: Append) -> bool:
    ids, table, first = change.ids, change.game.table, change.added[0]
    fixed = {
        "id": ids.id,
        "watch_id": watch_id(ids.id),
        "club_id": ids.club_id,
        "added_by": ids.added_by,
        "created_ms": first.at_ms,
        "secret": change.game.secret,
        "rules": rules_text(table.rules),
    }
    statement = insert(connection, games).on_conflict_do_nothing().returning(games.c.id)
    return connection.execute(statement, _standing(change) | fixed).first() is not None


def _create_rematch(connection: sa.Connection, ended_id: str, rematch: Append) -> None:
    if not _create(connection, rematch):
        raise UnavailableError("server_busy")  # Its short code was taken this very instant.
    held = rematch.grants or {}
    hosts = [held[seat.player] for seat in rematch.game.table.seats if seat.host and seat.player in held]
    place_rematch(connection, ended_id, rematch.ids.id, hosts)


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
    row = connection.execute(_GAME, {"game": checked_id(game_id)}).first()
    if row is None:
        raise NotFoundError("game_not_found")
    return row


def _event_texts(connection: sa.Connection, game_id: str, after_seq: int) -> Sequence[str]:
    query = sa.select(events.c.data).where(events.c.game_id == game_id, events.c.seq > after_seq)
    return connection.scalars(query.order_by(events.c.seq)).all()


def _all_texts(connection: sa.Connection, game: sa.Row[Any], after_seq: int) -> Sequence[str]:
    texts = _event_texts(connection, game.id, after_seq)
    if after_seq + len(texts) != game.seq:
        raise DamagedError("game_damaged")
    return texts


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


@lru_cache(maxsize=64)
def rules_text(rules: RuleSet) -> str:
    return _json(rules_to_dict(rules))
