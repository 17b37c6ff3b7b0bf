"""From a grid's cells to checked sheets, under the rule set that fits."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import TypeVar

from yam.paper.games import PaperPlayer
from yam.paper.reading.choices import Note
from yam.paper.reading.context import Context
from yam.paper.reading.hands import Hand
from yam.paper.reading.proposal import Found
from yam.paper.reading.sums import check_sums, extra_cell, typed_total
from yam.paper.reading.tabs import Cell
from yam.paper.reading.values import extra_yams, is_score, plain, points
from yam.paper.reading.words import column_in, row_in
from yam.rules import Column, Row, RuleSet, Sheet, YamError
from yam.rules.joker import most_extras

_MOST_BOXES_FOR_TOTALS = 3
_Part = TypeVar("_Part", Row, Column)


def check_game(game: Found, hands: Sequence[Hand], named: Cell | None, context: Context) -> None:
    """Fill in the game under the rules that fit its rows, its columns, its points and its sums."""
    seats = [(hand, context.name(game, hand.name)) for hand in hands]
    for hand, name in sorted(seats, key=lambda seat: plain(seat[1])):
        game.typed += (plain(name), *(context.as_typed(cell) for one in hand.strips for cell in one.boxes))
        game.typed += () if hand.scores or not (total := typed_total(hand)) else (total.text,)
    game.rules, sheets = _under_the_best_rules(game, seats, named, context)
    only_totals = game.block.role.name == "totals"
    if not only_totals and any(one.faulty for one in sheets) and all(map(_boxed_total, hands)):
        only_totals = (
            context.ask(game, game.start.problem("totals_in_boxes"), "totals", "left_out") == "totals"
        )
    for (hand, name), alone in zip(seats, sheets, strict=True):
        if only_totals or _is_taken_as_a_total(game, alone, context):
            game.players.append(_total_only(game, hand, name, context))
        else:
            game.players += alone.players
            game.total_cells += alone.total_cells
    if game.left_out:
        game.leave_out()


def _under_the_best_rules(
    game: Found, seats: Sequence[tuple[Hand, str]], named: Cell | None, context: Context
) -> tuple[RuleSet, list[Found]]:
    """The rules, and each player's sheet as a game of its own, with what is wrong in it."""

    def read_under(rules: RuleSet) -> Iterator[Found]:
        for hand, name in seats:
            alone = replace(game, rules=rules, notes=[], total_cells=[])
            alone.players = [_read(alone, hand, name, context)]
            yield alone

    def trouble(rules: RuleSet) -> tuple[int, int]:
        levels = [note.level for alone in tries[rules] for note in alone.notes]
        return levels.count("fault"), len(levels)

    block, hand = game.block, seats[0][0]
    given = context.rules_chosen(block) or context.rules or (named and context.rules_named(named.text))
    labels = tuple(strip.label and strip.label.text for strip in hand.strips)
    layout = tuple(block.box_labels.values()), labels, bool(block.lines_of("extra"))
    tries: dict[RuleSet, list[Found]] = {}
    for rules in [given] if given else _closest(tuple(context.candidates), *layout):
        # Once some rules give no fault, others are dropped at their first.
        beaten = any(not trouble(other)[0] for other in tries)
        sheets = list(
            takewhile(lambda alone: not alone.faulty, read_under(rules)) if beaten else read_under(rules)
        )
        if len(sheets) == len(seats):
            tries[rules] = sheets
    best = min(tries, key=trouble)
    totals = {rules: [alone.players[0].total for alone in tries[rules]] for rules in tries}
    rivals = [one for one in tries if trouble(one) == trouble(best) and totals[one] != totals[best]]
    if named and not given:
        best = context.ask_rules(block, named.problem("rules_not_known"), [best, *tries], named.text)
    elif rivals and not trouble(best)[0]:
        question = YamError("rules_in_doubt", tab=block.tab.name, rules=best.name, other=rivals[0].name)
        best = context.ask_rules(block, question, [best, *rivals], f"{best.name} {rivals[0].name}")
    return best, tries.get(best) or list(read_under(best))


