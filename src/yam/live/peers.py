"""The other processes on the same PostgreSQL database: their news, and whether they are alive."""

import asyncio
import json
from collections.abc import Callable, Mapping
from typing import Any

from yam.live.times import steady_ms
from yam.store import Database
from yam.store.games import News
from yam.store.keys import new_id

# A death is noticed within the second of lag that a clock forgives, so before anyone is skipped for it.
_PULSE_S = 0.15
_SILENCE_MS = 700


class Peers:
    def __init__(
        self,
        database: Database,
        *,
        on_change: Callable[[News], None],
        on_message: Callable[[str, Mapping[str, Any]], None],
        on_death: Callable[[], None],
        on_gap: Callable[[], None],
    ) -> None:
        """`on_gap` is called when news may have been missed."""
        from yam.store.channel import Channel  # psycopg is an extra.

        self._on_message, self._on_death = on_message, on_death
        self._name = new_id()
        self._heard_at_ms: dict[str, int] = {}
        soon = asyncio.get_running_loop().call_soon_threadsafe
        self._channel = Channel(
            database,
            on_listening=lambda: soon(on_gap),
            on_lost=lambda: soon(on_gap),
            on_change=lambda news: soon(on_change, news),
            on_message=lambda payload: soon(self._hear, payload),
        )
        self._pulse = asyncio.create_task(self._keep_pulse())

    def send(self, game_id: str, message: Mapping[str, Any]) -> None:
        if self._heard_at_ms:
            self._channel.send(json.dumps([self._name, game_id, message]))

    def _check_alive(self) -> None:
        """Report any process that has gone silent."""
        alive = {name: at for name, at in self._heard_at_ms.items() if steady_ms() - at < _SILENCE_MS}
        some_died, self._heard_at_ms = len(alive) < len(self._heard_at_ms), alive
        if some_died:
            self._on_death()

    async def close(self) -> None:
        self._pulse.cancel()
        await asyncio.to_thread(self._channel.close)

    def _hear(self, payload: str) -> None:
        name, game_id, message = json.loads(payload)
        if name != self._name:
            self._heard_at_ms[name] = steady_ms()
            if game_id:
                self._on_message(game_id, message)

    async def _keep_pulse(self) -> None:
        while True:
            self._channel.send(json.dumps([self._name, None, None]))
            await asyncio.sleep(_PULSE_S)
            self._check_alive()
