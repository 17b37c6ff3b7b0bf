"""The sums that were typed under a grid's boxes."""

from collections.abc import Iterator, Mapping

from yam.paper.reading.choices import Note
from yam.paper.reading.context import Context
from yam.paper.reading.hands import Hand, Strip
from yam.paper.reading.labels import topic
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
    if len({cell.text for cell in cells}) == 1 and len(cells) == len(hand.strips) > 2:
        return cells[0]  # One total, merged across her columns.
    return cells[0]._replace(text=str(sum(number(cell.text) or 0 for cell in cells))) if cells else None


def extra_cell(strip: Strip) -> Cell | None:
    """Some cards have a line of ticks and another for their points."""
    cells = [strip.cell(line) for line in strip.block.lines_of("extra")]
    return max((cell for cell in cells if cell.text), key=lambda cell: number(cell.text) or 0, default=None)


def check_sums(
    game: Found, hand: Hand, strips: Mapping[Column, Strip], sheet: Sheet, context: Context
) -> bool:
    """Whether a typed total proves the sheet. Where none does, each sum that disagrees is a question."""
    wrong = list(_wrong_sums(game, hand, strips, sheet))
    totals = {cell for strip in hand.strips for cell in _last_totals(hand, strip)}
    proved = bool(totals) and not any(cell in totals for cell, _, _ in wrong)
    # A formula's saved result does not follow a box that she has corrected since.
    corrected = context.corrected and any(c.place in context.corrected for s in hand.strips for c in s.boxes)
    unknown = [label for _, label, computed in wrong if computed is None]
    for cell, label, computed in wrong:
        if computed is None:
            asked = Note(
                "question", label.problem("unknown_label"), label.place, ("sum", "extra"), topic(label)
            )
            game.notes.append(Note("warning", label.problem("line_left_out")) if proved else asked)
        elif proved or corrected or (totals and cell not in totals and sum_kind(label.text) != "bonus"):
            game.warn(cell.problem("sum_not_counted", computed=computed))
        elif not unknown:
            answers = ("boxes", "totals", "left_out") if totals else ("boxes", "left_out")
            game.notes.append(Note("question", cell.problem("sum_disagrees", computed=computed), "", answers))
    return proved


def _wrong_sums(
    game: Found, hand: Hand, strips: Mapping[Column, Strip], sheet: Sheet
) -> Iterator[tuple[Cell, Cell, int | None]]:
    """Each with its label and the right sum, or None for a line of points that the rules would lose.

    Families call many things Total, so any sum of whole sections will do, except on the last line.
    """
    weighted = any(column.weight > 1 for column in game.rules.columns)
    for column, strip in (*strips.items(), *([(None, hand.total)] if hand.total else [])):
        block, last = strip.block, _last_totals(hand, strip)
        for line in block.lines_of("sum", "total", "extra"):
            cell, label = strip.cell(line), block.tab.cell(line, block.label_column)
            value, role = number(cell.text), block.lines[line]
            right = _sums(sheet, column, sum_kind(label.text), max(block.box_labels, default=0) > line)
            if cell in last:
                alone = len({one.text for one in last}) == 1 and hand.strips[-1].block is hand.strips[0].block
                right = [sheet.total] * alone + (_totals(sheet, column) if column else [])
            if column and role.name == "extra":
                none_scored = points(cell.text or "0") == 0 or extra_yams(cell.text, 1) == 0
                if not (game.rules.extra_yam or none_scored):
                    game.refuse(label.problem("row_not_in_rules", rules=game.rules.name))
            elif column and role.reason == "unknown":
                if value and value not in (*right, *[column.weight] * weighted):
                    yield cell, label, None
            elif sheet and right and value not in (None, *right) and role.reason != "asked":
                yield cell, label, right[0]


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
