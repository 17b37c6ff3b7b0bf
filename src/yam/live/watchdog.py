"""Notices that this process stood still: it was stopped, starved, or its computer slept."""

from collections.abc import Callable

from yam.live.ports import Clock
from yam.table.clock import LAG_ALLOWANCE_MS

_TICK_MS = 500


class Watchdog:
    def __init__(self, clock: Clock, on_waking: Callable[[], None]) -> None:
        self._clock, self._on_waking = clock, on_waking
        self._wind()

    @property
    def late(self) -> bool:
        """Whether time was lost, and `on_waking` is still to be called."""
        # On Linux and macOS the steady clock sleeps with the computer, and only the wall's tells.
        passed_ms = max(self._clock.steady_ms() - self._steady_ms, self._clock.wall_ms() - self._wall_ms)
        return passed_ms > _TICK_MS + LAG_ALLOWANCE_MS

    def stop(self) -> None:
        self._alarm.cancel()

    def _wind(self) -> None:
        self._steady_ms, self._wall_ms = self._clock.steady_ms(), self._clock.wall_ms()
        self._alarm = self._clock.call_at(self._steady_ms + _TICK_MS, self._tick)

    def _tick(self) -> None:
        try:
            if self.late:
                self._on_waking()
        finally:
            self._wind()
