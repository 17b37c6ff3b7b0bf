"""Whole pages: the title, the grids and the footer."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from babel.dates import format_date

from yam.i18n import Language
from yam.paper.games import PaperPlayer
from yam.paper.printing.fitting import (
    GAP,
    MARGIN,
    SIZES,
    TITLE_HEIGHT,
    BoxSize,
    Fit,
    Paper,
    best_fit,
    grid_height,
)
from yam.paper.printing.footer import Footer
from yam.paper.printing.grid import Grid
from yam.paper.printing.pen import Pen
from yam.rules import RuleSet

_MOST_GRIDS = 24
_DATE_WIDTH = 36


class Entrant(NamedTuple):
    """What one grid shows."""

    name: str = ""
    player: PaperPlayer | None = None
    rank: int | None = None


class Printer:
    def __init__(self, rules: RuleSet, lang: Language, paper: Paper, *, summary: bool) -> None:
        self._rules, self._lang = rules, lang
        width, height = SIZES[paper]
        pages = ((width, height), (height, width))
        self._footers = {page: Footer(rules, lang, page, summary=summary) for page in pages}

    def grids_that_fit(self, box: BoxSize) -> int:
        counts = range(_MOST_GRIDS, 0, -1)
        return next((count for count in counts if self._fit(count).ease(box) >= 1), 1)

    def print(
        self,
        pages: Sequence[Sequence[Entrant]],
        grids: int,
        title: str = "",
        date: datetime.date | None = None,
    ) -> bytes:
        fit, rules, lang = self._fit(grids), self._rules, self._lang
        name = lang.rules(rules)
        pen = Pen(fit.page, title or name, lang.code)
        grid = Grid(pen, rules, lang, fit)
        step_x, step_y = grid.width + GAP, grid_height(rules) * fit.box.height + GAP
        left = (fit.page[0] - fit.across * step_x + GAP) / 2
        for places in pages:
            self._title(pen, fit.page[0], f"{title} · {name}" if title else name, date)
            for number, place in enumerate(places):
                down, across = divmod(number, fit.across)
                grid.draw(left + across * step_x, MARGIN + TITLE_HEIGHT + down * step_y, *place)
            self._footers[fit.page].draw(pen)
            pen.end_page()
        return pen.finish()

    def _fit(self, grids: int) -> Fit:
        return best_fit(self._rules, grids, {page: footer.height for page, footer in self._footers.items()})

    def _title(self, pen: Pen, page_width: float, title: str, date: datetime.date | None) -> None:
        y, right = MARGIN + 2.8, page_width - MARGIN
        pen.text(title, MARGIN, y, 5.6, bold=True, within=right - MARGIN - _DATE_WIDTH - 14)
        if date:
            pen.text(format_date(date, "long", self._lang.code), right, y + 0.8, 3.6, align="right")
        else:
            pen.text(self._lang.gettext("Date"), right - _DATE_WIDTH - 1.5, y + 0.9, 3.2, align="right")
            pen.line([(right - _DATE_WIDTH, y + 2.2), (right, y + 2.2)])
