"""WebSockets, as links for `yam.live`, which holds the protocol."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress

from fastapi import APIRouter
from pydantic_core import to_json
from starlette.websockets import WebSocket, WebSocketDisconnect

from yam.live import Connection, LiveGame
from yam.live.connection import NOT_FOUND, OVER_LIMIT
from yam.live.errors import LimitError, NotFoundError
from yam.live.ports import Message
from yam.rules import YamError
from yam.server.context import caller_address, caller_language, services
from yam.server.outbox import TRY_LATER, Outbox
from yam.server.refusals import reason

router = APIRouter()


@router.websocket("/api/games/{id}/live")
async def play(socket: WebSocket, id: str) -> None:
    await _serve(socket, lambda: services(socket).hub.open(id), spectator=False)


@router.websocket("/api/watch/{watch}/live")
async def spectate(socket: WebSocket, watch: str) -> None:
    await _serve(socket, lambda: services(socket).hub.open_watched(watch), spectator=True)


async def _serve(socket: WebSocket, find: Callable[[], Awaitable[LiveGame]], *, spectator: bool) -> None:
    link = _SocketLink(socket)
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            with services(socket).limits.socket(caller_address(socket)):
                await link.carry(await find(), spectator=spectator)
        except YamError as error:
            await socket.send_json({"type": "error", "id": None, "error": link.reason(error)})
            await socket.close({NotFoundError: NOT_FOUND, LimitError: OVER_LIMIT}.get(type(error), TRY_LATER))


class _SocketLink(Outbox):
    def __init__(self, socket: WebSocket) -> None:
        super().__init__(socket)
        self._services, self._lang = services(socket), caller_language(socket)

    async def carry(self, live: LiveGame, *, spectator: bool) -> None:
        parts, light = self._services, self._socket.query_params.get("changes") == "1"
        connection = Connection(self, live, parts.requests, parts.clock, spectator=spectator, light=light)
        delivering = asyncio.create_task(self.deliver())
        try:
            while (message := await self._socket.receive())["type"] == "websocket.receive":
                if not self.closing:
                    await connection.receive(message.get("text") or "")
        finally:
            connection.close()
            delivering.cancel()

    def send(self, message: Message) -> None:
        # An error may quote half a surrogate pair, which only `json` can write.
        self.put(json.dumps(message) if message["type"] == "error" else to_json(message).decode())

    def reason(self, error: YamError) -> Message:
        return reason(error, self._lang)

    def count_new_game(self) -> None:
        self._services.limits.new_games.spend(caller_address(self._socket))
