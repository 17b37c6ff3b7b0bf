"""Which of the games offered does the club have already?

Two records are one game when they have the same origin. Paper has no origin, so it is compared by what it
says: rules, players, totals, and the date and the boxes where both sides give them. Each game of the club
answers for one game offered at most, so a file may hold two games that look alike.
"""

import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from yam.rules.text import fold
from yam.store.games import EndedGame
from yam.store.results import Result, Score
from yam.table import Game
from yam.table.events import Entry, Rematch

_Seat = tuple[int, str, tuple[int | None, ...]]
_Outline = tuple[int, ...]
# A file of thousands of games with the same totals must not be compared pair by pair.
_MOST_LOOKALIKES = 200
_MOST_BOXES_CORRECTED = 3
_BOXES_FOR_EACH_SLIP = 12


@dataclass(frozen=True)
class Incoming:
    result: Result
    game: Callable[[], Game]
    """Made when it is needed: the events of thousands of games would not fit in memory."""
    place: str = ""
    """Where it stands in its file."""
    nameless: Collection[str] = ()
    """The names that were made up for sheets that bore none. Such a sheet may be anyone's."""
    stored: Callable[[], EndedGame] | None = None
    """A quicker way to what is stored than through `game`."""

    def to_store(self) -> EndedGame:
        return self.stored() if self.stored else EndedGame.of(self.game())


def new_places(
    offers: Sequence[Incoming],
    known: Iterable[Result],
    key_of: Callable[[str], str],
    gone: Iterable[Result] = (),
) -> tuple[list[int], list[Result]]:
    """The places of the offers that are neither `known` nor `gone`, and the known games that none matched."""
    unclaimed = {result.origin: result for result in known}
    new = [place for origin, place in fullest(offers).items() if unclaimed.pop(origin, None) is None]
    shelves = _Shelf(unclaimed.values(), key_of), _Shelf(gone, key_of)
    # Exact twins go first. Otherwise a vague game could take the twin of a precise one, and each import of
    # the same file would add that one again.
    for take in (*(shelf.take_twin for shelf in shelves), *(shelf.take_lookalike for shelf in shelves)):
        new = [place for place in new if not take(offers[place])]
    return new, shelves[0].left()


