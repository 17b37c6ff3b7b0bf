"""LISTEN and NOTIFY between the processes that share a PostgreSQL database."""

import json
import logging
import queue
import threading
from collections.abc import Callable
from contextlib import suppress

import psycopg

from yam.live.ports import News
from yam.store.database import Database, postgres_timeouts
from yam.store.games import CHANGES_CHANNEL

MESSAGES_CHANNEL = "yam_messages"
_RETRY_S = 0.25
_WAITING_MESSAGES = 10_000

log = logging.getLogger(__name__)


class Channel:
    """Two threads, one that listens and one that speaks. Callbacks run on the first.

    Nothing is replayed after a lost connection, so `on_gap` is called when one is lost and when one is made.
    """

    def __init__(
        self,
        database: Database,
        *,
        on_gap: Callable[[], object],
        on_change: Callable[[News], object],
        on_message: Callable[[str], object],
    ) -> None:
        self._url = database.url
        self._on_gap, self._on_change, self._on_message = on_gap, on_change, on_message
        self._outbox: queue.Queue[str] = queue.Queue(_WAITING_MESSAGES)
        self._closing = threading.Event()
        self._threads = [
            threading.Thread(target=self._keep_up, args=(job,), daemon=True)
            for job in (self._listen, self._speak)
        ]
        for thread in self._threads:
            thread.start()

    def send(self, message: str) -> None:
        """Pass a message of under 8,000 bytes to every process, this one included. It may be lost."""
        with suppress(queue.Full):
            self._outbox.put_nowait(message)

    def close(self) -> None:
        self._closing.set()
        for thread in self._threads:
            thread.join(1)

    def _keep_up(self, job: Callable[[psycopg.Connection], None]) -> None:
        address = self._url.render_as_string(hide_password=False)
        while not self._closing.is_set():
            try:
                with psycopg.connect(address, autocommit=True, **postgres_timeouts(self._url)) as connection:
                    job(connection)
            except psycopg.Error as error:
                log.debug("No link to the other processes: %s", error)
                self._closing.wait(_RETRY_S)

    def _listen(self, connection: psycopg.Connection) -> None:
        connection.execute(f"LISTEN {CHANGES_CHANNEL}; LISTEN {MESSAGES_CHANNEL}")
        self._on_gap()
        try:
            while not self._closing.is_set():
                for notice in connection.notifies(timeout=_RETRY_S):
                    if notice.channel == MESSAGES_CHANNEL:
                        self._on_message(notice.payload)
                    else:
                        self._on_change(News(*json.loads(notice.payload)))
        except psycopg.Error:
            self._on_gap()
            raise

    def _speak(self, connection: psycopg.Connection) -> None:
        while not self._closing.is_set():
            with suppress(queue.Empty):
                messages = [self._outbox.get(timeout=_RETRY_S)]
                messages += [self._outbox.get_nowait() for _ in range(self._outbox.qsize())]
                connection.execute(
                    "SELECT pg_notify(%s, message) FROM unnest(%s::text[]) message",
                    (MESSAGES_CHANNEL, messages),
                )
