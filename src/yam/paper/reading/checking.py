"""From typed cells to checked sheets: the rule set that fits, the boxes, and the typed sums."""

from collections.abc import Iterator, Mapping, Sequence

from yam.paper.games import PaperPlayer
from yam.paper.reading.context import Context
from yam.paper.reading.headers import Hand
from yam.paper.reading.tabs import Cell
from yam.paper.reading.values import is_value, number, points
from yam.paper.reading.words import column_in, row_in, sum_kind
from yam.rules import Column, Row, RuleSet, Sheet, YamError


def fill_sheet(rules: RuleSet, cells: Mapping[str, Cell], context: Context) -> tuple[Sheet, list[YamError]]:
    """A sheet from the cell of each box, and what has to be said of its blanks."""
    written = {name: box_points(rules, name, cell) for name, cell in cells.items() if cell.text}
    blanks = {name: cell for name, cell in cells.items() if not cell.text}
    warnings: list[YamError] = []
    if blanks and context.blanks != "open":
        first = next(iter(blanks.values()))
        never_zero = [name for name in blanks if 0 not in rules.box(name).row.possible_points]
        if not never_zero and len(blanks) <= len(written):
            written = {name: written.get(name, 0) for name in cells}
            warnings.append(first.problem("blanks_struck", cells=[cell.address for cell in blanks.values()]))
        elif context.blanks == "struck":
            name = (never_zero or list(blanks))[0]
            raise blanks[name].problem("blank_box", box=name)
        else:
            warnings.append(first.problem("unfinished_sheet", count=len(blanks)))
    return ordered_sheet(rules, written, cells), warnings


def ordered_sheet(rules: RuleSet, written: Mapping[str, int], cells: Mapping[str, Cell]) -> Sheet:
    try:
        return Sheet(rules, written)
    except YamError as cause:
        raise cells[str(cause.details["box"])].problem("bad_cell", cause=cause) from None


def box_points(rules: RuleSet, name: str, cell: Cell) -> int:
    box, value = rules.box(name), points(cell.text)
    if value is None:
        raise cell.problem("unsaved_formula" if cell.text.startswith("=") else "not_a_score", box=box.name)
    if box.row.sign < 0:
        value = abs(value)  # Some type Moins with its sign, so that the column adds up.
    if value not in box.row.possible_points:
        raise cell.problem("impossible_score", box=name, rules=rules.name)
    return value


def read_hands(
    hands: Sequence[Hand], candidates: Sequence[RuleSet], context: Context
) -> tuple[RuleSet, tuple[PaperPlayer, ...]]:
    """One game's players, under the rule set that fits its rows, its columns, its points and its sums."""
    for block in {id(hand.block): hand.block for hand in hands}.values():
        for line in block.body:
            label = block.label(line)
            unknown = label and not (context.vocabulary.row(label) or sum_kind(label))
            # Shop-bought sheets have a row for further Yams, which does no harm while it stays at 0.
            counts = points if "bonus" in label.lower() else is_value
            if unknown and any(map(counts, block.cells(line).values())):
                raise block.tab.cell(line, block.label_column).problem("unknown_label")
    names = [context.name(hand.name) for hand in hands]
    misfits = [_misfits(rules, hands[0]) for rules in candidates]
    closest = [rules for rules, count in zip(candidates, misfits, strict=True) if count == min(misfits)]
    readings, refusals = [], {}
    for rules in closest:
        try:
            read = [_read_hand(rules, hand, name, context) for hand, name in zip(hands, names, strict=True)]
            readings.append(
                (rules, tuple(player for player, _ in read), [w for _, said in read for w in said])
            )
        except YamError as refusal:
            refusals[rules] = refusal
    if not readings:
        raise refusals[min(refusals, key=lambda rules: sum(_impossible(rules, hand) for hand in hands))]
    rules, players, warnings = min(readings, key=lambda reading: len(reading[2]))
    for other, other_players, other_warnings in readings:
        differs = [player.total for player in other_players] != [player.total for player in players]
        if differs and len(other_warnings) == len(warnings):
            context.warn(
                YamError("rules_in_doubt", tab=hands[0].block.tab.name, rules=rules.name, other=other.name)
            )
    for warning in warnings:
        context.warn(warning)
    return rules, players


def _misfits(rules: RuleSet, hand: Hand) -> int:
    """The rows and columns that only the sheet, or only the rule set, has."""
    rows = [row_in(rules, hand.block.label(line)) for line in hand.block.boxes]
    columns = [column for _, column in _columns(rules, hand)]
    found = len({*rows, *columns} - {None})
    return len(rows) + len(columns) + len(rules.rows) + len(rules.columns) - 2 * found


def _impossible(rules: RuleSet, hand: Hand) -> int:
    rows = ((line, row_in(rules, hand.block.label(line))) for line in hand.block.boxes)
    return sum(
        points(hand.block.lines[line].get(at, "0")) not in row.possible_points
        for line, row in rows
        if row
        for at in hand.columns
    )


