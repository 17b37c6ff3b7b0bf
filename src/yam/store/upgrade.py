"""Bring a database to today's schema, or refuse it."""

from pathlib import Path

import sqlalchemy as sa

from yam.live.errors import UnavailableError

MIGRATIONS = Path(__file__).with_name("migrations")
# Read from the file names, so that an ordinary start does not pay for importing Alembic.
REVISIONS = sorted(path.name.split("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))
_POSTGRES_LOCK = 0x59414D


def revision_of(connection: sa.Connection) -> str | None:
    """None if the database is empty. A newer one, or another program's file, is refused."""
    tables = sa.inspect(connection).get_table_names()
    if "alembic_version" not in tables:
        if tables and connection.dialect.name == "sqlite":
            raise UnavailableError("database_foreign")
        return None
    revision = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    if revision not in REVISIONS:
        raise UnavailableError("database_newer", revision=revision)
    return str(revision)


def take_your_time(connection: sa.Connection) -> None:
    """Lift, for this transaction, the time limits that suit a move."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(
            "SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL lock_timeout = 0"
        )


def wait_for_other_upgrades(connection: sa.Connection) -> None:
    """Of processes that start together, one does the work. On SQLite, any write waits its turn."""
    take_your_time(connection)
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_POSTGRES_LOCK)))


def upgrade(connection: sa.Connection, revision: str = "head") -> None:
    """Migrate within the caller's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)
