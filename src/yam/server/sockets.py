"""The live socket: commands, holds and charms come in; states go out."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from fastapi import APIRouter
from pydantic import ValidationError
from pydantic_core import to_json
from starlette.websockets import WebSocket, WebSocketDisconnect

from yam.live import LiveGame, requests
from yam.live.game import for_spectators
from yam.live.times import wall_ms
from yam.rules import MalformedError, YamError
from yam.rules.fields import parse_json
from yam.server import bodies
from yam.server.context import caller_address, caller_language, services
from yam.server.limits import SOCKETS_PER_GAME, LimitError, Rate
from yam.server.outbox import Outbox
from yam.server.refusals import bad_request, reason
from yam.store import NotFoundError
from yam.store.keys import hashed
from yam.table import Command, ForbiddenError, authorize
from yam.table.access import acts_as_host
from yam.table.verbs import may
from yam.table.view import State

HEARTBEAT_S = 1
_HEARTBEAT_TICK_S = 0.05
# Stored commands are paced by the disk. Anything else that a socket sends counts against this.
IDLE_MESSAGE_BURST, IDLE_MESSAGE_EVERY_S = 1000, 0.02
NOT_FOUND, OVER_LIMIT, TRY_LATER = 4404, 4429, 1013

router = APIRouter()


@router.websocket("/api/games/{id}/live")
async def play(socket: WebSocket, id: str) -> None:
    await _serve(socket, lambda: services(socket).hub.open(id), spectator=False)


@router.websocket("/api/watch/{watch}/live")
async def spectate(socket: WebSocket, watch: str) -> None:
    await _serve(socket, lambda: services(socket).hub.open_watched(watch), spectator=True)


async def _serve(socket: WebSocket, find: Callable[[], Awaitable[LiveGame]], *, spectator: bool) -> None:
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            with services(socket).limits.socket(caller_address(socket)):
                # In a task of its own, or each message would wake its way through all the middleware.
                await asyncio.create_task(Connection(socket, await find(), spectator=spectator).run())
        except YamError as error:
            await socket.send_json(
                {"type": "error", "id": None, "error": reason(error, caller_language(socket))}
            )
            await socket.close({NotFoundError: NOT_FOUND, LimitError: OVER_LIMIT}.get(type(error), TRY_LATER))


class _Encoder:
    """Encodes a state once for all the sockets that are shown it in turn."""

    def __init__(self, view: Callable[[State], State]) -> None:
        self._view = view
        self._state: State | None = None
        self._text = ""

    def __call__(self, state: State) -> str:
        if state is not self._state:
            self._state, self._text = state, to_json({"type": "state", "state": self._view(state)}).decode()
        return self._text


_FOR_PLAYERS, _FOR_SPECTATORS = _Encoder(lambda state: state), _Encoder(for_spectators)


class Connection:
    """One socket, as a watcher of its game."""

    def __init__(self, socket: WebSocket, live: LiveGame, *, spectator: bool) -> None:
        self._socket, self._live, self.spectator = socket, live, spectator
        self._services, self._lang = services(socket), caller_language(socket)
        self._outbox = Outbox()
        self._idle_messages = Rate(IDLE_MESSAGE_BURST, IDLE_MESSAGE_EVERY_S)
        self._token = self._token_hash = ""
        self._told_seats: dict[str, Any] | None = None
        self._heartbeat: asyncio.TimerHandle | None = None

    async def run(self) -> None:
        live = self._live
        # Counted apart, so that a crowd of spectators cannot keep a player out.
        alike = (
            isinstance(other, Connection) and other.spectator == self.spectator for other in live.watchers
        )
        if sum(alike) >= SOCKETS_PER_GAME:
            raise LimitError("too_many_sockets")
        live.watchers.add(self)
        delivery = asyncio.create_task(self._deliver())
        try:
            self.show(live.state())
            for hold in live.holds:
                self.relay(hold)
            self._plan_heartbeat()
            while (message := await self._socket.receive())["type"] == "websocket.receive":
                if not self._outbox.closed:
                    await self._answer(message.get("text") or "")
        finally:
            live.watchers.discard(self)
            delivery.cancel()
            if self._heartbeat:
                self._heartbeat.cancel()

    def show(self, state: State) -> None:
        if self._token:
            self._tell_seats()
        self._outbox.put((_FOR_SPECTATORS if self.spectator else _FOR_PLAYERS)(state))

    def relay(self, message: Mapping[str, Any]) -> None:
        self._outbox.put(json.dumps(message))

    def game_deleted(self) -> None:
        self._outbox.close(NOT_FOUND)

    async def _deliver(self) -> None:
        # A socket that has just closed refuses a send with either error; `run` hears of it too.
        with suppress(WebSocketDisconnect, RuntimeError):
            await self._outbox.deliver(self._socket)

    def _beat(self) -> None:
        if self._token:
            self._tell_seats()
        self._outbox.put(f'{{"type":"heartbeat","seq":{self._live.table.seq}}}')
        self._plan_heartbeat()

    def _plan_heartbeat(self) -> None:
        # Sockets share a few ticks: waking once for many costs far less than waking for each.
        loop = asyncio.get_running_loop()
        tick = round((loop.time() + HEARTBEAT_S) / _HEARTBEAT_TICK_S)
        self._heartbeat = loop.call_at(tick * _HEARTBEAT_TICK_S, self._beat)

    def _tell_seats(self) -> None:
        table, grants = self._live.table, self._live.grants
        held = {
            n: seat.player
            for n, seat in enumerate(table.seats)
            if grants.get(seat.player) == self._token_hash
        }
        players = list(held.values())
        seats = {
            "type": "you",
            "seats": list(held),
            "players": players,
            "host": acts_as_host(table, players),
            "may": may(table, players, wall_ms()),
        }
        if seats != self._told_seats:
            self._told_seats = seats
            self.relay(seats)

    async def _answer(self, text: str) -> None:
        command_id = None
        try:
            self._idle_messages.spend("")
        except LimitError as error:
            self.relay({"type": "error", "id": None, "error": reason(error, self._lang)})
            self._outbox.close(OVER_LIMIT)
            return
        try:
            message = parse_json(text)
            if not isinstance(message, dict):
                raise MalformedError("bad_body")
            command_id = message["id"] if isinstance(message.get("id"), str) else None
            await self._carry_out(message)
        except (YamError, ValidationError) as error:
            refusal = error if isinstance(error, YamError) else bad_request(error.errors())
            self.relay({"type": "error", "id": command_id, "error": reason(refusal, self._lang)})

    async def _carry_out(self, message: dict[str, Any]) -> None:
        if self.spectator:
            raise ForbiddenError("watching_only")
        if "token" in message:
            await self._hello(bodies.HelloMessage.model_validate(message).token)
        if message.get("type") == "hold":
            self._pass_on(bodies.HoldMessage.model_validate(message))
        elif message.get("type") == "charm":
            self._pass_on(bodies.CharmMessage.model_validate(message))
        elif "do" in message or "token" not in message:
            await self._command(message)

    async def _hello(self, token: str) -> None:
        self._token, self._token_hash, self._told_seats = token, hashed(token), None
        try:
            await self._live.check_token(self._token_hash)
        finally:
            self._tell_seats()

    async def _command(self, message: dict[str, Any]) -> None:
        await self._live.check_token(self._token_hash)
        body, seq = bodies.CommandBody.model_validate(message), self._live.table.seq
        if body.do == "rematch":
            self._services.limits.new_games.spend(caller_address(self._socket))
        await requests.play(self._services.hub, self._live, body.command(), self._token, body.id)
        self.relay({"type": "ack", "id": body.id, "seq": self._live.table.seq})
        if self._live.table.seq > seq:
            self._idle_messages.refund("")

    def _pass_on(self, message: bodies.HoldMessage | bodies.CharmMessage) -> None:
        live = self._live
        authorize(live.table, Command("play", message.seat), live.players_of(self._token_hash), wall_ms())
        seat = live.table.seats[message.seat]
        if isinstance(message, bodies.CharmMessage):
            live.table.seat(message.target)
            self._services.limits.charms.spend(f"{live.header.id} {seat.player}")
        elif message.step is None:
            message.step = seat.step
        elif message.step < seat.step:
            return  # Those dice have been thrown since.
        self._services.hub.relay(live, message.model_dump(), self)
