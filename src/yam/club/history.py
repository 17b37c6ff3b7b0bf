"""A club's past games, under its players' present names."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace

import sqlalchemy as sa

from yam.club.results import Result
from yam.club.roster import Roster, key_of
from yam.rules import RuleSet
from yam.store import Database, NotFoundError
from yam.store.results import Results, Row
from yam.store.schema import games, grants

_IDS_A_QUERY = 500


@dataclass(frozen=True)
class PastGame:
    rules: RuleSet
    result: Result

    @property
    def date(self) -> datetime.date | None:
        return datetime.date.fromisoformat(self.result.date) if self.result.date else None


@dataclass(frozen=True)
class Page:
    games: list[PastGame]
    total: int


def read_page(
    database: Database, club_id: str, roster: Roster, skip: int, most: int, player: str | None = None
) -> Page:
    """Part of the history, latest first: the whole club's, or one player's."""
    names = None if player is None else roster.typed_names(player)
    with database.read() as connection:
        results = Results(connection, club_id)
        return Page(past_games(results, roster, results.page(names, skip, most)), results.count_listed(names))


def read_game(database: Database, club_id: str, game_id: str) -> PastGame:
    with database.read() as connection:
        results = Results(connection, club_id)
        row = results.one(game_id) if game_id.isprintable() else None
        if row is None:
            raise NotFoundError("game_not_found")
        return past_games(results, Roster.load(results), [row])[0]


def past_games(results: Results, roster: Roster, rows: Sequence[Row]) -> list[PastGame]:
    rules: dict[str, RuleSet] = {}
    for start in range(0, len(rows), _IDS_A_QUERY):
        rules |= results.rules_of([row.game_id for row in rows[start : start + _IDS_A_QUERY]])
    return [PastGame(rules[row.game_id], _with_present_names(Result.from_row(row), roster)) for row in rows]


def owner_of(database: Database, game_id: str) -> tuple[str | None, bool]:
    """A game's club, and whether it has a host. What was typed or imported has none."""
    query = sa.select(games.c.club_id, sa.exists().where(grants.c.game_id == games.c.id))
    with database.read() as connection:
        row = (
            connection.execute(query.where(games.c.id == game_id)).first() if game_id.isprintable() else None
        )
    if row is None:
        raise NotFoundError("game_not_found")
    return row[0], row[1]


def _with_present_names(result: Result, roster: Roster) -> Result:
    names = [score.name if score.bot else roster.name(score.name) for score in result.scores]
    if len(set(map(key_of, names))) < len(names):
        return result  # Two merged names sat at this table, and must still be told apart.
    scores = (replace(score, name=name) for score, name in zip(result.scores, names, strict=True))
    return replace(result, scores=tuple(scores))
