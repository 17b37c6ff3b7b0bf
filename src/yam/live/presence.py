"""Who is still there, by this process's steady clock. Nothing is stored: a restart gives everyone 30 s.

Processes tell each other only what would change their minds. Shortly before one finds a player absent it
calls the roll, and those who have heard from her since say so.
"""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from yam.live.ports import Alarm, Clock, Message
from yam.table.access import HOST_PATIENCE_MS

ABSENT_MS = 30_000
_ROLL_CALL_AHEAD_MS = 5000


class Sign(NamedTuple):
    at_ms: int
    looking: bool | None = None
    """Whether the table's page was in front of her. A program does not say."""
    assumed: bool = False
    """Nobody heard her: this is when the count began."""
    inherited: bool = False
    """From the game before. It says nothing more once she is heard at this one."""


class Presence:
    def __init__(
        self, clock: Clock, broadcast: Callable[[Message], None], on_change: Callable[[], None]
    ) -> None:
        self._clock, self._broadcast, self._on_change = clock, broadcast, on_change
        self._signs: dict[str, Sign] = {}
        self._alarm: Alarm | None = None
        self._stopped = False
        self._patient_until_ms = 0
        self.absent: frozenset[str] = frozenset()

    def waited_until_ms(self) -> int:
        """The time by which to judge the wait for a host. Her minute starts afresh after lost time."""
        return self._clock.wall_ms() if self._clock.steady_ms() >= self._patient_until_ms else 0

    def elsewhere(self, *, pages_only: bool) -> set[str]:
        """Those who would miss a game's start. With `pages_only`, a program's silence does not count."""
        return {
            player
            for player, sign in self._signs.items()
            if sign.looking is False or (player in self.absent and (sign.looking or not pages_only))
        }

    def follow(self, players: Collection[str]) -> None:
        """Keep track of these players, and of no others."""
        if self._signs.keys() != set(players):
            fresh = Sign(self._clock.steady_ms(), assumed=True)
            self._signs = {player: self._signs.get(player, fresh) for player in players}
            self.absent &= self._signs.keys()
            self._set_alarm()

    def hear(self, players: Iterable[str], looking: bool | None = None) -> None:
        """A device of these players gives a sign of life."""
        now_ms, is_news = self._clock.steady_ms(), False
        for player in players:
            before = self._signs[player]
            was_looking = None if before.inherited else before.looking
            self._signs[player] = sign = Sign(now_ms, was_looking if looking is None else looking)
            was_missed = now_ms - before.at_ms >= ABSENT_MS - 2 * _ROLL_CALL_AHEAD_MS
            is_news = is_news or was_missed or before.assumed or sign.looking != before.looking
        if is_news:
            self._report()
            self._review()

    def inherit(self, earlier: "Presence") -> None:
        """Whoever was elsewhere at the end of a game still is when its rematch begins."""
        for player in earlier.elsewhere(pages_only=False):
            if player in self._signs and self._signs[player].assumed:
                self._signs[player] = Sign(earlier._signs[player].at_ms, looking=False, inherited=True)
        self._report()
        self._review()

    def call_roll(self) -> None:
        self._report(asking=True)

    def learn(self, report: Message) -> None:
        """Take in what another process knows."""
        now_ms = self._clock.steady_ms()
        for player, (ago_ms, *rest) in report["signs"].items():
            theirs = Sign(now_ms - ago_ms, *rest)
            if player in self._signs:
                self._signs[player] = max(self._signs[player], theirs, key=_worth)
        if report["asking"]:
            self._report()
        self._review()

    def forgive(self) -> None:
        """Count afresh for those who were there, after a time in which this process could hear nobody."""
        now_ms = self._clock.steady_ms()
        self._patient_until_ms = now_ms + HOST_PATIENCE_MS
        for player in self._signs.keys() - self.absent:
            self._signs[player] = self._signs[player]._replace(at_ms=now_ms)
        self._review()

    def stop(self) -> None:
        """What this process knows must not go with it."""
        self._report()
        # They lead back to the game, which would then wait for a full collection to be freed.
        self._broadcast, self._on_change, self._stopped = lambda _: None, lambda: None, True
        self._set_alarm()

    def _report(self, *, asking: bool = False) -> None:
        now_ms = self._clock.steady_ms()
        signs = {player: (now_ms - at_ms, *rest) for player, (at_ms, *rest) in self._signs.items()}
        self._broadcast({"type": "presence", "signs": signs, "asking": asking})

    def _review(self) -> None:
        now_ms, before = self._clock.steady_ms(), self.absent
        self.absent = frozenset(p for p, sign in self._signs.items() if now_ms - sign.at_ms >= ABSENT_MS)
        self._set_alarm()
        if self.absent != before:
            self._on_change()

    def _set_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        if self._stopped:
            return
        now_ms, waits = self._clock.steady_ms(), (ABSENT_MS - _ROLL_CALL_AHEAD_MS, ABSENT_MS)
        moments = (sign.at_ms + wait for sign in self._signs.values() for wait in waits)
        # With everyone absent the roll is still called now and then, in case an answer was lost.
        due_ms = min((at_ms for at_ms in moments if at_ms > now_ms), default=now_ms + ABSENT_MS)
        self._alarm = self._clock.call_at(due_ms, self._ring)

    def _ring(self) -> None:
        now_ms = self._clock.steady_ms()
        if any(now_ms - sign.at_ms >= ABSENT_MS - _ROLL_CALL_AHEAD_MS for sign in self._signs.values()):
            self.call_roll()
        self._review()


def _worth(sign: Sign) -> tuple[bool, int]:
    """The latest sign that was heard counts; failing one, the count that began first."""
    return (False, -sign.at_ms) if sign.assumed else (True, sign.at_ms)
