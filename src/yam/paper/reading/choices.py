"""Questions about a file, the user's answers, and what is remembered of them for its next version."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from yam.paper.reading.tabs import Tab, column_number
from yam.rules import YamError

EVERYWHERE = "*"
FAULTS = "faults"
"""The topic of all faults."""

_LINES_REMEMBERED = 32
_CELL = re.compile(r"(?P<tab>.*)!(?P<letters>[A-Z]{1,3})(?P<row>\d+)")
_NOT_DIGITS = re.compile(r"\D+")


@dataclass(frozen=True)
class Note:
    level: Literal["fault", "question", "warning"]
    """A fault keeps a game out. A warning changes no player, total, date or rules."""
    error: YamError
    place: str = ""
    answers: tuple[str, ...] = ()
    """What may be chosen for that place. A question has been read with the first."""
    topic: str = ""
    """Stands for a place, to answer all the notes of this kind at once."""


class Memory(NamedTuple):
    """The answers given about one file."""

    lines: list[str]
    """Digests of a few of its lines, by which a later version is known, whatever its name."""
    answers: dict[str, str]


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def answer_kind(answer: str) -> str:
    """`rules:yatzy` gives `rules:`."""
    return "".join(answer.partition(":")[:2])


class Choices:
    """What the user has decided, as pairs of a place and an answer. The latest counts."""

    def __init__(
        self,
        pairs: Iterable[tuple[str, str]] = (),
        earlier: Sequence[Memory] = (),
        *,
        forgetting: bool = False,
    ) -> None:
        """`earlier` has the memories of other files, latest first."""
        self._made: dict[str, list[str]] = defaultdict(list)
        self._corrections: dict[str, list[tuple[int, str, str]]] = defaultdict(list)
        self.unused: set[tuple[str, str]] = set()
        for place, answer in pairs:
            self._made[place].insert(0, answer)
            self.unused.add((place, answer))
            if answer.startswith("value:") and (cell := _CELL.fullmatch(place)):
                line = f"{cell['tab']}!{cell['row']}"
                self._corrections[line].append((column_number(cell["letters"]), place, answer))
        self._earlier, self._forgetting, self._lines = () if forgetting else earlier, forgetting, list[str]()
        self._remembered: dict[str, str] = {}
        self._tab_names: set[str] = set()
        self._given: dict[str, str] = {}
        self._proposed: dict[str, str] = {}
        self.recalled: set[str] = set()
        """The remembered answers that served."""

    def __bool__(self) -> bool:
        return bool(self._made or self._remembered)

    def recall(self, tabs: Sequence[Tab]) -> None:
        """Take up the answers given about an earlier version of these tabs: one that shares most lines."""
        self._tab_names = {tab.name for tab in tabs}
        typed = (_NOT_DIGITS.sub("", "".join(cells.values())) for tab in tabs for cells in tab.lines.values())
        lines = {digest(digits) for digits in typed if len(digits) > 2}
        versions = (one for one in self._earlier if 2 * len(lines & set(one.lines)) > len(one.lines))
        self._remembered = next((one.answers for one in versions), {})
        self._lines = sorted(lines)[:_LINES_REMEMBERED]

    def memory(self, *, with_proposed: bool) -> Memory | None:
        answers = self._remembered | (self._proposed if with_proposed else {}) | self._given
        return Memory(self._lines, answers) if answers or self._forgetting else None

    def find(self, places: Sequence[str], answers: Sequence[str], about: str) -> str | None:
        """`about` says what stands at these places, in words that hold once lines are added to the file."""
        if not self:
            return None
        kinds, key = set(map(answer_kind, answers)), digest(about)
        made = [(place, one) for place in places for one in self._made.get(place, ())]
        if made := [(place, one) for place, one in made if answer_kind(one) in kinds]:
            self.unused.difference_update(made)
            self._given[key] = made[0][1]
        elif answer_kind(self._remembered.get(key, "")) in kinds:
            self.recalled.add(key)
            self._given[key] = self._remembered[key]
        else:
            return None
        return self._given[key]

    def find_role(self, places: Sequence[str], roles: Sequence[str], about: str) -> str | None:
        """For a line or a column. Where a tab is named `2023`, that place is the tab, and no line."""
        return self.find([place for place in places if place not in self._tab_names], roles, about)

    def ask(
        self,
        notes: list[Note],
        question: YamError,
        answers: Sequence[str],
        places: Sequence[str],
        about: str,
        shape: str = "",
    ) -> str:
        """Her answer. Without one, the question goes into the notes and the first answer stands in.

        Questions of one code and one `shape` share a topic.
        """
        topic = topic_of(question.code, shape)
        named = f"{question.details.get('tab')}!{question.details.get('cell')}"
        if answer := self.find((*places[:1], named, topic, *places[1:]), answers, f"{question.code} {about}"):
            return answer
        self._proposed[digest(f"{question.code} {about}")] = answers[0]
        notes.append(Note("question", question, places[0], tuple(answers), topic))
        return answers[0]

    def corrections(self, line: str, about: str) -> dict[int, str]:
        """What she typed over the cells of a line such as `Noël!7`, by column."""
        key, typed = digest(about), dict[int, str]()
        if key in self._remembered:
            self.recalled.add(key)
            typed = dict(json.loads(self._remembered[key]))
        for column, place, answer in self._corrections.get(line, ()):
            self.unused.discard((place, answer))
            typed[column] = answer.removeprefix("value:")
        if typed:
            self._given[key] = json.dumps(list(typed.items()))
        return typed


def topic_of(code: str, shape: str) -> str:
    return f"{code}:{digest(shape)[:4]}" if shape else code
