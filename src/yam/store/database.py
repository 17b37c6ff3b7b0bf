"""Open a database, and run transactions on it."""

import logging
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self, TypeVar

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql
from sqlalchemy.dialects import sqlite as sqlite_dialect

from yam.home import data_folder
from yam.live.errors import UnavailableError
from yam.rules import MalformedError
from yam.store import sqlite
from yam.store.networks import unpack_networks
from yam.store.upgrade import REVISIONS, revision_of, upgrade, wait_for_other_upgrades

Value = TypeVar("Value")

_POSTGRES_DISK_FULL = "53100"

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Database:
    url: sa.URL
    _reader: sa.Engine
    _writer: sa.Engine
    _write_lock: Callable[[], AbstractContextManager[None]] = nullcontext

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_postgres(self) -> bool:
        return self.url.get_backend_name() == "postgresql"

    @property
    def address(self) -> str:
        """What `open_database` takes to open it again. It may hold a password."""
        return self.url.render_as_string(hide_password=False)

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        """A transaction that sees one moment of the database."""
        with _translated_errors(), self._reader.connect() as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        """A transaction that is on disk once the block ends. Keep it short: on SQLite, every table waits."""
        with _translated_errors(), self._write_lock(), self._writer.begin() as connection:
            yield connection

    def scalar(self, query: sa.Select[Value]) -> Value | None:
        """The first value that a query finds, in a transaction of its own."""
        with self.read() as connection:
            return connection.scalar(query)

    def served(self) -> AbstractContextManager[object]:
        """Held by a server. Two on one SQLite file could not hear each other's clocks and players."""
        return nullcontext() if self.is_postgres else sqlite.only_server(Path(self.url.database or ""))

    def ping(self) -> None:
        self.scalar(sa.select(1))

    def close(self) -> None:
        self._reader.dispose()
        self._writer.dispose()


def insert(connection: sa.Connection, table: sa.Table) -> postgresql.Insert | sqlite_dialect.Insert:
    """An INSERT that offers `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return (postgresql if connection.dialect.name == "postgresql" else sqlite_dialect).insert(table)  # type: ignore[no-any-return]


def open_database(
    address: str | None = None, *, create: bool = True, migrate: bool = True, check: bool = True
) -> Database:
    """Open a URL or a file, by default the one in the data folder, and create or upgrade its tables.

    Without `check`, a file opens even if some of its pages are damaged.
    """
    url = database_url(address)
    is_postgres = url.get_backend_name() == "postgresql"
    database = _open_postgres(url) if is_postgres else _open_sqlite(url, create, check)
    try:
        # The writer goes first: turning a new file to WAL needs it to be alone.
        with database.write() as connection:
            revision = revision_of(connection)
            if revision != REVISIONS[-1] and (migrate or revision is None):
                _copy_and_upgrade(database, connection)
            if check:
                unpack_networks(connection)
    except BaseException:
        database.close()
        raise
    return database


def _copy_and_upgrade(database: Database, writing: sa.Connection) -> None:
    """No migration can be undone, so the way back to the earlier release is a copy."""
    from yam.store.file_copy import copying_to_file

    wait_for_other_upgrades(writing)
    if (revision := revision_of(writing)) not in (None, REVISIONS[-1]):
        name = database.url.database or "yam"
        beside = data_folder() / f"{name}.db" if database.is_postgres else Path(name)
        path = beside.with_name(f"{beside.stem}-before-upgrade-{revision}.db")
        with suppress(OSError):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            with database.read() as reading, copying_to_file(reading, path):
                log.warning("Upgrading the database. A copy of it as it was is kept in %s", path)
        except UnavailableError as error:
            raise UnavailableError("no_copy_before_upgrade", cause=error) from error
    upgrade(writing)


@cache
def kept_open(address: str) -> Database:
    """The database, for the life of a worker process: opening it for each job would check it each time."""
    return open_database(address)


def database_url(address: str | None) -> sa.URL:
    if not address or "://" not in address:
        return sa.URL.create("sqlite", database=address or str(data_folder() / "yam.db"))
    try:
        url = sa.make_url(address)
    except (sa.exc.ArgumentError, ValueError):
        raise MalformedError("bad_database_url") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise MalformedError("bad_database_url")
    return url


def _open_sqlite(url: sa.URL, create: bool, check: bool) -> Database:
    path = Path(url.database or "").expanduser().absolute()
    if not create and not path.exists():
        raise MalformedError("file_not_found", path=str(path))
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise UnavailableError("folder_unwritable", path=str(path.parent), reason=error.strerror) from None
    try:
        with _translated_errors():
            sqlite.inspect(path, check)
    except UnavailableError as error:
        raise UnavailableError("database_refused", path=str(path), cause=error) from error
    reader, writer = sqlite.engine(path, writer=False), sqlite.engine(path, writer=True)
    return Database(url.set(database=str(path)), reader, writer, sqlite.WriteLock(path))


def _open_postgres(url: sa.URL) -> Database:
    try:
        from yam.store.postgres import Connector
    except ImportError:
        raise UnavailableError("postgres_extra_missing") from None
    return Database(url, *Connector(url).engines())


def is_damage(error: BaseException) -> bool:
    """Whether a query met a page of the file that makes no sense."""
    if isinstance(error, UnavailableError):
        return error.code == "database_damaged"
    sqlite_code = getattr(getattr(error, "orig", None), "sqlite_errorcode", 0) & 0xFF
    return sqlite_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@contextmanager
def _translated_errors() -> Iterator[None]:
    try:
        yield
    except sa.exc.TimeoutError as error:
        raise UnavailableError("server_busy") from error
    except sa.exc.DBAPIError as error:
        cause = error.orig
        sqlite_code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        reason = str(cause).strip().split("\n")[0]
        if sqlite_code == sqlite3.SQLITE_FULL or getattr(cause, "sqlstate", None) == _POSTGRES_DISK_FULL:
            raise UnavailableError("disk_full") from error
        if is_damage(error):
            raise UnavailableError("database_damaged", reason=reason) from error
        raise UnavailableError("database_failed", reason=reason) from error