def _columns(rules: RuleSet, hand: Hand) -> Iterator[tuple[int, Column | None]]:
    """Columns with no heading come in the rule set's order."""
    in_order = iter(rules.columns)
    for at, label in hand.columns.items():
        yield at, column_in(rules, label.text) if label else next(in_order, None)


def _read_hand(rules: RuleSet, hand: Hand, name: str, context: Context) -> tuple[PaperPlayer, list[YamError]]:
    block, tab = hand.block, hand.block.tab
    rows, columns = _lines_by_row(rules, hand, context), _places_by_column(rules, hand, context)
    cells = {
        f"{column.name}.{row.name}": tab.cell(rows[row], columns[column])
        for column in rules.columns
        for row in rules.rows
        if row in rows and column in columns
    }
    if context.blanks != "open" and not any(cell.text for cell in cells.values()):
        return context.total_only(rules, name, typed_total(hand) or next(iter(cells.values()))), []
    sheet, warnings = fill_sheet(rules, cells, context)
    places = (*hand.columns, hand.total_column)
    sums = [line for line in block.sums if any(at in block.lines[line] for at in places)]
    totals = [line for line in sums if sum_kind(block.label(line)) == "total" and line > block.boxes[-1]]
    for line in sums:
        above = [row for row, at in rows.items() if at < line]
        warnings += _check_sum(hand, line, sheet, columns, above, [line] == totals[-1:])
    return PaperPlayer(name, sheet, sheet.total), warnings


def typed_total(hand: Hand) -> Cell | None:
    """Her total, if the last line of totals gives one alone. A blank template's formulas give 0."""
    block = hand.block
    for line in reversed(block.sums):
        if sum_kind(block.label(line)) == "total":
            places = [
                at for at in (*hand.columns, hand.total_column) if number(block.lines[line].get(at or 0, ""))
            ]
            return block.tab.cell(line, places[0] or 0) if len(places) == 1 else None
    return None


def _lines_by_row(rules: RuleSet, hand: Hand, context: Context) -> dict[Row, int]:
    block, rows = hand.block, {}
    for line in block.boxes:
        label = block.tab.cell(line, block.label_column)
        row = row_in(rules, label.text)
        if row in rows:
            raise label.problem("label_twice")
        if row:
            rows[row] = line
        elif any(at in block.lines[line] for at in hand.columns):
            raise label.problem("row_not_in_rules", rules=rules.name)
    missing = [row.label or row.name for row in rules.rows if row not in rows]
    if missing and context.blanks != "open":
        first = block.tab.cell(block.boxes[0], block.label_column)
        raise first.problem("rows_missing", rules=rules.name, missing=missing)
    return rows


def _places_by_column(rules: RuleSet, hand: Hand, context: Context) -> dict[Column, int]:
    tab, columns = hand.block.tab, {}
    for at, column in _columns(rules, hand):
        label = hand.columns[at] or tab.cell(hand.block.boxes[0], at)
        if column in columns:
            raise label.problem("label_twice")
        if column:
            columns[column] = at
        elif any(at in hand.block.lines[line] for line in hand.block.boxes):
            raise label.problem("column_not_in_rules", rules=rules.name)
    missing = [column.label or column.name for column in rules.columns if column not in columns]
    if missing and not (context.blanks == "open" and all(hand.columns.values())):
        first = tab.cell(hand.block.boxes[0], min(hand.columns))
        raise first.problem("columns_missing", rules=rules.name, missing=missing)
    return columns


def _check_sum(
    hand: Hand, line: int, sheet: Sheet, columns: Mapping[Column, int], above: Sequence[Row], last: bool
) -> Iterator[YamError]:
    """Families call many things Total, so any sum of whole sections will do, except on the last line."""
    block = hand.block
    kind = sum_kind(block.label(line)) or ("remark" if block.label(line) else "subtotal")
    places = {at: column for column, at in columns.items()}
    typed = {
        at: number(text) for at in (*places, hand.total_column or 0) if (text := block.lines[line].get(at))
    }
    for at, value in typed.items():
        if value is None or kind == "remark" or (at not in places and kind != "total"):
            continue
        if at not in places:
            right = [sheet.total] if last else [value]
        else:
            score = sheet.columns[places[at].name]
            difference, top = score.difference or 0, score.upper + score.bonus
            sections = [score.upper, top, difference, top + difference, score.total - top - difference]
            anything = [*sections, score.total - top, score.total, score.total - score.bonus, sheet.total]
            if kind in ("bonus", "difference"):
                right = [score.bonus] if kind == "bonus" else [difference]
            elif kind == "total" and last:
                right = [sheet.total, score.total] if len(typed) == 1 else [score.total]
                right += [sheet.total] if len(set(typed.values())) == 1 else []
            else:
                right = [score.upper if all(row.face for row in above) else score.total, *anything]
        if value not in right:
            yield block.tab.cell(line, at).problem("sum_disagrees", computed=right[0])
