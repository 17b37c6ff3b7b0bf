"""Add a file's games to a club: all or nothing, and none that it has already."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from yam.club.house_rules import list_rules
from yam.club.imports.changes import Changes, catch_up_for, find_changes
from yam.club.imports.json_backup import PhoneGame, record_in
from yam.club.imports.preview import describe
from yam.club.imports.shared import read_shared
from yam.club.imports.sources import Source, Upload, over, read_source
from yam.club.imports.spreadsheets import read_spreadsheet
from yam.club.records import RecordReader
from yam.club.roster import Roster
from yam.paper.reading.reader import warnings_of
from yam.rules import YamError
from yam.rules.text import fold
from yam.store import Database, NotFoundError
from yam.store.clubs import MAX_HOUSE_RULES, Belongings
from yam.store.import_memory import forget_answers
from yam.store.imports import Staging, keep_through_undo, past_imports, who_imported
from yam.store.members import Member
from yam.store.results import Result
from yam.table import ForbiddenError

GAMES_SHOWN = 2000

Outcome = Literal["added", "updated", "known", "deleted"]


@dataclass(frozen=True)
class Report:
    outcomes: tuple[Outcome, ...]
    """For each game of the file that is over."""
    unfinished: int
    shown: tuple[tuple[Result, str], ...]
    """The first games of the file, each with its place there."""
    warnings: tuple[YamError, ...]
    belongings: Belongings
    damaged: tuple[YamError, ...] = ()
    """They are among the warnings too."""
    forbidden: frozenset[int] = frozenset()
    """The places of the corrections that this member may not make. They count as known."""
    import_id: int | None = None
    """What undoes it, if it changed any game."""
    understood: dict[str, Any] | None = None
    """For a spreadsheet's preview on the page."""

    def counts(self) -> dict[str, int]:
        return {outcome: self.outcomes.count(outcome) for outcome in ("added", "updated", "known")}


def read_upload(database: Database, club_id: str | None, upload: Upload) -> Source:
    return read_source(upload, partial(read_spreadsheet, database, club_id or ""))


def import_upload(
    database: Database, club_id: str | None, upload: Upload, dry_run: bool, member: Member | None = None
) -> Report:
    source = read_upload(database, club_id, upload)
    if not dry_run:
        return import_games(database, club_id or "", source, member=member)
    report = preview(database, club_id or "", source, member)
    return replace(report, understood=describe(source.sheet, upload.lang) if source.sheet else None)


def import_from_phone(
    database: Database, club_id: str, games: Sequence[PhoneGame], member: Member | None = None
) -> dict[str, Outcome | YamError]:
    """What became of each game, by its id. A bad one stops no other."""
    answers: dict[str, Outcome | YamError] = {}
    source, reader = Source(), RecordReader(record_in)
    for game in games:
        try:
            source.games.append(replace(over(reader.read(game.content)), place=game.name))
        except YamError as error:
            answers[game.name] = error
    report = import_games(database, club_id, source, member=member)
    for place, (incoming, outcome) in enumerate(zip(source.games, report.outcomes, strict=True)):
        if place in report.forbidden:
            answers[incoming.place] = ForbiddenError("keepers_undo")
        elif outcome != "known" or incoming.place not in answers:  # An id may come twice.
            answers[incoming.place] = outcome
    return answers


def import_shared(
    database: Database, club_id: str, content: bytes, now_ms: int, member: Member | None = None
) -> tuple[dict[str, Outcome | YamError], int | None]:
    """What became of each result of friends' links, by its origin, and what undoes them."""
    games, refusals = read_shared(content, list_rules(database, club_id), now_ms)
    report = import_games(database, club_id, Source(games, shared_at_ms=now_ms), member=member)
    outcomes = {one.result.origin: outcome for one, outcome in zip(games, report.outcomes, strict=True)}
    return {**refusals, **outcomes}, report.import_id


def preview(database: Database, club_id: str, source: Source, member: Member | None = None) -> Report:
    """What `import_games` would do."""
    catch_up_for(database, club_id, source)
    changes = find_changes(database, club_id, source, member, lambda: None)
    return _report(source, changes)


def import_games(
    database: Database,
    club_id: str,
    source: Source,
    progress: Callable[[int, int], None] = lambda *_: None,
    member: Member | None = None,
) -> Report:
    """The command line has no `member`, and may do anything."""
    catch_up_for(database, club_id, source)
    with Staging(database, club_id, member.device if member else None) as staging:
        changes = find_changes(database, club_id, source, member, staging.beat)
        source.check()
        if source.upload:
            staging.allow_undo(source.upload.now_ms, source.upload.decisions.continues)
        elif source.shared_at_ms:
            staging.allow_undo(source.shared_at_ms)
        else:
            keep_through_undo(database, club_id, changes.matched)
        chosen = [source.games[place] for place in sorted(changes.to_store)]
        staging.add(
            ((one.result, one.to_store()) for one in chosen), lambda done: progress(done, len(chosen))
        )
        replaced = list(filter(None, changes.to_store.values()))
        staging.reveal(lambda ours: _adopting(ours, source.belongings), replaced)
    if source.sheet and source.upload and staging.number:
        source.sheet.remember(database, club_id, staging.number, accepted=source.upload.decisions.accept)
    return replace(_report(source, changes), import_id=staging.number if changes.to_store else None)


def undo_import(database: Database, club_id: str, number: int, member: Member | None = None) -> None:
    """Remove its games, and bring back those that it replaced."""
    if number not in past_imports(database, club_id):
        raise NotFoundError("import_not_found")
    with Staging(database, club_id) as staging:
        if member:
            for device in who_imported(database, club_id, number):
                member.check_may_undo(device)
        staging.undo(number)
    forget_answers(database, club_id, number)


def _adopting(ours: Belongings, brought: Belongings) -> Belongings:
    """With what another club brings, where it goes against nothing of ours, and while there is room."""
    named = {fold(rules.name): rules for rules in ours.house_rules}
    for rules in brought.house_rules:
        named.setdefault(fold(rules.name), rules)
    people = Roster(ours.people).adopting(brought.people).people
    return Belongings(ours.name or brought.name, people, tuple(named.values())[:MAX_HOUSE_RULES])


def _report(source: Source, changes: Changes) -> Report:
    outcomes: list[Outcome] = ["known"] * len(source.games)
    for place, replaced in changes.to_store.items():
        outcomes[place] = "updated" if replaced else "added"
    for place in changes.deleted:
        outcomes[place] = "deleted"
    shown = tuple((one.result, one.place) for one in source.games[:GAMES_SHOWN])
    warnings = (
        *(warnings_of(source.sheet.proposal) if source.sheet else ()),
        *source.warnings,
        *source.damaged,
    )
    if changes.deleted:
        warnings += (YamError("deleted_left_out", count=len(changes.deleted)),)
    if changes.forbidden:
        warnings += (YamError("corrections_left_out", count=len(changes.forbidden)),)
    return Report(
        tuple(outcomes),
        source.unfinished,
        shown,
        warnings,
        source.belongings,
        tuple(source.damaged),
        frozenset(changes.forbidden),
    )
