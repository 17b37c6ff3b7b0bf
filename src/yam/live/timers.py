"""What a table does with nobody asking: end its countdown, skip the slow, and play its bots."""

import asyncio
import logging
import zlib
from collections.abc import Callable
from contextlib import suppress

from yam.live.game import LiveGame
from yam.live.ports import Alarm, Append, Clock, Thinker
from yam.rules import IllegalError, YamError, hold_for
from yam.solver import Announce, Write
from yam.table import Command

_BOT_RETRY_S = 2

log = logging.getLogger(__name__)


class Timers:
    """Every process that has the game runs these. The expected `seq` lets only one store each move."""

    def __init__(
        self, game: LiveGame, clock: Clock, thinker: Thinker, bot_pace_s: float, may_skip: Callable[[], bool]
    ) -> None:
        self._game, self._clock, self._thinker = game, clock, thinker
        self._default_pace_s, self._may_skip = bot_pace_s, may_skip
        self._alarm: Alarm | None = None
        self._ringing: asyncio.Task[None] | None = None
        self._bots: dict[int, asyncio.Task[None]] = {}
        self._rules_told = False

    @property
    def idle(self) -> bool:
        return self._due_at_ms() is None and not any(self._is_bots_turn(n) for n in self._game.table.active)

    @property
    def _bot_pace_s(self) -> float:
        chosen_ms = self._game.table.bot_pace_ms
        return self._default_pace_s if chosen_ms is None else chosen_ms / 1000

    def follow(self) -> None:
        """Set the alarm and wake the bots, for the game as it now is."""
        table = self._game.table
        if not self._rules_told and table.status != "lobby" and table.settings.dice == "app":
            self._rules_told = True
            self._thinker.learn(table.rules)
        if self._alarm:
            self._alarm.cancel()
        if (due_at_ms := self._due_at_ms()) is not None:
            self._alarm = self._clock.call_at(due_at_ms, self._ring)
        for seat in self._game.table.active:
            if self._is_bots_turn(seat) and (seat not in self._bots or self._bots[seat].done()):
                self._bots[seat] = asyncio.create_task(self._play_bot(seat))

    def stop(self) -> None:
        for pending in (self._alarm, self._ringing, *self._bots.values()):
            if pending:
                pending.cancel()

    def _due_at_ms(self) -> int | None:
        skip = self._game.clocks.next_skip(self._game.table)
        return skip[0] if skip else self._game.clocks.countdown_at_ms

    def _ring(self) -> None:
        if self._ringing is None or self._ringing.done():
            self._ringing = asyncio.create_task(self._time_out())

    async def _time_out(self) -> None:
        # After an outage the hub restarts the clocks, which sets the alarm again.
        with suppress(YamError):
            await self._game.transact(self._overdue)
            if self._may_skip():
                self.follow()

    def _overdue(self) -> Append | None:
        """Decided in the game's queue, so a command that came first always wins."""
        live, due_at_ms = self._game, self._due_at_ms()
        if due_at_ms is None or due_at_ms > self._clock.steady_ms() or not self._may_skip():
            return None
        if skip := live.clocks.next_skip(live.table):
            return live.change_to(live.game.time_out(skip[1], at_ms=self._clock.wall_ms()))
        return live.change_to(live.game.end_countdown(at_ms=self._clock.wall_ms()))

    def _is_bots_turn(self, seat: int) -> bool:
        return seat in self._game.table.active and self._game.table.seats[seat].bot is not None

    async def _play_bot(self, seat: int) -> None:
        while self._is_bots_turn(seat):
            try:
                await self._move_bot(seat)
            except IllegalError:
                # The table was paused, or another process made the move.
                await self._clock.sleep(self._bot_pace_s / 10)
            except Exception as error:
                log.warning("A bot could not move: %s", error, exc_info=not isinstance(error, YamError))
                await self._clock.sleep(_BOT_RETRY_S)

    async def _move_bot(self, number: int) -> None:
        live, seat = self._game, self._game.table.seats[number]
        command = Command("throw", number, seat.step)
        if seat.position.throws and seat.bot:
            # The bot is given the sheets and its dice alone, so it cannot see the dice to come.
            seed = zlib.crc32(f"{live.ids.id} {number}".encode())
            rivals = [other.sheet for other in live.table.seats if other is not seat and not other.left]
            thought = self._thinker.choose(seat.position, seat.bot, seed, rivals)
            choice, _ = await asyncio.gather(thought, self._clock.sleep(self._bot_pace_s / 2))
            if isinstance(choice, Write):
                command = Command("write", number, seat.step, box=choice.box)
            elif isinstance(choice, Announce):
                command = Command("announce", number, seat.step, box=choice.box)
            else:
                command = Command("throw", number, seat.step, hold=hold_for(seat.position.dice, choice.faces))
                live.relay({"type": "hold", "seat": number, "step": seat.step, "hold": command.hold})
        await self._clock.sleep(self._bot_pace_s / 2)
        await live.transact(lambda: live.change_to(live.game.play(command, at_ms=self._clock.wall_ms())))
