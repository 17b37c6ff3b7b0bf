"""Unite two clubs, with nothing lost and nothing doubled."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from yam.club import upkeep
from yam.club.roster import Roster
from yam.rules import RuleSet
from yam.rules.rulefile import MAX_TITLE
from yam.rules.text import fold
from yam.store import Database, unions
from yam.store.clubs import Belongings, count_started
from yam.store.devices import Key
from yam.store.history import read_history
from yam.store.imports import Staging
from yam.store.results import Result

# Thousands of games with the same totals must not be compared pair by pair.
_MOST_LOOKALIKES = 200


def unite(database: Database, bringer: Key, welcomer: Key, rank: int | None, now_ms: int) -> None:
    """The larger club takes in the other, and has the last word on names."""
    pair = (welcomer.club_id, bringer.club_id)
    kept_id, gone_id = sorted(pair, key=lambda club_id: -count_started(database, club_id))
    roster, sides, hosted = Roster(), list[list[Result]](), set[str]()
    for club_id in (kept_id, gone_id):
        with Staging(database, club_id) as staging:  # Waits for an import, and clears one that was killed.
            staging.reveal()
        upkeep.catch_up(database, club_id)
        with read_history(database, club_id) as history:
            roster = roster.uniting(history.people) if sides else Roster(history.people)
            sides.append([*history.listed(), *history.unlisted()])
            hosted.update(history.hosted())
    doubles = [
        # What was played here stays, since its links are in use.
        min(theirs, ours, key=lambda one: (one.id in hosted, not one.imported, *_detail(one), one.seq)).id
        for ours, theirs in _twins(sides[0], sides[1], roster.key)
    ]
    unions.unite(database, bringer, welcomer, rank, now_ms, kept_id, set(doubles) - hosted, _combine)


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
        (lambda result: result.origin, lambda one, other: not (one.imported or other.imported)),
        (lambda result: (outline(result), result.date, _detail(result)), alike),
        (lambda result: (outline(result), result.date), alike),
        (outline, alike),
    ]
    paired: set[str] = set()
    for shelf_of, same in passes:
        shelves: dict[object, list[Result]] = defaultdict(list)
        for result in ours:
            if result.id not in paired:
                shelves[shelf_of(result)].append(result)
        for result in theirs:
            shelf = [] if result.id in paired else shelves[shelf_of(result)]
            if twin := next((one for one in shelf[:_MOST_LOOKALIKES] if same(one, result)), None):
                shelf.remove(twin)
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
