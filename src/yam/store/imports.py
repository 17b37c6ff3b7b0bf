"""Adding many games to a club, all or nothing, in transactions too short to hold up a table.

Games go in a few at a time, marked with a batch that the club cannot see. One last transaction reveals them.
The row that hides a batch is also the club's lock, and each transaction beats on it. A row that has stopped
beating was left by a process that died: the next import takes it over and clears what it hides.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

import sqlalchemy as sa

from yam.live.keys import new_id
from yam.live.ports import Append, GameIds
from yam.rules import IllegalError, YamError
from yam.store import games, schema
from yam.store.clubs import Edit, apply_edit
from yam.store.database import Database, insert
from yam.store.history import add_results
from yam.store.results import Result
from yam.store.schema import imports
from yam.table import Game

SILENCE_S = 4
LONGEST_WAIT_S = 60
_POLL_S = 0.05
_GAMES_A_WRITE, _EVENTS_A_WRITE, _GAMES_A_CLEARING = 4, 250, 10
_LONGEST_REST_S = 0.1


def add_game(database: Database, club_id: str, result: Result, game: Game) -> None:
    """Store a game that is over, unless its id is taken."""
    with database.write() as connection:
        _add(connection, club_id, [(result, game)])


class Staging:
    def __init__(self, database: Database, club_id: str) -> None:
        self._database, self._club_id = database, club_id
        self._owner = self._id = new_id()
        self._ours = (imports.c.club_id == club_id, imports.c.owner == self._owner)

    def __enter__(self) -> "Staging":
        """Wait for the club's other imports. Unless `reveal` is called, leaving adds nothing."""
        self._take_lock()
        self._clear()
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        if error_type:
            # If this fails too, the batch stays hidden until the next import clears it.
            with suppress(YamError):
                self._clear()
                self.reveal(lambda ours: ours)

    def beat(self) -> None:
        """Show that this process is alive, during long work that stores nothing."""
        with self._write():
            pass

    def add(self, made: Iterable[tuple[Result, Game]], progress: Callable[[int], None]) -> None:
        waiting: list[tuple[Result, Game]] = []
        for done, game in enumerate(made, 1):
            waiting.append(game)
            if len(waiting) == _GAMES_A_WRITE or sum(result.seq for result, _ in waiting) >= _EVENTS_A_WRITE:
                with _then_resting(), self._write() as connection:
                    _add(connection, self._club_id, waiting, self._id)
                waiting = []
                progress(done)
        with self._write() as connection:
            _add(connection, self._club_id, waiting, self._id)

    def reveal(self, edit: Edit, replaced: Sequence[str] = ()) -> None:
        """The last transaction, which also changes the club's belongings and deletes the `replaced` games."""
        with self._write() as connection:
            connection.execute(imports.delete().where(*self._ours))
            apply_edit(connection, self._club_id, edit)
            connection.execute(schema.games.delete().where(schema.games.c.id.in_(replaced)))

    @contextmanager
    def _write(self) -> Iterator[sa.Connection]:
        with self._database.write() as connection:
            if not connection.execute(
                imports.update().where(*self._ours).values(beat=imports.c.beat + 1)
            ).rowcount:
                raise IllegalError("import_running")
            yield connection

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
        staged = (schema.results.c.club_id == self._club_id, schema.results.c.batch == self._id)
        with self._database.read() as connection:
            ids = connection.scalars(sa.select(schema.results.c.game_id).where(*staged)).all()
        for start in range(0, len(ids), _GAMES_A_CLEARING):
            with _then_resting(), self._write() as connection:
                some = schema.games.c.id.in_(ids[start : start + _GAMES_A_CLEARING])
                connection.execute(schema.games.delete().where(some))


def _add(
    connection: sa.Connection, club_id: str, made: Sequence[tuple[Result, Game]], batch: str | None = None
) -> None:
    if made and all(games.append(connection, [Append(GameIds(one.id, club_id), game) for one, game in made])):
        add_results(connection, club_id, [result for result, _ in made], batch)


@contextmanager
def _then_resting() -> Iterator[None]:
    """Rest as long as the work took. A server polls for the write lock, and a busy one misses a short gap."""
    started = time.monotonic()
    yield
    time.sleep(min(time.monotonic() - started, _LONGEST_REST_S))
