"""Adding many games to a club, all or nothing, in transactions too short to hold up a table.

Games go in a few at a time, marked with a batch that the club cannot see. One last transaction reveals them.
The row that hides a batch is also the club's lock, and each transaction beats on it. A row that has stopped
beating was left by a process that died: the next import takes it over and clears what it hides.

An import can be undone because its batches start with its number, which is its time, and because the games
that it replaces are only set aside: they leave the club, and their results are filed under that number.
"""

import json
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

import sqlalchemy as sa

from yam.live.errors import NotFoundError
from yam.live.keys import new_id
from yam.live.ports import GameIds
from yam.rules import IllegalError, YamError
from yam.store import games, schema
from yam.store.clubs import Edit, apply_edit
from yam.store.database import Database, insert
from yam.store.games import EndedGame
from yam.store.history_writing import add_results
from yam.store.results import Result
from yam.store.schema import imports, results

SILENCE_S = 4
LONGEST_WAIT_S = 60
_POLL_S = 0.05
_GAMES_A_WRITE, _EVENTS_A_WRITE, _GAMES_A_CLEARING = 20, 4000, 10
_LONGEST_REST_S = 0.1


def past_imports(database: Database, club_id: str, added_by: str | None = None) -> dict[int, int]:
    """How many games the club still has from each import, by its number. Latest first."""
    batch, past = results.c.batch, Counter[int]()
    hidden = sa.select(imports.c.batch).where(imports.c.club_id == club_id)
    ours = [results.c.club_id == club_id, batch.contains("."), batch.not_in(hidden)]
    if added_by:
        theirs = sa.select(schema.games.c.id).filter_by(club_id=club_id, added_by=added_by)
        ours.append(results.c.game_id.in_(theirs))
    with database.read() as connection:
        for name, count in connection.execute(sa.select(batch, sa.func.count()).where(*ours).group_by(batch)):
            past[int(name.partition(".")[0])] += count
    return dict(sorted(past.items(), reverse=True))


def who_imported(database: Database, club_id: str, number: int) -> Sequence[str | None]:
    added = (results.c.club_id == club_id, results.c.batch.startswith(f"{number}."))
    with database.read() as connection:
        return connection.scalars(
            sa.select(schema.games.c.added_by).join(results).where(*added).distinct()
        ).all()


def keep_through_undo(database: Database, club_id: str, game_ids: Sequence[str]) -> None:
    """These games have come another way too, so undoing the import that brought them must leave them.

    One that replaced an earlier version stays part of its import, whose undoing brings that version back.
    """
    imported = sa.select(results.c.game_id, results.c.origin, results.c.batch).where(
        results.c.game_id.in_(game_ids), results.c.batch.contains(".")
    )
    kept = []
    with database.read() as connection:
        for game_id, origin, batch in connection.execute(imported).all():
            aside = f"{club_id}.{batch.partition('.')[0]}"
            if not connection.scalar(sa.select(results.c.game_id).filter_by(club_id=aside, origin=origin)):
                kept.append(game_id)
    if kept:
        with database.write() as connection:
            connection.execute(results.update().where(results.c.game_id.in_(kept)).values(batch=None))


