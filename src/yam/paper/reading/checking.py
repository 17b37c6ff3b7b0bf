"""From a grid's cells to checked sheets, under the rule set that fits."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from yam.paper.games import PaperPlayer
from yam.paper.reading.context import Context
from yam.paper.reading.hands import Hand
from yam.paper.reading.judging import is_score
from yam.paper.reading.proposal import Found, Role
from yam.paper.reading.sums import check_sums, extra_cell, typed_total
from yam.paper.reading.tabs import Cell
from yam.paper.reading.values import extra_yams, points
from yam.paper.reading.words import column_in, row_in
from yam.rules import Column, Row, RuleSet, Sheet, YamError
from yam.rules.joker import most_extras

_MOST_BOXES_FOR_TOTALS = 3
_Part = TypeVar("_Part", Row, Column)


def check_game(game: Found, hands: Sequence[Hand], named: Cell | None, context: Context) -> None:
    """Fill in the game under the rules that fit its rows, its columns, its points and its sums."""
    block, seats = game.block, [(hand, context.name(game, hand.name)) for hand in hands]
    rules = context.rules_chosen(block) or context.rules or (named and context.rules_named(named.text))
    if named and not rules:
        game.warn(named.problem("rules_not_known"))
    misfits = {one: _misfits(one, hands[0]) for one in ([rules] if rules else context.candidates)}
    tries = [replace(game, rules=one, notes=[]) for one in misfits if misfits[one] == min(misfits.values())]
    for attempt in tries:
        attempt.players = [_read(attempt, hand, name, context) for hand, name in seats]
    best = min(tries, key=lambda one: (sum(note.level == "fault" for note in one.notes), len(one.notes)))
    game.rules = best.rules
    if best.faulty and block.role.reason != "chosen" and all(map(_boxed_total, hands)):
        block.role = Role("totals", "totals", "left_out")
    if block.role.name == "totals":
        game.players = [_total_only(game, hand, name, context) for hand, name in seats]
        return
    game.players = best.players
    # A label that is not known explains the row that is missing, so it is said first.
    game.notes += sorted(best.notes, key=lambda note: note.error.code != "unknown_label")
    for other in tries:
        differs = [one.total for one in other.players] != [one.total for one in best.players]
        if differs and len(other.notes) == len(best.notes) and not (other.faulty or best.faulty):
            names = {"rules": best.rules.name, "other": other.rules.name}
            game.warn(YamError("rules_in_doubt", tab=block.tab.name, **names))


def _boxed_total(hand: Hand) -> Cell | None:
    """Her total, if it was typed into a few boxes: the top half in one and the bottom half in another."""
    values = [points(cell.text) for cell in hand.scores]
    total = sum(filter(None, values))
    few = len(values) <= _MOST_BOXES_FOR_TOTALS * len(hand.strips) and None not in values
    return hand.scores[0]._replace(text=str(total)) if few and is_score(total) else None


def _total_only(game: Found, hand: Hand, name: str, context: Context) -> PaperPlayer:
    if cell := typed_total(hand) or _boxed_total(hand):
        return context.total_only(game, name, cell)
    game.refuse(hand.strips[0].cell(game.block.first_box).problem("no_total"))
    return PaperPlayer(name, Sheet(game.rules), 0)


def _columns(rules: RuleSet, hand: Hand) -> list[Column | None]:
    """Columns with no heading come in the rule set's order."""
    in_order = iter(rules.columns)
    return [column_in(rules, one.label.text) if one.label else next(in_order, None) for one in hand.strips]


def _misfits(rules: RuleSet, hand: Hand) -> int:
    """The rows and columns that only the sheet, or only the rule set, has."""
    rows = [row_in(rules, text) for text in hand.strips[0].block.box_labels.values()]
    parts = [*rows, *_columns(rules, hand)]
    extra = bool(hand.strips[0].block.lines_of("extra")) != bool(rules.extra_yam)
    return len(parts) + len(rules.rows) + len(rules.columns) - 2 * len(set(parts) - {None}) + extra


def _matched(
    game: Found,
    kind: str,
    wanted: Sequence[_Part],
    typed: Sequence[tuple[_Part | None, Cell, object]],
    whole: bool,
) -> dict[_Part, int]:
    """The place of each row or column among those typed, which come with their label and their content."""
    found: dict[_Part, int] = {}
    for place, (part, label, content) in enumerate(typed):
        if part and found.setdefault(part, place) != place:
            game.refuse(label.problem("label_twice"))
        elif content and not part:
            game.refuse(label.problem(f"{kind}_not_in_rules", rules=game.rules.name))
    if whole and (missing := [part.label or part.name for part in wanted if part not in found]):
        first = typed[0][1] if typed else game.start
        game.refuse(first.problem(f"{kind}s_missing", rules=game.rules.name, missing=missing))
    return found


