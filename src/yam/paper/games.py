"""Games as paper knows them: no dice and no order of play, only what was written."""

import datetime
from dataclasses import dataclass
from functools import lru_cache

from yam.rules import RuleSet, Sheet, YamError
from yam.table import Table


@dataclass(frozen=True)
class PaperPlayer:
    name: str
    """Empty when the sheet bears no name."""
    sheet: Sheet
    """Empty when only the total is known."""
    total: int


@dataclass(frozen=True)
class PaperGame:
    rules: RuleSet
    players: tuple[PaperPlayer, ...]
    title: str = ""
    date: datetime.date | None = None
    hinted: bool = False

    @classmethod
    def from_table(cls, table: Table, date: datetime.date | None = None) -> "PaperGame":
        players = tuple(PaperPlayer(seat.name, seat.sheet, seat.total) for seat in table.seats)
        return cls(table.rules, players, date=date, hinted=table.hinted)


@dataclass(frozen=True)
class Reading:
    games: tuple[PaperGame, ...]
    warnings: tuple[YamError, ...]
    """What was assumed, left out or wrongly added up. `Language.explain` words each one."""


@lru_cache(maxsize=64)
def total_range(rules: RuleSet) -> range:
    """From the worst total that a finished sheet can show to the best."""
    ends = [sorted(row.sign * points for points in row.possible_points) for row in rules.rows]
    worst = sum(points[0] for points in ends)
    best = sum(points[-1] for points in ends) + (rules.bonus.points if rules.bonus else 0)
    return range(worst * len(rules.columns), best * len(rules.columns) + 1)
