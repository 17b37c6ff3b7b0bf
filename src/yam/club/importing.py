"""Add a file's games to a club: all or nothing, and none that it has already."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal

from yam.club import upkeep
from yam.club.boards import read_boards
from yam.club.house_rules import list_rules
from yam.club.matching import continues, fullest, new_places
from yam.club.records import PhoneGame, RecordReader
from yam.club.roster import Roster
from yam.club.sources import Source, Upload, over, read_source
from yam.rules import YamError
from yam.rules.text import fold
from yam.store import Database
from yam.store.clubs import MAX_HOUSE_RULES, Belongings
from yam.store.history import read_history
from yam.store.imports import Staging
from yam.store.results import Result
from yam.table.codec import entry_from_dict

GAMES_SHOWN = 50
_RESULTS_A_BEAT = 5000

Outcome = Literal["added", "updated", "known"]


@dataclass(frozen=True)
class Report:
    outcomes: tuple[Outcome, ...]
    """For each game of the file that is over."""
    unfinished: int
    shown: tuple[tuple[Result, str, bool], ...]
    """The first games of the file, each with its title and whether the club lacks it."""
    warnings: tuple[YamError, ...]
    belongings: Belongings

    def counts(self) -> dict[str, int]:
        return {outcome: self.outcomes.count(outcome) for outcome in ("added", "updated", "known")}


def read_upload(database: Database, club_id: str | None, upload: Upload) -> Source:
    return read_source(upload, list_rules(database, club_id or ""))


def import_upload(database: Database, club_id: str | None, upload: Upload, dry_run: bool) -> Report:
    source = read_upload(database, club_id, upload)
    return (preview if dry_run else import_games)(database, club_id or "", source)


def import_from_phone(
    database: Database, club_id: str, games: Sequence[PhoneGame]
) -> dict[str, Outcome | YamError]:
    """What became of each game, by its id. Here a bad one stops no other."""
    answers: dict[str, Outcome | YamError] = {game.name: "known" for game in games}
    source, reader = Source(), RecordReader()
    for game in games:
        try:
            source.games.append(replace(over(reader.read(game.load)), title=game.name))
        except YamError as error:
            answers[game.name] = error
    for incoming, outcome in zip(source.games, import_games(database, club_id, source).outcomes, strict=True):
        if outcome != "known":  # An id may come twice.
            answers[incoming.title] = outcome
    return answers


def preview(database: Database, club_id: str, source: Source) -> Report:
    """What `import_games` would do."""
    upkeep.catch_up(database, club_id)
    return _report(source, _changes(database, club_id, source, lambda: None))


def import_games(
    database: Database, club_id: str, source: Source, progress: Callable[[int, int], None] = lambda *_: None
) -> Report:
    upkeep.catch_up(database, club_id)
    with Staging(database, club_id) as staging:
        changes = _changes(database, club_id, source, staging.beat)
        chosen = [source.games[place] for place in sorted(changes)]
        staging.add(((one.result, one.game()) for one in chosen), lambda done: progress(done, len(chosen)))
        staging.reveal(lambda ours: _adopting(ours, source.belongings), list(filter(None, changes.values())))
    read_boards(database, club_id)  # Leaves the counters ready for the next page.
    return _report(source, changes)


def _changes(
    database: Database, club_id: str, source: Source, beat: Callable[[], None]
) -> dict[int, str | None]:
    """The places of the games to store, each with the id of the game that it replaces, if any."""
    known, places = [], fullest(source.games)
    changes: dict[int, str | None] = {}
    with read_history(database, club_id) as history:
        for ours in chain(history.listed(), history.unlisted()):
            known.append(ours)
            if not len(known) % _RESULTS_A_BEAT:
                beat()
            # Only a real-dice game can change after its end.
            if ours.app_dice or (place := places.get(ours.origin)) is None:
                continue
            theirs = source.games[place]
            if theirs.result.rules.fingerprint == ours.rules.fingerprint and _differ(theirs.result, ours):
                beat()
                entries = map(entry_from_dict, history.record(ours)["events"])
                # A game that was played here is corrected at its table, by its players.
                if continues(theirs.game().entries, entries) and not history.is_hosted(ours.id):
                    changes[place] = ours.id
    roster = Roster(history.people).adopting(source.belongings.people)
    return changes | dict.fromkeys(new_places(source.games, known, roster.key))


def _differ(one: Result, other: Result) -> bool:
    return (one.seq, one.scores) != (other.seq, other.scores)


def _adopting(ours: Belongings, brought: Belongings) -> Belongings:
    """With what another club brings, where it goes against nothing of ours, and while there is room."""
    named = {fold(rules.name): rules for rules in ours.house_rules}
    for rules in brought.house_rules:
        named.setdefault(fold(rules.name), rules)
    people = Roster(ours.people).adopting(brought.people).people
    return Belongings(ours.name or brought.name, people, tuple(named.values())[:MAX_HOUSE_RULES])


def _report(source: Source, changes: dict[int, str | None]) -> Report:
    outcomes: list[Outcome] = ["known"] * len(source.games)
    for place, replaced in changes.items():
        outcomes[place] = "updated" if replaced else "added"
    shown = (
        (one.result, one.title, place in changes) for place, one in enumerate(source.games[:GAMES_SHOWN])
    )
    return Report(tuple(outcomes), source.unfinished, tuple(shown), tuple(source.warnings), source.belongings)
