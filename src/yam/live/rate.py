"""How often a caller may ask."""

from cachetools import LRUCache

from yam.live.errors import LimitError
from yam.live.ports import Clock
from yam.live.times import SystemClock

_REMEMBERED_CALLERS = 50_000


class Rate:
    """Allows each caller a burst, then one more every `every_s`."""

    def __init__(self, burst: int, every_s: float, clock: Clock | None = None) -> None:
        self._burst, self._every_s, self._clock = burst, every_s, clock or SystemClock()
        self._rested_at_s: LRUCache[str, float] = LRUCache(_REMEMBERED_CALLERS)

    def spend(self, caller: str) -> None:
        now_s = self._clock.steady_ms() / 1000
        rested_at_s = max(now_s, self._rested_at_s.get(caller, now_s))
        wait_s = rested_at_s - now_s - (self._burst - 1) * self._every_s
        if wait_s > 1e-6:
            raise LimitError("too_many_requests", seconds=int(wait_s) + 1)
        self._rested_at_s[caller] = rested_at_s + self._every_s

    def refund(self, caller: str) -> None:
        if caller in self._rested_at_s:
            self._rested_at_s[caller] -= self._every_s
