"""One summary for each game of a club that is over. Each can be made again from the game's events."""

import json
import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import sqlalchemy as sa

from yam.rules import RuleSet, rules_from_dict
from yam.store.schema import games, imports, result_seats, results, reviews
from yam.table.state import OVER

Place = tuple[int, str]
"""A game's place in its club's history: its time, then its id."""

_Query: TypeAlias = "sa.Select[*tuple[Any, ...]]"
_PLACE = (results.c.played_ms, results.c.game_id)


@dataclass(frozen=True, slots=True)
class Summary:
    game_id: str
    seq: int
    fingerprint: str
    played_ms: int
    listed: bool
    counted: bool
    review_due: bool
    data: str
    people: Mapping[int, str]
    """The name at each seat that was not a bot's."""


class Row(NamedTuple):
    game_id: str
    played_ms: int
    stamp: int
    """A checksum of the summary."""
    data: str


class NameRow(NamedTuple):
    """One name's seats under one rule set, and the sums of those that were reviewed."""

    name: str
    fingerprint: str
    seats: int
    reviewed: int
    luck: float | None
    lost: float | None


@lru_cache(maxsize=128)
def stored_rules(text: str) -> RuleSet:
    return rules_from_dict(json.loads(text))


def save(
    connection: sa.Connection, club_id: str, summaries: Sequence[Summary], batch: str | None = None
) -> None:
    """Add the summaries of games that have none."""
    rows, seats = [], []
    for summary in summaries:
        key = {"game_id": summary.game_id, "club_id": club_id, "fingerprint": summary.fingerprint}
        row = {name: getattr(summary, name) for name in summary.__slots__ if name != "people"}
        stamp = zlib.crc32((summary.game_id + summary.data).encode())
        rows.append({**row, **key, "batch": batch, "stamp": stamp})
        seats += [{**key, "seat": seat, "name": name} for seat, name in summary.people.items()]
    for table, values in ((results, rows), (result_seats, seats)):
        if values:
            connection.execute(table.insert(), values)


def clear(connection: sa.Connection, seqs: Mapping[str, int]) -> set[str]:
    """Drop the summaries of the games that still stand at these events, and return those games' ids."""
    query = sa.select(games.c.id, games.c.seq).where(games.c.id.in_(seqs)).order_by(games.c.id)
    standing = {row.id for row in connection.execute(query.with_for_update()) if seqs[row.id] == row.seq}
    connection.execute(results.delete().where(results.c.game_id.in_(standing)))
    return standing


def save_luck(connection: sa.Connection, game_id: str, seats: Mapping[int, tuple[float, float]]) -> None:
    """Note that the game was reviewed, with the luck and the points lost of these seats."""
    connection.execute(results.update().where(results.c.game_id == game_id).values(review_due=False))
    for seat, (luck, lost) in seats.items():
        hers = (result_seats.c.game_id == game_id, result_seats.c.seat == seat)
        connection.execute(result_seats.update().where(*hers).values(luck=luck, lost=lost))


