"""Add a file's games to a club: all or nothing, and none that it has already."""

from collections.abc import Callable
from dataclasses import dataclass

from yam.club import upkeep
from yam.club.archive import Belongings
from yam.club.history import PastGame
from yam.club.house_rules import adopt_rules, list_rules
from yam.club.matching import new_offers
from yam.club.results import Result
from yam.club.roster import Roster, load_people
from yam.club.sources import Incoming, Source, Upload, read_source
from yam.rules import YamError
from yam.store import Database
from yam.store.clubs import lock_club, name_club
from yam.store.games import Append, Header
from yam.store.imports import Batch
from yam.store.results import Results, Summary

GAMES_SHOWN = 50
_GAMES_A_WRITE, _EVENTS_A_WRITE = 4, 250
_RESULTS_A_BEAT = 5000


@dataclass(frozen=True)
class Shown:
    game: PastGame
    title: str
    new: bool


@dataclass(frozen=True)
class Report:
    added: int
    known: int
    """The games that the club had already."""
    shown: tuple[Shown, ...]
    """The first games of the file."""
    warnings: tuple[YamError, ...]
    belongings: Belongings


def read_upload(database: Database, club_id: str | None, upload: Upload, now_ms: int) -> Source:
    return read_source(upload, list_rules(database, club_id) if club_id else (), now_ms)


def preview(database: Database, club_id: str | None, source: Source) -> Report:
    """What `import_games` would do."""
    if club_id:
        upkeep.catch_up(database, club_id)
    return _report(source, _new_places(database, club_id or "", source, lambda: None))


def import_games(
    database: Database, club_id: str, source: Source, progress: Callable[[int, int], None] = lambda *_: None
) -> Report:
    upkeep.catch_up(database, club_id)
    with Batch(database, club_id) as batch:
        new = _new_places(database, club_id, source, batch.beat)
        waiting: list[tuple[Append, Summary]] = []
        for done, place in enumerate(new, 1):
            waiting.append(_to_store(source.games[place], club_id))
            events = sum(summary.seq for _, summary in waiting)
            if done == len(new) or len(waiting) == _GAMES_A_WRITE or events >= _EVENTS_A_WRITE:
                batch.add(waiting)
                waiting = []
                progress(done, len(new))
        with batch.reveal() as connection:
            brought = source.belongings
            lock_club(connection, club_id)
            name_club(connection, club_id, brought.name, replace=False)
            adopt_rules(connection, club_id, brought.house_rules)
            Roster(load_people(connection, club_id)).adopting(brought.people).save(connection, club_id)
    return _report(source, new)


def _new_places(database: Database, club_id: str, source: Source, beat: Callable[[], None]) -> list[int]:
    with database.read() as connection:
        rows, people = list(Results(connection, club_id).listed()), load_people(connection, club_id)
    known: list[Result] = []
    for start in range(0, len(rows), _RESULTS_A_BEAT):
        known += map(Result.from_row, rows[start : start + _RESULTS_A_BEAT])
        beat()
    roster = Roster(people).adopting(source.belongings.people)
    return new_offers([incoming.offer for incoming in source.games], known, roster.key)


def _to_store(incoming: Incoming, club_id: str) -> tuple[Append, Summary]:
    game, result = incoming.game(), incoming.offer.result
    return Append(Header(result.id, club_id), game), result.summary(game.table.seq)


def _report(source: Source, new: list[int]) -> Report:
    first = enumerate(source.games[:GAMES_SHOWN])
    shown = (Shown(PastGame(one.rules, one.offer.result), one.title, place in new) for place, one in first)
    known = len(source.games) - len(new)
    return Report(len(new), known, tuple(shown), tuple(source.warnings), source.belongings)
