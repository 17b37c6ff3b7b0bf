"""Group commit: whatever arrives while the disk is busy goes into the next transaction."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from yam.live.ports import Append
from yam.store import games
from yam.store.database import Database

# A commit costs about as much processor time as three moves. Once moves queue up, a short wait makes fewer,
# larger commits; a lone table never waits.
_GATHER_S = 0.008


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        # A thread of its own, so that a commit never waits behind a slow read.
        self._thread = ThreadPoolExecutor(1, "yam-writer")
        self._waiting: list[tuple[Append, asyncio.Future[bool]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def append(self, change: Append) -> bool:
        """True once the change is on disk; False if it lost a race or repeats a request."""
        outcome: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((change, outcome))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await outcome

    async def close(self) -> None:
        if self._draining:
            await self._draining
        self._thread.shutdown()

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            changes = [change for change, _ in batch]
            try:
                accepted = await asyncio.get_running_loop().run_in_executor(
                    self._thread, self._commit, changes
                )
            except Exception as error:
                for _, outcome in batch:
                    if not outcome.cancelled():
                        outcome.set_exception(error)
            else:
                for (_, outcome), stored in zip(batch, accepted, strict=True):
                    if not outcome.cancelled():
                        outcome.set_result(stored)
            if self._waiting or len(batch) > 1:
                await asyncio.sleep(_GATHER_S)

    def _commit(self, changes: list[Append]) -> list[bool]:
        with self._database.write() as connection:
            return games.append(connection, changes)