@lru_cache(maxsize=256)
def _closest(
    candidates: tuple[RuleSet, ...], rows: tuple[str, ...], columns: tuple[str | None, ...], has_extra: bool
) -> list[RuleSet]:
    """Those with the fewest rows and columns that only they, or only the sheet, have."""

    def misfits(rules: RuleSet) -> int:
        parts = [*(row_in(rules, text) for text in rows), *_columns(rules, columns)]
        both = len(set(parts) - {None})
        return (
            len(parts)
            + len(rules.rows)
            + len(rules.columns)
            - 2 * both
            + (has_extra != bool(rules.extra_yam))
        )

    fewest = min(map(misfits, candidates))
    # Rules that differ only in how the dice are thrown read a sheet alike.
    by_scoring: dict[object, RuleSet] = {}
    for rules in (one for one in candidates if misfits(one) == fewest):
        weights = tuple(column.weight for column in rules.columns)
        by_scoring.setdefault((rules.rows, rules.bonus, rules.difference, rules.extra_yam, weights), rules)
    return list(by_scoring.values())


def _is_taken_as_a_total(game: Found, alone: Found, context: Context) -> bool:
    """Ask what one sheet leaves in doubt. Unless she takes its total, its notes become the game's."""
    places, about = (*game.places, *alone.fault_places), f"totals {game.identity}"
    if alone.faulty and context.choices.find(places, ("totals",), about):
        return True
    notes = []
    for note in alone.notes:
        if note.level != "question" or note.topic:
            notes.append(note)
        elif context.ask(game, note.error, *note.answers) == "totals":
            return True
    game.notes += notes
    return False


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


def _columns(rules: RuleSet, labels: Sequence[str | None]) -> list[Column | None]:
    """Columns with no heading come in the rule set's order."""
    in_order = iter(rules.columns)
    return [column_in(rules, label) if label else next(in_order, None) for label in labels]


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
    columns = _columns(rules, [strip.label.text if strip.label else None for strip in hand.strips])
    typed = [(column, *head) for column, head in zip(columns, heads, strict=True)]
    places = _matched(game, "column", rules.columns, typed, whole or not hand.strips[0].label)
    strips, cells = {column: hand.strips[place] for column, place in places.items()}, dict[str, Cell]()
    for block in dict.fromkeys(strip.block for strip in strips.values()):
        own = {column: strip for column, strip in strips.items() if strip.block is block}
        lines = [
            (row_in(rules, text), block.tab.cell(line, block.label_column), any(box.text for box in boxes))
            for (line, text), *boxes in zip(
                block.box_labels.items(), *(s.boxes for s in own.values()), strict=True
            )
        ]
        for row, place in _matched(game, "row", rules.rows, lines, whole).items():
            cells |= {f"{column.name}.{row.name}": strip.boxes[place] for column, strip in own.items()}
    cells = {box.name: cells[box.name] for box in rules.boxes if box.name in cells}
    struck = struck_blanks(game, cells, context)
    written = {name: cell for name, cell in cells.items() if cell.text}
    sheet = checked_sheet(game, written | {name: cell._replace(text="0") for name, cell in struck.items()})
    if rules.extra_yam:
        sheet = with_extra_yams(game, sheet, extra_cell(hand.strips[0]), context)
    proved = not game.faulty and check_sums(game, hand, strips, sheet, context)
    if struck and not proved:
        game.notes.append(Note("question", blanks_question(struck), answers=("struck", "left_out")))
    return PaperPlayer(name, sheet, sheet.total)


def blanks_question(blanks: Mapping[str, Cell]) -> YamError:
    return next(iter(blanks.values())).problem(
        "blanks_struck", cells=[one.address for one in blanks.values()]
    )


def struck_blanks(game: Found, cells: Mapping[str, Cell], context: Context) -> dict[str, Cell]:
    """The blank boxes, if they can stand for struck ones."""
    blanks = {name: cell for name, cell in cells.items() if not cell.text}
    if not blanks or context.blanks == "open":
        return {}
    never_zero = [name for name in blanks if 0 not in game.rules.box(name).row.possible_points]
    if not never_zero and 2 * len(blanks) <= len(cells):
        return blanks
    name = (never_zero or list(blanks))[0]
    if context.blanks == "struck":
        game.refuse(blanks[name].problem("blank_box", box=name))
    else:
        game.warn(next(iter(blanks.values())).problem("unfinished_sheet", count=len(blanks)))
    return {}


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
        is_possible, question = most_extras(game.rules, sheet), cell.problem("cross_in_doubt")
        count = count if is_possible and context.ask(game, question, "no_extra", "ticked") == "ticked" else 0
    if count is None:
        game.refuse(cell.problem("not_extra_yams"))
    try:
        return sheet.with_extra_yams(count or 0)
    except YamError as cause:
        game.refuse(cell.problem("bad_cell", cause=cause))
        return sheet
