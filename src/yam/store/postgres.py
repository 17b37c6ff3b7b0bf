"""PostgreSQL, through connections that give up on a server that has frozen.

A stopped server's kernel still acknowledges every packet, so no TCP timeout ends the wait. A slow answer
proves nothing either, but a server that also takes no new connection is not just busy with that query.
"""

import time
from collections.abc import Callable, Generator
from typing import Any

import psycopg
import sqlalchemy as sa

from yam.live.errors import UnavailableError

_DEFAULTS = {"connect_timeout": 3, "tcp_user_timeout": 10_000, "keepalives_idle": 10}
_SUSPICIOUS_S = 1
# So that those who queued behind a caller who has just waited in vain do not each wait again.
_TAKEN_FOR_FROZEN_S = 1


class _Connection(psycopg.Connection[Any]):
    check_server: Callable[[], None]

    def wait(self, gen: Any, *arguments: Any, **options: Any) -> Any:
        try:
            return super().wait(self._watched(gen), *arguments, **options)
        except psycopg.errors.ConnectionTimeout:
            self.close()
            raise

    def _watched(self, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        """psycopg resumes its generators ten times a second, with a false value if nothing has come."""
        ready, since = None, time.monotonic()
        while True:
            try:
                ready = yield steps.send(ready)
            except StopIteration as done:
                return done.value
            if ready or time.monotonic() > since + _SUSPICIOUS_S:
                if not ready:
                    self.check_server()
                since = time.monotonic()


class Connector:
    def __init__(self, url: sa.URL) -> None:
        # libpq reads a URL otherwise than SQLAlchemy writes one, so it is given keywords.
        _, keywords = url.set(drivername="postgresql+psycopg").get_dialect()().create_connect_args(url)
        self._keywords: dict[str, Any] = {**_DEFAULTS, **keywords, "client_encoding": "UTF8"}
        self._frozen_until = 0.0

    def connect(self) -> psycopg.Connection[Any]:
        connection = self._reach()
        connection.check_server = self._check
        if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
            connection.close()
            raise UnavailableError("database_encoding", encoding=encoding)
        return connection

    def engines(self) -> tuple[sa.Engine, sa.Engine]:
        """One to read, and one to write."""
        reader = _engine(self.connect, 5, "REPEATABLE READ")
        return reader, _engine(self._connect_to_write, 2, "READ COMMITTED")

    def _connect_to_write(self) -> psycopg.Connection[Any]:
        connection = self.connect()
        # A process that freezes in mid-commit must let go of its games, or the others would wait for hours.
        connection.execute("SET idle_in_transaction_session_timeout = '4s'; SET lock_timeout = '10s'")
        connection.commit()
        return connection

    def _reach(self) -> _Connection:
        if time.monotonic() < self._frozen_until:
            raise psycopg.errors.ConnectionTimeout("the server does not answer")
        try:
            return _Connection.connect(**self._keywords)
        except psycopg.errors.ConnectionTimeout:
            self._frozen_until = time.monotonic() + _TAKEN_FOR_FROZEN_S
            raise

    def _check(self) -> None:
        try:
            self._reach().close()
        except psycopg.errors.ConnectionTimeout:
            raise
        except psycopg.Error:
            pass  # A refusal is an answer.


def _engine(connect: Callable[[], object], size: int, isolation: str) -> sa.Engine:
    return sa.create_engine(
        "postgresql+psycopg://",
        creator=connect,
        isolation_level=isolation,
        pool_size=size,
        max_overflow=size,
        pool_pre_ping=True,
        pool_timeout=10,
        hide_parameters=True,
    )
