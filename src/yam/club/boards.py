"""A club's statistics under one rule set: players, ranking, records and the chart."""

from collections import defaultdict
from dataclasses import dataclass, replace

from yam.club import tallies
from yam.club.roster import Roster, key_of
from yam.club.tally import Career, Tally
from yam.rules import RuleSet
from yam.store import Database
from yam.store.results import NameRow, Results

FEATS = ("best", "fastest", "yams", "streak", "margin", "column", "worst")
# openskill's cautious estimate, mu - 3 sigma, starts at 0 and moves by fractions. People prefer whole points.
_FIRST_RATING, _POINTS_A_UNIT = 1000, 20
_RULE_SETS_OFFERED = 20


@dataclass(frozen=True)
class Duel:
    name: str
    ahead: int
    level: int
    behind: int


@dataclass(frozen=True)
class Player:
    """None stands for a figure that none of her games gives."""

    name: str
    rank: int | None
    rating: int | None
    games: int
    wins: int
    mean: float
    best: int
    worst: int
    sheets: int
    """The games of which every box is known. `yams` and `bonus_rates` come from these."""
    yams: int
    bonus_rates: dict[str, float]
    seconds_a_turn: float | None
    skips: int
    reviewed: int
    """The games that `luck` and `points_lost` are the means of."""
    luck: float | None
    points_lost: float | None
    head_to_head: tuple[Duel, ...]
    chart: tuple[float | None, ...]
    """Her mean in each of the board's periods."""


@dataclass(frozen=True)
class Feat:
    kind: str
    value: int
    """Milliseconds for `fastest`."""
    players: tuple[str, ...]
    game_id: str
    date: str | None


@dataclass(frozen=True)
class Board:
    rules: RuleSet
    games: int
    players: tuple[Player, ...]
    """In the order of the ranking; those who have met nobody come last."""
    records: tuple[Feat, ...]
    dates: tuple[str | None, ...]
    """The last day of each period of the chart."""
    period_games: int

    @property
    def queens(self) -> list[Player]:
        return [player for player in self.players if player.rank == 1]


@dataclass(frozen=True)
class Overview:
    roster: Roster
    rule_sets: dict[str, RuleSet]
    """Those that have a board, by fingerprint, the one played last coming first."""
    boards: tuple[Board, ...]


def read_boards(
    database: Database, club_id: str, fingerprint: str | None = None, most_games: int | None = None
) -> Overview:
    """Every rule set's board; or, given a fingerprint, its board or else that of the rules played last.

    Raises `TooLongError` rather than add up more than `most_games` for one board.
    """
    with database.read() as connection:
        results = Results(connection, club_id)
        roster, games = Roster.load(results), results.fingerprints()
        chosen = list(games)
        if fingerprint is not None:
            chosen = [fingerprint] if fingerprint in games else chosen[:1]
        counted = {one: tallies.count(results, roster, one, most_games) for one in chosen}
        rule_sets = {one: results.latest_rules(one) for one in (*list(games)[:_RULE_SETS_OFFERED], *chosen)}
    for one in chosen:
        counted[one].store(database, club_id, one)
    boards = (_board(rule_sets[one], games[one], counted[one].tally, roster) for one in chosen)
    return Overview(roster, rule_sets, tuple(boards))


def _board(rules: RuleSet, games: int, tally: Tally, roster: Roster) -> Board:
    reviewed: dict[str, list[NameRow]] = defaultdict(list)
    for row in roster.seen:
        if row.fingerprint == rules.fingerprint and row.reviewed:
            reviewed[roster.key(row.name)].append(row)
    names = {key: roster.name(key) for key in tally.careers}
    players = [_player(key, rules, tally, names, reviewed[key]) for key in tally.careers]
    players.sort(key=lambda one: (one.rating is None, -(one.rating or 0), -one.mean, key_of(one.name)))
    ranks: dict[int | None, int | None] = {None: None}
    ranked = (replace(one, rank=ranks.setdefault(one.rating, place)) for place, one in enumerate(players, 1))
    records = (
        Feat(kind, feat.value, tuple(names[key] for key in feat.players), feat.game_id, feat.date)
        for kind in FEATS
        for name, feat in sorted(tally.feats.items(), reverse=True)
        if name.startswith(kind)
    )
    dates = tuple(period.date for period in tally.periods)
    return Board(rules, games, tuple(ranked), tuple(records), dates, tally.period_games)


def _player(key: str, rules: RuleSet, tally: Tally, names: dict[str, str], rows: list[NameRow]) -> Player:
    career, reviewed = tally.careers[key], sum(row.reviewed for row in rows)
    bonuses = zip(rules.columns, career.bonuses if rules.bonus else (), strict=False)
    duels = sorted(career.duels.items(), key=lambda duel: (-sum(duel[1]), duel[0]))
    periods = (period.totals.get(key, (0, 0)) for period in tally.periods)
    return Player(
        name=names[key],
        rank=None,
        rating=_rating(career),
        games=career.games,
        wins=career.wins,
        mean=career.points / career.games,
        best=career.best,
        worst=career.worst,
        sheets=career.sheets,
        yams=career.yams,
        bonus_rates={column.name: won / career.sheets for column, won in bonuses},
        seconds_a_turn=_mean(career.played_ms / 1000, career.timed_turns),
        skips=career.skips,
        reviewed=reviewed,
        luck=_mean(sum(row.luck or 0 for row in rows), reviewed),
        points_lost=_mean(sum(row.lost or 0 for row in rows), reviewed),
        head_to_head=tuple(Duel(names[other], *outcomes) for other, outcomes in duels),
        chart=tuple(_mean(points, games) for points, games in periods),
    )


def _rating(career: Career) -> int | None:
    if not career.rated_games:
        return None
    return round(_FIRST_RATING + _POINTS_A_UNIT * (career.mu - 3 * career.sigma))


def _mean(total: float, count: int) -> float | None:
    return total / count if count else None
