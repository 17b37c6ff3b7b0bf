"""One player's score sheet."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from yam.rules import joker, order, showing
from yam.rules.errors import IllegalError, MalformedError
from yam.rules.ruleset import Box, Column, RuleSet

EXTRA_YAMS = "extra_yams"
"""The key that counts a sheet's extra Yams, beside its boxes, in its dictionary."""


@dataclass(frozen=True, slots=True)
class ColumnScore:
    upper: int
    """The sum of the rows that count towards the bonus."""
    bonus: int
    missing: int
    """The points still needed for the bonus."""
    bonus_in_reach: bool
    difference: int | None
    """Plus − Moins, as the rules count it, once the boxes that it needs are written."""
    total: int
    """With the column's weight."""
    extra: int = 0
    """The points of the extra Yams."""


class Sheet(Mapping[str, int]):
    """The written boxes and their points. A sheet never changes: writing gives a new one.

    It is always legal: its points can be thrown, and its ordered columns have no gap.
    `Sheet(rules, sheet.to_dict())` is the same sheet, extra Yams included.
    """

    def __init__(self, rules: RuleSet, points: Mapping[str, int] | None = None) -> None:
        self._rules = rules
        self._points = points.to_dict() if isinstance(points, Sheet) else dict(points or {})
        self._extra_yams = self._points.pop(EXTRA_YAMS, 0)
        for name, value in self._points.items():
            _check_points(rules.box(name), value)
        for name in self._points:
            self._check_order(rules.box(name))
        self._check_extra_yams()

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
        if isinstance(other, Sheet) and self._extra_yams != other._extra_yams:
            return False
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(frozenset(self._points.items()))

    def __repr__(self) -> str:
        return f"Sheet({self._rules.name!r}, {self.to_dict()!r})"

    def __str__(self) -> str:
        return showing.as_text(showing.grid_of(self._rules, self._points, self.columns))

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        return showing.as_html(showing.grid_of(self._rules, self._points, self.columns))

    @property
    def rules(self) -> RuleSet:
        return self._rules

    @property
    def extra_yams(self) -> int:
        """How many further five alike have earned the rules' `extra_yam`."""
        return self._extra_yams

    @property
    def turns_left(self) -> int:
        return len(self._rules.boxes) - len(self._points)

    @property
    def finished(self) -> bool:
        return len(self._points) == len(self._rules.boxes)

    @cached_property
    def total(self) -> int:
        return sum(column.total for column in self.columns.values())

    @cached_property
    def next_boxes(self) -> tuple[Box, ...]:
        """The open boxes that their column's order allows, whatever the throw."""
        rules, written = self._rules, self._points
        return tuple(
            box
            for box in rules.boxes
            if box.name not in written
            and (box.after is None or rules.boxes[box.after].name in written)
            and (box.column.order != "middle" or order.first_towards(rules, box, written) is box)
        )

    @cached_property
    def waiting(self) -> Mapping[str, tuple[int, ...]]:
        """The indexes of the boxes that their column's order closes, by the box that must come first."""
        groups: dict[str, tuple[int, ...]] = {}
        for box in self._rules.boxes:
            if (first := order.first_towards(self._rules, box, self._points)) is not box:
                groups[first.name] = (*groups.get(first.name, ()), box.index)
        return groups

    @cached_property
    def columns(self) -> Mapping[str, ColumnScore]:
        """The running score of each column, by name."""
        return {column.name: self._score(column) for column in self._rules.columns}

    def to_dict(self) -> dict[str, int]:
        return self._points | ({EXTRA_YAMS: self._extra_yams} if self._extra_yams else {})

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
        return Sheet(self._rules, {name: points for name, points in self.to_dict().items() if name != box})

    def with_extra_yams(self, count: int) -> "Sheet":
        return Sheet(self._rules, {**self._points, EXTRA_YAMS: count})

    def _with(self, box: str, points: int) -> "Sheet":
        _check_points(self._rules.box(box), points)
        sheet = Sheet(self._rules)
        sheet._points = {**self._points, box: points}
        sheet._extra_yams = self._extra_yams
        sheet._check_extra_yams()
        return sheet

    def _check_extra_yams(self) -> None:
        count = self._extra_yams
        most = joker.most_extras(self._rules, self._points) if count else 0
        if type(count) is not int or not 0 <= count <= most:
            raise MalformedError("impossible_extra_yams", count=count, most=most)

    def _check_written(self, box: str) -> None:
        if self._rules.box(box).name not in self._points:
            raise IllegalError("box_empty", box=box)

    def _check_order(self, box: Box) -> None:
        if (first := order.first_towards(self._rules, box, self._points)) is not box:
            raise IllegalError("out_of_order", box=box.name, first=first.name)

    def _score(self, column: Column) -> ColumnScore:
        upper = still_possible = figures = 0
        sides = []
        for box in self._rules.column_boxes[column.name]:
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
        bonus = rule.earned(upper) if rule else 0
        times = self._rules.difference.times
        factor = self._points.get(f"{column.name}.{times}") if times else 1
        complete = len(sides) == 2
        difference = (
            self._rules.difference.worth(sum(sides), factor) if complete and factor is not None else None
        )
        extra = self._extra_yams * self._rules.extra_yam
        in_reach = rule is not None and missing <= still_possible
        total = column.weight * (upper + bonus + (difference or 0) + figures + extra)
        return ColumnScore(upper, bonus, missing, in_reach, difference, total, extra)


def ranks(totals: Sequence[int]) -> list[int]:
    """Equal totals share a rank: 600, 600 and 500 give 1, 1 and 3."""
    return [1 + sum(other > total for other in totals) for total in totals]


def _check_points(box: Box, points: int) -> None:
    if type(points) is not int or points not in box.row.possible_points:
        raise MalformedError("impossible_points", box=box.name, points=points)
