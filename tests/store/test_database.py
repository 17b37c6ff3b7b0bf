import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tests.serving import free_port
from tests.store.test_games import made
from tests.table.playing import finish, started
from yam.i18n import language
from yam.store import UnavailableError, open_database, schema


def test_the_migrations_give_the_schema(database):
    with database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_sqlite_commits_are_durable(tmp_path):
    with open_database(str(tmp_path / "a b?#.db")) as database, database.write() as connection:
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        assert [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in pragmas] == ["wal", 2, 1]
    open_database(str(tmp_path / "a b?#.db")).close()


def test_a_newer_schema_is_refused(database, database_url):
    with database.write() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(UnavailableError) as refusal:
        open_database(database_url)
    assert "newer version" in language("en").explain(refusal.value)


def execute(statement):
    def spoil(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute(statement)

    return spoil


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda path: path.write_bytes(b"Dear diary, " * 999), "database_damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-8192]), "database_damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096), "database_damaged"),
        (execute("UPDATE alembic_version SET version_num = '9999'"), "database_newer"),
        (execute("DROP TABLE alembic_version"), "database_foreign"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused_untouched(tmp_path, spoil, code):
    path = tmp_path / "yam.db"
    with open_database(str(path)) as database:
        made(database, finish(started()))
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(UnavailableError) as refusal:
        open_database(str(path))
    assert refusal.value.details["cause"].code == code
    assert path.read_bytes() == before


def test_a_full_disk_is_named(tmp_path):
    with open_database(str(tmp_path / "yam.db")) as database:
        with database.write() as connection:
            connection.exec_driver_sql("PRAGMA max_page_count = 1")
        with pytest.raises(UnavailableError, match="disk_full"):
            made(database, finish(started()))


def test_an_unreachable_postgresql_is_named_without_its_password():
    with pytest.raises(UnavailableError) as refusal:
        open_database(f"postgres://yam:hunter2@127.0.0.1:{free_port()}/yam")
    line = language("en").explain(refusal.value)
    assert "refused" in line
    assert "hunter2" not in line


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_postgresql_that_cannot_hold_every_name_is_refused(postgres, encoding):
    with pytest.raises(UnavailableError) as refusal:
        open_database(postgres.new_database(f"ENCODING '{encoding}' TEMPLATE template0"))
    assert f"encoded in {encoding}, and Yam needs UTF8" in language("en").explain(refusal.value)


def test_a_slow_query_is_not_taken_for_a_frozen_postgresql(postgres, monkeypatch):
    monkeypatch.setattr("yam.store.postgres._SUSPICIOUS_S", 0.01)
    with open_database(postgres.new_database()) as database:
        assert database.scalar(sa.select(sa.literal(7), sa.func.pg_sleep(0.25))) == 7
