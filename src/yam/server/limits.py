"""How much one caller may ask. docs/hosts/hosting.md lists these limits."""

import ipaddress
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from yam.live.errors import LimitError
from yam.live.rate import Rate

MAX_BODY_BYTES = 64 * 1024
MAX_UPLOAD_BODY_BYTES = 6 * 1024 * 1024
"""Room for the largest file that `paper` reads, and the form around it."""
MAX_UPLOADS_AT_ONCE = 8
BODY_TIMEOUT_S = 60
MAX_MESSAGE_BYTES = 4 * 1024
SOCKETS_PER_ADDRESS = 2000
SOCKETS_IN_ALL = 8000


@dataclass
class Limits:
    """One process's counters. Callers are addresses."""

    new_games: Rate = field(default_factory=lambda: Rate(1000, 10))
    wrong_codes: Rate = field(default_factory=lambda: Rate(20, 30))
    new_rules: Rate = field(default_factory=lambda: Rate(200, 5))
    """Requests that bring a house rule set, which may have to be solved."""
    chores: Rate = field(default_factory=lambda: Rate(120, 2))
    """PDFs, reviews, imports, exports."""
    advice: Rate = field(default_factory=lambda: Rate(600, 0.2))
    records: Rate = field(default_factory=lambda: Rate(1000, 1))
    _sockets: Counter[str] = field(default_factory=Counter)
    _open_sockets: int = 0

    @contextmanager
    def socket(self, caller: str) -> Iterator[None]:
        if self._sockets[caller] >= SOCKETS_PER_ADDRESS or self._open_sockets >= SOCKETS_IN_ALL:
            raise LimitError("too_many_sockets")
        self._sockets[caller] += 1
        self._open_sockets += 1
        try:
            yield
        finally:
            self._open_sockets -= 1
            self._sockets[caller] -= 1
            if not self._sockets[caller]:
                del self._sockets[caller]


def network_of(host: str) -> str:
    """An IPv6 household has a whole /64 to itself, and counts as one caller."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host[:64]
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))
    return host
