"""What is waiting to go down one socket. A slow reader fills its own outbox and delays nobody."""

import asyncio
from collections import deque

from starlette.websockets import WebSocket

MOST_WAITING = 256
TRY_LATER = 1013


class Outbox:
    def __init__(self) -> None:
        self._messages: deque[str] = deque()
        self._wake = asyncio.Event()
        self._close_code: int | None = None

    @property
    def closed(self) -> bool:
        return self._close_code is not None

    def put(self, text: str) -> None:
        if len(self._messages) >= MOST_WAITING:
            # It will reconnect and get the current state, which is worth more than the backlog.
            self._messages.clear()
            self.close(TRY_LATER)
        elif not self.closed:
            self._messages.append(text)
            self._wake.set()

    def close(self, code: int) -> None:
        self._close_code = self._close_code or code
        self._wake.set()

    async def deliver(self, socket: WebSocket) -> None:
        """Send until the outbox is closed, then close the socket."""
        while self._messages or self._close_code is None:
            if self._messages:
                await socket.send_text(self._messages.popleft())
            else:
                self._wake.clear()
                await self._wake.wait()
        await socket.close(self._close_code)
