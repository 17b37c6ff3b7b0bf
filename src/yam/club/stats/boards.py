"""A club's board under each rule set. `ui/lib/board` is its twin, and a test holds the two together."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from yam.club.roster import Roster
from yam.club.stats.games import CountedGame, counted_games
from yam.club.stats.players import Player, ranking
from yam.club.stats.records import Feat, records
from yam.rules import RuleSet
from yam.store import Database
from yam.store.history import Luck, read_history

MAX_PERIODS = 48


@dataclass(frozen=True)
class Board:
    rules: RuleSet
    games: int
    players: tuple[Player, ...]
    """In the order of the ranking."""
    records: tuple[Feat, ...]
    dates: tuple[str | None, ...]
    """The last day of each period of the players' charts."""

    @property
    def queens(self) -> list[Player]:
        return [player for player in self.players if player.rank == 1]


def read_boards(database: Database, club_id: str, year: int | None = None) -> list[Board]:
    """The rules most played come first."""
    by_rules = defaultdict(list)
    with read_history(database, club_id) as history:
        for game in counted_games(history.listed(), Roster.of(history)):
            if year is None or (game.result.date or "").startswith(f"{year:04}"):
                by_rules[game.result.rules.fingerprint].append(game)
        luck = history.luck()
    boards = (_board(games, luck) for games in by_rules.values())
    return sorted(boards, key=lambda board: -board.games)


def _board(games: Sequence[CountedGame], luck: Mapping[tuple[str, int], Luck]) -> Board:
    rules, size = games[-1].result.rules, math.ceil(len(games) / MAX_PERIODS)
    periods = [games[start : start + size] for start in range(0, len(games), size)]
    dates = tuple(period[-1].result.date for period in periods)
    return Board(rules, len(games), ranking(rules, periods, luck), records(games), dates)
