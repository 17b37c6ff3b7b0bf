"""A game: turns commands into events. Pure, since the time and the dice secret are arguments."""

import secrets
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from yam.rules import IllegalError, RuleSet
from yam.table import events, playing
from yam.table.commands import Command
from yam.table.evening import rotated, standings
from yam.table.events import Entry, Event
from yam.table.fair import commitment_to, new_secret
from yam.table.record import Record
from yam.table.replay import apply, open_table
from yam.table.seating import player_name
from yam.table.settings import BotLevel, Settings
from yam.table.state import MAX_EVENTS, Table
from yam.table.verbs import Context, check_fresh, event_for

# A game that has used up its events can still be played to the end, or stopped.
_ENDINGS = (events.Abandon, events.Rematch)
_PLAYING_OUT = (
    events.Throw, events.Write, events.Skip, events.Start, events.Go, events.Back, events.Resume,
    events.Leave, *_ENDINGS,
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Game:
    """A table, its dice secret and its events. Each method returns the game that follows."""

    table: Table
    secret: str = field(repr=False)
    entries: tuple[Entry, ...] = ()

    @classmethod
    def new(
        cls,
        rules: RuleSet,
        players: Sequence[str] = (),
        settings: Settings | None = None,
        *,
        secret: str | None = None,
        at_ms: int = 0,
    ) -> "Game":
        """A game in its lobby, with the host's players seated."""
        game = cls._open(rules, settings or Settings(), secret or new_secret(), at_ms, 1, ())
        for name in players:
            game = game.join(name, host=True, at_ms=at_ms)
        return game

    @property
    def record(self) -> Record:
        """The game as it may be shown: the secret is in it only once the game is over."""
        revealed = self.table.over and self.table.settings.dice == "app"
        return Record(self.table.rules, self.entries, self.secret if revealed else None)

    def join(
        self,
        name: str,
        *,
        player: str | None = None,
        host: bool = False,
        bot: BotLevel | None = None,
        at_ms: int = 0,
    ) -> "Game":
        return self.after([events.Join(player or secrets.token_hex(6), player_name(name), host, bot)], at_ms)

    def play(self, command: Command, *, at_ms: int = 0, left_ms: int | None = None) -> "Game":
        """Carry out a command. `left_ms` is what the seat's clock shows, which a break keeps."""
        check_fresh(self.table, command)
        game = self
        if command.do == "throw" and command.salt is not None:
            game = self._with(event_for(replace(command, do="salt"), Context(self.table, self.secret)), at_ms)
        return game.after([event_for(command, Context(game.table, game.secret, left_ms))], at_ms)

    def end_countdown(self, *, at_ms: int = 0) -> "Game":
        return self.after([events.Go()], at_ms)

    def time_out(self, seat: int, *, at_ms: int = 0) -> "Game":
        """Skip a seat whose clock has run out."""
        return self.after([playing.skip_for(self.table, seat)], at_ms)

    def next_game(self, hosts: Collection[str], *, secret: str | None = None, at_ms: int = 0) -> "Game":
        """The lobby of the rematch that the holder of these players' seats asks for, and will host."""
        table = self.table
        round_ = table.round + (table.status == "finished")
        game = self._open(
            table.rules, table.settings, secret or new_secret(), at_ms, round_, standings(table)
        )
        for seat in rotated(table):
            host = seat.player in hosts
            if host or not seat.left:
                game = game.join(seat.name, player=seat.player, host=host, bot=seat.bot, at_ms=at_ms)
        return game

    def after(self, happened: Iterable[Event], at_ms: int = 0) -> "Game":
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

    @classmethod
    def _open(
        cls,
        rules: RuleSet,
        settings: Settings,
        secret: str,
        at_ms: int,
        round_: int,
        earlier: tuple[events.Standing, ...],
    ) -> "Game":
        commitment = commitment_to(secret) if settings.dice == "app" else None
        entry = Entry(1, at_ms, events.Create(settings, commitment, round_, earlier))
        return cls(open_table(rules, entry), secret, (entry,))

    def _with(self, event: Event, at_ms: int) -> "Game":
        allowed = _ENDINGS if self.table.seq >= 2 * MAX_EVENTS - len(_ENDINGS) else _PLAYING_OUT
        if self.table.seq >= MAX_EVENTS and not isinstance(event, allowed):
            raise IllegalError("too_many_events", most=MAX_EVENTS)
        entry = Entry(self.table.seq + 1, at_ms, event)
        return Game(apply(self.table, entry), self.secret, (*self.entries, entry))
