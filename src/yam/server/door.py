"""Whether phones are let in, and at which address."""

import asyncio
import logging
import time
from contextlib import suppress
from pathlib import Path

from yam.home import data_folder
from yam.rules import YamError
from yam.server.adapters import Address, is_loopback, lan_addresses
from yam.server.listener import EVERYWHERE, LOOPBACK, Listener

_EVENING_S = 12 * 3600
_WATCH_S = 2

log = logging.getLogger(__name__)


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _note(port: int) -> Path:
    return data_folder() / f"open-to-phones-{port}.txt"


def left_open_at(port: int) -> str | None:
    """The address at which the button let phones in this evening, if this computer still has it.

    A restart must not strand a table, and a laptop must not be open next week, or in a café.
    """
    with suppress(OSError, ValueError):
        ip, age_s = _note(port).read_text("ascii"), time.time() - _note(port).stat().st_mtime
        if abs(age_s) < _EVENING_S and any(address.ip == ip for address in lan_addresses()):
            return ip
    return None


class Door:
    def __init__(
        self, listener: Listener, public_url: str | None, *, fixed: bool, chosen: str | None = None
    ) -> None:
        """A `fixed` one stays where the command line put it. `chosen` is the address to prefer for links."""
        self.listener, self.public_url, self.fixed = listener, public_url, fixed
        self._chosen, self._turn = chosen, asyncio.Lock()
        self._found = lan_addresses() if self.is_open else []
        self._network = self.addresses
        """The addresses that this computer had when it last had the one that phones were let in at."""

    @property
    def is_open(self) -> bool:
        return self.listener.host in (EVERYWHERE, "::")

    @property
    def addresses(self) -> list[Address]:
        """The first is the one in links."""
        return sorted(self._found, key=lambda address: address.ip != self._chosen) if self.is_open else []

    @property
    def lan_url(self) -> str | None:
        host = next((address.ip for address in self.addresses), self.listener.host)
        return None if is_loopback(host) else url_of(host, self.listener.port)

    async def look_again(self) -> None:
        """Shut if the computer has gone to another network. Losing the Wi-Fi for a moment is not that."""
        if not self.is_open:
            return
        self._found = await asyncio.to_thread(lan_addresses)
        if not self._network or self._network[0] in self._found:
            self._network = self.addresses
        elif not self.fixed and any(address not in self._network for address in self._found):
            log.warning("This computer has another address, so phones are no longer let in.")
            await self.close()

    async def keep_watch(self) -> None:
        while not self.fixed:
            await asyncio.sleep(_WATCH_S)
            with suppress(OSError, YamError):  # Adapters come and go while a laptop wakes.
                await self.look_again()

    async def open(self, chosen: str | None) -> None:
        async with self._turn:
            if not self.is_open:
                self._network = []
                await self.listener.move(EVERYWHERE)
            self._chosen = chosen or self._chosen
            self._found = await asyncio.to_thread(lan_addresses)
            self._network = self.addresses
            with suppress(OSError, IndexError):  # At worst, a restart takes another press.
                if not self.fixed:
                    _note(self.listener.port).write_text(self.addresses[0].ip, "ascii")

    async def close(self) -> None:
        async with self._turn:
            if self.is_open:
                await self.listener.move(LOOPBACK)
            for connection in self.listener.outsiders():
                connection.abort()
            with suppress(OSError):
                _note(self.listener.port).unlink()
