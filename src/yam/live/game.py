"""One game in memory. Changes queue up, and each is on disk before anyone hears of it."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Protocol

from yam.live.times import steady_ms
from yam.live.writer import Writer
from yam.rules import IllegalError, YamError
from yam.store import Database, NotFoundError, UnavailableError, games
from yam.store.games import Append, Header, News, Receipt, Stored
from yam.table import Clocks, ForbiddenError, Game, Table
from yam.table.codec import entry_from_dict
from yam.table.replay import replay
from yam.table.view import State, state_of

# Each lost race means that another process moved the game on, so this many in a row is no accident.
_MOST_ATTEMPTS = 20


class BadTokenError(YamError):
    """The token holds no seat in this game."""


class Watcher(Protocol):
    """A socket or a terminal. None of these calls may block."""

    def show(self, state: State) -> None: ...

    def relay(self, message: Mapping[str, Any]) -> None:
        """A hold or a charm."""

    def game_deleted(self) -> None: ...


class LiveGame:
    def __init__(
        self,
        stored: Stored,
        database: Database,
        writer: Writer,
        *,
        on_change: Callable[["LiveGame"], None],
        on_outage: Callable[[], None],
    ) -> None:
        self._stored = _without_entries(stored)
        self._database, self._writer = database, writer
        self._on_change, self._on_outage = on_change, on_outage
        self._queue = asyncio.Lock()
        self._holds: dict[int, Mapping[str, Any]] = {}
        self.clocks = Clocks().following(self.table, steady_ms())
        self.watchers: set[Watcher] = set()
        self.used_at_ms = steady_ms()

    @property
    def header(self) -> Header:
        return self._stored.header

    @property
    def game(self) -> Game:
        """The game with no entries, so that those of a game derived from it are the new ones."""
        return self._stored.game

    @property
    def table(self) -> Table:
        return self._stored.game.table

    @property
    def grants(self) -> Mapping[str, str]:
        return self._stored.grants

    @property
    def busy(self) -> bool:
        return self._queue.locked()

    @property
    def holds(self) -> list[Mapping[str, Any]]:
        """The hold messages that still apply, for a watcher who has just come."""
        steps = [seat.step for seat in self.table.seats]
        return [hold for seat, hold in self._holds.items() if steps[seat : seat + 1] == [hold["step"]]]

    def state(self) -> State:
        ids = self.header
        return state_of(
            self.table,
            self.clocks,
            steady_ms(),
            game_id=ids.id,
            watch=games.watch_id(ids.id),
            code=ids.code,
            next_id=ids.next_id,
        )

    def players_of(self, token_hash: str) -> frozenset[str]:
        players = frozenset(player for player, held in self.grants.items() if held == token_hash)
        if not players:
            raise BadTokenError("bad_token")
        return players

    async def check_token(self, token_hash: str) -> None:
        if token_hash not in self.grants.values():
            await self.catch_up()  # Another process may have just seated her.
        self.players_of(token_hash)

    def change_to(self, game: Game, grants: Mapping[str, str] | None = None) -> Append:
        """What to store for this game to become `game`. Its short code dies with the lobby."""
        header = self.header if game.table.status == "lobby" else replace(self.header, code=None)
        return Append(header, game, grants)

    async def transact(self, decide: Callable[[], Append | None], receipt: Receipt | None = None) -> None:
        """Decide on the game as it is, store the change, then tell everyone.

        Memory can be behind the disk, never ahead of it. So a decision that loses a race is made again, and
        a refusal stands only once the disk has confirmed that the game has not moved on.
        """
        async with self._queue:
            try:
                for _ in range(_MOST_ATTEMPTS):
                    if await self._attempt(decide, receipt):
                        return
            except UnavailableError:
                self._on_outage()
                raise
        raise UnavailableError("server_busy")

    async def catch_up(self, news: News | None = None) -> None:
        """Take in what other processes have stored: from their news if it says enough, else from the disk."""
        async with self._queue:
            if news and 0 < news.seq <= self.table.seq:
                return
            if news and news.events and news.seq - len(news.events) == self.table.seq:
                table = replay(self.table.rules, map(entry_from_dict, news.events), self.table)
                change = self.change_to(Game(table, self.game.secret))
                self._become(Stored(change.header, change.game, self.grants))
            else:
                await self._reload()

    def restart_clocks(self, extra_ms: int = 0) -> None:
        self.clocks = Clocks().following(self.table, steady_ms() + extra_ms)
        self._tell()

    def relay(self, message: Mapping[str, Any], sender: Watcher | None = None) -> None:
        if message["type"] == "hold":
            self._holds[message["seat"]] = message
        for watcher in tuple(self.watchers):
            if watcher is not sender:
                watcher.relay(message)

    async def _attempt(self, decide: Callable[[], Append | None], receipt: Receipt | None) -> bool:
        refusal = None
        try:
            change = decide()
        except YamError as error:
            refusal = error
        else:
            if change is None:
                return True
            if await self._writer.append(replace(change, receipt=receipt)):
                grants = self.grants if change.grants is None else change.grants
                self._become(Stored(change.header, change.game, grants))
                return True
        # The receipt is read first, so that the reload includes whatever it vouches for.
        digest = None
        if receipt:
            digest = await asyncio.to_thread(
                games.receipt_digest, self._database, self.header.id, receipt.key
            )
        if await self._reload():
            return False
        if receipt and digest:
            if digest == receipt.digest:
                return True
            if not isinstance(refusal, BadTokenError | ForbiddenError):
                raise IllegalError("id_reused")
        if refusal:
            raise refusal
        return False

    async def _reload(self) -> bool:
        try:
            stored = await asyncio.to_thread(games.load, self._database, self.header.id, self._stored)
        except NotFoundError:
            for watcher in tuple(self.watchers):
                watcher.game_deleted()
            raise
        if stored is self._stored:
            return False
        self._become(stored)
        return True

    def _become(self, stored: Stored) -> None:
        self._stored = _without_entries(stored)
        self.used_at_ms = steady_ms()
        self.clocks = self.clocks.following(self.table, steady_ms())
        self._tell()

    def _tell(self) -> None:
        self._on_change(self)
        if self.watchers:
            state = self.state()
            for watcher in tuple(self.watchers):
                watcher.show(state)


def _without_entries(stored: Stored) -> Stored:
    return Stored(stored.header, Game(stored.game.table, stored.game.secret), stored.grants)


def for_spectators(state: State) -> State:
    """The state less whatever would let its reader take a seat."""
    shown = state.copy()
    del shown["id"], shown["code"]
    shown["next"] = state["next"] and games.watch_id(state["next"])
    return shown
