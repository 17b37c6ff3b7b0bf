"""What the reading of one file carries from tab to tab."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from yam.paper.games import PaperPlayer, total_range
from yam.paper.reading.choices import Choices, Note
from yam.paper.reading.proposal import COLUMN_ROLES, LINE_ROLES, Block, Found, Role
from yam.paper.reading.tabs import Budget, Cell
from yam.paper.reading.values import number, plain, points, score_in
from yam.paper.reading.words import Vocabulary, is_garbled, key
from yam.rules import BUILT_IN_RULES, MalformedError, RuleSet, Sheet, YamError, built_in_rules
from yam.rules.rulefile import format_of
from yam.table.checks import player_name

OTHER_ENCODINGS = ("encoding:mac_roman", "encoding:cp850")
_ROLES_IN_DOUBT = {
    "player_in_doubt": "player",
    "total_in_doubt": "total",
    "number_in_doubt": "game",
    "game_in_doubt": "game",
    "heading_in_doubt": "heading",
}


@dataclass
class Context:
    rules: RuleSet | None = None
    house_rules: Sequence[RuleSet] = ()
    blanks: Literal["struck", "open", "either"] = "struck"
    """What a blank box is taken for. `either` is struck where the sheet allows it, else open."""
    budget: Budget = field(default_factory=Budget)
    choices: Choices = field(default_factory=Choices)
    played: Mapping[RuleSet, float] = field(default_factory=dict)
    """The rule sets that the club plays, most played first, each with its usual total."""
    notes: list[Note] = field(default_factory=list)
    corrected: dict[str, str] = field(default_factory=dict)
    """What the file says in each cell that she corrected, by its place."""

    @cached_property
    def known_rules(self) -> list[RuleSet]:
        """A newer built-in set must not take the name, or the sheets, of house rules that came before it."""
        return sorted([*map(built_in_rules, BUILT_IN_RULES), *self.house_rules], key=format_of)

    @cached_property
    def candidates(self) -> Sequence[RuleSet]:
        """The rule sets that a sheet may follow. Where several give the same totals, the first is taken."""
        played = [rules for rules in self.played if rules in self.known_rules]
        return [self.rules] if self.rules else list(dict.fromkeys([*played, *self.known_rules]))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.candidates)

    def ask(self, game: Found, question: YamError, *answers: str, shape: str = "") -> str:
        """A question about one game, which the answer `left_out` takes out."""
        about = f"{game.identity} {question.details.get('value')}"
        answer = self.choices.ask(game.notes, question, answers, game.places, about, shape)
        if answer == "left_out":
            waiting = any(note.error is question for note in game.notes)
            game.leave_out([n for n in game.notes if waiting and (n.error is question or n.level == "fault")])
        return answer

    def choose(self, block: Block) -> None:
        """Put her choices in place of the roles proposed so far, and ask about those that are in doubt."""
        find = self.choices.find_role
        if answer := self.choices.find(block.places(), ("games", "totals", "left_out"), block.identity):
            block.role = Role(answer, "chosen")
        for line, role in block.lines.items() if self.choices else ():
            about = f"{block.identity} line {list(block.cells[line].values())}"
            if answer := find(block.places(line), (*LINE_ROLES[block.kind], "box:"), about):
                name, _, row = answer.partition(":")
                block.lines[line] = Role(name, "chosen", row=row) if name in LINE_ROLES[block.kind] else role
        for at in block.columns.keys() - {block.label_column} if self.choices else ():
            about = f"{block.identity} column {at}"
            if answer := find(block.places(column=at), COLUMN_ROLES[block.kind], about):
                block.columns[at] = Role(answer, "chosen")
        for line, role in block.lines.items():
            if role.doubt:
                cell, about = (
                    block.tab.cell(line, min(block.cells[line])),
                    repr([*block.cells[line].values()]),
                )
                block.lines[line] = self._confirm(block, role, cell, block.places(line), about, role.name)
        for at, role in block.columns.items():
            if role.doubt:
                cell = block.top_cell(at)
                shape = key(cell.text)
                block.columns[at] = self._confirm(block, role, cell, block.places(column=at), shape, shape)

    def _confirm(
        self, block: Block, role: Role, cell: Cell, places: Sequence[str], about: str, shape: str
    ) -> Role:
        answers = list(dict.fromkeys([role.name, _ROLES_IN_DOUBT[role.doubt], "left_out"]))
        name = self.choices.ask(block.notes, cell.problem(role.doubt), answers, places, about, shape)
        return Role(name, "asked")

    def rules_named(self, text: str) -> RuleSet | None:
        known = [*self.known_rules, *self.candidates]
        return next((rules for rules in known if plain(rules.name) == plain(text)), None)

    def rules_chosen(self, block: Block) -> RuleSet | None:
        answer = self.choices and self.choices.find(block.places(), ("rules:",), f"rules {block.identity}")
        return self._rules_of(answer, block) if answer else None

    def ask_rules(self, block: Block, question: YamError, offered: Sequence[RuleSet], about: str) -> RuleSet:
        answers = list(dict.fromkeys(f"rules:{rules.name}" for rules in offered))
        answer = self.choices.ask(block.notes, question, answers, block.places(), about, answers[0])
        return offered[0] if answer == answers[0] else self._rules_of(answer, block)

    def _rules_of(self, answer: str, block: Block) -> RuleSet:
        if rules := self.rules_named(name := answer.partition(":")[2]):
            return rules
        raise MalformedError("unknown_choice", place=block.tab.name, choice=name)

    def as_typed(self, cell: Cell) -> str:
        """Its value before any correction, in one spelling."""
        text = self.corrected.get(cell.place, cell.text) if self.corrected else cell.text
        return text if text.isdigit() or (value := points(text)) is None else str(value)

    def name(self, game: Found, cell: Cell | None) -> str:
        """Every player's name is read here, so this is also where players are counted."""
        self.budget.spend("players")
        if not (cell and cell.text):
            return ""
        if is_garbled(cell.text) and not game.exported:
            answers = ("keep_name", *(OTHER_ENCODINGS if game.block.tab.separator else ()))
            self.choices.ask(game.notes, cell.problem("name_with_signs"), answers, [cell.place], cell.text)
        try:
            return player_name(cell.text)
        except YamError as cause:
            game.refuse(cell.problem("bad_cell", cause=cause))
            return "?"

    def total_only(self, game: Found, name: str, cell: Cell) -> PaperPlayer:
        total, possible = number(cell.text), total_range(game.rules)
        if total is None and (total := score_in(cell.text)):
            self.ask(game, cell.problem("total_with_remark", total=total), "number", "left_out")
        if total is None or total not in possible:
            game.refuse(cell.problem("impossible_total", low=possible[0], high=possible[-1]))
        game.total_cells.append((total or 0, cell))
        return PaperPlayer(name, Sheet(game.rules), total or 0)
