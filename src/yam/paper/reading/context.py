"""What the reading of one file carries from tab to tab: its choices, its limits and its warnings."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from yam.paper.games import PaperGame, PaperPlayer, total_range
from yam.paper.reading.tabs import Budget, Cell
from yam.paper.reading.values import EXCEL_EPOCH, find_date, number, plain
from yam.paper.reading.words import Vocabulary
from yam.rules import BUILT_IN_RULES, RuleSet, Sheet, YamError, built_in_rules
from yam.table.seating import player_name

MAX_WARNINGS = 100
_SERIAL_DATES = range(20_000, 70_000)
"""From 1954 to 2091, as a spreadsheet shows a date that has lost its format."""

Blanks = Literal["struck", "open", "either"]
"""What a blank box is taken for. `either` is struck where the sheet allows it, else open."""


@dataclass(frozen=True)
class Found:
    """A game whose date is still as typed: whether the day comes first depends on the whole file."""

    rules: RuleSet
    players: tuple[PaperPlayer, ...]
    title: str
    date: Cell | None


@dataclass
class Context:
    rules: RuleSet | None
    house_rules: Sequence[RuleSet]
    blanks: Blanks
    budget: Budget
    _warnings: dict[str, YamError] = field(default_factory=dict)
    _unlisted: int = 0

    @cached_property
    def candidates(self) -> Sequence[RuleSet]:
        """The rule sets that a sheet may follow. Where several fit, the first is taken."""
        return [self.rules] if self.rules else [*map(built_in_rules, BUILT_IN_RULES), *self.house_rules]

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.candidates)

    @property
    def warnings(self) -> tuple[YamError, ...]:
        more = [YamError("more_warnings", count=self._unlisted)] if self._unlisted else []
        return (*self._warnings.values(), *more)

    def warn(self, warning: YamError) -> None:
        if len(self._warnings) < MAX_WARNINGS:
            self._warnings[str(warning)] = warning
        else:
            self._unlisted += str(warning) not in self._warnings

    def rules_named(self, text: str) -> RuleSet | None:
        known = [*map(built_in_rules, BUILT_IN_RULES), *self.house_rules, *self.candidates]
        return next((rules for rules in known if plain(rules.name) == plain(text)), None)

    def rules_in(self, cell: Cell) -> RuleSet:
        """The rules that a list names. Those given by the caller stand in for a name that is not known."""
        rules = self.rules_named(cell.text) or self.rules
        if rules is None:
            raise cell.problem("rules_not_defined")
        return rules

    def rules_for_totals(self, tab: str) -> RuleSet:
        """Totals alone cannot tell which rules were played."""
        if self.rules is None:
            self.warn(YamError("rules_assumed", tab=tab, rules=self.candidates[0].name))
        return self.candidates[0]

    def name(self, cell: Cell | None) -> str:
        """Every player's name is read here, so this is also where players are counted."""
        self.budget.spend("players")
        if cell is None or not cell.text:
            return ""
        try:
            return player_name(cell.text)
        except YamError as cause:
            raise cell.problem("bad_cell", cause=cause) from None

    def total_only(self, rules: RuleSet, name: str, cell: Cell) -> PaperPlayer:
        total, possible = number(cell.text), total_range(rules)
        if total is None or total not in possible:
            raise cell.problem("impossible_total", low=possible[0], high=possible[-1])
        return PaperPlayer(name, Sheet(rules), total)

    def dated(self, games: Sequence[Found]) -> tuple[PaperGame, ...]:
        """The day comes first, unless the file has dates such as 12/25/2024 and none such as 25/12/2024."""
        typed = [date for game in games if game.date and (date := find_date(game.date.text))]
        day_first = any(date.day_first and not date.month_first for date in typed)
        month_first = any(date.month_first and not date.day_first for date in typed)
        must_say = day_first == month_first

        def read(cell: Cell) -> datetime.date | None:
            nonlocal must_say
            if (serial := number(cell.text)) and serial in _SERIAL_DATES:
                return EXCEL_EPOCH + datetime.timedelta(serial)
            first, second = find_date(cell.text) or (None, None)
            if not (first or second):
                self.warn(cell.problem("bad_date"))
            elif first and second and first != second and must_say:
                self.warn(cell.problem("day_first", date=first.isoformat()))
                must_say = False
            return (second or first) if month_first and not day_first else (first or second)

        return tuple(
            PaperGame(game.rules, game.players, game.title, read(game.date) if game.date else None)
            for game in games
        )
