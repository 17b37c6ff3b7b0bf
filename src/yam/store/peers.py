"""The other processes on the same PostgreSQL database: their news, and whether they are alive."""

import asyncio
import json
import time

from yam.live.keys import new_id
from yam.live.ports import Listener, Message
from yam.store.database import Database

# A death is noticed within the second of lag that a clock forgives, so before anyone is skipped for it.
_PULSE_S = 0.15
_SILENCE_S = 0.7


class Peers:
    def __init__(self, database: Database, listener: Listener) -> None:
        from yam.store.channel import Channel  # psycopg is an extra.

        self._listener, self._name = listener, new_id()
        self._heard_at_s: dict[str, float] = {}
        soon = asyncio.get_running_loop().call_soon_threadsafe
        self._channel = Channel(
            database,
            on_gap=lambda: soon(listener.recover),
            on_change=lambda news: soon(listener.hear_change, news),
            on_message=lambda payload: soon(self._hear, payload),
        )

    def send(self, game_id: str, message: Message) -> None:
        if self._heard_at_s:
            self._channel.send(json.dumps([self._name, game_id, message]))

    async def keep_pulse(self) -> None:
        """Show that this process lives, and report any that has gone silent, until cancelled."""
        try:
            while True:
                self._channel.send(json.dumps([self._name, None, None]))
                await asyncio.sleep(_PULSE_S)
                alive = {
                    name: at for name, at in self._heard_at_s.items() if time.monotonic() - at < _SILENCE_S
                }
                some_died, self._heard_at_s = len(alive) < len(self._heard_at_s), alive
                if some_died:
                    self._listener.hear_death()
        finally:
            await asyncio.to_thread(self._channel.close)

    def _hear(self, payload: str) -> None:
        name, game_id, message = json.loads(payload)
        if name != self._name:
            self._heard_at_s[name] = time.monotonic()
            if game_id:
                self._listener.hear_message(game_id, message)
