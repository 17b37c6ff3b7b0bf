"""The running counts of one rule set's games. Games are added one by one, in the order of play."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import permutations, zip_longest
from typing import Any

from yam.store.results import Result, Score

# Counters are stored field by field. Raise this at any change to them: the older ones are then counted again.
FORMAT = 4
MAX_PERIODS = 48

Duels = dict[str, dict[str, list[int]]]
"""For each player, against each other one: how often she was ahead, level and behind."""


def add_duels(duels: Duels, more: Duels) -> None:
    for player, hers in more.items():
        for other, outcomes in hers.items():
            before = duels.setdefault(player, {}).get(other, (0, 0, 0))
            duels[player][other] = [sum(pair) for pair in zip(before, outcomes, strict=True)]


def _outcome(hers: Score, theirs: Score) -> int:
    return 0 if hers.total > theirs.total else 1 if hers.total == theirs.total else 2


@dataclass
class Career:
    best: int
    worst: int
    games: int = 0
    points: int = 0
    wins: int = 0
    streak: int = 0
    sheets: int = 0
    """The games of which more than the total is known."""
    yams: int = 0
    bonuses: list[int] = field(default_factory=list)
    timed_turns: int = 0
    played_ms: int = 0
    skips: int = 0
    duels: dict[str, list[int]] = field(default_factory=dict)
    """Against each other player: how often she was ahead, level and behind."""
    against_bots: dict[str, list[int]] = field(default_factory=dict)
    """The same, by level."""

    def add(self, score: Score, *, contested: bool) -> None:
        self.games += 1
        self.points += score.total
        self.best, self.worst = max(self.best, score.total), min(self.worst, score.total)
        if contested:
            self.wins += score.rank == 1
            self.streak = self.streak + 1 if score.rank == 1 else 0
        if score.boxes:
            self.sheets += 1
            self.yams += score.yams
            self.bonuses = [sum(pair) for pair in zip_longest(self.bonuses, score.bonuses, fillvalue=0)]
        if score.played_ms:
            self.timed_turns += len(score.boxes)
            self.played_ms += score.played_ms
        self.skips += score.skips


@dataclass
class Feat:
    kind: str
    value: int
    """Milliseconds for `fastest`."""
    players: list[str]
    game_id: str
    date: str | None
    beaten: int | None = None
    """The record before that game, if there was one."""


def contend(records: dict[str, Feat], key: str, feat: Feat, *, lowest: bool = False) -> None:
    """An equalled record stays with whoever set it."""
    held = records.get(key)
    if held is None:
        records[key] = feat
    elif feat.value < held.value if lowest else feat.value > held.value:
        records[key] = replace(feat, beaten=held.beaten if held.game_id == feat.game_id else held.value)


@dataclass
class Period:
    """Games that follow one another, and make one point of the chart."""

    date: str | None
    """That of its last game."""
    games: int = 0
    totals: dict[str, list[int]] = field(default_factory=dict)
    """For each player, her points and her games."""
    duels: Duels = field(default_factory=dict)

    def absorb(self, later: "Period") -> "Period":
        self.date, self.games = later.date, self.games + later.games
        for player, (points, games) in later.totals.items():
            before = self.totals.get(player, (0, 0))
            self.totals[player] = [before[0] + points, before[1] + games]
        add_duels(self.duels, later.duels)
        return self


@dataclass
class Counters:
    careers: dict[str, Career] = field(default_factory=dict)
    feats: dict[str, Feat] = field(default_factory=dict)
    """By kind, followed for `fastest` by the number of players."""
    periods: list[Period] = field(default_factory=list)
    period_games: int = 1
    bests: dict[str, Feat] = field(default_factory=dict)
    """Each player's best score."""

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Counters":
        return cls(
            {player: Career(**career) for player, career in data["careers"].items()},
            {kind: Feat(**feat) for kind, feat in data["feats"].items()},
            [Period(**period) for period in data["periods"]],
            data["period_games"],
            {player: Feat(**feat) for player, feat in data["bests"].items()},
        )

    def add(self, result: Result, key_of: Callable[[str], str]) -> None:
        people: dict[str, Score] = {}
        for score in result.standing:
            if score.rank and not score.bot:
                # Two seats that were merged into one player count once, for the better of them.
                people.setdefault(key_of(score.name), score)
        if not people:
            return
        for player, score in people.items():
            career = self.careers.setdefault(player, Career(score.total, score.total))
            career.add(score, contested=len(result.scores) > 1)
            for rival in result.finishers:
                if rival.bot:
                    career.against_bots.setdefault(rival.bot, [0, 0, 0])[_outcome(score, rival)] += 1
        self._note_feats(result, people)
        totals = {player: [score.total, 1] for player, score in people.items()}
        self._chart(Period(result.date, 1, totals, self._compare(people)))

    def _compare(self, people: dict[str, Score]) -> Duels:
        duels: Duels = {}
        for (player, hers), (other, theirs) in permutations(people.items(), 2):
            for counts in (self.careers[player].duels, duels.setdefault(player, {})):
                counts.setdefault(other, [0, 0, 0])[_outcome(hers, theirs)] += 1
        return duels

    def _note_feats(self, result: Result, people: dict[str, Score]) -> None:
        def offer(kind: str, value: int, *players: str, lowest: bool = False) -> None:
            key = f"{kind}{len(players)}" if kind == "fastest" else kind
            contend(self.feats, key, Feat(kind, value, list(players), result.id, result.date), lowest=lowest)

        for player, score in people.items():
            contend(self.bests, player, Feat("best", score.total, [player], result.id, result.date))
            offer("best", score.total, player)
            offer("worst", score.total, player, lowest=True)
            if score.yams:
                offer("yams", score.yams, player)
            if len(score.bonuses) > 1:
                offer("column", score.best_column, player)
            if self.careers[player].streak > 1:
                offer("streak", self.careers[player].streak, player)
        (winner, first), *others = people.items()
        if others and first.rank == 1 and (margin := first.total - others[0][1].total):
            offer("margin", margin, winner)
        # Only tables of the same size compare, and only if people played every turn.
        if result.elapsed_ms and len(people) == len(result.scores):
            offer("fastest", result.elapsed_ms, *people, lowest=True)

    def _chart(self, game: Period) -> None:
        if self.periods and self.periods[-1].games < self.period_games:
            self.periods[-1].absorb(game)
            return
        if len(self.periods) == MAX_PERIODS:
            self.periods = list(map(Period.absorb, self.periods[::2], self.periods[1::2]))
            self.period_games *= 2
        self.periods.append(game)
