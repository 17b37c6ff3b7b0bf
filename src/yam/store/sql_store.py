"""The store that `yam.live` is handed: the blocking calls on games, each made from a thread."""

from asyncio import Lock, sleep, to_thread
from contextlib import suppress
from typing import TYPE_CHECKING

from yam.live.errors import UnavailableError
from yam.live.ports import Append, Listener, Message, News, Stored
from yam.store import game_lookup, games
from yam.store.database import Database
from yam.store.unplayed import Unplayed
from yam.store.writer import Writer

if TYPE_CHECKING:
    from yam.store.peers import Peers

POLL_S = 1
_EVENTS_A_SLICE = 12


class SqlStore:
    def __init__(self, database: Database, *, always_running: bool = True) -> None:
        """A host whose event loop stops at times must say so, or its peers would take it for dead."""
        self._database, self._writer = database, Writer(database)
        self._has_peers = database.is_postgres and always_running
        self._peers: Peers | None = None
        self._replaying = Lock()

    async def aclose(self) -> None:
        await self._writer.close()

    async def append(self, change: Append) -> bool:
        return await self._writer.append(change)

    async def load(self, game_id: str, known: Stored | None = None) -> Stored:
        found = await to_thread(games.read, self._database, game_id, known)
        if not isinstance(found, Unplayed):
            return found
        # Threads that replay would fight the tables for the GIL. Here each turn of the loop does one slice,
        # however many games are opening, and they take turns, so that a long one holds up no other.
        is_long = len(found.texts) > _EVENTS_A_SLICE
        while is_long and found.texts:
            async with self._replaying:
                found.play(_EVENTS_A_SLICE)
                await sleep(0)
        return found.finish()

    async def receipt_digest(self, game_id: str, key: str) -> str | None:
        return await to_thread(games.receipt_digest, self._database, game_id, key)

    async def find_watched(self, watch_id: str) -> str:
        return await to_thread(game_lookup.find_watched, self._database, watch_id)

    async def free_code(self) -> str:
        return await to_thread(game_lookup.free_code, self._database)

    async def probe(self, now_ms: int) -> None:
        if self._peers:
            self._peers.check()
        await to_thread(games.probe, self._database, now_ms)

    async def listen(self, listener: Listener) -> None:
        if self._has_peers:
            from yam.store.peers import Peers  # psycopg is an extra.

            self._peers = Peers(self._database, listener)
            await self._peers.keep_pulse()
        else:
            await self._keep_polling(listener)

    def broadcast(self, game_id: str, message: Message) -> None:
        if self._peers:
            self._peers.send(game_id, message)

    async def _keep_polling(self, listener: Listener) -> None:
        """SQLite announces nothing, yet a command may change a game that is held here."""
        while True:
            await sleep(POLL_S)
            with suppress(UnavailableError):
                seqs = await to_thread(games.latest_seqs, self._database, list(listener))
                for game_id, seq in seqs.items():
                    listener.hear_change(News(game_id, seq))
