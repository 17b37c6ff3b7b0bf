"""The listening socket, which can move to another address while the server runs.

It accepts connections itself. On Windows, asyncio's own server stops listening for good when a caller hangs
up during the accept (CPython issue 93821), and asyncio's other loop there holds only 512 sockets.
"""

import asyncio
import errno
import os
import socket
from collections.abc import Callable
from contextlib import suppress

from yam.rules import YamError

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
_PAUSE_S = 0.05


class Listener:
    def __init__(self, host: str, port: int) -> None:
        """Take the port before anything else is done, so that a refusal is one clear line."""
        self.host, self.listening = host, _listen(host, port)
        self.port: int = self.listening.getsockname()[1]
        self._arriving: set[asyncio.Task[None]] = set()
        self._outsiders: list[asyncio.Transport] = []

    def start(self, make_protocol: Callable[[], asyncio.Protocol]) -> None:
        self._make_protocol = make_protocol
        self._accepting = asyncio.create_task(self._accept())

    async def stop(self) -> None:
        self._accepting.cancel()
        await asyncio.wait([self._accepting, *self._arriving])
        self.close()

    def close(self) -> None:
        self.listening.close()

    async def move(self, host: str) -> None:
        """Listen on this address instead, or if it is refused, where it did before. Connections stay."""
        await self.stop()
        try:
            self.host, self.listening = host, _listen(host, self.port)
        except YamError:
            self.listening = _listen(self.host, self.port)
            raise
        finally:
            self._accepting = asyncio.create_task(self._accept())

    def outsiders(self) -> list[asyncio.Transport]:
        """The connections that did not come in by the loopback address."""
        return [connection for connection in self._outsiders if not connection.is_closing()]

    async def _accept(self) -> None:
        while True:
            try:
                connection, _ = await asyncio.get_running_loop().sock_accept(self.listening)
            except OSError:  # The caller hung up, or there is no file descriptor left just now.
                await asyncio.sleep(_PAUSE_S)
            else:
                self._arriving.add(arrival := asyncio.create_task(self._serve(connection)))
                arrival.add_done_callback(self._arriving.discard)

    async def _serve(self, connection: socket.socket) -> None:
        with suppress(OSError):
            # Without it an `ack` waits 40 ms behind its state.
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            is_outsider = connection.getsockname()[0] not in (LOOPBACK, "::1")
            loop = asyncio.get_running_loop()
            transport, _ = await loop.connect_accepted_socket(self._make_protocol, connection)
            if is_outsider:
                self._outsiders = [*self.outsiders(), transport]


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listening = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise YamError("port_taken", port=port, other=port + 1) from None
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise YamError("cannot_listen", host=host, port=port, reason=reason) from None
    listening.setblocking(False)
    return listening
