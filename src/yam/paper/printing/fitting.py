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
_NAMED_COLUMN_FACTOR = 1.5
"""A column under a player's name is this much wider than one that holds numbers alone."""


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
    shares_labels: bool
    """With one column, players side by side make one grid: the labels once, and a column for each."""

    def ease(self, wanted: BoxSize) -> float:
        """1 or more if the boxes are at least this size."""
        width = wanted.width * (_NAMED_COLUMN_FACTOR if self.shares_labels else 1)
        return min(self.box.width / width, self.box.height / wanted.height)


def best_fit(rules: RuleSet, grids: int, footers: dict[tuple[float, float], float], players: int) -> Fit:
    """The arrangement with the roomiest boxes. `footers` gives each way of the page the height to leave.

    Where labels are shared, the `players` of one game stay side by side.
    """
    fits = (
        _arranged(rules, page, footer, across, -(-grids // across))
        for page, footer in footers.items()
        for across in range(1, grids + 1)
        if len(rules.columns) > 1 or across % players == 0 or across == grids
    )

    def merit(fit: Fit) -> float:
        upright = fit.page[0] < fit.page[1]
        full = fit.across * fit.down == grids
        return fit.ease(COMFORTABLE) * (1.02 if upright else 1) * (1.02 if full else 1)

    return max(fits, key=lambda fit: (fit.ease(SMALLEST) >= 1, merit(fit)))


def _arranged(rules: RuleSet, page: tuple[float, float], footer: float, across: int, down: int) -> Fit:
    height = (page[1] - 2 * MARGIN - TITLE_HEIGHT - footer - GAP * (down - 1)) / down
    row = min(height / grid_height(rules), LARGEST.height)
    longest = max(len(line.label or line.name) for line in rules.rows)
    least, columns = min(max(24, 1.5 * longest + 8), 36), len(rules.columns)
    if columns == 1:
        box = BoxSize(min((page[0] - 2 * MARGIN - least) / across, LARGEST.width), row)
        return Fit(page, across, down, least, box, shares_labels=True)
    width = (page[0] - 2 * MARGIN - GAP * (across - 1)) / across
    label = min(max(least, width / (columns + 1.8) * 1.8), least * 2)
    label = max(least, min(label, width - columns * COMFORTABLE.width * 1.3))
    box = BoxSize(min((width - label) / columns, LARGEST.width), row)
    return Fit(page, across, down, label, box, shares_labels=False)
