"""Unite two clubs, with nothing lost and nothing doubled."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from math import inf

from yam.club import upkeep
from yam.club.members.devices import enter
from yam.club.roster import Roster
from yam.rules import RuleSet
from yam.rules.rulefile import MAX_TITLE
from yam.rules.text import fold
from yam.store import Database, NotFoundError, unions
from yam.store.clubs import Belongings, apply_edit, belongings_of
from yam.store.history import read_history
from yam.store.imports import Staging
from yam.store.members import Member, MemberRows, changing, reading
from yam.store.results import Result
from yam.table import ForbiddenError

# Thousands of games with the same totals must not be compared pair by pair.
_MOST_LOOKALIKES = 200


def may_unite(rows: MemberRows, bringer: Member, sponsor: Member) -> bool:
    """She must keep the club that she brings. If it has other devices, a keeper must have asked her in."""
    is_alone = [one.device for one in rows.of_club(bringer.club_id) if one.is_inside] == [bringer.device]
    return bringer.is_keeper and (is_alone or sponsor.is_keeper)


def unite(database: Database, device: str, brought_id: str, kept_id: str, now_ms: int) -> None:
    """A keeper brings her club into one that she is in or is invited to, whose keepers keep the whole."""
    with reading(database) as rows:
        _check(rows, device, brought_id, kept_id)
    ours, theirs, hosted = _results(database, kept_id), _results(database, brought_id), set[str]()
    roster = Roster()
    for club_id in (kept_id, brought_id):
        with read_history(database, club_id) as history:
            roster = roster.uniting(history.people)
            hosted.update(history.hosted())

    def worth(result: Result) -> tuple[object, ...]:
        # What was played here stays, since its links are in use.
        revision = inf if result.shared_revision is None else result.shared_revision
        return result.id in hosted, revision, not result.imported, *_detail(result), result.seq

    pairs = (sorted((their, our), key=worth) for our, their in _twins(ours, theirs, roster.key))
    doubles = [(lesser.id, better.id) for lesser, better in pairs if lesser.id not in hosted]
    with changing(database, None) as rows:
        connection = rows.connection
        unions.lock_both(connection, (kept_id, brought_id))
        enter(rows, _check(rows, device, brought_id, kept_id), now_ms)
        _bring_devices(rows, brought_id, kept_id, now_ms)
        unions.drop_doubles(connection, doubles)
        unions.merge_bins(connection, (kept_id, brought_id), {one.origin for one in (*ours, *theirs)})
        brought = belongings_of(connection, brought_id)
        apply_edit(connection, kept_id, lambda kept: _combine(kept, brought))
        unions.absorb(connection, brought_id, kept_id)


def _check(rows: MemberRows, device: str, brought_id: str, kept_id: str) -> Member:
    """Her place in the club that stays."""
    there = rows.get(kept_id, device)
    if brought_id == kept_id or not (there.is_inside or there.role == "invited"):
        raise NotFoundError("invitation_over")
    sponsor = there if there.is_inside else rows.get(kept_id, there.invited_by)
    if not may_unite(rows, rows.get(brought_id, device), sponsor):
        raise ForbiddenError("keepers_unite")
    return there


def _results(database: Database, club_id: str) -> list[Result]:
    with Staging(database, club_id) as staging:  # Waits for an import, and clears one that was killed.
        staging.reveal()
    upkeep.catch_up(database, club_id)
    with read_history(database, club_id) as history:
        return [*history.listed(), *history.unlisted()]


def _bring_devices(rows: MemberRows, brought_id: str, kept_id: str, now_ms: int) -> None:
    """They come as members, but for any that the club has removed."""
    known = {one.device: one for one in rows.of_club(kept_id)}
    for theirs in rows.of_club(brought_id):
        ours = known.get(theirs.device)
        if ours and (ours.is_inside or ours.role == "removed"):
            if ours.is_inside and theirs.is_inside:  # She goes on playing for the same club.
                rows.put(replace(ours, opened_ms=max(ours.opened_ms, theirs.opened_ms)))
        elif theirs.is_inside:
            rows.put(replace(theirs, club_id=kept_id, role="member", joined_ms=now_ms))
        elif ours is None or (theirs.role == "removed" and ours.role != "invited"):
            rows.put(
                replace(theirs, club_id=kept_id, role="guest" if theirs.role == "invited" else theirs.role)
            )


def _twins(
    ours: Sequence[Result], theirs: Sequence[Result], key_of: Callable[[str], str]
) -> Iterator[tuple[Result, Result]]:
    """The games that both clubs have. Each has one twin at most, and the likest is looked for first.

    One of each pair is deleted, so it must add nothing. For `matching`, it need only contradict nothing.
    """

    def outline(result: Result) -> object:
        return result.rules.fingerprint, *sorted((key_of(one.name), one.total) for one in result.finishers)

    def boxes(result: Result) -> dict[str, list[int | None]]:
        return {key_of(one.name): one.boxes for one in result.finishers if one.boxes}

    def repeats(paper: Result, other: Result) -> bool:
        """Whether this is a game from paper that says nothing which the other does not."""
        same_boxes = boxes(paper).items() <= boxes(other).items()
        return paper.imported and paper.date in (None, other.date) and same_boxes

    def alike(one: Result, other: Result) -> bool:
        return repeats(one, other) or repeats(other, one)

    passes: list[tuple[Callable[[Result], object], Callable[[Result, Result], bool]]] = [
        (lambda result: result.origin, lambda one, other: True),
        (lambda result: (outline(result), result.date, _detail(result)), alike),
        (lambda result: (outline(result), result.date), alike),
        (outline, alike),
    ]
    paired: set[str] = set()
    for group_of, same in passes:
        groups: dict[object, list[Result]] = defaultdict(list)
        for result in ours:
            if result.id not in paired:
                groups[group_of(result)].append(result)
        for result in theirs:
            group = [] if result.id in paired else groups[group_of(result)]
            if twin := next((one for one in group[:_MOST_LOOKALIKES] if same(one, result)), None):
                group.remove(twin)
                paired |= {twin.id, result.id}
                yield twin, result


def _detail(result: Result) -> tuple[int, bool]:
    return sum(bool(score.boxes) for score in result.scores), bool(result.date)


def _combine(ours: Belongings, theirs: Belongings) -> Belongings:
    people = Roster(ours.people).uniting(theirs.people).people
    named = {fold(rules.name): rules for rules in ours.house_rules}
    for rules in theirs.house_rules:
        # Other rules of the same name get a number.
        fits = (
            one for one in _numbered(rules) if named.get(fold(one.name), one).fingerprint == one.fingerprint
        )
        named.setdefault(fold((free := next(fits)).name), free)
    return Belongings(ours.name or theirs.name, people, tuple(named.values()))


def _numbered(rules: RuleSet) -> Iterator[RuleSet]:
    yield rules
    for suffix in (f" {number}" for number in count(2)):
        yield replace(rules, name=rules.name[: MAX_TITLE - len(suffix)].rstrip() + suffix)
