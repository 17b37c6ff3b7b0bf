"""The games in memory: loading them, letting them go, and riding out a database's absence."""

import asyncio
import logging
from collections.abc import Coroutine, Mapping
from contextlib import suppress
from typing import Any, Self

from yam.live import thinking
from yam.live.game import LiveGame, Watcher
from yam.live.peers import Peers
from yam.live.timers import Timers
from yam.live.times import steady_ms, wall_ms
from yam.live.writer import Writer
from yam.store import Database, NotFoundError, UnavailableError, games
from yam.store.games import Append, News, Stored
from yam.store.keys import Keymaker

IDLE_MS = 30_000
# The players of a process that died need this long to notice and reach another.
RECONNECTION_MS = 4000
_SWEEP_S = 5
_PROBE_S = 0.5
_POLL_S = 1
_CLOCKS_RESTARTED = {"type": "clocks"}

log = logging.getLogger(__name__)


class Hub:
    """Use it as an async context manager. `yam.live.requests` holds what players can ask of it."""

    def __init__(self, database: Database, *, bot_pace_s: float = 0, always_running: bool = True) -> None:
        """A hub whose event loop stops at times must say so, or other processes would mourn it each time."""
        self._always_running = always_running
        self.database = database
        self.keys = Keymaker(database)
        self.workers = thinking.Workers()
        self._bot_pace_s = bot_pace_s
        self._writer = Writer(database)
        self._games: dict[str, LiveGame] = {}
        self._timers: dict[LiveGame, Timers] = {}
        self._loading: dict[str, asyncio.Task[LiveGame]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._peers: Peers | None = None
        self._outages = 0
        self._recovering = False

    async def __aenter__(self) -> Self:
        self._spawn(self._keep_sweeping())
        if not self.database.is_postgres:
            self._spawn(self._keep_polling())
        elif self._always_running:
            self._peers = Peers(
                self.database,
                on_change=self._hear_change,
                on_message=self._hear_message,
                on_death=lambda: self._restart_clocks(RECONNECTION_MS),
                on_gap=self._recover,
            )
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._peers:
            await self._peers.close()
        for game in list(self._games.values()):
            self._drop(game)
        for task in self._tasks:
            task.cancel()
        await self._writer.close()
        self.workers.stop()

    def __len__(self) -> int:
        return len(self._games)

    @property
    def recovering(self) -> bool:
        """Whether the database failed and has not yet taken a write again."""
        return self._recovering

    async def open(self, game_id: str, *, fresh: bool = True) -> LiveGame:
        """The game, loaded if need be. Commands can do without `fresh`: storing one checks as much."""
        game = self._games.get(game_id)
        if game is None:
            if game_id not in self._loading:
                self._loading[game_id] = asyncio.create_task(self._load(game_id))
            game = await asyncio.shield(self._loading[game_id])
        game.used_at_ms = steady_ms()
        if fresh:
            with suppress(UnavailableError):  # What is in memory is still worth showing.
                await self._catch_up(game)
        return game

    async def open_watched(self, watch_id: str) -> LiveGame:
        return await self.open(await asyncio.to_thread(games.find_watched, self.database, watch_id))

    async def add(self, made: Append) -> LiveGame | None:
        """Store a new game. None if its id or its short code is taken."""
        if not await self._writer.append(made):
            return None
        return self._games.get(made.header.id) or self._keep(
            Stored(made.header, made.game, made.grants or {})
        )

    async def delete(self, game_id: str) -> None:
        await asyncio.to_thread(games.delete, self.database, game_id)
        self._hear_change(News(game_id, 0))

    def relay(self, game: LiveGame, message: Mapping[str, Any], sender: Watcher) -> None:
        """Pass a message to a game's other watchers, on every process."""
        game.relay(message, sender)
        if self._peers:
            self._peers.send(game.header.id, message)

    def sweep(self, now_ms: int) -> None:
        """Let go of the games that nobody watches and that wait for nothing."""
        for game, timers in list(self._timers.items()):
            if now_ms - game.used_at_ms >= IDLE_MS and not game.watchers and not game.busy and timers.idle:
                self._drop(game)

    async def _load(self, game_id: str) -> LiveGame:
        try:
            stored = await asyncio.to_thread(games.load, self.database, game_id)
            game = self._games.get(game_id) or self._keep(stored)
            if self._peers and game.clocks.deadlines:
                # This process shows a full clock, so no other may skip on an older one.
                self._peers.send(game_id, _CLOCKS_RESTARTED)
            return game
        finally:
            del self._loading[game_id]

    def _keep(self, stored: Stored) -> LiveGame:
        game = LiveGame(stored, self.database, self._writer, on_change=self._follow, on_outage=self._recover)
        self._games[stored.header.id] = game
        self._timers[game] = Timers(game, self.workers, self._bot_pace_s, self._may_skip)
        self._follow(game)
        return game

    def _drop(self, game: LiveGame) -> None:
        if timers := self._timers.pop(game, None):
            timers.stop()
            del self._games[game.header.id]

    def _follow(self, game: LiveGame) -> None:
        if timers := self._timers.get(game):
            timers.follow()

    def _may_skip(self) -> bool:
        return not self._recovering

    async def _catch_up(self, game: LiveGame, news: News | None = None) -> None:
        try:
            await game.catch_up(news)
        except NotFoundError:
            self._drop(game)
            raise

    async def _refresh(self, game: LiveGame, news: News | None = None) -> None:
        try:
            await self._catch_up(game, news)
        except NotFoundError:
            pass
        except UnavailableError:
            self._recover()

    def _hear_change(self, news: News) -> None:
        game = self._games.get(news.game_id)
        if game and not 0 < news.seq <= game.table.seq:
            self._spawn(self._refresh(game, news))

    def _hear_message(self, game_id: str, message: Mapping[str, Any]) -> None:
        game = self._games.get(game_id)
        if game and message == _CLOCKS_RESTARTED:
            game.restart_clocks()
        elif game:
            game.relay(message)

    def _restart_clocks(self, extra_ms: int = 0) -> None:
        for game in self._games.values():
            if game.table.settings.clock_s and not game.table.over:
                game.restart_clocks(extra_ms)

    def _recover(self) -> None:
        """Skip nobody until the database takes a write, then catch up and give everyone a full clock."""
        self._outages += 1
        if not self._recovering:
            self._recovering = True
            self._spawn(self._wait_for_database())

    async def _wait_for_database(self) -> None:
        failure = None
        while self._recovering:
            outages = self._outages
            try:
                await asyncio.to_thread(games.probe, self.database, wall_ms())
            except UnavailableError as error:
                if failure is None:
                    log.error("The database is failing; clocks are stopped: %s", failure := error)
                await asyncio.sleep(_PROBE_S)
                continue
            for game in list(self._games.values()):
                await self._refresh(game)
            self._recovering = outages != self._outages
            if self._recovering:
                await asyncio.sleep(_PROBE_S)
        if failure:
            log.warning("The database is back; clocks start afresh.")
        self._restart_clocks()

    async def _keep_polling(self) -> None:
        """SQLite announces nothing, yet a command or a second server may change a game that is held here."""
        while True:
            await asyncio.sleep(_POLL_S)
            with suppress(UnavailableError):
                seqs = await asyncio.to_thread(games.latest_seqs, self.database, list(self._games))
                for game_id, seq in seqs.items():
                    self._hear_change(News(game_id, seq))

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_S)
            self.sweep(steady_ms())

    def _spawn(self, job: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
