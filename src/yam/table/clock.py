"""Deadlines. They live in memory on a monotonic time that the caller supplies, never in events."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from yam.table.state import Table

COUNTDOWN_MS = 2700
LAG_ALLOWANCE_MS = 1000


@dataclass(frozen=True, slots=True)
class Deadline:
    started_seq: int
    at_ms: int


@dataclass(frozen=True, slots=True)
class Clocks:
    """The running clocks of one table. `Clocks().following(table, now)` arms them all in full."""

    deadlines: Mapping[int, Deadline] = field(default_factory=dict)
    countdown_at_ms: int | None = None
    armed: bool = False

    def following(self, table: Table, now_ms: int) -> "Clocks":
        """The clocks once the table has become `table`."""
        allowance_ms, deadlines = table.settings.allowance_ms, {}
        for number in table.active:
            seat, running = table.seats[number], self.deadlines.get(number)
            if running and running.started_seq == seat.clock_seq:
                deadlines[number] = running
            elif allowance_ms and not seat.bot:
                kept_ms = seat.kept_ms if self.armed else None
                deadlines[number] = Deadline(seat.clock_seq, now_ms + (kept_ms or allowance_ms))
        countdown_at_ms = None
        if table.counting_down and not table.over:
            countdown_at_ms = self.countdown_at_ms or now_ms + COUNTDOWN_MS
        return Clocks(deadlines, countdown_at_ms, armed=True)

    def left_ms(self, seat: int | None, now_ms: int) -> int | None:
        if seat is None or seat not in self.deadlines:
            return None
        return max(0, self.deadlines[seat].at_ms - now_ms)

    def next_skip(self, table: Table) -> tuple[int, int] | None:
        """When the next seat is skipped, and which. With real dice the clock only rings."""
        if table.settings.dice == "real" or not self.deadlines:
            return None
        return min((deadline.at_ms + LAG_ALLOWANCE_MS, seat) for seat, deadline in self.deadlines.items())
