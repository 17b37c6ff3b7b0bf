"""Listen on a port and serve until told to stop."""

import asyncio
import errno
import logging
import os
import re
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from yam.garbage import keep_collecting
from yam.rules import YamError
from yam.server.limits import MAX_MESSAGE_BYTES, SOCKETS_IN_ALL

_MOST_CONNECTIONS = SOCKETS_IN_ALL + 2000


def listen(host: str, port: int) -> socket.socket:
    """Take the port before anything else is done, so that a refusal is one clear line."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise YamError("port_taken", port=port, other=port + 1) from None
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise YamError("cannot_listen", host=host, port=port, reason=reason) from None
    # asyncio sets this only on sockets that it made itself. Without it an `ack` waits 40 ms behind its state.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._collecting = asyncio.create_task(keep_collecting())
        self._on_ready()


class _WithoutIds(logging.Formatter):
    """A game's id is its invitation, so it is kept out of the log."""

    def format(self, record: logging.LogRecord) -> str:
        return re.sub(r"(/(?:g|w|games|watch)/)[\w-]{22}", r"\1…", super().format(record))


def run(app: FastAPI, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutIds("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    _allow_many_sockets()
    # The writer thread needs the GIL back after each statement, and by default waits 5 ms for it.
    sys.setswitchinterval(0.001)
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        http="h11",  # Unlike httptools, it bounds the size of headers.
        ws="websockets-sansio",
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        limit_concurrency=_MOST_CONNECTIONS,
        timeout_graceful_shutdown=5,
    )
    # Once it has closed, uvicorn raises the signal again, which must not cut short our own closing.
    signal.signal(signal.SIGTERM, lambda *_: None)
    with suppress(KeyboardInterrupt):
        _Server(config, on_ready).run([listener])


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _MOST_CONNECTIONS + 200
        with suppress(ValueError, OSError):
            if 0 <= soft < wanted:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
