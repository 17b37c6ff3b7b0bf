"""Copy a whole database, as it is at one moment, while it is in use. The trained networks go with it."""

from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa

from yam.live.errors import UnavailableError
from yam.rules import IllegalError
from yam.store import schema
from yam.store.database import database_url, open_database
from yam.store.file_copy import copy_rows, copying_to_file
from yam.store.networks import drop_networks, pack_networks
from yam.store.upgrade import take_your_time


class Copied(NamedTuple):
    games: int
    networks: int


def copy_database(source: str | None, destination: str) -> Copied:
    """Copy to a new file or an empty database, whole or not at all."""
    url = database_url(destination)
    if url.get_backend_name() == "postgresql":
        return _copy_to_postgres(source, destination)
    path = Path(url.database or "").expanduser()
    if path.exists():
        raise IllegalError("file_exists", path=str(path))
    # An older server may still be running on it, so it is copied as it is.
    with (
        open_database(source, create=False, migrate=False) as database,
        database.read() as reading,
        copying_to_file(reading, path) as copy,
    ):
        if (verdict := copy.exec_driver_sql("PRAGMA integrity_check(1)").scalar()) != "ok":
            raise UnavailableError("database_damaged", reason=verdict)
        return Copied(_count(copy, schema.games), pack_networks(copy))


def _copy_to_postgres(source: str | None, destination: str) -> Copied:
    with (
        open_database(source, create=False) as database,
        open_database(destination) as target,
        database.read() as reading,
        target.write() as writing,
    ):
        take_your_time(writing)
        if _count(writing, schema.games) or _count(writing, schema.clubs):
            raise IllegalError("database_not_empty")
        drop_networks(writing)
        copy_rows(reading, writing)
        return Copied(_count(writing, schema.games), pack_networks(writing))


def _count(connection: sa.Connection, table: sa.Table) -> int:
    return connection.execute(sa.select(sa.func.count()).select_from(table)).scalar_one()
