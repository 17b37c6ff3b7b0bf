"""A game with all its events, and a draft of what follows in one whose earlier events are elsewhere."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from yam.rules import RuleSet
from yam.table.dealer import Dealer
from yam.table.evening import standings
from yam.table.events import Create, Entry, Pace, Standing
from yam.table.fair import commitment_to, new_secret
from yam.table.record import Record
from yam.table.replay import open_table
from yam.table.settings import Settings
from yam.table.state import Table


@dataclass(frozen=True, slots=True)
class Game(Dealer):
    """A table, its dice secret and all its events. Each method returns the game that follows."""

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
        zone: str | None = None,
    ) -> "Game":
        """A game in its lobby, with the host's players seated."""
        game = _open(rules, settings or Settings(), secret or new_secret(), at_ms, zone)
        for name in players:
            game = game.join(name, host=True, at_ms=at_ms)
        return game

    @property
    def record(self) -> Record:
        """The game as it may be shown: the secret is in it only once the game is over."""
        return Record(self.table.rules, self.entries, self.revealed_secret)

    def next_game(self, hosts: Collection[str], *, secret: str | None = None, at_ms: int = 0) -> "Game":
        """The lobby of the rematch that the holder of these players' seats asks for, and will host."""
        return game_after(self.table, hosts, secret or new_secret(), at_ms)

    def _then(self, table: Table, entry: Entry) -> "Game":
        return Game(table, self.secret, (*self.entries, entry))


@dataclass(frozen=True, slots=True)
class Draft(Dealer):
    """Plays as a `Game` does, but keeps only the events that it adds, which are those to store."""

    added: tuple[Entry, ...] = ()

    def _then(self, table: Table, entry: Entry) -> "Draft":
        return Draft(table, self.secret, (*self.added, entry))


def game_after(table: Table, hosts: Collection[str], secret: str, at_ms: int) -> Game:
    round_ = table.round + (table.status == "finished")
    game = _open(table.rules, table.settings, secret, at_ms, table.zone, round_, standings(table))
    for seat in table.seats[1:] + table.seats[:1]:  # The first player goes last.
        host = seat.player in hosts
        if host or not seat.left:
            game = game.join(seat.name, player=seat.player, host=host, bot=seat.bot, at_ms=at_ms)
    return game if table.bot_pace_ms is None else game.after([Pace(table.bot_pace_ms)], at_ms)


def _open(
    rules: RuleSet,
    settings: Settings,
    secret: str,
    at_ms: int,
    zone: str | None,
    round_: int = 1,
    earlier: tuple[Standing, ...] = (),
) -> Game:
    commitment = commitment_to(secret) if settings.dice == "app" else None
    entry = Entry(1, at_ms, Create(settings, commitment, round_, earlier, zone=zone))
    return Game(open_table(rules, entry), secret, (entry,))
