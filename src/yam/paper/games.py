"""Games as paper knows them: no dice and no order of play, only what was written."""

import datetime
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from yam.rules import RuleSet, Sheet, YamError
from yam.table import Table
from yam.table.settings import BotLevel


@dataclass(frozen=True)
class PaperPlayer:
    name: str
    """Empty when the sheet bears no name."""
    sheet: Sheet
    """Empty when only the total is known."""
    total: int
    bot: BotLevel | None = None


@dataclass(frozen=True)
class PaperGame:
    rules: RuleSet
    players: tuple[PaperPlayer, ...]
    title: str = ""
    date: datetime.date | None = None
    hinted: bool = False

    @classmethod
    def from_table(cls, table: Table, date: datetime.date | None = None) -> "PaperGame":
        players = tuple(PaperPlayer(seat.name, seat.sheet, seat.total, seat.bot) for seat in table.seats)
        return cls(table.rules, players, date=date, hinted=table.hinted)


@dataclass(frozen=True)
class Reading:
    games: tuple[PaperGame, ...]
    warnings: tuple[YamError, ...]
    """What was assumed, left out or wrongly added up. `Language.explain` words each one."""


@lru_cache(maxsize=64)
def total_range(rules: RuleSet) -> range:
    """From the worst total that a finished sheet can show to the best. Each other box may be an extra Yam."""
    totals = []
    # The row that multiplies the difference may do best, or worst, at either end.
    for end, factor in product((0, -1), repeat=2):
        points = {
            box.name: box.row.possible_points[:: box.row.sign][
                factor if box.row.name == rules.difference.times else end
            ]
            for box in rules.boxes
        }
        totals.append(Sheet(rules, points).total)
    extras = rules.extra_yam * (len(rules.rows) - 1) * rules.columns[0].weight
    return range(min(totals), max(totals) + extras + 1)
