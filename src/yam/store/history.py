"""A club's history: one result for each game that is over. Each can be made again from the game's events."""

import datetime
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
from yam.store.results import Result, date_of
from yam.store.schema import counters, damaged, events, games, grants, imports, result_seats, results
from yam.table.events import KINDS
from yam.table.state import OVER

Place = tuple[int, str]
"""A game's place in its club's history: its time, then its id."""

_Query: TypeAlias = "sa.Select[*tuple[Any, ...]]"
_PLACE = (results.c.played_ms, results.c.game_id)
_LATEST_FIRST = [column.desc() for column in _PLACE]
_LISTED, _COUNTED, _DUE = (results.c[flag] == sa.true() for flag in ("listed", "counted", "review_due"))
_RESULTS = sa.select(results.c.game_id, results.c.seq, games.c.rules, results.c.data).join(games)


class NameUse(NamedTuple):
    """One name's seats under one rule set, and the sums of those that were reviewed."""

    name: str
    fingerprint: str
    seats: int
    reviewed: int
    luck: float | None
    lost: float | None


class Outing(NamedTuple):
    """One player's seat in one game."""

    game_id: str
    name: str
    fingerprint: str
    date: str | None
    """For a challenge, the day whose challenge it is."""
    total: int | None
    """None unless it is a challenge."""
    lost: float | None


