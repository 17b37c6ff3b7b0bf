"""Whole pages: the title, the grids and the footer."""

import datetime
from collections.abc import Sequence

from babel.dates import format_date

from yam.i18n import Language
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
from yam.paper.printing.grid import Entrant, Grid
from yam.paper.printing.pen import Pen
from yam.rules import RuleSet

_MOST_GRIDS = 24
_DATE_WIDTH = 36


class Printer:
    def __init__(self, rules: RuleSet, lang: Language, paper: Paper, *, summary: bool, players: int) -> None:
        self._rules, self._lang, self._players = rules, lang, max(1, players)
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
        together = fit.across if fit.shares_labels else 1
        step_x, step_y = grid.width(together) + GAP, grid_height(rules) * fit.box.height + GAP
        left = (fit.page[0] - fit.across // together * step_x + GAP) / 2
        for places in pages:
            self._title(pen, fit.page[0], f"{title} · {name}" if title else name, date)
            for first in range(0, len(places), together):
                down, across = divmod(first, fit.across)
                top = MARGIN + TITLE_HEIGHT + down * step_y
                grid.draw(left + across * step_x, top, places[first : first + together])
            self._footers[fit.page].draw(pen)
            pen.end_page()
        return pen.finish()

    def _fit(self, grids: int) -> Fit:
        heights = {page: footer.height for page, footer in self._footers.items()}
        return best_fit(self._rules, grids, heights, self._players)

    def _title(self, pen: Pen, page_width: float, title: str, date: datetime.date | None) -> None:
        y, right = MARGIN + 2.8, page_width - MARGIN
        pen.text(title, MARGIN, y, 5.6, bold=True, within=right - MARGIN - _DATE_WIDTH - 14)
        if date:
            pen.text(format_date(date, "long", self._lang.code), right, y + 0.8, 3.6, align="right")
        else:
            pen.text(self._lang.gettext("Date"), right - _DATE_WIDTH - 1.5, y + 0.9, 3.2, align="right")
            pen.line([(right - _DATE_WIDTH, y + 2.2), (right, y + 2.2)])
