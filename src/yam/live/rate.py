"""How often a caller may ask."""

from cachetools import LRUCache

from yam.live.errors import LimitError
from yam.live.ports import Clock
from yam.live.times import SystemClock

_REMEMBERED_CALLERS = 50_000


class Allowance:
    """A burst, then one more every `every_s`."""

    def __init__(self, burst: int, every_s: float, clock: Clock) -> None:
        self._burst, self._every_s, self._clock = burst, every_s, clock
        self._rested_at_s = clock.steady_ms() / 1000

    def spend(self) -> None:
        now_s = self._clock.steady_ms() / 1000
        rested_at_s = max(now_s, self._rested_at_s)
        wait_s = rested_at_s - now_s - (self._burst - 1) * self._every_s
        if wait_s > 1e-6:
            raise LimitError("too_many_requests", seconds=int(wait_s) + 1)
        self._rested_at_s = rested_at_s + self._every_s

    def refund(self) -> None:
        self._rested_at_s -= self._every_s


class Rate:
    """An allowance for each caller."""

    def __init__(self, burst: int, every_s: float, clock: Clock | None = None) -> None:
        self._terms = burst, every_s, clock or SystemClock()
        self._callers: LRUCache[str, Allowance] = LRUCache(_REMEMBERED_CALLERS)

    def spend(self, caller: str) -> None:
        self._callers.setdefault(caller, Allowance(*self._terms)).spend()

    def refund(self, caller: str) -> None:
        if caller in self._callers:
            self._callers[caller].refund()