class Staging:
    def __init__(self, database: Database, club_id: str, device: str | None = None) -> None:
        """`device` is that of the member who adds the games."""
        self._database, self._club_id, self._device = database, club_id, device
        self._rested_at = self._beaten_at = 0.0
        self._owner = self._id = new_id()
        self.number: int | None = None
        self._ours = (imports.c.club_id == club_id, imports.c.owner == self._owner)

    def __enter__(self) -> "Staging":
        """Wait for the club's other imports. Unless `reveal` is called, leaving adds nothing."""
        self._take_lock()
        if self._id != self._owner:  # It is the batch of a process that died.
            self._clear()
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        if error_type:
            # If this fails too, the batch stays hidden until the next import clears it.
            with suppress(YamError):
                self._clear()
                self.reveal()

    def allow_undo(self, now_ms: int, number: int | None = None) -> None:
        """Call it before `add`. The slices of one file share the first one's `number`."""
        latest = max(past_imports(self._database, self._club_id), default=0)
        self.number = number or max(now_ms, latest + 1)
        batch = f"{self.number}.{self._owner}"
        with self._write() as connection:
            connection.execute(imports.update().where(*self._ours).values(batch=batch))
        self._id = batch

    def undo(self, number: int) -> None:
        """One transaction hides that import's games and brings back those that it replaced."""
        added = results.c.batch.startswith(f"{number}.")
        aside = results.c.club_id.startswith(f"{self._club_id}.", autoescape=True)
        with self._write() as connection:
            if connection.scalar(sa.select(sa.exists().where(added, aside))):
                raise IllegalError("import_corrected")
            hiding = results.update().where(added, results.c.club_id == self._club_id).values(batch=self._id)
            if not connection.execute(hiding).rowcount:
                raise NotFoundError("import_not_found")
            replaced = sa.select(results.c.game_id).where(results.c.club_id == f"{self._club_id}.{number}")
            _move(connection, connection.scalars(replaced).all(), self._club_id, self._club_id)
        self._clear()
        self.reveal()

    def beat(self) -> None:
        """Show that this process is alive, during long work that stores nothing."""
        if time.monotonic() > self._beaten_at + SILENCE_S / 8:
            with self._write():
                pass

    def add(self, made: Iterable[tuple[Result, EndedGame]], progress: Callable[[int], None]) -> None:
        waiting: list[tuple[Result, str, str]] = []
        for done, (result, (secret, events)) in enumerate(made, 1):
            waiting.append((result, secret, json.dumps(events, separators=(",", ":"))))
            if len(waiting) == _GAMES_A_WRITE or sum(one.seq for one, _, _ in waiting) >= _EVENTS_A_WRITE:
                self._store(waiting)
                waiting = []
                progress(done)
        self._store(waiting)

    def _store(self, ready: Sequence[tuple[Result, str, str]]) -> None:
        with self._write_after_a_rest() as connection:
            for result, secret, events in ready:
                ids = GameIds(result.id, self._club_id, added_by=self._device)
                games.add_ended(connection, ids, result, secret, events)
            add_results(connection, self._club_id, [result for result, _, _ in ready], self._id)

    def reveal(self, edit: Edit = lambda ours: ours, replaced: Sequence[str] = ()) -> None:
        """The last transaction, which also changes the club's belongings and removes the `replaced` games."""
        with self._write() as connection:
            connection.execute(imports.delete().where(*self._ours))
            apply_edit(connection, self._club_id, edit)
            if self.number:
                _move(connection, replaced, None, f"{self._club_id}.{self.number}")
            else:
                connection.execute(schema.games.delete().where(schema.games.c.id.in_(replaced)))

    @contextmanager
    def _write(self) -> Iterator[sa.Connection]:
        with self._database.write() as connection:
            if not connection.execute(
                imports.update().where(*self._ours).values(beat=imports.c.beat + 1)
            ).rowcount:
                raise IllegalError("import_running")
            yield connection
        self._beaten_at = time.monotonic()

    @contextmanager
    def _write_after_a_rest(self) -> Iterator[sa.Connection]:
        """Leave as long between writes as they take. A server polls for the lock, and misses a short gap."""
        time.sleep(max(0, self._rested_at - time.monotonic()))
        started = time.monotonic()
        with self._write() as connection:
            yield connection
        ended = time.monotonic()
        self._rested_at = ended + min(ended - started, _LONGEST_REST_S)

    def _take_lock(self) -> None:
        started = changed = time.monotonic()
        last = None
        while (now := time.monotonic()) < started + LONGEST_WAIT_S:
            with self._database.read() as connection:
                held = connection.execute(imports.select().where(imports.c.club_id == self._club_id)).first()
            if held != last:
                last, changed = held, now
            if (held is None or now > changed + SILENCE_S) and self._claim(held):
                return
            time.sleep(_POLL_S)
        raise IllegalError("import_running")

    def _claim(self, dead: sa.Row[tuple[str, str, str, int]] | None) -> bool:
        with self._database.write() as connection:
            statement: sa.Insert | sa.Update
            if dead is None:
                row = {"club_id": self._club_id, "batch": self._id, "owner": self._owner, "beat": 0}
                statement = insert(connection, imports).values(row).on_conflict_do_nothing()
            else:
                unchanged = (imports.c.owner == dead.owner, imports.c.beat == dead.beat)
                statement = imports.update().where(*unchanged).values(owner=self._owner)
            batch = connection.scalar(statement.returning(imports.c.batch))
        self._id = batch or self._id
        return batch is not None

    def _clear(self) -> None:
        staged = (results.c.club_id == self._club_id, results.c.batch == self._id)
        with self._database.read() as connection:
            ids = connection.scalars(sa.select(results.c.game_id).where(*staged)).all()
        for start in range(0, len(ids), _GAMES_A_CLEARING):
            with self._write_after_a_rest() as connection:
                some = schema.games.c.id.in_(ids[start : start + _GAMES_A_CLEARING])
                connection.execute(schema.games.delete().where(some))


def _move(connection: sa.Connection, ids: Sequence[str], club_id: str | None, filed_under: str) -> None:
    connection.execute(schema.games.update().where(schema.games.c.id.in_(ids)).values(club_id=club_id))
    for table in (results, schema.result_seats):
        connection.execute(table.update().where(table.c.game_id.in_(ids)).values(club_id=filed_under))
