"""One game in memory. Changes queue up, and each is on disk before anyone hears of it."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Protocol

from yam.live.changes import Differ
from yam.live.errors import BadTokenError, NotFoundError, UnavailableError
from yam.live.keys import watch_id
from yam.live.ports import Append, Clock, Message, News, Receipt, Store, Stored
from yam.live.presence import Presence
from yam.live.rate import Rate
from yam.rules import IllegalError, YamError
from yam.table import Clocks, Command, ForbiddenError, Table, authorize
from yam.table.codec import entry_from_dict
from yam.table.game import Draft
from yam.table.replay import replay
from yam.table.view import State, state_of

CHARM_BURST, CHARM_EVERY_S = 3, 4
# Each lost race means that another process moved the game on, so this many in a row is no accident.
_MOST_ATTEMPTS = 20


class Watcher(Protocol):
    """A socket or a terminal. None of these calls may block."""

    spectator: bool

    def show(self, state: State) -> None: ...

    def relay(self, message: Message) -> None:
        """A hold or a charm."""

    def game_deleted(self) -> None: ...


class LiveGame:
    def __init__(
        self,
        stored: Stored,
        store: Store,
        clock: Clock,
        *,
        on_change: Callable[["LiveGame"], None],
        on_outage: Callable[[], None],
    ) -> None:
        self._store, self._clock = store, clock
        self._on_change, self._on_outage = on_change, on_outage
        self._queue = asyncio.Lock()
        self._watch_id = watch_id(stored.ids.id)
        self._holds: dict[int, Message] = {}
        self._last_shown: tuple[Table, State] | None = None
        self.clocks, self.differ = Clocks(), Differ()
        self.charms = Rate(CHARM_BURST, CHARM_EVERY_S, clock)
        self.watchers: set[Watcher] = set()
        self.presence = Presence(clock, lambda report: store.broadcast(self.ids.id, report), self._tell)
        self._take(stored)

    @property
    def busy(self) -> bool:
        return self._queue.locked()

    @property
    def holds(self) -> list[Message]:
        """The hold messages that still apply, for a watcher who has just come."""
        steps = [seat.step for seat in self.table.seats]
        return [hold for seat, hold in self._holds.items() if steps[seat : seat + 1] == [hold["step"]]]

    def state(self, *, spectator: bool = False) -> State:
        ids, now_ms = self.ids, self._clock.steady_ms()
        state = state_of(
            self.table,
            self.clocks,
            now_ms,
            game_id=ids.id,
            watch=self._watch_id,
            code=ids.code,
            next_id=ids.next_id,
            absent=self.presence.absent,
            earlier=self._last_shown,
        )
        self._last_shown = self.table, state
        if spectator:  # She gets nothing that would let her take a seat.
            del state["id"], state["code"]
            state["next"] = ids.next_id and watch_id(ids.next_id)
        return state

    def authorize(self, command: Command, token_hash: str) -> frozenset[str]:
        """Refuse a command that is not this token's to give. Returns the players whose seats it holds."""
        players = self.players_of(token_hash)
        authorize(self.table, command, players, self.presence.waited_until_ms(), self.presence.absent)
        return players

    def players_of(self, token_hash: str) -> frozenset[str]:
        if not (players := self.held_by(token_hash)):
            raise BadTokenError("bad_token")
        return players

    def held_by(self, token_hash: str) -> frozenset[str]:
        return frozenset(player for player, held in self.grants.items() if held == token_hash)

    def hear_from(self, token_hash: str, looking: bool | None = None) -> None:
        self.presence.hear(self.held_by(token_hash), looking)

    def change_to(self, game: Draft, grants: Mapping[str, str] | None = None) -> Append:
        """What to store for this game to become `game`. Its short code dies with the lobby."""
        ids = self.ids if game.table.status == "lobby" else replace(self.ids, code=None)
        return Append(ids, game, grants)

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
                self._become(self.change_to(Draft(table, self.game.secret)).outcome(self.grants))
            else:
                await self._reload()

    def restart_clocks(self, extra_ms: int = 0) -> None:
        self.clocks = Clocks().following(self.table, self._clock.steady_ms() + extra_ms)
        self._tell()

    def share(self, message: Message, sender: Watcher) -> None:
        """Pass a message to the game's other watchers, on every process."""
        self.relay(message, sender)
        self._store.broadcast(self.ids.id, message)

    def relay(self, message: Message, sender: Watcher | None = None) -> None:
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
            if await self._store.append(replace(change, receipt=receipt)):
                self._become(change.outcome(self.grants))
                return True
        # The receipt is read first, so that the reload includes whatever it vouches for.
        digest = receipt and await self._store.receipt_digest(self.ids.id, receipt.key)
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
            stored = await self._store.load(self.ids.id, self._stored)
        except NotFoundError:
            for watcher in tuple(self.watchers):
                watcher.game_deleted()
            raise
        if stored is self._stored:
            return False
        self._become(stored)
        return True

    def _become(self, stored: Stored) -> None:
        before, holds = self.table.seats, self.holds
        self._take(stored)
        self._tell()
        for hold in (hold for hold in holds if before[hold["seat"]].position.throws):
            # A skip that passes is a new step with the same dice, which stay held.
            was, seat = before[hold["seat"]], self.table.seats[hold["seat"]]
            if seat.step != was.step and seat.position == was.position:
                self.relay({**hold, "step": seat.step})

    def _take(self, stored: Stored) -> None:
        self._stored, self.ids, self.game, self.grants = stored, stored.ids, stored.game, stored.grants
        self.table, self.used_at_ms = stored.game.table, self._clock.steady_ms()
        self.clocks = self.clocks.following(self.table, self.used_at_ms)
        self.presence.follow(self.grants)

    def _tell(self) -> None:
        self._on_change(self)
        for spectator in {watcher.spectator for watcher in self.watchers}:
            state = self.state(spectator=spectator)
            for watcher in [watcher for watcher in self.watchers if watcher.spectator == spectator]:
                watcher.show(state)
