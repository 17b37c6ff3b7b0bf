"""A rule set: columns, rows, the bonus and what counts as sec."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from yam.rules.errors import MalformedError
from yam.rules.row import Row

ColumnOrder = Literal["any", "up", "down"]
SecRule = Literal["first_throw", "all_five"]


@dataclass(frozen=True)
class Column:
    name: str
    order: ColumnOrder = "any"
    sec: bool = False
    """Whether its boxes take only a sec throw."""
    label: str | None = None


@dataclass(frozen=True)
class Bonus:
    points: int
    threshold: int


@dataclass(frozen=True)
class Box:
    name: str
    """`column.row`, such as `montee.full`."""
    index: int
    """Its place among the boxes: left to right, then top to bottom."""
    column: Column
    row: Row
    needs_sec: bool
    after: int | None
    """The index of the box that must be written first, in an ordered column."""


@dataclass(frozen=True)
class RuleSet:
    """Get one from `load_rules` or `rules_from_dict`, which check it."""

    name: str
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    bonus: Bonus | None = None
    sec: SecRule = "first_throw"
    free_boxes: tuple[str, ...] = ()
    """Boxes of a sec column that take any throw: the official cheat."""

    @cached_property
    def boxes(self) -> tuple[Box, ...]:
        boxes: list[Box] = []
        for column in self.columns:
            step = {"any": 0, "down": -1, "up": 1}[column.order]
            for height, row in enumerate(self.rows):
                name, index = f"{column.name}.{row.name}", len(boxes)
                after = index + step if step and 0 <= height + step < len(self.rows) else None
                boxes.append(Box(name, index, column, row, column.sec and name not in self.free_boxes, after))
        return tuple(boxes)

    @cached_property
    def fingerprint(self) -> str:
        """The same for rule sets that play alike, whatever their title and labels."""
        return hashlib.sha256(_fingerprinted_text(self).encode()).hexdigest()[:16]

    def box(self, name: str) -> Box:
        if name not in self._boxes_by_name:
            raise MalformedError("unknown_box", box=name)
        return self._boxes_by_name[name]

    def row(self, name: str) -> Row:
        for row in self.rows:
            if row.name == name:
                return row
        raise MalformedError("unknown_row", row=name)

    def score(self, row: str, dice: Iterable[int]) -> int:
        """The points of these dice in a row (`full`) or a box (`libre.full`)."""
        return (self.box(row).row if "." in row else self.row(row)).score(dice)

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    @cached_property
    def _boxes_by_name(self) -> dict[str, Box]:
        return {box.name: box for box in self.boxes}


def _fingerprinted_text(rules: RuleSet) -> str:
    """Networks and rankings are stored under its hash, so it never changes for rules that exist.

    A new rule may add to it only where that rule is used.
    """
    columns = (f"('{column.name}', '{column.order}', {column.sec}, None)" for column in rules.columns)
    rows = (
        f"('{row.name}', {row.face}, {_quoted(row.difference)}, {_listed(row.scores.values())})"
        for row in rules.rows
    )
    bonus = rules.bonus and f"({rules.bonus.points}, {rules.bonus.threshold})"
    sec = _quoted(rules.sec if any(box.needs_sec for box in rules.boxes) else None)
    free_boxes = map(_quoted, sorted(rules.free_boxes))
    return f"({_listed(columns)}, {_listed(rows)}, {bonus}, {sec}, {_listed(free_boxes)})"


def _quoted(word: str | None) -> str:
    return f"'{word}'" if word else "None"


def _listed(items: Iterable[object]) -> str:
    return f"[{', '.join(map(str, items))}]"
