"""What the reading of one file carries from tab to tab."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from yam.paper.games import PaperPlayer, total_range
from yam.paper.reading.judging import score_in
from yam.paper.reading.proposal import COLUMN_ROLES, LINE_ROLES, Block, Choices, Found, Note, Role
from yam.paper.reading.tabs import Budget, Cell
from yam.paper.reading.values import amount, number, plain
from yam.paper.reading.words import Vocabulary, heading
from yam.rules import BUILT_IN_RULES, MalformedError, RuleSet, Sheet, YamError, built_in_rules
from yam.rules.rulefile import format_of
from yam.table.checks import player_name


@dataclass
class Context:
    rules: RuleSet | None = None
    house_rules: Sequence[RuleSet] = ()
    blanks: Literal["struck", "open", "either"] = "struck"
    """What a blank box is taken for. `either` is struck where the sheet allows it, else open."""
    budget: Budget = field(default_factory=Budget)
    choices: Choices = field(default_factory=Choices)
    notes: list[Note] = field(default_factory=list)
    used: dict[tuple[str, int], set[int]] = field(default_factory=lambda: defaultdict(set))
    """The columns that were read on each row of each tab."""

    @cached_property
    def known_rules(self) -> list[RuleSet]:
        """A newer built-in set must not take the name, or the sheets, of house rules that came before it."""
        return sorted([*map(built_in_rules, BUILT_IN_RULES), *self.house_rules], key=format_of)

    @cached_property
    def candidates(self) -> Sequence[RuleSet]:
        """The rule sets that a sheet may follow. Where several fit, the first is taken."""
        return [self.rules] if self.rules else self.known_rules

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.candidates)

    def use(self, cell: Cell) -> Cell:
        self.used[cell.tab, cell.row].add(cell.column)
        return cell

    def past_headings(self, cells: Iterable[Cell]) -> list[Cell]:
        """Use up those that only announce something, such as `Date`, and give the others."""
        return [cell for cell in cells if not (heading(cell.text) and self.use(cell))]

    def is_used(self, cell: Cell) -> bool:
        return cell.column in self.used.get((cell.tab, cell.row), ())

    def choose(self, block: Block) -> None:
        """Put her choices in place of the roles proposed so far."""
        if not self.choices:
            return
        if answer := self.choices.find(block.places(), ("games", "totals", "left_out")):
            block.role = Role(answer, "chosen")
        rows = ["box:"] if block.kind == "grid" else []
        for line in block.lines:
            if answer := self.choices.find(block.places(line), (*LINE_ROLES[block.kind], *rows)):
                name, _, row = answer.partition(":")
                block.lines[line] = Role(name, "chosen", row=row)
        for at in block.columns.keys() - {block.label_column}:
            if answer := self.choices.find(block.places(column=at), COLUMN_ROLES[block.kind]):
                block.columns[at] = Role(answer, "chosen")

    def rules_named(self, text: str) -> RuleSet | None:
        known = [*self.known_rules, *self.candidates]
        return next((rules for rules in known if plain(rules.name) == plain(text)), None)

    def rules_chosen(self, block: Block) -> RuleSet | None:
        if not (answer := self.choices.find(block.places(), ("rules:",))):
            return None
        if rules := self.rules_named(name := answer.partition(":")[2]):
            return rules
        raise MalformedError("unknown_choice", place=block.tab.name, choice=name)

    def name(self, game: Found, cell: Cell | None) -> str:
        """Every player's name is read here, so this is also where players are counted."""
        self.budget.spend("players")
        try:
            return player_name(cell.text) if cell and self.use(cell).text else ""
        except YamError as cause:
            game.refuse((cell or game.start).problem("bad_cell", cause=cause))
            return "?"

    def total_only(self, game: Found, name: str, cell: Cell) -> PaperPlayer:
        total, possible = number(self.use(cell).text), total_range(game.rules)
        if total is None and (value := amount(cell.text) or score_in(cell.text)) and value == int(value):
            total, places = int(value), (cell.place, *game.places)
            question = cell.problem("total_with_remark", total=total)
            if self.choices.ask(game.notes, question, places, "number", "left_out") == "left_out":
                game.leave_out()
        if total is None or total not in possible:
            game.refuse(cell.problem("impossible_total", low=possible[0], high=possible[-1]))
        return PaperPlayer(name, Sheet(game.rules), total or 0)
