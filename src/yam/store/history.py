"""A club's history: one result for each game that is over. Each can be made again from the game's events."""

import json
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, TypeAlias

import sqlalchemy as sa

from yam.live.errors import UnavailableError
from yam.rules import rules_to_dict
from yam.rules.rulefile import format_of
from yam.store.clubs import stored_people, stored_rules
from yam.store.damage import DamagedError, reading_a_game
from yam.store.database import Database
from yam.store.results import Result
from yam.store.schema import damaged, events, games, grants, imports, result_seats, results
from yam.table.events import KINDS
from yam.table.state import OVER

_Query: TypeAlias = "sa.Select[*tuple[Any, ...]]"
_PLACE = (results.c.played_ms, results.c.game_id)
_LATEST_FIRST = [column.desc() for column in _PLACE]
_LISTED, _DUE = (results.c[flag] == sa.true() for flag in ("listed", "review_due"))
_VALUES_A_QUERY = 500
_RESULTS = sa.select(results.c.game_id, results.c.seq, games.c.rules, results.c.data).join(games)


class NameUse(NamedTuple):
    """A name as it was typed, and how many seats bore it."""

    name: str
    seats: int


class Luck(NamedTuple):
    """What a review says of one seat."""

    luck: float
    lost: float | None


class History:
    """What one club sees at one moment: its own games, less those of an unfinished import."""

    def __init__(self, connection: sa.Connection, club_id: str) -> None:
        self._connection, self._club_id = connection, club_id
        self._ours = [results.c.club_id == club_id]
        if hidden := connection.scalar(sa.select(imports.c.batch).where(imports.c.club_id == club_id)):
            self._ours.append(results.c.batch.is_distinct_from(hidden))
        self.people = stored_people(connection, club_id)
        self.unreadable: set[str] = set()
        """The games that were passed over, as their results or their rules are damaged."""

    def out_of_date(self, made_at_ms: Collection[int] | None = None) -> dict[str, int]:
        """The games whose result is missing or behind, with their numbers of events. Latest first.

        With `made_at_ms`, only the games made at one of those times are looked at.
        """
        query = (
            sa.select(games.c.id, games.c.seq)
            .outerjoin(results)
            .where(games.c.club_id == self._club_id, games.c.id.not_in(sa.select(damaged.c.game_id)))
            .where((results.c.seq.is_(None) & games.c.status.in_(OVER)) | (results.c.seq != games.c.seq))
            .order_by(games.c.created_ms.desc())
        )
        if made_at_ms is not None:
            query = query.where(games.c.created_ms.in_(made_at_ms))
        return {row.id: row.seq for row in self._connection.execute(query)}

    def count_unreviewed(self) -> int:
        """The games whose luck is not yet noted."""
        return self._connection.scalar(self._select(sa.func.count()).where(_DUE)) or 0

    def latest_unreviewed(self, but_for: Sequence[str]) -> str | None:
        """Games under the rules of these fingerprints are passed over."""
        query = self._select(results.c.game_id).where(_DUE, results.c.fingerprint.not_in(but_for))
        return self._connection.scalar(query.order_by(*_LATEST_FIRST).limit(1))

    def names(self) -> list[NameUse]:
        query = self._seats(result_seats.c.name, sa.func.count()).group_by(result_seats.c.name)
        return [NameUse(*row) for row in self._connection.execute(query)]

    def luck(self) -> dict[tuple[str, int], Luck]:
        """By game and seat, for those that have been reviewed."""
        seat = result_seats.c
        query = self._seats(seat.game_id, seat.seat, seat.luck, seat.lost).where(seat.luck.is_not(None))
        return {(row.game_id, row.seat): Luck(row.luck, row.lost) for row in self._connection.execute(query)}

    def listed(self, between_ms: tuple[int, int] | None = None) -> Iterator[Result]:
        """In the order of play."""
        within = (results.c.played_ms.between(*between_ms),) if between_ms else ()
        return self._load(_RESULTS.where(*self._ours, _LISTED, *within).order_by(*_PLACE))

    def daily_tries(self) -> Iterator[Result]:
        """The finished first tries at the days' challenges, in the order of play."""
        return self._load(_RESULTS.where(*self._ours, results.c.challenge_day.is_not(None)).order_by(*_PLACE))

    def unlisted(self) -> Iterator[Result]:
        """The games that were abandoned before any box was written."""
        return self._load(_RESULTS.where(*self._ours, results.c.listed == sa.false()))

    def resembling(self, offers: Sequence[Result]) -> list[Result]:
        """The games that have the origin or the totals of one of these, in the order of play."""
        wanted = {
            results.c.origin: sorted({offer.origin for offer in offers}),
            results.c.totals: sorted({offer.totals for offer in offers} - {""}),
        }
        found = {
            result.id: result
            for column, values in wanted.items()
            for first in range(0, len(values), _VALUES_A_QUERY)
            for result in self._load(
                _RESULTS.where(*self._ours, column.in_(values[first : first + _VALUES_A_QUERY]))
            )
        }
        return sorted(found.values(), key=lambda result: (result.started_ms, result.id))

    def added_by(self, game_id: str) -> str | None:
        device: str | None = self._connection.scalar(sa.select(games.c.added_by).filter_by(id=game_id))
        return device

    def is_hosted(self, game_id: str) -> bool:
        return bool(self._connection.scalar(sa.select(sa.exists().where(grants.c.game_id == game_id))))

    def hosted(self) -> Sequence[str]:
        """The games that were played on this server."""
        has_host = sa.exists().where(grants.c.game_id == results.c.game_id)
        return self._connection.scalars(self._select(results.c.game_id).where(has_host)).all()

    def brought_by(self, number: int) -> Sequence[str]:
        """The games that an import has added."""
        query = self._select(results.c.game_id).where(results.c.batch.startswith(f"{number}."))
        return self._connection.scalars(query).all()

    def page(self, names: Collection[str] | None, skip: int, most: int | None) -> tuple[list[Result], int]:
        """Some games, latest first, and how many there are. With `names`, those where one of them sat."""
        ids = self._select(results.c.game_id).where(_LISTED)
        if names is not None:
            seats = (result_seats.c.club_id == self._club_id, result_seats.c.name.in_(names))
            ids = ids.where(results.c.game_id.in_(sa.select(result_seats.c.game_id).where(*seats)))
        chosen = results.c.game_id.in_(ids.order_by(*_LATEST_FIRST).offset(skip).limit(most).correlate(None))
        total = self._connection.execute(ids.with_only_columns(sa.func.count())).scalar_one()
        return list(self._load(_RESULTS.where(chosen).order_by(*_LATEST_FIRST))), total

    def one(self, game_id: str) -> Result | None:
        if not game_id.isprintable():  # PostgreSQL would refuse the query itself.
            return None
        return next(self._load(_RESULTS.where(*self._ours, results.c.game_id == game_id)), None)

    @reading_a_game()
    def record(self, result: Result) -> dict[str, Any]:
        """What `Record.to_dict` gives, without the replay, which takes ten times as long."""
        secret = self._connection.scalar(sa.select(games.c.secret).where(games.c.id == result.id))
        end = result.seq - result.since_end
        query = sa.select(events.c.data).where(events.c.game_id == result.id, events.c.seq <= end)
        entries = json.loads(f"[{','.join(self._connection.scalars(query.order_by(events.c.seq)).all())}]")
        if [entry["seq"] for entry in entries if entry["type"] in KINDS] != list(range(1, end + 1)):
            raise DamagedError("game_damaged")
        return {
            "format": format_of(result.rules),
            "rules": rules_to_dict(result.rules),
            "seats": [{"player": one.player, "name": one.name, "total": one.total} for one in result.scores],
            "secret": secret if result.app_dice else None,
            "events": entries,
        }

    def _select(self, *columns: sa.ColumnElement[Any]) -> _Query:
        return sa.select(*columns).where(*self._ours)

    def _seats(self, *columns: sa.ColumnElement[Any]) -> _Query:
        query = sa.select(*columns).where(result_seats.c.club_id == self._club_id)
        if len(self._ours) > 1:
            query = query.where(result_seats.c.game_id.in_(self._select(results.c.game_id)))
        return query

    def _load(self, query: _Query) -> Iterator[Result]:
        for game_id, seq, rules, data in self._connection.execute(query).all():
            try:
                with reading_a_game():
                    result = Result.from_dict(game_id, seq, stored_rules(rules), json.loads(data))
            except DamagedError:
                self.unreadable.add(game_id)
            else:
                yield result


@contextmanager
def read_history(database: Database, club_id: str) -> Iterator[History]:
    with database.read() as connection:
        yield (history := History(connection, club_id))
    if history.unreadable:  # Upkeep then makes them again, or marks their games.
        with suppress(UnavailableError), database.write() as connection:
            connection.execute(results.delete().where(results.c.game_id.in_(history.unreadable)))