class History:
    """What one club sees at one moment: its own games, less those of an unfinished import."""

    def __init__(self, connection: sa.Connection, club_id: str, year: int | None = None) -> None:
        self._connection, self._club_id, self._year = connection, club_id, year
        self._ours = [results.c.club_id == club_id]
        if hidden := connection.scalar(sa.select(imports.c.batch).where(imports.c.club_id == club_id)):
            self._ours.append(results.c.batch.is_distinct_from(hidden))
        if year:
            self._ours.append(results.c.year == year)
        self.people = stored_people(connection, club_id)
        self.unreadable: set[str] = set()
        """The games that were passed over, as their results or their rules are damaged."""

    def during(self, year: int | None) -> "History":
        """That year's games alone."""
        narrowed = History(self._connection, self._club_id, year) if year else self
        narrowed.unreadable = self.unreadable
        return narrowed

    def out_of_date(self) -> dict[str, int]:
        """The games whose result is missing or behind, with their numbers of events. Latest first."""
        query = (
            sa.select(games.c.id, games.c.seq)
            .outerjoin(results)
            .where(games.c.club_id == self._club_id, games.c.id.not_in(sa.select(damaged.c.game_id)))
            .where((results.c.seq.is_(None) & games.c.status.in_(OVER)) | (results.c.seq != games.c.seq))
            .order_by(games.c.created_ms.desc())
        )
        return {row.id: row.seq for row in self._connection.execute(query)}

    def to_review(self, most: int | None = None) -> Sequence[str]:
        """The games whose luck is not yet noted, latest first."""
        query = self._select(results.c.game_id).where(_DUE).order_by(*_LATEST_FIRST)
        return self._connection.scalars(query.limit(most)).all()

    def names(self) -> list[NameUse]:
        seat = result_seats.c
        sums = (sa.func.count(), sa.func.count(seat.luck), sa.func.sum(seat.luck), sa.func.sum(seat.lost))
        query = sa.select(seat.name, seat.fingerprint, *sums).where(seat.club_id == self._club_id)
        if len(self._ours) > 1:
            query = query.where(seat.game_id.in_(self._select(results.c.game_id)))
        return [
            NameUse(*row) for row in self._connection.execute(query.group_by(seat.name, seat.fingerprint))
        ]

    def fingerprints(self) -> dict[str, int]:
        """How many games count under each rule set, the most played coming first."""
        query = self._select(results.c.fingerprint, sa.func.count()).where(_COUNTED)
        order = (sa.func.count().desc(), sa.func.max(results.c.played_ms).desc(), results.c.fingerprint)
        rows = self._connection.execute(query.group_by(results.c.fingerprint).order_by(*order))
        return {row[0]: row[1] for row in rows}

    def count(self, fingerprint: str) -> int:
        query = self._select(sa.func.count()).where(_COUNTED, results.c.fingerprint == fingerprint)
        return int(self._connection.execute(query).scalar_one())

    def years(self, fingerprint: str) -> list[int]:
        """Those in which a game counts under a rule set, latest first."""
        query = self._select(results.c.year).where(_COUNTED, results.c.fingerprint == fingerprint).distinct()
        return sorted(filter(None, self._connection.scalars(query)), reverse=True)

    def latest_counted(self, fingerprint: str) -> Result | None:
        """None only if the last few are all unreadable."""
        return next(self._load(self._counted(fingerprint).order_by(*_LATEST_FIRST).limit(5)), None)

    def counted(self, fingerprint: str, after: Place | None, most: int | None) -> list[Result]:
        """The games that count under a rule set, in the order of play."""
        later = (sa.tuple_(*_PLACE) > after,) if after else ()
        return list(self._load(self._counted(fingerprint).where(*later).order_by(*_PLACE).limit(most)))

    def tries(self, day: datetime.date | None = None) -> list[Outing]:
        """The first tries at one day's challenges, or at every day's, in the order of play."""
        column = results.c.challenge_day
        return self._outings(column == day.isoformat() if day else column.is_not(None))

    def challenge_days(self) -> list[datetime.date]:
        query = self._select(results.c.challenge_day).where(results.c.challenge_day.is_not(None)).distinct()
        return list(map(datetime.date.fromisoformat, self._connection.scalars(query)))

    def reviewed(self, names: Collection[str], fingerprint: str) -> list[Outing]:
        """The seats of these names whose points lost are known, in the order of play."""
        hers = (result_seats.c.club_id == self._club_id, result_seats.c.name.in_(names))
        return self._outings(*hers, results.c.fingerprint == fingerprint, result_seats.c.lost.is_not(None))

    def checksum(self, fingerprint: str, up_to: Place) -> list[int]:
        """How many games count up to this place, and the sum of their stamps."""
        query = self._select(sa.func.count(), sa.func.sum(results.c.stamp))
        query = query.where(_COUNTED, results.c.fingerprint == fingerprint, sa.tuple_(*_PLACE) <= up_to)
        return [int(number or 0) for number in self._connection.execute(query).one()]

    def counters(self, fingerprint: str) -> Any:
        """What `save_counters` was given, or an empty dict."""
        ours = (
            counters.c.club_id == self._club_id,
            counters.c.fingerprint == scope_of(fingerprint, self._year),
        )
        return json.loads(self._connection.scalar(sa.select(counters.c.data).where(*ours)) or "{}")

    def listed(self, between_ms: tuple[int, int] | None = None) -> Iterator[Result]:
        """In the order of play."""
        within = (results.c.played_ms.between(*between_ms),) if between_ms else ()
        return self._load(_RESULTS.where(*self._ours, _LISTED, *within).order_by(*_PLACE))

    def unlisted(self) -> Iterator[Result]:
        """The games that were abandoned before any box was written."""
        return self._load(_RESULTS.where(*self._ours, results.c.listed == sa.false()))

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

    def page(self, names: Collection[str] | None, skip: int, most: int) -> tuple[list[Result], int]:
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

    def _outings(self, *conditions: sa.ColumnElement[bool]) -> list[Outing]:
        game, seat = results.c, result_seats.c
        columns = (game.challenge_day, game.played_ms, game.challenge_total, seat.lost)
        query = self._select(game.game_id, seat.name, game.fingerprint, *columns)
        query = query.join_from(results, result_seats).where(*conditions).order_by(*_PLACE)
        return [
            Outing(game_id, name, rules, day or _day(played_ms), total, lost)
            for game_id, name, rules, day, played_ms, total, lost in self._connection.execute(query)
        ]

    def _counted(self, fingerprint: str) -> _Query:
        return _RESULTS.where(*self._ours, _COUNTED, results.c.fingerprint == fingerprint)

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


def _day(played_ms: int) -> str | None:
    date = date_of(played_ms, imported=False)
    return date.isoformat() if date else None


def scope_of(fingerprint: str, year: int | None) -> str:
    """What stored counters are filed under."""
    return f"{fingerprint} {year}" if year else fingerprint
