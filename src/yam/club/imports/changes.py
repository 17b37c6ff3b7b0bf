"""What a file's games would change in a club: which are new, and which replace one of its own."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import islice

from yam.club import upkeep
from yam.club.imports.arriving import arrived, is_ahead
from yam.club.imports.matching import Incoming, continues, fullest, new_places
from yam.club.imports.shared import is_either_shared, replaces_shared
from yam.club.imports.sources import Source
from yam.club.roster import Roster
from yam.live.times import wall_ms
from yam.store import Database
from yam.store.bin import deleted_origins
from yam.store.damage import DamagedError
from yam.store.dates import club_zone
from yam.store.history import History, read_history
from yam.store.members import Member
from yam.store.results import Result
from yam.table.codec import entry_from_dict
from yam.table.events import Entry

_FEW_GAMES = 500


@dataclass
class Changes:
    """Games are told by their places in the source."""

    to_store: dict[int, str | None] = field(default_factory=dict)
    """Each with the id of the game that it replaces, if any."""
    deleted: set[int] = field(default_factory=set)
    """The club has deleted these, and they stay out."""
    forbidden: set[int] = field(default_factory=set)
    """These would replace a game that another member added."""
    matched: list[str] = field(default_factory=list)
    """The ids of the club's games that the source holds too."""


def catch_up_for(database: Database, club_id: str, source: Source) -> None:
    """A bare result may be any game of the club. A whole record can only be one made at the same instant."""
    lacks_moves = any(one.result.imported or one.result.shared_revision is not None for one in source.games)
    if source.sheet or lacks_moves or len(source.games) > _FEW_GAMES:
        upkeep.catch_up(database, club_id)
    else:
        upkeep.catch_up_on(database, club_id, [offer.result.started_ms for offer in source.games])


def find_changes(
    database: Database, club_id: str, source: Source, member: Member | None, beat: Callable[[], None]
) -> Changes:
    """It also dates the source's games as the club will. `beat` is called during long work."""
    changes, places, now_ms = Changes(), fullest(source.games), wall_ms()
    with database.read() as connection:
        zone = club_zone(connection, club_id)
        gone = deleted_origins(connection, club_id, () if source.sheet else places)
    with read_history(database, club_id) as history:
        known = _candidates(history, source, places)
        beat()
        for ours in known:
            place = places.get(ours.origin)
            if place is not None and _supersedes(history, source.games[place], ours, beat):
                changes.to_store[place] = ours.id
                if is_ahead(source.games[place], now_ms):
                    source.games[place] = arrived(source.games[place], ours.started_ms)
        _date(source, zone, now_ms)
        roster = Roster(history.people).adopting(source.belongings.people)
        if source.sheet:
            changes.to_store, changes.deleted = source.sheet.changes(database, club_id, known, roster.key)
        else:
            new, unmatched = new_places(source.games, known, roster.key)
            changes.to_store |= dict.fromkeys(new)
            changes.matched = list({ours.id for ours in known} - {ours.id for ours in unmatched})
        # A friend's link is a stand-in, which gives way to whoever has better.
        shared = {ours.id for ours in known if ours.shared_revision is not None}
        for place, replaced in list(changes.to_store.items()):
            if replaced is None and source.games[place].result.origin in gone:
                changes.deleted.add(place)
            elif (
                replaced
                and replaced not in shared
                and member
                and not member.may_undo(history.added_by(replaced))
            ):
                changes.forbidden.add(place)
    for place in changes.deleted | changes.forbidden:
        changes.to_store.pop(place, None)
    return changes


def _date(source: Source, zone: str | None, now_ms: int) -> None:
    ahead = [place for place, offer in enumerate(source.games) if is_ahead(offer, now_ms)]
    for rank, place in enumerate(sorted(ahead, key=lambda place: source.games[place].result.started_ms)):
        source.games[place] = arrived(source.games[place], now_ms + rank)
    source.games[:] = (replace(offer, result=offer.result.in_club_zone(zone)) for offer in source.games)


def _candidates(history: History, source: Source, places: dict[str, int]) -> list[Result]:
    """The club's games that the source may hold. A spreadsheet may also hold a mistyped copy of any."""
    found = (
        list(history.listed()) if source.sheet else history.resembling([one.result for one in source.games])
    )
    number = source.upload and source.upload.decisions.continues
    # Two games that look alike are two games, even if they fall in different slices of a file.
    earlier_slices = set(history.brought_by(number) if number and found else ())
    return [ours for ours in found if ours.origin in places or ours.id not in earlier_slices]


def _supersedes(history: History, offer: Incoming, ours: Result, beat: Callable[[], None]) -> bool:
    """Whether this copy of one of the club's games is a later one, or mends it."""
    theirs = offer.result
    if is_either_shared(theirs, ours):
        return replaces_shared(offer, ours)
    if theirs.rules.fingerprint != ours.rules.fingerprint:
        return False
    beat()
    try:
        events = history.record(ours)["events"]
    except DamagedError:
        return True
    # Only a real-dice game can change after its end, and the name on a challenge.
    if (ours.app_dice and not ours.seed) or (theirs.seq, theirs.scores) == (ours.seq, ours.scores):
        return False
    # A game that was played here is corrected at its table, by its players.
    return not history.is_hosted(ours.id) and continues(
        _after_creation(offer.game().entries), _after_creation(map(entry_from_dict, events))
    )


def _after_creation(entries: Iterable[Entry]) -> Iterable[Entry]:
    """Their origin says that they were made alike, and a club may have added to the first event."""
    return islice(entries, 1, None)
