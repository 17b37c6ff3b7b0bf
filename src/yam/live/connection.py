"""The socket's protocol, as docs/programmers/api.md describes it. The host carries the messages."""

from typing import Any, Protocol

from yam.live import messages
from yam.live.errors import LimitError
from yam.live.feed import Feed, Outlet
from yam.live.game import LiveGame
from yam.live.keys import hashed
from yam.live.ports import Clock, Message
from yam.live.rate import Allowance
from yam.live.requests import Requests
from yam.rules import MalformedError, YamError
from yam.rules.fields import parse_json
from yam.table import Command, ForbiddenError
from yam.table.access import acts_as_host, only_turns_went_by, overdue_hosts
from yam.table.verbs import may
from yam.table.view import State

SOCKETS_PER_GAME = 64
"""For each token, for those with none, and for spectators, so that no crowd keeps a player out."""
HELLO_WITHIN_MS = 3000
# Stored commands are paced by the disk. Anything else that a socket sends counts against this.
IDLE_MESSAGE_BURST, IDLE_MESSAGE_EVERY_S = 1000, 0.02
NOT_FOUND, OVER_LIMIT = 4404, 4429


class Link(Outlet, Protocol):
    """The way to one client. None of these calls may block."""

    def close(self, code: int) -> None: ...
    def reason(self, error: YamError) -> Message:
        """A refusal's code, and its sentence in the client's language."""

    def count_new_game(self) -> None:
        """Raise `LimitError` if this client has made too many."""


