"""The records that some games hold."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from yam.club.stats.games import CountedGame

KINDS = ("best", "fastest", "yams", "streak", "margin", "column", "worst")
_LOWEST_WINS = ("fastest", "worst")


@dataclass(frozen=True)
class Feat:
    kind: str
    value: int
    """Milliseconds for `fastest`."""
    players: list[str]
    game_id: str
    date: str | None
    beaten: int | None = None
    """The record before that game, if there was one."""


def records(games: Iterable[CountedGame]) -> tuple[Feat, ...]:
    """Games come in the order of play, and an equalled record stays with whoever set it."""
    held: dict[tuple[str, int], Feat] = {}
    streaks: Counter[str] = Counter()
    for game in games:
        for name, score in game.people.items():
            if game.contested:
                streaks[name] = streaks[name] + 1 if score.rank == 1 else 0
        for kind, value, players in _attempts(game, streaks):
            # Each size of table has its own fastest game.
            old = held.get(key := (kind, len(players)))
            if old is None or (value < old.value if kind in _LOWEST_WINS else value > old.value):
                beaten = None if old is None else old.beaten if old.game_id == game.result.id else old.value
                held[key] = Feat(kind, value, players, game.result.id, game.result.date, beaten)
    return tuple(sorted(held.values(), key=lambda feat: (KINDS.index(feat.kind), -len(feat.players))))


def _attempts(game: CountedGame, streaks: Counter[str]) -> Iterator[tuple[str, int, list[str]]]:
    for name, score in game.people.items():
        yield "best", score.total, [name]
        yield "worst", score.total, [name]
        if score.yams:
            yield "yams", score.yams, [name]
        if len(score.bonuses) > 1:
            yield "column", score.best_column, [name]
        if streaks[name] > 1:
            yield "streak", streaks[name], [name]
    (winner, first), *others = game.people.items()
    if others and first.rank == 1 and (margin := first.total - others[0][1].total):
        yield "margin", margin, [winner]
    if game.result.elapsed_ms and len(game.people) == len(game.result.scores):
        yield "fastest", game.result.elapsed_ms, list(game.people)
