"""How grids fit a page. Lengths are in millimetres."""

from dataclasses import dataclass
from typing import Literal, get_args

from yam.rules import RuleSet, layout_of

Paper = Literal["a4", "letter"]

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


def grid_height(rules: RuleSet) -> float:
    """In rows' heights. A single column needs neither a heading nor a second total."""
    several = HEADINGS_HEIGHT + GRAND_TOTAL_HEIGHT if len(rules.columns) > 1 else 0
    return NAME_HEIGHT + len(layout_of(rules).lines) + several


@dataclass(frozen=True)
class Fit:
    page: tuple[float, float]
    across: int
    down: int
    label_width: float
    box: BoxSize

    def ease(self, wanted: BoxSize) -> float:
        """1 or more if the boxes are at least this size."""
        return min(self.box.width / wanted.width, self.box.height / wanted.height)


def best_fit(rules: RuleSet, grids: int, footers: dict[tuple[float, float], float]) -> Fit:
    """The arrangement with the roomiest boxes. `footers` gives each way of the page the height to leave."""
    fits = (
        _arranged(rules, page, footer, across, -(-grids // across))
        for page, footer in footers.items()
        for across in range(1, grids + 1)
    )

    def merit(fit: Fit) -> float:
        upright = fit.page[0] < fit.page[1]
        full = fit.across * fit.down == grids
        return fit.ease(COMFORTABLE) * (1.02 if upright else 1) * (1.02 if full else 1)

    return max(fits, key=lambda fit: (fit.ease(SMALLEST) >= 1, merit(fit)))


def _arranged(rules: RuleSet, page: tuple[float, float], footer: float, across: int, down: int) -> Fit:
    width = (page[0] - 2 * MARGIN - GAP * (across - 1)) / across
    height = (page[1] - 2 * MARGIN - TITLE_HEIGHT - footer - GAP * (down - 1)) / down
    row = min(height / grid_height(rules), LARGEST.height)
    longest = max(len(line.label or line.name) for line in rules.rows)
    least, columns = min(max(24, 1.5 * longest + 8), 36), len(rules.columns)
    label = min(max(least, width / (columns + 1.8) * 1.8), least * 2)
    label = max(least, min(label, width - columns * COMFORTABLE.width * 1.3))
    return Fit(page, across, down, label, BoxSize(min((width - label) / columns, LARGEST.width), row))