class Results:
    """What one club sees within one transaction: its own games, less those of an unfinished import."""

    def __init__(self, connection: sa.Connection, club_id: str) -> None:
        self.connection, self.club_id = connection, club_id
        self._hidden = connection.scalar(sa.select(imports.c.batch).where(imports.c.club_id == club_id))

    def out_of_date(self) -> dict[str, int]:
        """The games whose summary is missing or behind, with their numbers of events. Latest first."""
        is_over = games.c.status.in_(OVER)
        query = (
            sa.select(games.c.id, games.c.seq)
            .outerjoin(results)
            .where(games.c.club_id == self.club_id)
            .where((results.c.seq.is_(None) & is_over) | (results.c.seq != games.c.seq))
            .order_by(games.c.created_ms.desc())
        )
        return {row.id: row.seq for row in self.connection.execute(query)}

    def to_review(self, most: int, *, made_already: bool = False) -> list[Row]:
        """The games whose luck is not yet noted, latest first."""
        query = self._rows(results.c.review_due == sa.true()).order_by(results.c.played_ms.desc())
        if made_already:
            query = query.where(sa.exists().where(reviews.c.game_id == results.c.game_id))
        return list(self._fetch(query.limit(most)))

    def count_to_review(self) -> int:
        return self._count(results.c.review_due == sa.true())

    def names(self) -> list[NameRow]:
        seat = result_seats.c
        sums = (sa.func.count(), sa.func.count(seat.luck), sa.func.sum(seat.luck), sa.func.sum(seat.lost))
        query = sa.select(seat.name, seat.fingerprint, *sums).where(seat.club_id == self.club_id)
        if self._hidden:
            query = query.where(seat.game_id.in_(self._select(results.c.game_id)))
        return [NameRow(*row) for row in self.connection.execute(query.group_by(seat.name, seat.fingerprint))]

    def fingerprints(self) -> dict[str, int]:
        """How many games count under each rule set, the one played last coming first."""
        query = self._select(results.c.fingerprint, sa.func.count()).where(results.c.counted == sa.true())
        latest_first = (sa.func.max(results.c.played_ms).desc(), results.c.fingerprint)
        rows = self.connection.execute(query.group_by(results.c.fingerprint).order_by(*latest_first))
        return {row[0]: row[1] for row in rows}

    def latest_rules(self, fingerprint: str) -> RuleSet:
        """The rule set as it was named and labelled in the last game that counts under it."""
        query = self._select(results.c.game_id).where(*_counted(fingerprint))
        latest = self.connection.execute(query.order_by(results.c.played_ms.desc()).limit(1)).scalar_one()
        return self.rules_of([latest])[latest]

    def rules_of(self, game_ids: Collection[str]) -> dict[str, RuleSet]:
        query = sa.select(games.c.id, games.c.rules).where(games.c.id.in_(game_ids))
        return {row.id: stored_rules(row.rules) for row in self.connection.execute(query)}

    def checksum(self, fingerprint: str, up_to: Place) -> tuple[int, int]:
        """How many games count up to this place, and the sum of their stamps."""
        query = self._select(sa.func.count(), sa.func.sum(results.c.stamp))
        query = query.where(*_counted(fingerprint), sa.tuple_(*_PLACE) <= up_to)
        count, stamps = self.connection.execute(query).one()
        return count, int(stamps or 0)

    def counted(self, fingerprint: str, after: Place | None, most: int | None) -> list[Row]:
        """The games that count under a rule set, in the order of play."""
        later = (sa.tuple_(*_PLACE) > after,) if after else ()
        return list(self._fetch(self._rows(*_counted(fingerprint), *later).order_by(*_PLACE).limit(most)))

    def listed(self, between_ms: tuple[int, int] | None = None) -> Iterator[Row]:
        """The history in the order of play."""
        within = (results.c.played_ms.between(*between_ms),) if between_ms else ()
        return self._fetch(self._rows(*self._listed(None), *within).order_by(*_PLACE))

    def page(self, names: Collection[str] | None, skip: int, most: int) -> list[Row]:
        """Part of the history, latest first. With `names`, only the games where one of them sat."""
        latest_first = [column.desc() for column in _PLACE]
        ids = self._select(results.c.game_id).where(*self._listed(names)).order_by(*latest_first)
        chosen = self.connection.scalars(ids.offset(skip).limit(most)).all()
        return [row for game_id in chosen if (row := self.one(game_id))]

    def count_listed(self, names: Collection[str] | None = None) -> int:
        return self._count(*self._listed(names))

    def one(self, game_id: str) -> Row | None:
        return next(self._fetch(self._rows(results.c.game_id == game_id)), None)

    def _listed(self, names: Collection[str] | None) -> list[sa.ColumnElement[bool]]:
        conditions = [results.c.listed == sa.true()]
        if names is not None:
            seats = (result_seats.c.club_id == self.club_id, result_seats.c.name.in_(names))
            conditions.append(results.c.game_id.in_(sa.select(result_seats.c.game_id).where(*seats)))
        return conditions

    def _select(self, *columns: sa.ColumnElement[Any]) -> _Query:
        query = sa.select(*columns).where(results.c.club_id == self.club_id)
        return query.where(results.c.batch.is_distinct_from(self._hidden)) if self._hidden else query

    def _rows(self, *conditions: sa.ColumnElement[bool]) -> _Query:
        return self._select(*(results.c[name] for name in Row._fields)).where(*conditions)

    def _count(self, *conditions: sa.ColumnElement[bool]) -> int:
        return self.connection.scalar(self._select(sa.func.count()).where(*conditions)) or 0

    def _fetch(self, query: _Query) -> Iterator[Row]:
        return map(Row._make, self.connection.execute(query).all())


def _counted(fingerprint: str) -> tuple[sa.ColumnElement[bool], ...]:
    return results.c.counted == sa.true(), results.c.fingerprint == fingerprint
