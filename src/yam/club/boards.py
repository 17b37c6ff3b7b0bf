"""A club's statistics under one rule set: players, ranking, records and the chart."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace

from yam.club.counters import FORMAT, Counters, Duels, Feat
from yam.club.rating import ratings
from yam.club.roster import Roster, key_of
from yam.rules import RuleSet
from yam.store import Database, UnavailableError
from yam.store.history import History, NameUse, read_history
from yam.store.history_writing import save_counters
from yam.table import BOT_LEVELS

# The latest games are the ones that get corrected or deleted, so they stay out of the stored counters.
LOOSE_GAMES = 10
FEATS = ("best", "fastest", "yams", "streak", "margin", "column", "worst")
_RULE_SETS_OFFERED = 20


class TooLongError(Exception):
    """There are more games to add up than the caller allows."""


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
    against_bots: tuple[Duel, ...]
    """Each is named after a level."""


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
    year: int | None
    """None for all the games."""
    years: tuple[int, ...]
    """Those that have a board under these rules."""
    bests: tuple[Feat, ...]
    """Each player's best score."""
    duels: tuple[Duels, ...]
    """Those of each period, by the roster's keys."""

    @property
    def queens(self) -> list[Player]:
        return [player for player in self.players if player.rank == 1]


@dataclass(frozen=True)
class Overview:
    roster: Roster
    rule_sets: dict[str, RuleSet]
    """Those that have a board, by fingerprint, the most played coming first."""
    boards: tuple[Board, ...]


def read_boards(
    database: Database,
    club_id: str,
    fingerprint: str | None = None,
    most_games: int | None = None,
    year: int | None = None,
) -> Overview:
    """Every rule set's board; or, given a fingerprint, its board or else that of the rules most played.

    With a `year`, only its games count, on the boards that have any.
    Raises `TooLongError` rather than add up more than `most_games` for one board.
    """
    with read_history(database, club_id) as history:
        roster, games = Roster.of(history), history.fingerprints()
        chosen = list(games)
        if fingerprint is not None:
            chosen = [fingerprint] if fingerprint in games else chosen[:1]
        offered = (*list(games)[:_RULE_SETS_OFFERED], *chosen)
        rule_sets = {one: latest.rules for one in offered if (latest := history.latest_counted(one))}
        chosen = [one for one in chosen if one in rule_sets]
        counted = [_count_board(history, roster, rule_sets[one], year, most_games) for one in chosen]
    for board, to_store in counted:
        if to_store:
            with suppress(UnavailableError):  # A full disk must not hide the statistics.
                save_counters(database, club_id, board.rules.fingerprint, board.year, to_store)
    return Overview(roster, rule_sets, tuple(board for board, _ in counted))


def _count_board(
    history: History, roster: Roster, rules: RuleSet, year: int | None, most: int | None
) -> tuple[Board, object]:
    years = tuple(history.years(rules.fingerprint))
    year = year if year in years else None
    history = history.during(year)
    counters, to_store = _count(history, roster, rules.fingerprint, most)
    players = _ranking(rules, counters, roster, history.names() if year else roster.seen)

    def named(feat: Feat) -> Feat:
        return replace(feat, players=list(map(roster.name, feat.players)))

    feats = [feat for _, feat in sorted(counters.feats.items(), reverse=True)]
    records = tuple(named(feat) for kind in FEATS for feat in feats if feat.kind == kind)
    bests, duels = tuple(map(named, counters.bests.values())), tuple(one.duels for one in counters.periods)
    games, dates = history.count(rules.fingerprint), tuple(period.date for period in counters.periods)
    board = Board(rules, games, players, records, dates, counters.period_games, year, years, bests, duels)
    return board, to_store


def _count(history: History, roster: Roster, fingerprint: str, most: int | None) -> tuple[Counters, object]:
    """Add the latest games to the stored counters. Also returns new ones to store, if it is time.

    Nothing tells stored counters that they are wrong. They say which games and merges went into them, and are
    dropped when that no longer holds: after a deletion, a merge or a game of long ago.
    """
    keys = {key_of(use.name): roster.key(use.name) for use in roster.seen if use.fingerprint == fingerprint}
    merges = {typed: key for typed, key in keys.items() if typed != key}
    stored, counters, place, to_store = history.counters(fingerprint), Counters(), None, None
    if stored.get("format") == FORMAT and stored["merges"] == merges:
        up_to = (stored["place"][0], stored["place"][1])
        if stored["checksum"] == history.checksum(fingerprint, up_to):
            counters, place = Counters.from_dict(stored["counters"]), up_to
    results = history.counted(fingerprint, place, most and most + 1)
    if most and len(results) > most:
        raise TooLongError
    for number, result in enumerate(results, 1):
        counters.add(result, roster.key)
        if LOOSE_GAMES < number == len(results) - LOOSE_GAMES:
            place = (result.started_ms, result.id)
            basis = {"place": place, "checksum": history.checksum(fingerprint, place), "merges": merges}
            to_store = {"format": FORMAT, **basis, "counters": asdict(counters)}
    return counters, to_store


def _ranking(
    rules: RuleSet, counters: Counters, roster: Roster, seen: Iterable[NameUse]
) -> tuple[Player, ...]:
    reviewed: dict[str, list[NameUse]] = defaultdict(list)
    for use in seen:
        if use.fingerprint == rules.fingerprint and use.reviewed:
            reviewed[roster.key(use.name)].append(use)
    names = {key: roster.name(key) for key in counters.careers}
    rated = ratings({key: career.duels for key, career in counters.careers.items()})
    players = [
        replace(_player(key, rules, counters, names, reviewed[key]), rating=rated.get(key)) for key in names
    ]
    players.sort(key=lambda one: (one.rating is None, -(one.rating or 0), -one.mean, key_of(one.name)))
    ranks: dict[int | None, int | None] = {None: None}
    return tuple(
        replace(one, rank=ranks.setdefault(one.rating, place)) for place, one in enumerate(players, 1)
    )


def _player(
    key: str, rules: RuleSet, counters: Counters, names: dict[str, str], uses: list[NameUse]
) -> Player:
    career, reviewed = counters.careers[key], sum(use.reviewed for use in uses)
    bonuses = zip(rules.columns, career.bonuses if rules.bonus else (), strict=False)
    duels = sorted(career.duels.items(), key=lambda duel: (-sum(duel[1]), duel[0]))
    periods = (period.totals.get(key, (0, 0)) for period in counters.periods)
    return Player(
        name=names[key],
        rank=None,
        rating=None,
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
        luck=_mean(sum(use.luck or 0 for use in uses), reviewed),
        points_lost=_mean(sum(use.lost or 0 for use in uses), reviewed),
        head_to_head=tuple(Duel(names[other], *outcomes) for other, outcomes in duels),
        chart=tuple(_mean(points, games) for points, games in periods),
        against_bots=tuple(
            Duel(bot, *career.against_bots[bot]) for bot in BOT_LEVELS if bot in career.against_bots
        ),
    )


def _mean(total: float, count: int) -> float | None:
    return total / count if count else None
