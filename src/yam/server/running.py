"""Serve until told to stop."""

import asyncio
import gc
import logging
import re
import signal
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPConnection, HTTPException
from typing import Any

import uvicorn
from fastapi import FastAPI

from yam.server.limits import MAX_MESSAGE_BYTES, SOCKETS_IN_ALL
from yam.server.listener import LOOPBACK, Listener

if sys.platform == "win32":
    from asyncio import ProactorEventLoop as _SystemLoop
else:
    from uvloop import Loop as _SystemLoop

_MOST_CONNECTIONS = SOCKETS_IN_ALL + 2000


def is_running(port: int) -> bool:
    """Whether a Yam answers on this port. Taking it would not tell: Windows and macOS may share it."""
    # Windows takes two seconds to refuse a connection, while a Yam that is starting is slow to answer one.
    with suppress(OSError, HTTPException), closing(HTTPConnection(LOOPBACK, port, timeout=0.3)) as connection:
        connection.request("GET", "/manifest.webmanifest")
        connection.sock.settimeout(10)
        return b'"Yam"' in connection.getresponse().read(4096)
    return False


class _Listening:
    """The listener, as the `asyncio.Server` that uvicorn expects."""

    def __init__(self, listener: Listener) -> None:
        self._listener = listener

    def close(self) -> None:
        self._stopping = asyncio.create_task(self._listener.stop())

    async def wait_closed(self) -> None:
        await self._stopping


def _event_loop(listener: Listener, on_ready: Callable[[], None]) -> asyncio.AbstractEventLoop:
    """A loop that answers `create_server` with our listener. Its module says why asyncio's will not do."""

    class Loop(_SystemLoop):
        async def create_server(self, protocol_factory: Any, *_: Any, **__: Any) -> Any:
            listener.start(protocol_factory)
            gc.freeze()  # What start-up has made is never garbage, and no collection need look at it again.
            on_ready()
            return _Listening(listener)

    return Loop()


class _WithoutIds(logging.Formatter):
    """A game's id is its invitation, so it is kept out of the log."""

    def format(self, record: logging.LogRecord) -> str:
        return re.sub(r"(/(?:g|w|games|watch)/)[\w-]{22}", r"\1…", super().format(record))


def run(app: FastAPI, listener: Listener, on_ready: Callable[[], None]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutIds("%(asctime)s %(levelname)s %(message)s"))
    # On Windows asyncio logs a traceback for each hang-up that the listener has already passed over.
    handler.addFilter(lambda record: "IocpProactor.accept" not in record.getMessage())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    _allow_many_sockets()
    # The writer thread needs the GIL back after each statement, and by default waits 5 ms for it.
    sys.setswitchinterval(0.001)
    # Moves leave no cycles, yet by default Python would stop every table to look for some, twice a minute.
    gc.set_threshold(100_000, 1, 1)
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        http="h11",  # Unlike httptools, it bounds the size of headers.
        ws="websockets-sansio",
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,  # Changes are too short to gain from it.
        limit_concurrency=_MOST_CONNECTIONS,
        timeout_graceful_shutdown=5,
    )
    # Once it has closed, uvicorn raises the signal again, which must not cut short our own closing.
    signal.signal(signal.SIGTERM, lambda *_: None)
    runner = asyncio.Runner(loop_factory=partial(_event_loop, listener, on_ready))
    with suppress(KeyboardInterrupt), runner:
        runner.run(uvicorn.Server(config).serve(sockets=[listener.listening]))


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _MOST_CONNECTIONS + 200
        with suppress(ValueError, OSError):
            if 0 <= soft < wanted:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
