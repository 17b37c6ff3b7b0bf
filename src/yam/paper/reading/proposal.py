"""A file as it was understood."""

import datetime
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from yam.paper.games import PaperGame, PaperPlayer
from yam.paper.reading.choices import EVERYWHERE, FAULTS, Choices, Note, digest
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


class Role(NamedTuple):
    name: str
    reason: str
    doubt: str = ""
    """The code of the question that must confirm it."""
    row: str = ""
    """The row that a line of boxes is, whatever its label."""


@dataclass(eq=False)
class Block:
    """A table of the file. Its lines and columns are those of `tab`, which may have been turned."""

    kind: Literal["grid", "list"]
    tab: Tab
    cells: dict[int, Cells]
    label_column: int = 0
    first_box: int = 0
    continues: bool = False
    """A grid that stands beside the previous one, or a list that goes on under new names."""
    header: int = 0
    """A list's first line of headings."""
    role: Role = field(default=Role("games", "scores"))
    """`games`, `totals` or `left_out`."""
    lines: dict[int, Role] = field(default_factory=dict)
    columns: dict[int, Role] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    """What concerns all its games."""

    def lines_of(self, *roles: str) -> list[int]:
        return [line for line in self.cells if line in self.lines and self.lines[line].name in roles]

    def columns_of(self, *roles: str) -> list[int]:
        return sorted(at for at, role in self.columns.items() if role.name in roles)

    def label(self, line: int) -> str:
        return self.cells[line].get(self.label_column, "")

    def beside(self, line: int) -> Cells:
        return {at: text for at, text in self.cells[line].items() if at > self.label_column}

    def top_cell(self, at: int) -> Cell:
        """A column's heading, or else its first cell."""
        lines = [line for line, cells in self.cells.items() if at in cells]
        above = [line for line in lines if line < self.first_box][-1:]
        return self.tab.cell(next(iter(above or [n for n in lines if n >= self.header] or lines)), at)

    @cached_property
    def box_labels(self) -> dict[int, str]:
        return {line: self.lines[line].row or self.label(line) for line in self.lines_of("box")}

    @cached_property
    def filled_columns(self) -> list[int]:
        return sorted({at for cells in self.cells.values() for at in cells})

    @cached_property
    def identity(self) -> str:
        """What knows it in the file's next version: a grid's cells, or a list's tab, titles and headings."""
        if self.kind == "grid":
            return digest(repr([list(cells.values()) for cells in self.cells.values()]))
        above = [list(cells.values()) for line, cells in self.cells.items() if line <= self.header]
        return digest(repr((self.tab.title or self.tab.position, above)))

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
    typed: tuple[str, ...] = ()
    """Its names and its boxes or totals, before any correction."""
    total_cells: list[tuple[int, Cell]] = field(default_factory=list)
    """The totals that no boxes prove, each with its cell."""
    other_dates: list[Cell] = field(default_factory=list)
    """Those that stand as near as `typed_date` does, and may contradict it."""
    date: datetime.date | None = None
    hinted: bool = False
    exported: bool = False
    left_out: bool = False
    notes: list[Note] = field(default_factory=list)

    @property
    def places(self) -> tuple[str, ...]:
        return self.start.place, *self.block.places()

    @property
    def identity(self) -> str:
        tab = self.block.tab.title or self.block.tab.position
        return repr((tab, self.typed, self.number, self.typed_date and self.typed_date.text))

    @property
    def faulty(self) -> bool:
        return any(note.level == "fault" for note in self.notes)

    @property
    def fault_places(self) -> list[str]:
        """Its cells at fault, and then the topic of all faults."""
        faults = [note.error.details for note in self.notes if note.level == "fault"]
        return [f"{fault['tab']}!{fault['cell']}" for fault in faults] + [FAULTS] * bool(faults)

    @property
    def has_boxes(self) -> bool:
        return any(player.sheet for player in self.players)

    @property
    def scores(self) -> str:
        return ", ".join(f"{player.name} {player.total or '?'}".strip() for player in self.players)

    @property
    def game(self) -> PaperGame:
        return PaperGame(self.rules, tuple(self.players), self.title[:200], self.date, self.hinted)

    def warn(self, warning: YamError, *answers: str) -> None:
        self.notes.append(Note("warning", warning, self.start.place, answers))

    def leave_out(self, keeping: list[Note] | None = None) -> None:
        """Nothing more is said or asked about a game that stays out."""
        self.left_out, self.notes = True, keeping or []

    def leave_out_if_chosen(self, choices: Choices) -> None:
        if choices.find((*self.places, *self.fault_places), ("left_out",), f"game {self.identity}"):
            self.leave_out()

    def refuse(self, fault: YamError) -> None:
        has_totals = self.block.kind == "grid" and self.block.lines_of("total") and fault.code != "no_total"
        answers = ("totals", "left_out") if has_totals else ("left_out",)
        self.notes.append(Note("fault", fault, self.start.place, answers, FAULTS))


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
        groups: dict[tuple[int, str, str], dict[str, Note]] = defaultdict(dict)
        for note in (*self.notes, *(note for game in self.games for note in game.notes)):
            if note.level in levels:
                kind = levels.index(note.level), note.topic, note.error.code
                groups[kind].setdefault(str(note.error), note)
        return [list(groups[kind].values()) for kind in sorted(groups, key=lambda kind: kind[0])]
