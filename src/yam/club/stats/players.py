"""Each player's figures, in the order of the ranking."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from yam.club.roster import key_of
from yam.club.stats.games import CountedGame
from yam.club.stats.rating import ratings
from yam.rules import RuleSet
from yam.store.history import Luck
from yam.table import BOT_LEVELS

ENOUGH_GAMES = 10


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
    """None until she has played enough games against other people."""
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


def ranking(
    rules: RuleSet, periods: Sequence[Sequence[CountedGame]], luck: Mapping[tuple[str, int], Luck]
) -> tuple[Player, ...]:
    games = [game for period in periods for game in period]
    games_of = defaultdict(list)
    for game in games:
        for name in game.people:
            games_of[name].append(game)
    players = [_player(name, hers, rules, periods, luck) for name, hers in games_of.items()]
    rated = ratings(
        {
            player.name: {duel.name: (duel.ahead, duel.level, duel.behind) for duel in player.head_to_head}
            for player in players
        }
    )
    regulars = _regulars(games)
    ranks = {name: 1 + sum(rated[other] > rated[name] for other in regulars) for name in regulars}
    players = [replace(one, rating=rated.get(one.name), rank=ranks.get(one.name)) for one in players]
    players.sort(key=lambda one: (one.rank is None, -(one.rating or 0), -one.mean, key_of(one.name)))
    return tuple(players)


def _regulars(games: Iterable[CountedGame]) -> list[str]:
    """Those who have met other people a quarter as often as the most regular player, or ten times."""
    meetings = Counter(name for game in games if len(game.people) > 1 for name in game.people)
    needed = min(ENOUGH_GAMES, math.ceil(max(meetings.values(), default=0) / 4))
    return [name for name, count in meetings.items() if count >= needed]


def _player(
    name: str,
    games: Sequence[CountedGame],
    rules: RuleSet,
    periods: Sequence[Sequence[CountedGame]],
    luck: Mapping[tuple[str, int], Luck],
) -> Player:
    scores = [game.people[name] for game in games]
    totals = [score.total for score in scores]
    sheets = [score for score in scores if score.boxes]
    timed_turns = sum(len(score.boxes) for score in scores if score.played_ms)
    seats = ((game.result.id, game.result.scores.index(game.people[name])) for game in games)
    reviewed = [luck[seat] for seat in seats if seat in luck]
    against_people = _duels(
        (other, game.people[name].total - theirs.total)
        for game in games
        for other, theirs in game.people.items()
        if other != name
    )
    against_bots = _duels(
        (rival.bot, game.people[name].total - rival.total)
        for game in games
        for rival in game.result.finishers
        if rival.bot
    )
    return Player(
        name=name,
        rank=None,
        rating=None,
        games=len(games),
        wins=sum(game.contested and game.people[name].rank == 1 for game in games),
        mean=fmean(totals),
        best=max(totals),
        worst=min(totals),
        sheets=len(sheets),
        yams=sum(score.yams for score in sheets),
        bonus_rates={
            column.name: fmean(score.bonuses[at] for score in sheets)
            for at, column in enumerate(rules.columns if rules.bonus and sheets else ())
        },
        seconds_a_turn=sum(one.played_ms for one in scores) / 1000 / timed_turns if timed_turns else None,
        skips=sum(score.skips for score in scores),
        reviewed=len(reviewed),
        luck=_mean([seat.luck for seat in reviewed]),
        points_lost=_mean([seat.lost for seat in reviewed if seat.lost is not None]),
        head_to_head=tuple(sorted(against_people, key=lambda duel: -(duel.ahead + duel.level + duel.behind))),
        chart=tuple(
            _mean([game.people[name].total for game in period if name in game.people]) for period in periods
        ),
        against_bots=tuple(sorted(against_bots, key=lambda duel: BOT_LEVELS.index(duel.name))),
    )


def _duels(leads: Iterable[tuple[str, int]]) -> list[Duel]:
    """From each rival that she met, with her lead in that game."""
    outcomes: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
    for rival, lead in leads:
        outcomes[rival][0 if lead > 0 else 1 if lead == 0 else 2] += 1
    return [Duel(rival, *counts) for rival, counts in outcomes.items()]


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None
