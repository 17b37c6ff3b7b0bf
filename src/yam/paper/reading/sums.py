"""The sums that were typed under a grid's boxes."""

from collections.abc import Mapping

from yam.paper.reading.context import Context
from yam.paper.reading.hands import Hand, Strip
from yam.paper.reading.proposal import Found
from yam.paper.reading.tabs import Cell
from yam.paper.reading.values import number, points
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


def check_sums(
    game: Found, hand: Hand, strips: Mapping[Column, Strip], sheet: Sheet, context: Context
) -> None:
    """Families call many things Total, so any sum of whole sections will do, except on the last line."""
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
                right = [sheet.total] * alone + ([sheet.columns[column.name].total] if column else [])
            if column and (role.name == "extra" or role.reason == "unknown"):
                # A line that adds nothing up holds points that the rules would lose.
                if (
                    (cell.text and points(cell.text) != 0)
                    if role.name == "extra"
                    else (value and value not in right)
                ):
                    game.refuse(label.problem("unknown_label"))
            elif sheet and right and value not in (None, *right):
                game.warn(cell.problem("sum_disagrees", computed=right[0]))


def _sums(sheet: Sheet, column: Column | None, kind: str | None, half_way: bool) -> list[int]:
    if column is None:
        return []
    score = sheet.columns[column.name]
    difference, top = score.difference or 0, score.upper + score.bonus
    if kind in ("bonus", "difference"):
        return [score.bonus, top] if kind == "bonus" else [difference]
    sections = [score.upper, score.bonus, top, difference, top + difference, score.total - top - difference]
    wholes = [score.total, score.total - top, score.total - score.bonus, sheet.total]
    return sections + wholes if half_way else wholes + sections
