"""Stored tallies, so that a page adds up a few games rather than all of them.

Nothing tells a stored tally that it is wrong. It carries a checksum of the games and the merges that went
into it, and is made again when that no longer matches: after a deletion, a merge or a game of long ago.
"""

import json
from contextlib import suppress
from dataclasses import dataclass

import sqlalchemy as sa

from yam.club.results import Result
from yam.club.roster import Roster, key_of
from yam.club.tally import Tally
from yam.store import Database, UnavailableError
from yam.store.database import insert
from yam.store.keys import hashed
from yam.store.results import Place, Results
from yam.store.schema import tallies

# Raise it when `Tally` changes.
_VERSION = "1"
# The latest games are the ones that get corrected or deleted, so they stay out of what is stored.
LOOSE_GAMES = 10


class TooLongError(Exception):
    """There are more games to add up than the caller allows."""


@dataclass(frozen=True)
class Counted:
    tally: Tally
    to_store: str | None

    def store(self, database: Database, club_id: str, fingerprint: str) -> None:
        if self.to_store is None:
            return
        # A full disk must not hide the statistics.
        with suppress(UnavailableError), database.write() as connection:
            data = {"data": self.to_store}
            statement = insert(connection, tallies).values(club_id=club_id, fingerprint=fingerprint, **data)
            connection.execute(
                statement.on_conflict_do_update(index_elements=["club_id", "fingerprint"], set_=data)
            )


def count(results: Results, roster: Roster, fingerprint: str, most_games: int | None) -> Counted:
    merges = _merges(roster, fingerprint)
    tally, place = _stored(results, fingerprint, merges)
    rows = results.counted(fingerprint, place, None if most_games is None else most_games + 1)
    if most_games is not None and len(rows) > most_games:
        raise TooLongError
    settled = len(rows) - LOOSE_GAMES if len(rows) > 2 * LOOSE_GAMES else 0
    to_store = None
    for number, row in enumerate(rows, 1):
        tally.add(Result.from_row(row), roster.key)
        if number == settled:
            place = (row.played_ms, row.game_id)
            checksum = _checksum(results, fingerprint, place, merges)
            to_store = json.dumps({"place": place, "checksum": checksum, "tally": tally}, default=vars)
    return Counted(tally, to_store)


def _stored(results: Results, fingerprint: str, merges: str) -> tuple[Tally, Place | None]:
    ours = (tallies.c.club_id == results.club_id, tallies.c.fingerprint == fingerprint)
    if text := results.connection.scalar(sa.select(tallies.c.data).where(*ours)):
        data = json.loads(text)
        place = (data["place"][0], data["place"][1])
        if data["checksum"] == _checksum(results, fingerprint, place, merges):
            return Tally.from_dict(data["tally"]), place
    return Tally(), None


def _checksum(results: Results, fingerprint: str, place: Place, merges: str) -> str:
    return hashed(_VERSION, str(results.checksum(fingerprint, place)), merges)


def _merges(roster: Roster, fingerprint: str) -> str:
    """The names in use under this rule set that stand for another."""
    keys = {key_of(row.name): roster.key(row.name) for row in roster.seen if row.fingerprint == fingerprint}
    return json.dumps(sorted((typed, key) for typed, key in keys.items() if typed != key))
