"""The lines of a printed grid, and how many grids fit a page. Lengths are in millimetres."""

from dataclasses import dataclass
from typing import Literal, get_args

from yam.rules import Row, RuleSet

Paper = Literal["a4", "letter"]
Sum = Literal["subtotal", "bonus", "difference", "total"]

PAPERS: tuple[Paper, ...] = get_args(Paper)
SIZES = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN = 10.0
"""What any home printer or photocopier can reach."""
TITLE_HEIGHT = 9.0
GAP = 5.0

# In rows' heights.
NAME_HEIGHT = 1.35
HEADINGS_HEIGHT = 1.0
GRAND_TOTAL_HEIGHT = 1.2


@dataclass(frozen=True)
class BoxSize:
    width: float
    height: float


COMFORTABLE = BoxSize(12.0, 6.0)
SMALLEST = BoxSize(8.0, 4.6)
LARGEST = BoxSize(30.0, 12.0)


def grid_lines(rules: RuleSet) -> list[Row | Sum]:
    """The rows from top to bottom, each sum after the last row that it needs."""
    last_face = next((row for row in reversed(rules.rows) if row.face), None)
    last_side = next((row for row in reversed(rules.rows) if row.difference), None)
    lines: list[Row | Sum] = []
    for row in rules.rows:
        lines.append(row)
        if row is last_face:
            lines += ["subtotal", "bonus"] if rules.bonus else ["subtotal"]
        if row is last_side:
            lines.append("difference")
    return [*lines, "total"]


def grid_height(rules: RuleSet) -> float:
    """In rows' heights. A single column needs neither a heading nor a second total."""
    several = HEADINGS_HEIGHT + GRAND_TOTAL_HEIGHT if len(rules.columns) > 1 else 0
    return NAME_HEIGHT + len(grid_lines(rules)) + several


@dataclass(frozen=True)
class Layout:
    page: tuple[float, float]
    across: int
    down: int
    label_width: float
    box: BoxSize

    def ease(self, wanted: BoxSize) -> float:
        """1 or more if the boxes are at least this size."""
        return min(self.box.width / wanted.width, self.box.height / wanted.height)


def lay_out(rules: RuleSet, grids: int, footers: dict[tuple[float, float], float]) -> Layout:
    """The arrangement with the roomiest boxes. `footers` gives each way of the page the height to leave."""
    layouts = (
        _arranged(rules, page, footer, across, -(-grids // across))
        for page, footer in footers.items()
        for across in range(1, grids + 1)
    )

    def merit(layout: Layout) -> float:
        upright = layout.page[0] < layout.page[1]
        full = layout.across * layout.down == grids
        return layout.ease(COMFORTABLE) * (1.02 if upright else 1) * (1.02 if full else 1)

    return max(layouts, key=lambda layout: (layout.ease(SMALLEST) >= 1, merit(layout)))


def _arranged(rules: RuleSet, page: tuple[float, float], footer: float, across: int, down: int) -> Layout:
    width = (page[0] - 2 * MARGIN - GAP * (across - 1)) / across
    height = (page[1] - 2 * MARGIN - TITLE_HEIGHT - footer - GAP * (down - 1)) / down
    row = min(height / grid_height(rules), LARGEST.height)
    longest = max(len(line.label or line.name) for line in rules.rows)
    least, columns = min(max(24, 1.5 * longest + 8), 36), len(rules.columns)
    label = min(max(least, width / (columns + 1.8) * 1.8), least * 2)
    label = max(least, min(label, width - columns * COMFORTABLE.width * 1.3))
    return Layout(page, across, down, label, BoxSize(min((width - label) / columns, LARGEST.width), row))
