"""A rule set: columns, rows, the bonus and what counts as sec."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from yam.rules.bonus import Bonus
from yam.rules.dice import FACES
from yam.rules.difference import Difference
from yam.rules.errors import MalformedError
from yam.rules.row import Row

ColumnOrder = Literal["any", "up", "down", "middle"]
SecRule = Literal["first_throw", "all_five"]
Joker = Literal["forced", "free"]


@dataclass(frozen=True)
class Column:
    name: str
    order: ColumnOrder = "any"
    sec: bool = False
    """Whether its boxes take only a sec throw."""
    label: str | None = None
    announce: bool = False
    """Whether its boxes take only the first throw, unless announced straight after it."""
    weight: int = 1
    """How many times its total counts."""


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
    """The index of the box that must be written first, in a column that goes up or down."""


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
    difference: Difference = field(default_factory=Difference)
    joker: Joker | None = None
    extra_yam: int = 0
    """The points of each further five alike, while the Yam box holds points."""

    @cached_property
    def boxes(self) -> tuple[Box, ...]:
        boxes: list[Box] = []
        for column in self.columns:
            step = {"down": -1, "up": 1}.get(column.order, 0)
            for height, row in enumerate(self.rows):
                name, index = f"{column.name}.{row.name}", len(boxes)
                after = index + step if step and 0 <= height + step < len(self.rows) else None
                boxes.append(Box(name, index, column, row, column.sec and name not in self.free_boxes, after))
        return tuple(boxes)

    @cached_property
    def column_boxes(self) -> Mapping[str, tuple[Box, ...]]:
        """Each column's boxes from top to bottom, by its name."""
        return {c.name: tuple(box for box in self.boxes if box.column is c) for c in self.columns}

    @cached_property
    def starts(self) -> Mapping[str, tuple[Box, ...]]:
        """The boxes at which each ordered column may begin, by its name."""
        last = len(self.rows) - 1
        sides = [height for height, row in enumerate(self.rows) if row.difference]
        heights = {"down": [0], "up": [last], "middle": sides or sorted({last // 2, (last + 1) // 2})}
        return {
            column.name: tuple(self.column_boxes[column.name][height] for height in heights[column.order])
            for column in self.columns
            if column.order != "any"
        }

    @cached_property
    def yam_box(self) -> Box | None:
        """The box that the joker and extra Yams depend on: the sheet's only Yam box, if it has just one."""
        found = [box for box in self.boxes if box.row.is_yam]
        return found[0] if len(found) == 1 else None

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
    text = f"({_listed(columns)}, {_listed(rows)}, {bonus}, {sec}, {_listed(free_boxes)})"
    return "; ".join([text, *_later_rules(rules)])


def _later_rules(rules: RuleSet) -> Iterable[str]:
    for column in rules.columns:
        if column.announce:
            yield f"announce {column.name}"
        if column.weight != 1:
            yield f"weight {column.name} {column.weight}"
    if rules.bonus and rules.bonus.grows:
        steps = (f"({step.threshold}, {step.points})" for step in rules.bonus.steps)
        yield f"bonus {_listed(steps)} {rules.bonus.per_point}"
    if rules.difference != Difference():
        yield f"difference {_quoted(rules.difference.times)} {rules.difference.floor}"
    if rules.joker:
        yield f"joker {rules.joker} {_listed(row.joker_score(face) for row in rules.rows for face in FACES)}"
    if rules.extra_yam:
        yield f"extra_yam {rules.extra_yam}"


def _quoted(word: str | None) -> str:
    return f"'{word}'" if word else "None"


def _listed(items: Iterable[object]) -> str:
    return f"[{', '.join(map(str, items))}]"
