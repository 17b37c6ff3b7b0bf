"""Copy a whole database, as it is at one moment, while it is in use."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa

from yam.live.errors import UnavailableError
from yam.rules import IllegalError
from yam.store import schema
from yam.store.database import Database, database_url, open_database
from yam.store.upgrade import take_your_time

_ROWS_AT_ONCE = 5000


def copy_database(source: Database, address: str) -> int:
    """Copy to a new file or an empty database, whole or not at all. Returns the number of games."""
    url = database_url(address)
    if url.get_backend_name() == "postgresql":
        return _copy_rows(source, address)
    path = Path(url.database or "").expanduser()
    if path.exists():
        raise IllegalError("file_exists", path=str(path))
    try:
        scratch = tempfile.TemporaryDirectory(dir=path.absolute().parent, prefix=".yam-")
    except OSError as error:
        raise UnavailableError("system_error", path=str(path), reason=error.strerror) from None
    with scratch as folder:
        draft = Path(folder, "copy.db")
        count = _copy_to_file(source, draft)
        draft.chmod(0o600)
        draft.rename(path)
    return count


def _copy_to_file(source: Database, path: Path) -> int:
    if source.is_postgres:
        _copy_rows(source, str(path))
    try:
        with source.read() as reading, closing(sqlite3.connect(path)) as copy:
            if isinstance(original := reading.connection.driver_connection, sqlite3.Connection):
                original.backup(copy)
            # Closing does this too, but on a full disk it silently leaves the games in the WAL file.
            copy.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise UnavailableError("database_damaged", reason=verdict)
            return int(copy.execute("SELECT count(*) FROM games").fetchone()[0])
    except sqlite3.Error as error:
        raise UnavailableError("database_failed", reason=error) from error


def _copy_rows(source: Database, address: str) -> int:
    with open_database(address) as target, source.read() as reading, target.write() as writing:
        take_your_time(writing)
        if _count(writing, schema.games) or _count(writing, schema.clubs):
            raise IllegalError("database_not_empty")
        writing.execute(schema.server_values.delete())
        for table in schema.metadata.sorted_tables:
            rows = reading.execute(table.select().execution_options(yield_per=_ROWS_AT_ONCE))
            for part in rows.mappings().partitions():
                writing.execute(table.insert(), [dict(row) for row in part])
        return _count(writing, schema.games)


def _count(connection: sa.Connection, table: sa.Table) -> int:
    return connection.execute(sa.select(sa.func.count()).select_from(table)).scalar_one()
