"""The sums that were typed under a grid's boxes."""

from collections.abc import Mapping

from yam.paper.reading.context import Context
from yam.paper.reading.hands import Hand, Strip
from yam.paper.reading.proposal import Found
from yam.paper.reading.tabs import Cell
from yam.paper.reading.values import extra_yams, number, points
from yam.paper.reading.words import sum_kind
from yam.rules import Column, Sheet


def _last_totals(hand: Hand, strip: Strip) -> list[Cell]:
    """Her numbers on the last line of totals under the boxes. A blank template's formulas give 0."""
    block = strip.block
    own = [one for one in (*hand.strips, hand.total) if one and one.block is block]
    for line in reversed(block.lines_of("total")):
        cells = [cell for one in own if number((cell := one.cell(line)).text)]
        if cells and line > max(block.box_labels, default=0):
            return cells[-1:] if own[-1] is hand.total and own[-1].cell(line) in cells else cells
    return []


def typed_total(hand: Hand) -> Cell | None:
    cells = list(dict.fromkeys(cell for strip in hand.strips for cell in _last_totals(hand, strip)))
    return cells[0]._replace(text=str(sum(number(cell.text) or 0 for cell in cells))) if cells else None


def extra_cell(strip: Strip, context: Context) -> Cell | None:
    """Some cards have a line of ticks and another for their points."""
    cells = [context.use(strip.cell(line)) for line in strip.block.lines_of("extra")]
    return max((cell for cell in cells if cell.text), key=lambda cell: number(cell.text) or 0, default=None)


def check_sums(
    game: Found, hand: Hand, strips: Mapping[Column, Strip], sheet: Sheet, context: Context
) -> None:
    """Families call many things Total, so any sum of whole sections will do, except on the last line."""
    weighted = any(column.weight > 1 for column in game.rules.columns)
    for column, strip in (*strips.items(), *([(None, hand.total)] if hand.total else [])):
        block, last = strip.block, _last_totals(hand, strip)
        for line in block.lines_of("sum", "total", "extra"):
            cell, label = strip.cell(line), context.use(block.tab.cell(line, block.label_column))
            value, role = number(cell.text), block.lines[line]
            if value is not None or cell.text.startswith("=") or points(cell.text) == 0:
                context.use(cell)
            right = _sums(sheet, column, sum_kind(label.text), max(block.box_labels, default=0) > line)
            if cell in last:
                alone = len({one.text for one in last}) == 1 and hand.strips[-1].block is hand.strips[0].block
                right = [sheet.total] * alone + (_totals(sheet, column) if column else [])
            if column and role.name == "extra":
                none_scored = points(cell.text or "0") == 0 or extra_yams(cell.text, 1) == 0
                if not (game.rules.extra_yam or none_scored):
                    game.refuse(label.problem("row_not_in_rules", rules=game.rules.name))
            elif column and role.reason == "unknown":
                # A line that adds nothing up holds points that the rules would lose.
                if value and value not in (*right, *[column.weight] * weighted):
                    game.refuse(label.problem("unknown_label"))
            elif sheet and right and value not in (None, *right):
                game.warn(cell.problem("sum_disagrees", computed=right[0]))


def _totals(sheet: Sheet, column: Column) -> list[int]:
    """With the column's weight, and without."""
    return [total := sheet.columns[column.name].total, total // column.weight]


def _sums(sheet: Sheet, column: Column | None, kind: str | None, half_way: bool) -> list[int]:
    if column is None:
        return []
    score = sheet.columns[column.name]
    difference, top = score.difference or 0, score.upper + score.bonus
    boxes = sheet.rules.column_boxes[column.name]
    gap = sum(box.row.sign * sheet.get(box.name, 0) for box in boxes if box.row.difference)
    if kind in ("bonus", "difference"):
        return [score.bonus, top] if kind == "bonus" else [difference, gap]
    weighted, total = _totals(sheet, column)
    sections = [score.upper, score.bonus, top, difference, gap, top + difference, total - top - difference]
    wholes = [weighted, total, total - top, total - score.bonus, sheet.total]
    wholes += [total - score.extra, total - top - score.extra]
    return sections + wholes if half_way else wholes + sections
