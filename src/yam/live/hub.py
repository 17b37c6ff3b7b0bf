"""The games in memory: loading them, letting them go, and riding out a database's absence."""

import asyncio
import logging
from collections.abc import Coroutine, Iterator
from contextlib import suppress
from typing import Any, Self

from yam.live.errors import NotFoundError, UnavailableError
from yam.live.game import LiveGame
from yam.live.ports import Append, Clock, Message, News, Store, Stored, Thinker
from yam.live.timers import Timers
from yam.live.watchdog import Watchdog
from yam.rules import YamError

IDLE_MS = 30_000
# The players of a process that died need this long to notice and reach another.
RECONNECTION_MS = 4000
_SWEEP_S = 5
_PROBE_S = 0.5
_CLOCKS_RESTARTED = {"type": "clocks"}

log = logging.getLogger(__name__)


class Hub:
    """Use it as an async context manager. `Requests` holds what players can ask of its games."""

    def __init__(self, store: Store, clock: Clock, thinker: Thinker, *, bot_pace_s: float = 0) -> None:
        self._store, self._clock, self._thinker, self._bot_pace_s = store, clock, thinker, bot_pace_s
        self._games: dict[str, LiveGame] = {}
        self._timers: dict[LiveGame, Timers] = {}
        self._loading: dict[str, asyncio.Task[LiveGame]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._outages = 0
        self.recovering = False
        """Whether the database failed and has not yet taken a write again."""

    async def __aenter__(self) -> Self:
        self._watchdog = Watchdog(self._clock, self._wake)
        self._spawn(self._keep_sweeping())
        self._spawn(self._store.listen(self))
        return self

    async def __aexit__(self, *_: object) -> None:
        self._watchdog.stop()
        for game in list(self._games.values()):
            self._drop(game)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    async def open(self, game_id: str, *, fresh: bool = True) -> LiveGame:
        """The game, loaded if need be. Commands can do without `fresh`: storing one checks as much."""
        game = self._games.get(game_id)
        if game is None:
            if game_id not in self._loading:
                self._loading[game_id] = asyncio.create_task(self._load(game_id))
            game = await asyncio.shield(self._loading[game_id])
        game.used_at_ms = self._clock.steady_ms()
        if fresh and not self.recovering:
            with suppress(UnavailableError):  # What is in memory is still worth showing.
                await self._catch_up(game)
        return game

    async def open_watched(self, watch_id: str) -> LiveGame:
        return await self.open(await self._store.find_watched(watch_id))

    async def add(self, made: Append) -> LiveGame | None:
        """Store a new game. None if its id or its short code is taken."""
        if not await self._store.append(made):
            return None
        return self._games.get(made.ids.id) or self._keep(made.outcome({}))

    async def note_deletion(self, game_id: str) -> None:
        """Tell its watchers at once. Other processes hear of it from the store."""
        if game := self._games.get(game_id):
            await self._refresh(game, News(game_id, 0))

    def hear_change(self, news: News) -> None:
        game = self._games.get(news.game_id)
        if game and not 0 < news.seq <= game.table.seq:
            self._spawn(self._refresh(game, news))

    def hear_message(self, game_id: str, message: Message) -> None:
        game = self._games.get(game_id)
        if game and message == _CLOCKS_RESTARTED:
            game.restart_clocks()
        elif game and message["type"] == "presence":
            game.presence.learn(message)
        elif game:
            game.relay(message)

    def hear_death(self) -> None:
        self._restart_clocks(RECONNECTION_MS)

    def recover(self) -> None:
        """Skip nobody until the database takes a write, then catch up and give everyone a full clock."""
        self._outages += 1
        if not self.recovering:
            self.recovering = True
            self._spawn(self._wait_for_database())

    async def _load(self, game_id: str) -> LiveGame:
        try:
            stored = await self._store.load(game_id)
            game = self._games.get(game_id) or self._keep(stored)
            game.presence.call_roll()
            if game.clocks.deadlines:
                # This process shows a full clock, so no other may skip on an older one.
                self._store.broadcast(game_id, _CLOCKS_RESTARTED)
            return game
        finally:
            del self._loading[game_id]

    def _keep(self, stored: Stored) -> LiveGame:
        game = LiveGame(stored, self._store, self._clock, on_change=self._follow, on_outage=self.recover)
        self._games[stored.ids.id] = game
        self._timers[game] = Timers(game, self._clock, self._thinker, self._bot_pace_s, self._may_skip)
        self._follow(game)
        return game

    def _drop(self, game: LiveGame) -> None:
        if timers := self._timers.pop(game, None):
            timers.stop()
            game.presence.stop()
            del self._games[game.ids.id]

    def _follow(self, game: LiveGame) -> None:
        if timers := self._timers.get(game):
            timers.follow()

    def _may_skip(self) -> bool:
        return not (self.recovering or self._watchdog.late)

    def _wake(self) -> None:
        self._forgive()
        for game_id, game in self._games.items():
            if game.clocks.deadlines:
                self._store.broadcast(game_id, _CLOCKS_RESTARTED)

    def _forgive(self) -> None:
        """After a time in which nobody could play or be heard."""
        for game in self._games.values():
            game.presence.forgive()
        self._restart_clocks()

    async def _catch_up(self, game: LiveGame, news: News | None = None) -> None:
        try:
            await game.catch_up(news)
        except NotFoundError:
            self._drop(game)
            raise

    async def _refresh(self, game: LiveGame, news: News | None = None) -> None:
        try:
            await self._catch_up(game, news)
        except UnavailableError:
            self.recover()
        except YamError:
            pass  # It was deleted or is damaged, which its next request is told.

    def _restart_clocks(self, extra_ms: int = 0) -> None:
        for game in self._games.values():
            if game.table.settings.clock_s and not game.table.over:
                game.restart_clocks(extra_ms)

    async def _wait_for_database(self) -> None:
        failure = None
        while self.recovering:
            outages = self._outages
            try:
                await self._store.probe(self._clock.wall_ms())
            except UnavailableError as error:
                if failure is None:
                    log.error("The database is failing; clocks are stopped: %s", failure := error)
                await self._clock.sleep(_PROBE_S)
                continue
            for game in list(self._games.values()):
                await self._refresh(game)
            self.recovering = outages != self._outages
            if self.recovering:
                await self._clock.sleep(_PROBE_S)
        if failure:
            log.warning("The database is back; clocks start afresh.")
        self._forgive()

    async def _keep_sweeping(self) -> None:
        while True:
            await self._clock.sleep(_SWEEP_S)
            # Let go of the games that nobody watches and that wait for nothing.
            for game, timers in list(self._timers.items()):
                unused = self._clock.steady_ms() - game.used_at_ms >= IDLE_MS
                if unused and not game.watchers and not game.busy and timers.idle:
                    self._drop(game)

    def _spawn(self, job: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
