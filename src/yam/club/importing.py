"""Add a file's games to a club: all or nothing, and none that it has already."""

from collections.abc import Callable
from dataclasses import dataclass

from yam.club import upkeep
from yam.club.boards import read_boards
from yam.club.house_rules import list_rules
from yam.club.matching import new_places
from yam.club.roster import Roster
from yam.club.sources import Source, Upload, read_source
from yam.rules import YamError
from yam.rules.text import fold
from yam.store import Database
from yam.store.clubs import MAX_HOUSE_RULES, Belongings
from yam.store.history import read_history
from yam.store.imports import Staging
from yam.store.results import Result

GAMES_SHOWN = 50
_RESULTS_A_BEAT = 5000


@dataclass(frozen=True)
class Report:
    added: int
    known: int
    """The games that the club had already."""
    shown: tuple[tuple[Result, str, bool], ...]
    """The first games of the file, each with its title and whether it is new."""
    warnings: tuple[YamError, ...]
    belongings: Belongings


def read_upload(database: Database, club_id: str | None, upload: Upload) -> Source:
    return read_source(upload, list_rules(database, club_id or ""))


def import_upload(database: Database, club_id: str | None, upload: Upload, dry_run: bool) -> Report:
    source = read_upload(database, club_id, upload)
    return (preview if dry_run else import_games)(database, club_id or "", source)


def preview(database: Database, club_id: str, source: Source) -> Report:
    """What `import_games` would do."""
    upkeep.catch_up(database, club_id)
    return _report(source, _new_places(database, club_id, source, lambda: None))


def import_games(
    database: Database, club_id: str, source: Source, progress: Callable[[int, int], None] = lambda *_: None
) -> Report:
    upkeep.catch_up(database, club_id)
    with Staging(database, club_id) as staging:
        new = _new_places(database, club_id, source, staging.beat)
        chosen = [source.games[place] for place in new]
        staging.add(((one.result, one.game()) for one in chosen), lambda done: progress(done, len(new)))
        staging.reveal(lambda ours: _adopting(ours, source.belongings))
    read_boards(database, club_id)  # Leaves the counters ready for the next page.
    return _report(source, new)


def _new_places(database: Database, club_id: str, source: Source, beat: Callable[[], None]) -> list[int]:
    known = []
    with read_history(database, club_id) as history:
        for result in history.listed():
            known.append(result)
            if not len(known) % _RESULTS_A_BEAT:
                beat()
    return new_places(source.games, known, Roster(history.people).adopting(source.belongings.people).key)


def _adopting(ours: Belongings, brought: Belongings) -> Belongings:
    """With what another club brings, where it goes against nothing of ours, and while there is room."""
    named = {fold(rules.name): rules for rules in ours.house_rules}
    for rules in brought.house_rules:
        named.setdefault(fold(rules.name), rules)
    people = Roster(ours.people).adopting(brought.people).people
    return Belongings(ours.name or brought.name, people, tuple(named.values())[:MAX_HOUSE_RULES])


def _report(source: Source, new: list[int]) -> Report:
    shown = ((one.result, one.title, place in new) for place, one in enumerate(source.games[:GAMES_SHOWN]))
    return Report(
        len(new), len(source.games) - len(new), tuple(shown), tuple(source.warnings), source.belongings
    )
