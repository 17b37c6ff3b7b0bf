"""One player's score sheet."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from yam.rules.errors import IllegalError, MalformedError
from yam.rules.ruleset import Box, RuleSet


@dataclass(frozen=True, slots=True)
class ColumnScore:
    upper: int
    """The sum of the rows that count towards the bonus."""
    bonus: int
    missing: int
    """The points still needed for the bonus."""
    bonus_in_reach: bool
    difference: int | None
    """Plus − Moins, once both are written."""
    total: int


class Sheet(Mapping[str, int]):
    """The written boxes and their points. A sheet never changes: writing gives a new one.

    It is always legal: its points can be thrown, and its ordered columns have no gap.
    """

    def __init__(self, rules: RuleSet, points: Mapping[str, int] | None = None) -> None:
        self._rules = rules
        self._points = dict(points or {})
        for name, value in self._points.items():
            _check_points(rules.box(name), value)
        for name in self._points:
            self._check_order(rules.box(name))

    def __getitem__(self, box: str) -> int:
        return self._points[box]

    def __contains__(self, box: object) -> bool:
        return box in self._points

    def __iter__(self) -> Iterator[str]:
        """Boxes come in the order in which they were written."""
        return iter(self._points)

    def __len__(self) -> int:
        return len(self._points)

    def __eq__(self, other: object) -> bool:
        """Two sheets must also have the same rules. Any other mapping is compared by its points."""
        if isinstance(other, Sheet) and self._rules.fingerprint != other._rules.fingerprint:
            return False
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(frozenset(self._points.items()))

    def __repr__(self) -> str:
        return f"Sheet({self._rules.name!r}, {self._points!r})"

    @property
    def rules(self) -> RuleSet:
        return self._rules

    @property
    def turns_left(self) -> int:
        return len(self._rules.boxes) - len(self._points)

    @property
    def finished(self) -> bool:
        return self.turns_left == 0

    @property
    def total(self) -> int:
        return sum(column.total for column in self.columns.values())

    @cached_property
    def next_boxes(self) -> tuple[Box, ...]:
        """The open boxes that their column's order allows, whatever the throw."""
        boxes, written = self._rules.boxes, self._points
        return tuple(
            box
            for box in boxes
            if box.name not in written and (box.after is None or boxes[box.after].name in written)
        )

    @cached_property
    def waiting(self) -> Mapping[str, tuple[int, ...]]:
        """The indexes of the boxes that their column's order closes, by the box that must come first."""
        groups: dict[str, tuple[int, ...]] = {}
        for box in self._rules.boxes:
            if (first := self._first_towards(box)) is not box:
                groups[first.name] = (*groups.get(first.name, ()), box.index)
        return groups

    @cached_property
    def columns(self) -> Mapping[str, ColumnScore]:
        """The running score of each column, by name."""
        rules, height = self._rules, len(self._rules.rows)
        return {
            column.name: self._score(rules.boxes[place * height : (place + 1) * height])
            for place, column in enumerate(rules.columns)
        }

    def to_dict(self) -> dict[str, int]:
        return self._points.copy()

    def check_open(self, box: Box) -> None:
        if box.name in self._points:
            raise IllegalError("box_written", box=box.name)
        self._check_order(box)

    def write(self, box: str, points: int) -> "Sheet":
        """Write points that some dice could score. `Solitaire.write` takes them from the dice."""
        self.check_open(self._rules.box(box))
        return self._with(box, points)

    def correct(self, box: str, points: int) -> "Sheet":
        self._check_written(box)
        return self._with(box, points)

    def erase(self, box: str) -> "Sheet":
        self._check_written(box)
        return Sheet(self._rules, {name: points for name, points in self.items() if name != box})

    def _with(self, box: str, points: int) -> "Sheet":
        _check_points(self._rules.box(box), points)
        sheet = Sheet(self._rules)
        sheet._points = {**self._points, box: points}
        return sheet

    def _check_written(self, box: str) -> None:
        if self._rules.box(box).name not in self._points:
            raise IllegalError("box_empty", box=box)

    def _first_towards(self, box: Box) -> Box:
        first = box
        while first.after is not None and self._rules.boxes[first.after].name not in self._points:
            first = self._rules.boxes[first.after]
        return first

    def _check_order(self, box: Box) -> None:
        if (first := self._first_towards(box)) is not box:
            raise IllegalError("out_of_order", box=box.name, first=first.name)

    def _score(self, boxes: Sequence[Box]) -> ColumnScore:
        upper = still_possible = figures = 0
        sides = []
        for box in boxes:
            row, points = box.row, self._points.get(box.name)
            if points is None:
                still_possible += row.possible_points[-1] if row.face else 0
            elif row.face:
                upper += points
            elif row.difference:
                sides.append(row.sign * points)
            else:
                figures += points
        rule = self._rules.bonus
        missing = max(0, rule.threshold - upper) if rule else 0
        bonus = rule.points if rule and not missing else 0
        difference = sum(sides) if len(sides) == 2 else None
        in_reach = rule is not None and missing <= still_possible
        total = upper + bonus + (difference or 0) + figures
        return ColumnScore(upper, bonus, missing, in_reach, difference, total)


def ranks(totals: Sequence[int]) -> list[int]:
    """Equal totals share a rank: 600, 600 and 500 give 1, 1 and 3."""
    return [1 + sum(other > total for other in totals) for total in totals]


def _check_points(box: Box, points: int) -> None:
    if type(points) is not int or points not in box.row.possible_points:
        raise MalformedError("impossible_points", box=box.name, points=points)
