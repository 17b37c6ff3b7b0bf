"""The way down one socket. A slow reader fills its own queue and delays nobody."""

import asyncio
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

MOST_WAITING_CHARACTERS = 1024 * 1024
TRY_LATER = 1013


class Outbox:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        # Texts, and last of all the code to close with.
        self._queue: asyncio.Queue[str | int] = asyncio.Queue()
        self._waiting_characters = 0
        self.closing = False

    def put(self, text: str) -> None:
        if self._waiting_characters > MOST_WAITING_CHARACTERS:
            self.close(TRY_LATER)  # It will reconnect, and get the current state.
        if not self.closing:
            self._waiting_characters += len(text)
            self._queue.put_nowait(text)

    def close(self, code: int) -> None:
        if not self.closing:
            self.closing = True
            self._queue.put_nowait(code)

    async def deliver(self) -> None:
        # A socket that has just closed refuses with either error.
        with suppress(WebSocketDisconnect, RuntimeError):
            while isinstance(item := await self._queue.get(), str):
                await self._socket.send_text(item)
                self._waiting_characters -= len(item)
            await self._socket.close(item)
