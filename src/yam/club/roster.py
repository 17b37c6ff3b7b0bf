"""Who is who. Games keep the names that were typed; the roster says which of them are one player."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

import sqlalchemy as sa

from yam.rules import IllegalError
from yam.rules.text import fold
from yam.store import Database, NotFoundError
from yam.store.clubs import lock_club
from yam.store.database import insert
from yam.store.results import NameRow, Results
from yam.store.schema import rosters
from yam.table.seating import player_name

MAX_SPELLINGS = 2000

# Rebuilding a ranking folds the same few names tens of thousands of times.
key_of = lru_cache(maxsize=4096)(fold)


@dataclass(frozen=True)
class Person:
    """A player who was renamed or merged. Her first spelling is her key, which a rename leaves alone."""

    name: str
    spellings: tuple[str, ...]


class Roster:
    def __init__(self, people: Iterable[Person] = (), seen: Iterable[NameRow] = ()) -> None:
        self.people, self.seen = tuple(people), tuple(seen)
        self._people = {key_of(spelling): person for person in self.people for spelling in person.spellings}
        self._seats: dict[str, Counter[str]] = defaultdict(Counter)
        for row in self.seen:
            self._seats[self.key(row.name)][row.name] += row.seats

    @classmethod
    def load(cls, results: Results) -> "Roster":
        return cls(load_people(results.connection, results.club_id), results.names())

    def key(self, name: str) -> str:
        """What all the names of one player have in common."""
        person = self._people.get(key_of(name))
        return key_of(person.spellings[0] if person else name)

    def name(self, name: str) -> str:
        """The name to show for any of a player's names, or for her key."""
        if person := self._people.get(key_of(name)):
            return person.name
        seats = self._seats.get(key_of(name), Counter([name]))
        return max(seats, key=lambda typed: (_care(typed), seats[typed], typed))

    def names(self) -> list[str]:
        """Everyone who has a game in the history, in alphabetical order."""
        return sorted(map(self.name, self._seats), key=key_of)

    def typed_names(self, name: str) -> list[str]:
        """Her names exactly as games have them."""
        return list(self._seats.get(self.key(name), ()))

    def fingerprints(self, name: str) -> set[str]:
        """The rule sets under which she has sat at a table."""
        hers = self._seats.get(self.key(name), ())
        return {row.fingerprint for row in self.seen if row.name in hers}

    def person(self, name: str) -> Person:
        if self.key(name) not in self._seats:
            raise NotFoundError("unknown_player", name=name)
        return self._people.get(key_of(name)) or Person(self.name(name), (self.name(name),))

    def renamed(self, name: str, typed: str) -> "Roster":
        person, new = self.person(name), player_name(typed)
        if self.key(new) != self.key(name) and self.key(new) in self._seats:
            raise IllegalError("player_exists", name=self.name(new))
        spellings = {key_of(spelling): spelling for spelling in (*person.spellings, new)}
        return self._with(Person(new, tuple(spellings.values())))

    def merged(self, name: str, into: str) -> "Roster":
        person, kept = self.person(name), self.person(into)
        return self if person == kept else self._with(Person(kept.name, kept.spellings + person.spellings))

    def separated(self, spelling: str) -> "Roster":
        """Undo a merge: the games played under this spelling go back to a player of that name."""
        person = self.person(spelling)
        others = tuple(other for other in person.spellings if key_of(other) != key_of(spelling))
        if not others:
            return self
        return self._with(
            Person(others[0] if key_of(person.name) == key_of(spelling) else person.name, others)
        )

    def adopting(self, offered: Iterable[Person]) -> "Roster":
        """With another club's renames and merges, where they go against none of these."""
        people, taken = list(self.people), set(self._people)
        for person in offered:
            keys = set(map(key_of, person.spellings))
            if not keys & taken and len(taken) + len(keys) <= MAX_SPELLINGS:
                people.append(person)
                taken |= keys
        return Roster(people, self.seen)

    def save(self, connection: sa.Connection, club_id: str) -> None:
        if len(self._people) > MAX_SPELLINGS:
            raise IllegalError("too_many_names", most=MAX_SPELLINGS)
        data = json.dumps([(person.name, person.spellings) for person in self.people])
        statement = insert(connection, rosters).values(club_id=club_id, data=data)
        connection.execute(statement.on_conflict_do_update(index_elements=["club_id"], set_={"data": data}))

    def _with(self, person: Person) -> "Roster":
        keys = set(map(key_of, person.spellings))
        others = (other for other in self.people if keys.isdisjoint(map(key_of, other.spellings)))
        return Roster((*others, person), self.seen)


def load_roster(database: Database, club_id: str) -> Roster:
    with database.read() as connection:
        return Roster.load(Results(connection, club_id))


def edit_roster(database: Database, club_id: str, edit: Callable[[Roster], Roster]) -> Roster:
    # The names are counted first, so that tables do not wait for it.
    seen = load_roster(database, club_id).seen
    with database.write() as connection:
        lock_club(connection, club_id)
        edited = edit(Roster(load_people(connection, club_id), seen))
        edited.save(connection, club_id)
    return edited


def load_people(connection: sa.Connection, club_id: str) -> list[Person]:
    text = connection.scalar(sa.select(rosters.c.data).where(rosters.c.club_id == club_id))
    return [Person(name, tuple(spellings)) for name, spellings in json.loads(text or "[]")]


def _care(typed: str) -> tuple[int, bool]:
    """Hélène is better written than Helene, and Helene than helene or HELENE."""
    return sum(not letter.isascii() for letter in typed), not (typed.islower() or typed.isupper())
