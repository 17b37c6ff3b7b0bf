"""A grid on the page, blank or filled in."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from yam.i18n import Language
from yam.paper.games import PaperPlayer
from yam.paper.printing.fitting import GRAND_TOTAL_HEIGHT, HEADINGS_HEIGHT, NAME_HEIGHT, Fit
from yam.paper.printing.notes import MARKS, reminder_of
from yam.paper.printing.pen import MEDIUM, THICK, THIN, Pen, text_width
from yam.rules import Column, Row, RuleSet, Sheet, layout_of
from yam.rules.layout import Line

_PADDING = 1.2
_DICE = " ⚀⚁⚂⚃⚄⚅"


class Entrant(NamedTuple):
    name: str = ""
    player: PaperPlayer | None = None
    rank: int | None = None


class Grid:
    def __init__(self, pen: Pen, rules: RuleSet, lang: Language, fit: Fit) -> None:
        self._pen, self._rules, self._lang = pen, rules, lang
        self._box, self._label_width = fit.box, fit.label_width
        self._size = min(self._box.height * 0.5, self._label_width / 7.6, 5.0)

    def width(self, players: int) -> float:
        return self._label_width + self._box.width * len(self._rules.columns) * players

    def draw(self, x: float, y: float, entrants: Sequence[Entrant]) -> None:
        """One player's grid, or under rules of one column, that of several."""
        pen, rules, row = self._pen, self._rules, self._box.height
        left, right, several = x + self._label_width, x + self.width(len(entrants)), len(rules.columns) > 1
        columns = [(column, entrant.player) for entrant in entrants for column in rules.columns]
        if several:
            self._name(x, right, y + NAME_HEIGHT * row * 0.5, entrants[0])
            y += NAME_HEIGHT * row
            self._headings(left, y + HEADINGS_HEIGHT * row / 2)
        else:
            self._names(left, y + NAME_HEIGHT * row * 0.5, entrants)
        top, y = y, y + (HEADINGS_HEIGHT if several else NAME_HEIGHT) * row
        pen.line([(left, y), (left, top), (right, top), (right, y)], THICK)
        lines = layout_of(rules).lines
        bottom = y + row * len(lines)
        pen.frame(x, y, right - x, bottom - y)
        for place in range(len(columns)):
            edge = left + place * self._box.width
            pen.line([(edge, top), (edge, bottom)], THIN if place and several else MEDIUM)
        # Heavier lines set the sums apart: shading would cost ink and turn to mud in a photocopier.
        for place, (above, below) in enumerate(pairwise(lines), 1):
            weight = THIN if isinstance(above, Row) == isinstance(below, Row) else THICK
            pen.line([(x, y + place * row), (right, y + place * row)], weight)
        for place, line in enumerate(lines):
            middle = y + (place + 0.5) * row
            self._label(x, middle, line)
            for number, (column, player) in enumerate(columns):
                self._content(left + number * self._box.width, middle, column, line, player)
        if several:
            self._grand_total(right, bottom, entrants[0].player)

    def _names(self, left: float, y: float, entrants: Sequence[Entrant]) -> None:
        width, size = self._box.width, self._size
        self._pen.text(self._lang.gettext("Name"), left - _PADDING, y, size, align="right")
        for place, (name, _, rank) in enumerate(entrants):
            centre, crowned = left + (place + 0.5) * width, f"♛ {name}" if rank == 1 else name
            self._pen.text(crowned, centre, y, size * 1.2, bold=True, align="centre", within=width - 1)

    def _name(self, x: float, right: float, y: float, entrant: Entrant) -> None:
        pen, size, (name, _, rank) = self._pen, self._size * 1.4, entrant
        if rank is not None:
            x += pen.text(self._lang.gettext("No. {rank}", rank=rank), x, y + size * 0.1, self._size) + 2
        if rank == 1:
            x += pen.text("♛", x - 1, y - size * 0.12, size * 1.4)
        if name:
            pen.text(name, x, y, size, bold=True, within=right - x - 1)
        else:
            start = x + pen.text(self._lang.gettext("Name"), x, y + size * 0.15, self._size) + 1.5
            pen.line([(start, y + size * 0.5), (right, y + size * 0.5)])

    def _headings(self, left: float, y: float) -> None:
        width, size, lift = self._box.width, self._size, self._box.height * 0.22
        for place, column in enumerate(self._rules.columns):
            centre, label = left + (place + 0.5) * width, self._lang.column(column)
            marks = MARKS[layout_of(self._rules).mark(column)]
            if column.order != "any":
                marks += MARKS["sec"] * column.sec + MARKS["announce"] * column.announce
            marks += f" ×{column.weight}" * (column.weight > 1)
            self._pen.text(label, centre, y - lift, size * 0.8, bold=True, align="centre", within=width - 0.8)
            self._pen.text(marks, centre, y + lift, size * 1.1, bold=True, align="centre", within=width - 0.8)

    def _label(self, x: float, y: float, line: Line) -> None:
        pen, size = self._pen, self._size
        start, end = x + _PADDING, x + self._label_width - _PADDING
        if isinstance(line, Row) and line.face:
            start += pen.text(_DICE[line.face], start, y, min(self._box.height, size * 2)) + _PADDING
        label, reminder = self._lang.line(line), reminder_of(line, self._rules, self._lang)
        small = size * 0.74
        bold = not isinstance(line, Row)
        side_by_side = text_width(label, size * 0.9, bold=bold) + text_width(reminder, small) + 1.6
        if reminder and side_by_side > end - start:
            pen.text(label, start, y - size * 0.36, size * 0.86, bold=bold, within=end - start)
            pen.text(reminder, start, y + size * 0.52, size * 0.62, within=end - start)
            return
        if reminder:
            end -= pen.text(reminder, end, y, small, align="right") + 1
        pen.text(label, start, y, size, bold=bold, within=end - start)

    def _content(self, x: float, y: float, column: Column, line: Line, player: PaperPlayer | None) -> None:
        width, height = self._box.width, self._box.height
        if isinstance(line, Row) and f"{column.name}.{line.name}" in self._rules.free_boxes:
            self._pen.text("★", x + width - 0.3, y - height * 0.26, min(height * 0.45, 3.5), align="right")
        if line == "total" and column.weight > 1:
            self._pen.text(f"×{column.weight}", x + 0.5, y - height * 0.28, min(height * 0.32, 2.6))
        value = _points(player.sheet, column, line) if player and player.sheet else None
        if player and line == "total" and len(self._rules.columns) == 1:
            value = player.total
        if value is not None:
            text, bold = self._lang.number(value), not isinstance(line, Row)
            self._pen.text(
                text, x + width / 2, y, self._size * 1.15, bold=bold, align="centre", within=width - 1
            )

    def _grand_total(self, right: float, y: float, player: PaperPlayer | None) -> None:
        width, height = self._box.width * 2, self._box.height * GRAND_TOTAL_HEIGHT
        middle, label = y + height / 2, self._lang.gettext("Grand total")
        self._pen.frame(right - width, y, width, height)
        self._pen.text(label, right - width - 2, middle, self._size, bold=True, align="right")
        if player:
            total = self._lang.number(player.total)
            self._pen.text(total, right - width / 2, middle, self._size * 1.5, bold=True, align="centre")


def _points(sheet: Sheet, column: Column, line: Line) -> int | None:
    if isinstance(line, Row):
        return sheet.get(f"{column.name}.{line.name}")
    points: int | None = getattr(sheet.columns[column.name], line)
    return points
