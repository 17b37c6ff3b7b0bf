"""The shape of a sheet, which the page, the PDF and the terminal all draw from."""

from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any, Literal

from yam.rules.dice import DISTINCT_THROWS, FACES
from yam.rules.joker import extra_points
from yam.rules.row import Row
from yam.rules.ruleset import Column, RuleSet

Sum = Literal["upper", "bonus", "difference", "extra", "total"]
"""A line that adds up. Each is named after the field of `ColumnScore` that it shows."""

Line = Row | Sum
Mark = Literal["any", "up", "down", "middle", "sec", "announce"]


@dataclass(frozen=True)
class Layout:
    rules: RuleSet
    parts: tuple[tuple[Line, ...], ...]
    """The lines from top to bottom, cut where a wide screen may set them side by side."""

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(line for part in self.parts for line in part)

    def mark(self, column: Column) -> Mark:
        """The sign that stands beside a column's name."""
        if column.order != "any":
            return column.order
        return "sec" if column.sec else "announce" if column.announce else "any"

    def to_dict(self) -> dict[str, Any]:
        """All that it takes to draw a sheet and to play on it, with no knowledge of patterns."""
        rules = self.rules
        return {
            "name": rules.name,
            "fingerprint": rules.fingerprint,
            "sec": rules.sec,
            "bonus": rules.bonus and {**asdict(rules.bonus), "steps": list(map(asdict, rules.bonus.steps))},
            "difference": asdict(rules.difference),
            "joker": rules.joker,
            "extra_yam": rules.extra_yam,
            "columns": [
                {
                    "name": column.name,
                    "mark": self.mark(column),
                    "announce": column.announce,
                    "weight": column.weight,
                    "starts": [box.index for box in rules.starts.get(column.name, ())],
                }
                for column in rules.columns
            ],
            "rows": [
                {
                    "name": row.name,
                    "face": row.face,
                    "difference": row.difference,
                    "yam": row.is_yam,
                    "points": list(row.possible_points),
                    "scores": [row.scores[dice] for dice in DISTINCT_THROWS],
                    "joker": list(map(row.joker_score, FACES)) if row.takes_joker else None,
                    "extra": list(extra_points(rules, rules.boxes[height])) if rules.extra_yam else [],
                }
                for height, row in enumerate(rules.rows)
            ],
            "boxes": [
                {
                    "name": box.name,
                    "column": rules.columns.index(box.column),
                    "row": rules.rows.index(box.row),
                    "after": box.after,
                    "needs_sec": box.needs_sec,
                    "free": box.name in rules.free_boxes,
                }
                for box in rules.boxes
            ],
            "parts": [
                [rules.rows.index(line) if isinstance(line, Row) else line for line in part]
                for part in self.parts
            ],
        }


@lru_cache(maxsize=64)
def layout_of(rules: RuleSet) -> Layout:
    """Each sum comes straight after the last row that it needs."""
    faces = [row for row in rules.rows if row.face]
    sides = [row for row in rules.rows if row.difference or row.name == rules.difference.times]
    cut = rules.rows.index(faces[-1]) + 1 if faces else (len(rules.rows) + 1) // 2

    def lines(rows: tuple[Row, ...]) -> list[Line]:
        found: list[Line] = []
        for row in rows:
            found.append(row)
            if row in faces[-1:]:
                found += ["upper", "bonus"] if rules.bonus else ["upper"]
            if row in sides[-1:]:
                found.append("difference")
        return found

    parts = [lines(rows) for rows in (rules.rows[:cut], rules.rows[cut:]) if rows]
    parts[-1] += ["extra", "total"] if rules.extra_yam else ["total"]
    return Layout(rules, tuple(map(tuple, parts)))
