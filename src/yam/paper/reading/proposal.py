"""A file as it was understood, and the choices that change it."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from yam.paper.games import PaperGame, PaperPlayer
from yam.paper.reading.tabs import Cell, Cells, Tab
from yam.rules import RuleSet, YamError

LINE_ROLES = {
    "grid": ("player", "column", "game", "date", "title", "box", "extra", "sum", "total", "left_out"),
    "list": ("heading", "game", "title", "left_out"),
}
COLUMN_ROLES = {
    "grid": ("player", "total", "left_out"),
    "list": ("player", "name", "total", "date", "game", "title", "rules", "box", "left_out"),
}
EVERYWHERE = "*"


class Role(NamedTuple):
    name: str
    reason: str
    doubt: str = ""
    """The role that it may have instead, which makes it a question."""
    row: str = ""
    """The row that the user says a line of boxes is, whatever its label."""


@dataclass(eq=False)
class Block:
    """A table of the file. Its lines and columns are those of `tab`, which may have been turned."""

    kind: Literal["grid", "list"]
    tab: Tab
    cells: dict[int, Cells]
    label_column: int = 0
    first_box: int = 0
    beside_previous: bool = False
    role: Role = field(default=Role("games", "scores"))
    """`games`, `totals` or `left_out`."""
    lines: dict[int, Role] = field(default_factory=dict)
    columns: dict[int, Role] = field(default_factory=dict)

    def lines_of(self, *roles: str) -> list[int]:
        return [line for line in self.cells if line in self.lines and self.lines[line].name in roles]

    def columns_of(self, *roles: str) -> list[int]:
        return sorted(at for at, role in self.columns.items() if role.name in roles)

    def label(self, line: int) -> str:
        return self.cells[line].get(self.label_column, "")

    def beside(self, line: int) -> Cells:
        return {at: text for at, text in self.cells[line].items() if at > self.label_column}

    @cached_property
    def box_labels(self) -> dict[int, str]:
        return {line: self.lines[line].row or self.label(line) for line in self.lines_of("box")}

    @cached_property
    def filled_columns(self) -> list[int]:
        return sorted({at for cells in self.cells.values() for at in cells})

    def place(self, line: int | None = None, column: int | None = None) -> str:
        """The range of the block, or of one of its lines or columns, as in `Noël!B2:B9`."""
        lines = [next(iter(self.cells)), next(reversed(self.cells))] if line is None else [line]
        columns = self.filled_columns if column is None else [column]
        first, last = sorted((self.tab.cell(lines[0], columns[0]), self.tab.cell(lines[-1], columns[-1])))
        return f"{first.place}:{last.address}"

    def places(self, line: int | None = None, column: int | None = None) -> tuple[str, ...]:
        """Each way to name it, narrowest first. `C` or `7` alone holds for every tab."""
        if line is None and column is None:
            return self.place(), self.tab.name, EVERYWHERE
        cell = self.tab.cell(line or 0, column or 0)
        short = str(cell.row) if cell.row else cell.letters
        return self.place(line, column), f"{self.tab.name}!{short}", short


@dataclass(frozen=True)
class Note:
    level: Literal["fault", "question", "warning", "aside"]
    """A fault keeps a game out. An aside is for what plainly is no score, such as a column of ranks."""
    error: YamError
    place: str = ""
    answers: tuple[str, ...] = ()
    """What may be chosen for that place. A question has been read with the first."""
    reason: str = ""
    cells: tuple[Cell, ...] = ()
    """The cells that it leaves out."""


@dataclass(eq=False)
class Found:
    """One game of the file."""

    block: Block
    start: Cell
    rules: RuleSet
    title: str = ""
    typed_date: Cell | None = None
    number: str = ""
    players: list[PaperPlayer] = field(default_factory=list)
    date: datetime.date | None = None
    left_out: bool = False
    notes: list[Note] = field(default_factory=list)

    @property
    def places(self) -> tuple[str, ...]:
        return self.start.place, *self.block.places()

    @property
    def faulty(self) -> bool:
        return any(note.level == "fault" for note in self.notes)

    @property
    def has_boxes(self) -> bool:
        return any(player.sheet for player in self.players)

    @property
    def game(self) -> PaperGame:
        return PaperGame(self.rules, tuple(self.players), self.title[:200], self.date)

    def warn(self, warning: YamError, *answers: str) -> None:
        self.notes.append(Note("warning", warning, self.start.place, answers))

    def leave_out(self) -> None:
        """At her wish, which settles all that was to be said about it."""
        self.left_out = True
        self.notes = [Note("aside", self.start.problem("game_left_out"), reason="chosen")]

    def refuse(self, fault: YamError) -> None:
        if self.block.kind == "grid" and self.block.role.name == "games":
            self.notes.append(Note("fault", fault, self.block.place(), ("totals", "left_out")))
        else:
            self.notes.append(Note("fault", fault, self.start.place, ("left_out",)))


@dataclass
class Proposal:
    tabs: list[Tab] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    games: list[Found] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    """Those that belong to no one game."""

    @property
    def good_games(self) -> list[Found]:
        return [game for game in self.games if not (game.left_out or game.faulty)]

    def grouped(self, *levels: str) -> list[list[Note]]:
        """The notes of these levels by kind, so that many alike never hide another."""
        groups: dict[tuple[int, str], dict[str, Note]] = defaultdict(dict)
        for note in (*(note for game in self.games for note in game.notes), *self.notes):
            if note.level in levels:
                groups[levels.index(note.level), note.error.code].setdefault(str(note.error), note)
        return [list(groups[kind].values()) for kind in sorted(groups, key=lambda kind: kind[0])]


class Choices:
    """What the user has decided, as pairs of a place and an answer. The latest counts."""

    def __init__(self, pairs: Iterable[tuple[str, str]] = ()) -> None:
        self._made: dict[str, list[str]] = defaultdict(list)
        self.unused: set[tuple[str, str]] = set()
        for place, answer in pairs:
            self._made[place].insert(0, answer)
            self.unused.add((place, answer))

    def __bool__(self) -> bool:
        return bool(self._made)

    def find(self, places: Sequence[str], answers: Sequence[str]) -> str | None:
        """`rules:` among the answers stands for any such as `rules:yatzy`."""
        made = [(place, one) for place in places for one in self._made.get(place, ())]
        made = [(place, one) for place, one in made if "".join(one.partition(":")[:2]) in answers]
        self.unused.difference_update(made)
        return made[0][1] if made else None

    def ask(self, notes: list[Note], question: YamError, places: Sequence[str], *answers: str) -> str:
        """Her answer. Without one, the question goes into the notes and the first answer stands in."""
        if not (answer := self.find(places, answers)):
            notes.append(Note("question", question, places[0], answers))
        return answer or answers[0]
