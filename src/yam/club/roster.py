"""Who is who. Games keep the names that were typed; the roster says which of them are one player."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache

from yam.rules import IllegalError
from yam.rules.text import fold
from yam.store import Database, NotFoundError
from yam.store.clubs import Belongings, Person, edit_belongings
from yam.store.history import History, NameUse, read_history
from yam.store.results import Result
from yam.table.checks import player_name

MAX_SPELLINGS = 2000
# Of one player's merges, so many can be undone whole. Older ones come apart a name at a time.
MAX_MERGES = 20

# Rebuilding a ranking folds the same few names tens of thousands of times.
key_of = lru_cache(maxsize=4096)(fold)


class Roster:
    def __init__(self, people: Iterable[Person] = (), seen: Iterable[NameUse] = ()) -> None:
        self.people, self.seen = tuple(people), tuple(seen)
        self._people = {key_of(spelling): person for person in self.people for spelling in person.spellings}
        self._seats: dict[str, Counter[str]] = defaultdict(Counter)
        for use in self.seen:
            self._seats[self.key(use.name)][use.name] += use.seats
        self._best_spellings = {key: _best_spelling(seats) for key, seats in self._seats.items()}

    @classmethod
    def of(cls, history: History) -> "Roster":
        return cls(history.people, history.names())

    def key(self, name: str) -> str:
        """What all the names of one player have in common."""
        person = self._people.get(key_of(name))
        return key_of(person.spellings[0] if person else name)

    def name(self, name: str) -> str:
        """The name to show for any of a player's names, or for her key."""
        if person := self._people.get(key_of(name)):
            return person.name
        return self._best_spellings.get(key_of(name), name)

    def names(self) -> list[str]:
        """Everyone who has a game in the history, in alphabetical order."""
        return sorted(map(self.name, self._seats), key=key_of)

    def without_games(self) -> list[str]:
        """Those who were renamed or merged, and whose games have all gone since."""
        return [person.name for person in self.people if self.key(person.name) not in self._seats]

    def typed_names(self, name: str) -> list[str]:
        """Her names exactly as games have them."""
        return list(self._seats.get(self.key(name), ()))

    def with_present_names(self, result: Result) -> Result:
        names = [score.name if score.bot else self.name(score.name) for score in result.scores]
        if len(set(map(key_of, names))) < len(names):
            return result  # Two merged names sat at this table, and must still be told apart.
        scores = (replace(score, name=name) for score, name in zip(result.scores, names, strict=True))
        return replace(result, scores=tuple(scores))

    def person(self, name: str) -> Person:
        if self.key(name) not in self._seats:
            raise NotFoundError("unknown_player", name=name)
        return self._people.get(key_of(name)) or Person(self.name(name), (self.name(name),))

    def renamed(self, name: str, typed: str) -> "Roster":
        person, new = self.person(name), player_name(typed)
        if self.key(new) != self.key(name) and self.key(new) in self._seats:
            raise IllegalError("player_exists", name=self.name(new))
        spellings = {key_of(spelling): spelling for spelling in (*person.spellings, new)}
        return self._with(Person(new, tuple(spellings.values()), person.merged))

    def merged(self, name: str, into: str) -> "Roster":
        person, kept = self.person(name), self.person(into)
        return self if person == kept else self._with(_merging(kept, person))

    def separated(self, spelling: str) -> "Roster":
        """Undo a merge: the player of this name is again what she was before it."""
        person, key = self.person(spelling), key_of(spelling)
        named = (one for one in reversed(person.merged) if key in map(key_of, (one.name, one.spellings[0])))
        leaving = next(named, Person(spelling, (spelling,)))
        staying, hers = _without(person, _keys(leaving)), _keys(leaving)
        if staying is None:
            return self
        roster, inner = self._with(staying), tuple(one for one in person.merged if _keys(one) < hers)
        return roster._with(replace(leaving, merged=inner)) if len(hers) > 1 else roster

    def removed(self, name: str) -> "Roster":
        """Forget a player who has no games, with all her names."""
        if self.key(name) in self._seats:
            raise IllegalError("player_has_games", name=self.name(name))
        staying = (person for person in self.people if key_of(name) not in _keys(person))
        return Roster(staying, self.seen)

    def uniting(self, offered: Iterable[Person]) -> "Roster":
        """With all of another club's renames and merges. Players who share a name become one."""
        roster = self
        for person in offered:
            for ours in dict.fromkeys(filter(None, map(roster._people.get, sorted(_keys(person))))):
                person = _merging(ours, rest) if (rest := _without(person, _keys(ours))) else ours
            roster = roster._with(person)
        return roster

    def adopting(self, offered: Iterable[Person]) -> "Roster":
        """With another club's renames and merges, where they go against none of these."""
        people, taken = list(self.people), set(self._people)
        for person in offered:
            keys = _keys(person)
            if not keys & taken and len(taken) + len(keys) <= MAX_SPELLINGS:
                people.append(person)
                taken |= keys
        return Roster(people, self.seen)

    def _with(self, person: Person) -> "Roster":
        keys = _keys(person)
        if len(keys.union(self._people)) > MAX_SPELLINGS:
            raise IllegalError("too_many_names", most=MAX_SPELLINGS)
        others = (other for other in self.people if keys.isdisjoint(_keys(other)))
        return Roster((*others, person), self.seen)


def load_roster(database: Database, club_id: str) -> Roster:
    with read_history(database, club_id) as history:
        return Roster.of(history)


def edit_roster(database: Database, club_id: str, edit: Callable[[Roster], Roster]) -> Roster:
    # The names are counted first, so that tables do not wait for it.
    seen = load_roster(database, club_id).seen

    def edited(ours: Belongings) -> Belongings:
        return replace(ours, people=edit(Roster(ours.people, seen)).people)

    return Roster(edit_belongings(database, club_id, edited).people, seen)


def _keys(person: Person) -> set[str]:
    return set(map(key_of, person.spellings))


def _merging(kept: Person, other: Person) -> Person:
    merged = (*kept.merged, *other.merged, replace(other, merged=()))
    return Person(kept.name, kept.spellings + other.spellings, merged[-MAX_MERGES:])


def _without(person: Person, keys: set[str]) -> Person | None:
    """What is left of her once these names are gone."""
    spellings = tuple(spelling for spelling in person.spellings if key_of(spelling) not in keys)
    if not spellings:
        return None
    parts = filter(None, (_without(one, keys) for one in person.merged))
    merged = tuple(dict.fromkeys(one for one in parts if len(one.spellings) < len(spellings)))
    return Person(spellings[0] if key_of(person.name) in keys else person.name, spellings, merged)


def _best_spelling(seats: Counter[str]) -> str:
    return max(seats, key=lambda typed: (_care(typed), seats[typed], typed))


def _care(typed: str) -> tuple[int, bool]:
    """Hélène is better written than Helene, and Helene than helene or HELENE."""
    return sum(not letter.isascii() for letter in typed), not (typed.islower() or typed.isupper())