def near_twins(
    offered: dict[int, Result], known: Iterable[Result], key_of: Callable[[str], str]
) -> dict[int, Result]:
    """Games from paper that differ in a total, a few boxes, the date or the rules, and hardly by chance."""

    def party(result: Result) -> frozenset[str]:
        return frozenset(key_of(score.name) for score in result.scores)

    def seats(result: Result) -> frozenset[tuple[str, int]]:
        return frozenset((key_of(score.name), score.total) for score in result.scores)

    def boxes(result: Result) -> tuple[int | None, ...]:
        return tuple(
            box for one in sorted(result.scores, key=lambda one: key_of(one.name)) for box in one.boxes
        )

    def keys(result: Result) -> list[object]:
        own = seats(result)
        return [*[boxes(result)] * bool(boxes(result)), own, *((party(result), own - {seat}) for seat in own)]

    known = [result for result in known if result.imported and offered]
    ours, theirs = Counter(map(party, known)), Counter(map(party, offered.values()))
    shelves: dict[object, list[Result]] = defaultdict(list)
    for result in known:
        for key in keys(result):
            shelves[key].append(result)

    def is_near(new: Result, old: Result) -> bool:
        other_day = bool(new.date and old.date and new.date != old.date)
        if boxes(new) and len(boxes(new)) == len(boxes(old)):
            most = 0 if other_day else min(_MOST_BOXES_CORRECTED, len(boxes(new)) // _BOXES_FOR_EACH_SLIP)
            return sum(map(operator.ne, boxes(new), boxes(old))) <= most
        # The more games there are to compare, the likelier a coincidence.
        few = ours[party(new)] * theirs[party(new)] < 10 ** (len(new.scores) - 1)
        if seats(new) == seats(old):
            return few if other_day else not _same_rules(new, old)
        dated = bool(new.date and old.date)
        return len(new.scores) > 1 and not other_day and _same_rules(new, old) and (few or dated)

    near, taken = {}, set()
    for place, new in offered.items() if known else ():
        olds = (old for key in keys(new) for old in shelves.get(key, [])[:_MOST_LOOKALIKES])
        if old := next((old for old in olds if old.id not in taken and is_near(new, old)), None):
            near[place] = old
            taken.add(old.id)
    return near


def _same_rules(one: Result, other: Result) -> bool:
    """House rules that were edited keep their name."""
    return one.rules.fingerprint == other.rules.fingerprint or fold(one.rules.name) == fold(other.rules.name)


def fullest(offers: Sequence[Incoming]) -> dict[str, int]:
    """For each origin, the place of the offer that has the most events."""
    places: dict[str, int] = {}
    for place, offer in enumerate(offers):
        if offer.result.seq > offers[places.setdefault(offer.result.origin, place)].result.seq:
            places[offer.result.origin] = place
    return places


def continues(later: Iterable[Entry], earlier: Iterable[Entry]) -> bool:
    """Whether a game has all of another's events, then more. Asking for a rematch changes no game."""
    more, fewer = (
        [(entry.at_ms, entry.event) for entry in entries if not isinstance(entry.event, Rematch)]
        for entries in (later, earlier)
    )
    return len(more) > len(fewer) and more[: len(fewer)] == fewer


class _Shelf:
    def __init__(self, results: Iterable[Result], key_of: Callable[[str], str]) -> None:
        self._key_of = key_of
        self._twins: dict[object, list[Result]] = defaultdict(list)
        self._lookalikes: dict[_Outline, dict[str, Result]] = defaultdict(dict)
        for result in results:
            if result.finishers:
                self._twins[self._everything(result)].append(result)
                self._lookalikes[_outline(result)][result.id] = result

    def left(self) -> list[Result]:
        return [result for alike in self._lookalikes.values() for result in alike.values()]

    def take_twin(self, offer: Incoming) -> bool:
        twins = self._twins.get(self._everything(offer.result), [])
        if not twins or not (offer.result.imported or twins[-1].imported):
            return False
        del self._lookalikes[_outline(offer.result)][twins.pop().id]
        return True

    def take_lookalike(self, offer: Incoming) -> bool:
        shelf = self._lookalikes.get(_outline(offer.result), {})
        candidates = zip(shelf.values(), range(_MOST_LOOKALIKES), strict=False)
        found = next((known for known, _ in candidates if self._may_be(offer, known)), None)
        return found is not None and shelf.pop(found.id) is found

    def _everything(self, result: Result) -> tuple[str, str | None, frozenset[_Seat]]:
        seats = ((score.total, self._key_of(score.name), tuple(score.boxes)) for score in result.finishers)
        return result.rules.fingerprint, result.date, frozenset(seats)

    def _may_be(self, offer: Incoming, known: Result) -> bool:
        result = offer.result
        if not (result.imported or known.imported) or (
            result.date and known.date and result.date != known.date
        ):
            return False
        # A sheet does not show all of its rules, so the same boxes are one game under any.
        if not (_same_rules(result, known) or all(one.boxes for one in (*result.scores, *known.scores))):
            return False
        free = known.finishers
        for score in sorted(result.finishers, key=lambda score: score.name in offer.nameless):
            fits = (other for other in free if self._fits(score, other, anyone=score.name in offer.nameless))
            if (found := next(fits, None)) is None:
                return False
            free.remove(found)
        return True

    def _fits(self, score: Score, other: Score, *, anyone: bool) -> bool:
        return (
            score.total == other.total
            and (anyone or self._key_of(score.name) == self._key_of(other.name))
            and (not score.boxes or not other.boxes or score.boxes == other.boxes)
        )


def _outline(result: Result) -> _Outline:
    return tuple(sorted(score.total for score in result.finishers))
