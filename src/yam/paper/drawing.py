"""One player's grid on the page, blank or filled in."""

from itertools import pairwise

from yam.i18n import Language
from yam.paper.games import PaperPlayer
from yam.paper.layout import GRAND_TOTAL_HEIGHT, HEADINGS_HEIGHT, NAME_HEIGHT, Layout, Sum, grid_lines
from yam.paper.pen import MEDIUM, THICK, THIN, Pen, text_width
from yam.rules import Column, Row, RuleSet, Sheet

_PADDING = 1.2


class Grid:
    def __init__(self, pen: Pen, rules: RuleSet, lang: Language, layout: Layout) -> None:
        self._pen, self._rules, self._lang = pen, rules, lang
        self._box, self._label_width = layout.box, layout.label_width
        self._size = min(self._box.height * 0.5, self._label_width / 7.6, 5.0)
        self.width = self._label_width + self._box.width * len(rules.columns)

    def draw(self, x: float, y: float, name: str, player: PaperPlayer | None, rank: int | None) -> None:
        pen, rules, row = self._pen, self._rules, self._box.height
        left, right, several = x + self._label_width, x + self.width, len(rules.columns) > 1
        self._name(x, y + NAME_HEIGHT * row * 0.5, name, rank)
        top = y = y + NAME_HEIGHT * row
        if several:
            y += HEADINGS_HEIGHT * row
            pen.line([(left, y), (left, top), (right, top), (right, y)], THICK)
            self._headings(left, (top + y) / 2)
        lines = grid_lines(rules)
        bottom = y + row * len(lines)
        pen.frame(x, y, self.width, bottom - y)
        for place in range(len(rules.columns)):
            edge = left + place * self._box.width
            pen.line([(edge, top), (edge, bottom)], THIN if place else MEDIUM)
        # Heavier lines set the sums apart: shading would cost ink and turn to mud in a photocopier.
        for place, (above, below) in enumerate(pairwise(lines), 1):
            weight = THIN if isinstance(above, Row) == isinstance(below, Row) else THICK
            pen.line([(x, y + place * row), (right, y + place * row)], weight)
        for place, line in enumerate(lines):
            middle = y + (place + 0.5) * row
            self._label(x, middle, line)
            for number, column in enumerate(rules.columns):
                self._content(left + number * self._box.width, middle, column, line, player)
        if several:
            self._grand_total(right, bottom, player)

    def _name(self, x: float, y: float, name: str, rank: int | None) -> None:
        pen, right, size = self._pen, x + self.width, self._size * 1.4
        if rank is not None:
            right -= (
                pen.text(self._lang.gettext("No. {rank}", rank=rank), right, y, self._size, align="right") + 1
            )
        if rank == 1:
            pen.crown(right - size * 0.6, y - size * 0.05, size * 1.1)
            right -= size * 1.4
        if name:
            pen.text(name, x, y, size, bold=True, within=right - x - 1)
        else:
            start = x + pen.text(self._lang.gettext("Name"), x, y + size * 0.15, self._size) + 1.5
            pen.line([(start, y + size * 0.5), (right, y + size * 0.5)])

    def _headings(self, left: float, y: float) -> None:
        pen, width, sign = self._pen, self._box.width, self._size * 1.1
        labels = {column: self._lang.column(column) for column in self._rules.columns}

        def signs(column: Column) -> int:
            return 2 if column.sec and column.order != "any" else 1

        # One size for all, unless a long label would make the others tiny.
        rooms = {column: width - 2 - signs(column) * sign * 0.7 for column in labels}
        fitting = min(rooms[c] / (text_width(label, 1, bold=True) or 1) for c, label in labels.items())
        size = min(self._size, max(fitting, self._size * 0.75))
        stacked = fitting < self._size * 0.7 and all(" " not in label for label in labels.values())
        for place, (column, label) in enumerate(labels.items()):
            centre, room = left + (place + 0.5) * width, width - 0.8 if stacked else rooms[column]
            lines = self._wrapped(label, size, room)
            own = size if len(lines) == 1 else min(size, self._box.height * 0.36)
            used = min(room, max(text_width(line, own, bold=True) for line in lines))
            height = sign * (0.7 if stacked else 1)
            signs_width = signs(column) * height * 0.7
            start = centre - (used + (0 if stacked else signs_width)) / 2
            lift = self._box.height * 0.21 if stacked else 0
            for number, line in enumerate(lines):
                down = (number - (len(lines) - 1) / 2) * own * 1.1
                pen.text(line, start, y - lift + down, own, bold=True, within=room)
            at = centre - signs_width / 2 if stacked else start + used + height * 0.1
            self._signs(column, at + height * 0.35, y + lift, height)

    def _wrapped(self, label: str, size: float, room: float) -> list[str]:
        spaces = [at for at, letter in enumerate(label) if letter == " "]
        if not spaces or text_width(label, size, bold=True) <= room * 1.1:
            return [label]
        cut = min(spaces, key=lambda at: abs(at - len(label) / 2))
        return [label[:cut], label[cut + 1 :]]

    def _signs(self, column: Column, x: float, y: float, height: float) -> None:
        if column.order != "any" or not column.sec:
            self._pen.arrow(x, y, height, up=column.order != "down", down=column.order != "up")
            x += height * 0.7
        if column.sec:
            self._pen.bolt(x, y, height * 1.1)

    def _label(self, x: float, y: float, line: Row | Sum) -> None:
        pen, size = self._pen, self._size
        start, end = x + _PADDING, x + self._label_width - _PADDING
        if isinstance(line, Row) and line.face:
            side = min(self._box.height * 0.68, size * 1.5)
            pen.die(line.face, start + side / 2, y, side)
            start += side + _PADDING * 1.4
        label, reminder = self._words(line)
        small = size * 0.74
        # A reminder goes under the label when the two do not fit side by side.
        bold = not isinstance(line, Row)
        if (
            reminder
            and text_width(label, size * 0.9, bold=bold) + text_width(reminder, small) + 1.6 > end - start
        ):
            pen.text(label, start, y - size * 0.36, size * 0.86, bold=bold, within=end - start)
            pen.text(reminder, start, y + size * 0.52, size * 0.62, within=end - start)
            return
        if reminder:
            end -= pen.text(reminder, end, y, small, align="right") + 1
        pen.text(label, start, y, size, bold=bold, within=end - start)

    def _words(self, line: Row | Sum) -> tuple[str, str]:
        """A line's label, and the reminder of what it scores."""
        _, bonus = self._lang.gettext, self._rules.bonus
        if isinstance(line, Row):
            return self._lang.row(line), "" if line.face else self._reminder(line)
        if line == "bonus" and bonus:
            return _("Bonus"), _("{points} if ≥ {threshold}", points=bonus.points, threshold=bonus.threshold)
        if line == "difference":
            return _("Difference"), ""
        return _("Subtotal") if line == "subtotal" else _("Total"), ""

    def _reminder(self, row: Row) -> str:
        _ = self._lang.gettext
        matched = row.count or (4 if row.pattern == "two_pairs" else 5)
        dice = _("sum") if row.add == "sum" or matched == 5 else _("{count} dice", count=matched)
        parts = [str(row.points)] * bool(row.points) + [dice] * (row.add != "nothing")
        return {"plus": "+ ", "minus": "− ", None: ""}[row.difference] + " + ".join(parts)

    def _content(
        self, x: float, y: float, column: Column, line: Row | Sum, player: PaperPlayer | None
    ) -> None:
        width, height = self._box.width, self._box.height
        if isinstance(line, Row) and f"{column.name}.{line.name}" in self._rules.free_boxes:
            star = min(height * 0.38, 3)
            self._pen.star(x + width - star * 0.5 - 0.5, y - height / 2 + star * 0.5 + 0.5, star)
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


def _points(sheet: Sheet, column: Column, line: Row | Sum) -> int | None:
    if isinstance(line, Row):
        return sheet.get(f"{column.name}.{line.name}")
    score = sheet.columns[column.name]
    return {
        "subtotal": score.upper,
        "bonus": score.bonus,
        "difference": score.difference,
        "total": score.total,
    }[line]
