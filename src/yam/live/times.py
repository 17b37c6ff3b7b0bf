"""The real clock."""

import asyncio
import time
from collections.abc import Callable


def wall_ms() -> int:
    return time.time_ns() // 1_000_000


class SystemClock:
    wall_ms = staticmethod(wall_ms)

    def steady_ms(self) -> int:
        return time.monotonic_ns() // 1_000_000

    def call_at(self, steady_ms: int, ring: Callable[[], None]) -> asyncio.TimerHandle:
        # An event loop may wake up to a millisecond early.
        return asyncio.get_running_loop().call_later(max(0, steady_ms - self.steady_ms() + 1) / 1000, ring)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
