"""Turns commands into events. Pure, since the time and the dice secret are arguments."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from yam.rules import IllegalError, RuleSet, Solitaire
from yam.table import events, playing
from yam.table.checks import player_name
from yam.table.commands import Command
from yam.table.events import Entry, Event
from yam.table.making import Occasion
from yam.table.replay import apply
from yam.table.settings import BotLevel, Settings
from yam.table.state import MAX_EVENTS, Table
from yam.table.verbs import check_fresh, event_for

# A game that has used up its events can still be played to the end, or stopped.
_ENDINGS = (events.Abandon, events.Rematch)
_PLAYING_OUT = (
    events.Throw, events.Write, events.Skip, events.Start, events.Go, events.Back, events.Resume,
    events.Leave, events.Announce, *_ENDINGS,
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Dealer(ABC):
    """The moves that `Game` and `Draft` share. They differ in the events that they keep."""

    table: Table
    secret: str = field(repr=False)

    @property
    def revealed_secret(self) -> str | None:
        return self.secret if self.table.over and self.table.settings.dice == "app" else None

    def join(
        self,
        name: str,
        *,
        player: str | None = None,
        host: bool = False,
        bot: BotLevel | None = None,
        at_ms: int = 0,
    ) -> Self:
        return self.after([events.Join(player or secrets.token_hex(6), player_name(name), host, bot)], at_ms)

    def play(self, command: Command, *, at_ms: int = 0, left_ms: int | None = None) -> Self:
        """Carry out a command. `left_ms` is what the seat's clock shows, which a break keeps."""
        check_fresh(self.table, command)
        game = self
        if command.do == "throw" and command.salt is not None:
            game = self._with(
                event_for(replace(command, do="salt"), Occasion(self.table, self.secret)), at_ms
            )
        return game.after([event_for(command, Occasion(game.table, game.secret, left_ms))], at_ms)

    def configure(self, rules: RuleSet, settings: Settings, *, at_ms: int = 0) -> Self:
        """Change what a lobby will play. No earlier event depends on the rules, so they replay as well."""
        game = self._with(events.Configure(settings), at_ms)
        seats = tuple(replace(seat, position=Solitaire.start(rules)) for seat in game.table.seats)
        return replace(game, table=replace(game.table, rules=rules, seats=seats))

    def end_countdown(self, *, at_ms: int = 0) -> Self:
        return self.after([events.Go()], at_ms)

    def time_out(self, seat: int, *, at_ms: int = 0) -> Self:
        """Skip a seat whose clock has run out."""
        return self.after([playing.skip_for(self.table, seat)], at_ms)

    def after(self, happened: Iterable[Event], at_ms: int = 0) -> Self:
        """The game after these events, and the automatic throws that they bring."""
        game = self
        for event in happened:
            game = game._with(event, at_ms)
        if game.table.settings.auto_throw and game.table.settings.dice == "app":
            for number in game.table.active:
                seat = game.table.seats[number]
                # Her very first throw waits for her device's share of the randomness.
                if not seat.position.throws and (seat.has_thrown or seat.salt):
                    game = game._with(playing.throw_for(game.table, game.secret, number, ()), at_ms)
        return game

    def _with(self, event: Event, at_ms: int) -> Self:
        allowed = _ENDINGS if self.table.seq >= 2 * MAX_EVENTS - len(_ENDINGS) else _PLAYING_OUT
        if self.table.seq >= MAX_EVENTS and not isinstance(event, allowed):
            raise IllegalError("too_many_events", most=MAX_EVENTS)
        entry = Entry(self.table.seq + 1, at_ms, event)
        return self._then(apply(self.table, entry), entry)

    @abstractmethod
    def _then(self, table: Table, entry: Entry) -> Self: ...