def _read(game: Found, hand: Hand, name: str, context: Context) -> PaperPlayer:
    rules, whole = game.rules, context.blanks != "open"
    if whole and not hand.scores:
        return _total_only(game, hand, name, context)
    heads = [
        (one.label or one.cell(one.block.first_box), any(c.text for c in one.boxes)) for one in hand.strips
    ]
    typed = [(column, *head) for column, head in zip(_columns(rules, hand), heads, strict=True)]
    places = _matched(game, "column", rules.columns, typed, whole or not hand.strips[0].label)
    strips, cells = {column: hand.strips[place] for column, place in places.items()}, {}
    for column, strip in strips.items():
        block, boxes = strip.block, list(map(context.use, strip.boxes))
        lines = [
            (row_in(rules, text), context.use(block.tab.cell(line, block.label_column)), box.text)
            for (line, text), box in zip(block.box_labels.items(), boxes, strict=True)
        ]
        for row, place in _matched(game, "row", rules.rows, lines, whole).items():
            cells[f"{column.name}.{row.name}"] = boxes[place]
    sheet = _fill(game, {box.name: cells[box.name] for box in rules.boxes if box.name in cells}, context)
    if rules.extra_yam:
        sheet = with_extra_yams(game, sheet, extra_cell(hand.strips[0], context), context)
    if not game.faulty or _misfits(rules, hand):
        check_sums(game, hand, strips, sheet, context)
    return PaperPlayer(name, sheet, sheet.total)


def _fill(game: Found, cells: Mapping[str, Cell], context: Context) -> Sheet:
    blanks = {name: cell for name, cell in cells.items() if not cell.text}
    if blanks and context.blanks != "open":
        first = next(iter(blanks.values()))
        never_zero = [name for name in blanks if 0 not in game.rules.box(name).row.possible_points]
        if not never_zero and 2 * len(blanks) <= len(cells):
            cells = {name: cell._replace(text=cell.text or "0") for name, cell in cells.items()}
            game.warn(first.problem("blanks_struck", cells=[cell.address for cell in blanks.values()]))
        elif context.blanks == "struck":
            name = (never_zero or list(blanks))[0]
            game.refuse(blanks[name].problem("blank_box", box=name))
        else:
            game.warn(first.problem("unfinished_sheet", count=len(blanks)))
    return checked_sheet(game, {name: cell for name, cell in cells.items() if cell.text})


def checked_sheet(game: Found, cells: Mapping[str, Cell]) -> Sheet:
    """The sheet of these boxes, or an empty one once the game has a fault."""
    rules, written = game.rules, {}
    for name, cell in cells.items():
        row, value = rules.box(name).row, points(cell.text)
        if value is None:
            game.refuse(cell.problem("unsaved_formula" if cell.text[0] == "=" else "not_a_score", box=name))
            continue
        written[name] = abs(value) if row.sign < 0 else value  # Some type Moins with its sign.
        if written[name] not in row.possible_points:
            game.refuse(cell.problem("impossible_score", box=name, rules=rules.name))
    try:
        return Sheet(rules, {} if game.faulty else written)
    except YamError as cause:
        game.refuse(cells[str(cause.details["box"])].problem("bad_cell", cause=cause))
        return Sheet(rules)


def with_extra_yams(game: Found, sheet: Sheet, cell: Cell | None, context: Context) -> Sheet:
    if not cell or game.faulty:
        return sheet
    count = extra_yams(cell.text, game.rules.extra_yam)
    if count and points(cell.text) == 0:  # A cross strikes a box, but many cards tick this line with one.
        asked = game.notes, cell.problem("cross_in_doubt"), (cell.place, *game.places), "struck", "ticked"
        if not most_extras(game.rules, sheet) or context.choices.ask(*asked) == "struck":
            count = 0
    if count is None:
        game.refuse(cell.problem("not_extra_yams"))
    try:
        return sheet.with_extra_yams(count or 0)
    except YamError as cause:
        game.refuse(cell.problem("bad_cell", cause=cause))
        return sheet
