"""The way down one socket. A slow reader fills its own buffer and delays nobody.

Messages go straight to the connection. Through ASGI, each would wake a task and cross four layers, which is
a fifth of a busy server's time.
"""

import asyncio
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode

MOST_WAITING_BYTES = 1024 * 1024
TRY_LATER = 1013


class SocketProtocol(WebSocketsSansIOProtocol):
    """Uvicorn's own, which also shows the app its connection."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.app_state = {**self.app_state, "transport": transport}


class Outbox:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._transport: asyncio.Transport = socket.state.transport
        self.closing: asyncio.Task[None] | None = None

    def put(self, text: bytes) -> None:
        if self.closing or self._transport.is_closing():
            return
        if self._transport.get_write_buffer_size() > MOST_WAITING_BYTES:
            self.close(TRY_LATER)  # It will reconnect, and get the current state.
        else:
            self._transport.write(Frame(Opcode.TEXT, text).serialize(mask=False))

    def close(self, code: int) -> None:
        self.closing = self.closing or asyncio.create_task(self._close(code))

    async def _close(self, code: int) -> None:
        # A socket that has just closed refuses with either error.
        with suppress(WebSocketDisconnect, RuntimeError):
            await self._socket.close(code)
