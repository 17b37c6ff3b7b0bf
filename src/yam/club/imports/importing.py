"""Add a file's games to a club: all or nothing, and none that it has already."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any, Literal

from yam.club import upkeep
from yam.club.house_rules import list_rules
from yam.club.imports.matching import continues, fullest, new_places
from yam.club.imports.preview import describe
from yam.club.imports.shared import is_either_shared, read_shared, replaces_shared
from yam.club.imports.sources import Source, Upload, over, read_source
from yam.club.imports.spreadsheets import read_spreadsheet
from yam.club.records import PhoneGame, RecordReader
from yam.club.roster import Roster
from yam.paper.reading.reader import warnings_of
from yam.rules import YamError
from yam.rules.text import fold
from yam.store import Database, NotFoundError
from yam.store.clubs import MAX_HOUSE_RULES, Belongings
from yam.store.history import read_history
from yam.store.import_memory import forget_answers
from yam.store.imports import Staging, past_imports
from yam.store.results import Result
from yam.table.codec import entry_from_dict

GAMES_SHOWN = 2000
_RESULTS_A_BEAT = 5000

Outcome = Literal["added", "updated", "known"]


@dataclass(frozen=True)
class Report:
    outcomes: tuple[Outcome, ...]
    """For each game of the file that is over."""
    unfinished: int
    shown: tuple[tuple[Result, str], ...]
    """The first games of the file, each with its place there."""
    warnings: tuple[YamError, ...]
    belongings: Belongings
    import_id: int | None = None
    """What undoes it, if it changed any game."""
    understood: dict[str, Any] | None = None
    """For a spreadsheet's preview on the page."""

    def counts(self) -> dict[str, int]:
        return {outcome: self.outcomes.count(outcome) for outcome in ("added", "updated", "known")}


def read_upload(database: Database, club_id: str | None, upload: Upload) -> Source:
    return read_source(upload, partial(read_spreadsheet, database, club_id or ""))


def import_upload(database: Database, club_id: str | None, upload: Upload, dry_run: bool) -> Report:
    source = read_upload(database, club_id, upload)
    if not dry_run:
        return import_games(database, club_id or "", source)
    report = preview(database, club_id or "", source)
    return replace(report, understood=describe(source.sheet, upload.lang) if source.sheet else None)


def import_from_phone(
    database: Database, club_id: str, games: Sequence[PhoneGame]
) -> dict[str, Outcome | YamError]:
    """What became of each game, by its id. Here a bad one stops no other."""
    answers: dict[str, Outcome | YamError] = {game.name: "known" for game in games}
    source, reader = Source(), RecordReader()
    for game in games:
        try:
            source.games.append(replace(over(reader.read(game.load)), place=game.name))
        except YamError as error:
            answers[game.name] = error
    for incoming, outcome in zip(source.games, import_games(database, club_id, source).outcomes, strict=True):
        if outcome != "known":  # An id may come twice.
            answers[incoming.place] = outcome
    return answers


def import_shared(
    database: Database, club_id: str, content: bytes, now_ms: int
) -> tuple[dict[str, Outcome | YamError], int | None]:
    """What became of each result of friends' links, by its origin, and what undoes them."""
    games, refusals = read_shared(content, list_rules(database, club_id), now_ms)
    report = import_games(database, club_id, Source(games, shared_at_ms=now_ms))
    outcomes = {one.result.origin: outcome for one, outcome in zip(games, report.outcomes, strict=True)}
    return {**refusals, **outcomes}, report.import_id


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
        source.check()
        if source.upload:
            staging.allow_undo(source.upload.now_ms, source.upload.decisions.continues)
        elif source.shared_at_ms:
            staging.allow_undo(source.shared_at_ms)
        chosen = [source.games[place] for place in sorted(changes)]
        staging.add(((one.result, one.game()) for one in chosen), lambda done: progress(done, len(chosen)))
        staging.reveal(lambda ours: _adopting(ours, source.belongings), list(filter(None, changes.values())))
    if source.sheet and source.upload and staging.number:
        source.sheet.remember(database, club_id, staging.number, accepted=source.upload.decisions.accept)
    return replace(_report(source, changes), import_id=staging.number if changes else None)


def undo_import(database: Database, club_id: str, number: int) -> None:
    """Remove its games, and bring back those that it replaced."""
    if number not in past_imports(database, club_id):
        raise NotFoundError("import_not_found")
    with Staging(database, club_id) as staging:
        staging.undo(number)
    forget_answers(database, club_id, number)


def _changes(
    database: Database, club_id: str, source: Source, beat: Callable[[], None]
) -> dict[int, str | None]:
    """The places of the games to store, each with the id of the game that it replaces, if any."""
    known, places = [], fullest(source.games)
    changes: dict[int, str | None] = {}
    number = source.upload and source.upload.decisions.continues
    with read_history(database, club_id) as history:
        # Two games that look alike are two games, even if they fall in different slices of a file.
        earlier_slices = set(history.brought_by(number) if number else ())
        for ours in chain(history.listed(), history.unlisted()):
            if ours.id in earlier_slices and ours.origin not in places:
                continue
            known.append(ours)
            if not len(known) % _RESULTS_A_BEAT:
                beat()
            same = places.get(ours.origin)
            if same is not None and is_either_shared(source.games[same].result, ours):
                if replaces_shared(source.games[same], ours):
                    changes[same] = ours.id
                continue
            # Only a real-dice game can change after its end, and the name on a challenge.
            if (ours.app_dice and not ours.seed) or (place := places.get(ours.origin)) is None:
                continue
            theirs = source.games[place]
            if theirs.result.rules.fingerprint == ours.rules.fingerprint and _differ(theirs.result, ours):
                beat()
                entries = map(entry_from_dict, history.record(ours)["events"])
                # A game that was played here is corrected at its table, by its players.
                if continues(theirs.game().entries, entries) and not history.is_hosted(ours.id):
                    changes[place] = ours.id
    roster = Roster(history.people).adopting(source.belongings.people)
    if source.sheet:
        return source.sheet.changes(database, club_id, known, roster.key)
    return changes | dict.fromkeys(new_places(source.games, known, roster.key)[0])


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
    shown = tuple((one.result, one.place) for one in source.games[:GAMES_SHOWN])
    warnings = (*(warnings_of(source.sheet.proposal) if source.sheet else ()), *source.warnings)
    return Report(tuple(outcomes), source.unfinished, shown, warnings, source.belongings)
