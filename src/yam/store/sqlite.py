"""SQLite: durable commits, one writer at a time, and a look at the file before it is touched."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path

import filelock
import sqlalchemy as sa

from yam.live.errors import UnavailableError
from yam.store.upgrade import revision_of

WAIT_S = 10
_LAST_SERVER_ENDS_S = 2
# A larger file is not read whole at start-up, which must not slow down as games pile up.
FULL_CHECK_BYTES = 32 * 1024 * 1024
_WRITER_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "fullfsync=ON",  # On macOS, a plain fsync leaves the data in the drive's cache.
    "foreign_keys=ON",
    "journal_size_limit=16777216",
)


class WriteLock:
    """Held around every write, by every Yam process.

    SQLite before 3.51.3 can damage a WAL database when one connection writes while another checkpoints.
    Checkpoints run inside commits, so under this lock the two never overlap.
    """

    def __init__(self, path: Path) -> None:
        self._threads = threading.Lock()
        self._processes = filelock.FileLock(f"{path.resolve()}.lock", thread_local=False)

    @contextmanager
    def __call__(self) -> Iterator[None]:
        with self._threads:
            try:
                held = self._processes.acquire(timeout=WAIT_S, poll_interval=0.001)
            except OSError as error:  # A timeout is one too.
                raise UnavailableError("database_failed", reason=error) from error
            with held:
                yield


def only_server(path: Path) -> AbstractContextManager[object]:
    """The system lets go of this lock however its holder ends."""
    try:
        return filelock.FileLock(f"{path.resolve()}.server").acquire(timeout=_LAST_SERVER_ENDS_S)
    except filelock.Timeout:
        raise UnavailableError("database_served", path=str(path)) from None


def engine(path: Path, *, writer: bool) -> sa.Engine:
    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(path, timeout=WAIT_S, isolation_level=None, check_same_thread=False)
        # Or one bad byte in one game would fail every query that meets it.
        connection.text_factory = partial(str, encoding="utf-8", errors="replace")
        try:
            for pragma in _WRITER_PRAGMAS if writer else ("query_only=ON",):
                connection.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    made = sa.create_engine(
        "sqlite://",
        creator=connect,
        poolclass=sa.QueuePool,
        pool_size=1 if writer else 4,
        max_overflow=0 if writer else -1,
        hide_parameters=True,
    )
    begin = "BEGIN IMMEDIATE" if writer else "BEGIN"
    sa.event.listen(made, "begin", lambda connection: connection.exec_driver_sql(begin))
    return made


def inspect(path: Path, check_pages: bool) -> None:
    """Refuse a damaged, foreign or newer file, through a connection that cannot change it."""
    if not path.exists() or not path.stat().st_size:
        return
    uri = f"{path.resolve().as_uri()}?mode=ro"
    read_only = sa.create_engine(
        "sqlite://", creator=lambda: sqlite3.connect(uri, uri=True, timeout=WAIT_S), poolclass=sa.NullPool
    )
    with read_only.connect() as connection:
        revision_of(connection)
        if not check_pages:
            return
        if path.stat().st_size <= FULL_CHECK_BYTES:
            verdict = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()
            if verdict != "ok":
                raise UnavailableError("database_damaged", reason=verdict)
        for name in sa.inspect(connection).get_table_names():
            connection.execute(sa.select(sa.text("*")).select_from(sa.table(name)).limit(1)).all()