class Connection:
    """One client, as a watcher of its game. It is sent the state at once, and must be closed."""

    def __init__(
        self,
        link: Link,
        live: LiveGame,
        requests: Requests,
        clock: Clock,
        *,
        spectator: bool = False,
        light: bool = False,
    ) -> None:
        self._link, self._live, self._requests, self._clock = link, live, requests, clock
        self.spectator, self._feed = spectator, Feed(link, clock, live.differ if light else None)
        self._idle_messages = Allowance(IDLE_MESSAGE_BURST, IDLE_MESSAGE_EVERY_S, clock)
        self._token = self._token_hash = ""
        self._told_you: Message | None = None
        self._shown, self._told_circumstances = live.table, self._circumstances()
        self._looking: bool | None = None
        """None unless the client says. One that does is heard from only when it speaks."""
        if self._is_one_too_many():
            if spectator:
                raise LimitError("too_many_sockets")
            clock.call_at(clock.steady_ms() + HELLO_WITHIN_MS, self._make_room)
        live.watchers.add(self)
        self.show(live.state(spectator=spectator))
        for hold in live.holds:
            self._feed.send(hold)
        self._heartbeat = clock.call_at(self._feed.next_beat_ms, self._beat)

    def close(self) -> None:
        self._live.watchers.discard(self)
        self._heartbeat.cancel()
        if self._looking is None:
            self._live.hear_from(self._token_hash)
        elif self._looking:
            self._look(looking=False)

    async def receive(self, text: str) -> None:
        try:
            self._idle_messages.spend()
        except LimitError as error:
            self._refuse(None, error)
            self._link.close(OVER_LIMIT)
            return
        command_id = None
        try:
            message = parse_json(text)
            if not isinstance(message, dict):
                raise MalformedError("bad_body")
            command_id = message["id"] if isinstance(message.get("id"), str) else None
            await self._carry_out(message)
        except YamError as error:
            self._refuse(command_id, error)

    def show(self, state: State) -> None:
        before, self._shown = self._shown, self._live.table
        # Working out what she may do would take a sixth of a move's time.
        if not only_turns_went_by(before, self._shown) or self._told_circumstances != self._circumstances():
            self._tell_you()
        self._feed.send({"type": "state", "state": state})

    def relay(self, message: Message) -> None:
        self._feed.send(message)

    def game_deleted(self) -> None:
        self._link.close(NOT_FOUND)

    def _refuse(self, command_id: str | None, error: YamError) -> None:
        self._feed.send({"type": "error", "id": command_id, "error": self._link.reason(error)})

    def _is_one_too_many(self) -> bool:
        held = set(self._live.grants.values())
        rest = (one for one in self._live.watchers if isinstance(one, Connection) and one is not self)
        own, *crowd = ((one.spectator, one._token_hash in held and one._token_hash) for one in (self, *rest))
        return crowd.count(own) >= SOCKETS_PER_GAME

    def _make_room(self) -> None:
        if self in self._live.watchers and self._is_one_too_many():
            self._live.watchers.discard(self)
            self._refuse(None, LimitError("too_many_sockets"))
            self._link.close(OVER_LIMIT)

    def _beat(self) -> None:
        if self._looking is None:
            self._live.hear_from(self._token_hash)
        if self._told_circumstances != self._circumstances():
            self._tell_you()
        self._feed.beat(self._live.table.seq)
        self._heartbeat = self._clock.call_at(self._feed.next_beat_ms, self._beat)

    def _circumstances(self) -> object:
        """All that a `you` depends on, other than the table's events."""
        live = self._live
        return live.grants, live.presence.absent, overdue_hosts(live.table, live.presence.waited_until_ms())

    def _tell_you(self) -> None:
        if not self._token:
            return
        table, grants, at_ms = self._live.table, self._live.grants, self._live.presence.waited_until_ms()
        self._told_circumstances, absent = self._circumstances(), self._live.presence.absent
        held = {
            n: seat.player
            for n, seat in enumerate(table.seats)
            if grants.get(seat.player) == self._token_hash
        }
        players = list(held.values())
        you = {
            "type": "you",
            "seats": list(held),
            "players": players,
            "host": acts_as_host(table, players, absent),
            "may": may(table, players, at_ms, absent),
            "asking": any(grants.get(asked.player) == self._token_hash for asked in table.knocks),
        }
        if you != self._told_you:
            self._told_you = you
            self._feed.send(you)

    async def _carry_out(self, message: dict[str, Any]) -> None:
        if self.spectator:
            raise ForbiddenError("watching_only")
        if "token" in message:
            await self._hello(**messages.read(message, messages.HELLO))
        self._live.hear_from(self._token_hash)
        if message.get("type") == "presence":
            self._look(**messages.read(message, messages.PRESENCE))
        elif message.get("type") == "hold":
            self._hold(**messages.read(message, messages.HOLD))
        elif message.get("type") == "charm":
            self._charm(**messages.read(message, messages.CHARM))
        elif "do" in message or "token" not in message:
            await self._command(message)

    async def _hello(self, token: str) -> None:
        self._token, self._token_hash, self._told_you = token, hashed(token), None
        try:
            await self._requests.check_token(self._live, self._token)
            self._make_room()
        finally:
            self._tell_you()

    async def _command(self, message: Message) -> None:
        if not self._live.held_by(self._token_hash):
            await self._requests.check_token(self._live, self._token)
        (command_id, command), seq = messages.read_command(message), self._live.table.seq
        if command.do == "rematch":
            self._link.count_new_game()
        await self._requests.play(self._live, command, self._token, command_id)
        self._feed.send({"type": "ack", "id": command_id, "seq": self._live.table.seq})
        if self._live.table.seq > seq:
            self._idle_messages.refund()

    def _look(self, looking: bool) -> None:
        self._looking = looking
        tabs = (other for other in self._live.watchers if isinstance(other, Connection))
        hers = (tab for tab in tabs if tab._token_hash == self._token_hash)
        self._live.hear_from(self._token_hash, any(tab._looking for tab in hers))

    def _hold(self, seat: int, hold: tuple[int, ...], step: int | None = None) -> None:
        self._live.authorize(Command("play", seat), self._token_hash)
        current = self._live.table.seats[seat].step
        step = current if step is None else step
        if step >= current:  # Otherwise those dice have been thrown since.
            self._live.share({"type": "hold", "seat": seat, "step": step, "hold": hold}, self)

    def _charm(self, seat: int, target: int, charm: str) -> None:
        live = self._live
        live.authorize(Command("charm", seat), self._token_hash)
        live.table.seat(target)
        live.charms.spend(live.table.seats[seat].player)
        live.share({"type": "charm", "seat": seat, "target": target, "charm": charm}, self)
