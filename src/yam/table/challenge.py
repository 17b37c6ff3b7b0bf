"""The same dice for all: a solo game whose dice come from a seed alone."""

import datetime
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from yam.rules import RuleSet, Solitaire, built_in_rules
from yam.rules.dice import as_hold
from yam.table.commands import Command
from yam.table.events import Create, Entry
from yam.table.fair import checked_seed, commitment_to, seeded_dice
from yam.table.game import Game
from yam.table.replay import open_table
from yam.table.settings import Settings


@dataclass(frozen=True)
class Challenge:
    seed: str
    rules: RuleSet

    def __post_init__(self) -> None:
        checked_seed(self.seed)

    @classmethod
    def of_day(cls, day: datetime.date, *, short: bool = False) -> "Challenge":
        """The short one has its own dice, so that it gives away none of the other's."""
        seed, rules = (f"{day:%Y-%m-%d}-short", "simple") if short else (f"{day:%Y-%m-%d}", "reines")
        return cls(seed, built_in_rules(rules))

    @property
    def day(self) -> datetime.date | None:
        """The day whose challenge this is, if any."""
        with suppress(ValueError):
            day = datetime.date.fromisoformat(self.seed[:10])
            daily = self.of_day(day, short=len(self.seed) > 10)
            if (daily.seed, daily.rules.fingerprint) == (self.seed, self.rules.fingerprint):
                return day
        return None

    def throw(self, position: Solitaire, hold: Iterable[int] = ()) -> Solitaire:
        """The position after its next throw."""
        held = as_hold(hold)
        return position.throw(
            seeded_dice(self.seed, len(position.sheet) + 1, position.throws + 1, held), held
        )

    def game(self, name: str, *, retry: bool = False, player: str | None = None, at_ms: int = 0) -> Game:
        """One player's try, under way. The seed stands for the dice secret."""
        entry = Entry(1, at_ms, Create(Settings(), commitment_to(self.seed), seed=self.seed, retry=retry))
        game = Game(open_table(self.rules, entry), self.seed, (entry,))
        return game.join(name, player=player, host=True, at_ms=at_ms).play(Command("start"), at_ms=at_ms)
