"""A club's ranking of the day's challenges. They count in none of its other figures."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass

from yam.club.roster import Roster
from yam.rules import ranks
from yam.store import Database
from yam.store.history import Outing, read_history
from yam.table import Challenge


@dataclass(frozen=True)
class DayBoard:
    challenge: Challenge
    by_score: list[tuple[int, Outing]]
    """Each with its rank, best first."""
    by_points_lost: list[tuple[int, Outing]]
    """Those that have been reviewed."""


@dataclass(frozen=True)
class Day:
    date: datetime.date
    boards: tuple[DayBoard, ...]
    """The full challenge, then the short one."""
    earlier: datetime.date | None
    later: datetime.date | None


def read_day(database: Database, club_id: str, date: datetime.date, today: datetime.date) -> Day:
    with read_history(database, club_id) as history:
        tries, played = first_tries(history.tries(date), Roster.of(history)), history.challenge_days()
    # It may be tomorrow further east. Any later day comes from a wrong clock, and waits for its turn.
    days = {today, *(day for day in played if day <= today + datetime.timedelta(1))}
    return Day(
        date,
        tuple(_board(Challenge.of_day(date, short=short), tries) for short in (False, True)),
        max((day for day in days if day < date), default=None),
        min((day for day in days if day > date), default=None),
    )


def first_tries(tries: Iterable[Outing], roster: Roster) -> list[Outing]:
    """Each device sends a first try, so a player with two has her earlier one. Names are the present ones."""
    firsts: dict[object, Outing] = {}
    for one in tries:
        key = (roster.key(one.name), one.date, one.fingerprint)
        firsts.setdefault(key, one._replace(name=roster.name(one.name)))
    return list(firsts.values())


def _board(challenge: Challenge, tries: Iterable[Outing]) -> DayBoard:
    ours = [one for one in tries if one.fingerprint == challenge.rules.fingerprint]
    # To the tenth that is shown, so that figures that look equal share a rank.
    tenths = {one: -round(10 * one.lost) for one in ours if one.lost is not None}
    return DayBoard(challenge, _ranked({one: one.total or 0 for one in ours}), _ranked(tenths))


def _ranked(merits: dict[Outing, int]) -> list[tuple[int, Outing]]:
    return sorted(zip(ranks(list(merits.values())), merits, strict=True), key=lambda line: line[0])
