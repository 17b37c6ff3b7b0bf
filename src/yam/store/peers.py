"""The other processes on a PostgreSQL database, through LISTEN and NOTIFY: their news, and their pulse."""

import asyncio
import itertools
import json
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import psycopg

from yam.live.errors import UnavailableError
from yam.live.keys import new_id
from yam.live.ports import Listener, Message, News
from yam.store.database import Database
from yam.store.games import CHANGES_CHANNEL
from yam.store.postgres import Connector

MESSAGES_CHANNEL = "yam_messages"
_RETRY_S = 0.25
_WAITING_MESSAGES = 10_000
# A death is noticed within the second of lag that a clock forgives, so before anyone is skipped for it.
_PULSE_S = 0.15
_SILENCE_S = 0.7
# Counted rather than timed, so that a busy event loop does not blame the database.
_MOST_UNHEARD_PULSES = 6


class Peers:
    """Two threads, one that listens and one that speaks. The listener is called on the event loop.

    Nothing is replayed after a lost connection, so it must recover when one is lost and when one is made.
    """

    def __init__(self, database: Database, listener: Listener) -> None:
        self._connector, self._listener, self._name = Connector(database.url), listener, new_id()
        self._serial, self._unheard_pulses = itertools.count(), 0
        self._failure = "LISTEN hears nothing"
        self._soon = asyncio.get_running_loop().call_soon_threadsafe
        self._heard_at_s: dict[str, float] = {}
        self._outbox: queue.Queue[str] = queue.Queue(_WAITING_MESSAGES)
        self._closing = threading.Event()

    def send(self, game_id: str, message: Message) -> None:
        if self._heard_at_s:
            self._say(game_id, message)

    def check(self) -> None:
        """Fail if this process no longer hears its own pulse: the database is frozen, or no news spreads."""
        if self._unheard_pulses > _MOST_UNHEARD_PULSES:
            raise UnavailableError("database_failed", reason=self._failure)

    async def keep_pulse(self) -> None:
        """Show that this process lives, and report any that has gone silent, until cancelled."""
        jobs = (self._listen, self._speak)
        threads = [threading.Thread(target=self._keep_up, args=(job,), daemon=True) for job in jobs]
        for thread in threads:
            thread.start()
        try:
            while True:
                self._say(None, None)
                self._unheard_pulses += 1
                if self._unheard_pulses == _MOST_UNHEARD_PULSES + 1:
                    self._listener.recover()
                await asyncio.sleep(_PULSE_S)
                alive = {
                    name: at for name, at in self._heard_at_s.items() if time.monotonic() - at < _SILENCE_S
                }
                some_died, self._heard_at_s = len(alive) < len(self._heard_at_s), alive
                if some_died:
                    self._listener.hear_death()
        finally:
            self._closing.set()
            for thread in threads:
                await asyncio.to_thread(thread.join, 1)

    def _say(self, game_id: str | None, message: Message | None) -> None:
        """Pass a message of under 8,000 bytes to every process, this one included. It may be lost."""
        with suppress(queue.Full):
            # Numbered, since NOTIFY merges equal messages that are sent together.
            self._outbox.put_nowait(json.dumps([self._name, next(self._serial), game_id, message]))

    def _hear(self, payload: str) -> None:
        name, _, game_id, message = json.loads(payload)
        if name == self._name:
            self._unheard_pulses = 0
        else:
            self._heard_at_s[name] = time.monotonic()
            if game_id:
                self._listener.hear_message(game_id, message)

    def _keep_up(self, job: Callable[[psycopg.Connection], None]) -> None:
        while not self._closing.is_set():
            try:
                with self._connector.connect() as connection:
                    connection.autocommit = True
                    job(connection)
            except (psycopg.Error, UnavailableError) as error:
                self._failure = f"LISTEN or NOTIFY: {error}".splitlines()[0]
                self._closing.wait(_RETRY_S)

    def _listen(self, connection: psycopg.Connection) -> None:
        connection.execute(f"LISTEN {CHANGES_CHANNEL}; LISTEN {MESSAGES_CHANNEL}")
        self._soon(self._listener.recover)
        try:
            while not self._closing.is_set():
                for notice in connection.notifies(timeout=_RETRY_S):
                    if notice.channel == MESSAGES_CHANNEL:
                        self._soon(self._hear, notice.payload)
                    else:
                        self._soon(self._listener.hear_change, News(*json.loads(notice.payload)))
        except psycopg.Error:
            self._soon(self._listener.recover)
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
