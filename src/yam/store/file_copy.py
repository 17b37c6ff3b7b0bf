"""A database of either kind and of any release as one SQLite file, which is there whole or not at all."""

import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psutil
import sqlalchemy as sa

from yam.live.errors import UnavailableError
from yam.store.upgrade import revision_of, take_your_time, upgrade

_ROWS_AT_ONCE = 5000
_DRAFT_NAME = re.compile(r".*\.(?P<process>\d{1,9})\.unfinished-copy(-wal|-shm|-journal)?")


@contextmanager
def copying_to_file(source: sa.Connection, path: Path) -> Iterator[sa.Connection]:
    """Gives the copy to be checked or added to. It takes its name when the block ends."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.unfinished-copy")
    engine = sa.create_engine("sqlite://", creator=lambda: sqlite3.connect(draft), poolclass=sa.NullPool)
    try:
        _remove_drafts(path.absolute().parent)
        draft.touch(0o600)
        if isinstance(original := source.connection.driver_connection, sqlite3.Connection):
            with closing(sqlite3.connect(draft)) as pages:
                original.backup(pages)
                # On a full disk, closing would silently leave part of a WAL database in a second file.
                pages.execute("PRAGMA journal_mode=DELETE")
        with engine.begin() as copy:
            if source.dialect.name != "sqlite":
                upgrade(copy, revision_of(source) or "head")
                copy_rows(source, copy)
            yield copy
        draft.replace(path)
    except OSError as error:
        raise UnavailableError("system_error", path=str(path), reason=error.strerror) from None
    except sqlite3.Error as error:
        raise UnavailableError("system_error", path=str(path), reason=error) from error
    finally:
        _remove_drafts(path.absolute().parent)


def copy_rows(source: sa.Connection, target: sa.Connection) -> None:
    """Fill the target's empty tables. The source has the same ones."""
    take_your_time(source)
    tables = sa.MetaData()
    tables.reflect(target)
    target.execute(tables.tables["server_values"].delete())
    for table in tables.sorted_tables:
        if table.name != "alembic_version":
            rows = source.execute(table.select().execution_options(yield_per=_ROWS_AT_ONCE))
            for part in rows.mappings().partitions():
                target.execute(table.insert(), [dict(row) for row in part])


def _remove_drafts(folder: Path) -> None:
    """This process's, and those of any that was killed. Version 1.1 kept its own in a hidden folder."""
    with suppress(OSError):
        for path in list(folder.iterdir()):
            if draft := _DRAFT_NAME.fullmatch(path.name):
                process = int(draft["process"])
                if process == os.getpid() or not psutil.pid_exists(process):
                    path.unlink()
            elif path.name.startswith(".yam-") and (path / "copy.db").is_file():
                shutil.rmtree(path)
