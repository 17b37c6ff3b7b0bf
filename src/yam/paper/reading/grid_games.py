"""The games of a tab's grids."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from yam.paper.reading.checking import check_game
from yam.paper.reading.choices import Note
from yam.paper.reading.context import Context
from yam.paper.reading.hands import Hand, Headings
from yam.paper.reading.labels import ask_about_labels
from yam.paper.reading.proposal import Block, Found, Role
from yam.paper.reading.sums import typed_total
from yam.paper.reading.tabs import Cell
from yam.paper.reading.values import amount, find_date, is_score, plain
from yam.paper.reading.words import is_bare, is_comment, is_no_day_of_play, sum_kind

_LINES_UNDER_A_GRID = 3


@dataclass
class _Party:
    """The hands of one game, which may come from several grids."""

    headings: Headings
    hands: list[Hand]
    found: Found
    name_again: Cell | None
    """The name that starts it only because it comes again, where that leaves a doubt."""
    names: list[str] = field(default_factory=list)

    def seat(self, hand: Hand) -> None:
        self.hands.append(hand)
        self.names.append(_name(hand))


def read_grids(blocks: list[Block], context: Context) -> list[Found]:
    parties: list[_Party] = []
    above = played = None
    for block in blocks:
        above = headings = Headings(block, context, above)
        context.budget.spend("lines", len(headings.hands))
        if block.role.name == "left_out":
            continue
        ask_about_labels(block, context)
        if not (hands := list(_playing(headings, context))):
            block.role = Role("left_out", "blank")
            block.notes = [note for note in block.notes if note.error.code == "absent_in_doubt"]
        elif played and _is_next_section(parties[-1], headings, context):
            _add_section(parties[-1], headings, hands)
        elif played and len(played.hands) == len(headings.hands) == 1 and _joins(parties[-1], headings):
            parties[-1].seat(hands[0])
            if hands[0].name and not block.continues:
                parties[-1].found.warn(hands[0].name.problem("same_game"))
        else:
            parties += _split(headings, hands, context)
        played = headings if hands else played
    _look_for_more_dates([party.found for party in parties], [party.headings for party in parties], context)
    for party in parties:
        check_game(party.found, party.hands, party.headings.rules, context)
        if party.name_again:
            context.ask(party.found, party.name_again.problem("name_again"), "new_game", "left_out")
    return [party.found for party in parties]


def _look_for_more_dates(games: list[Found], headings: list[Headings], context: Context) -> None:
    """Dates may stand under their grids. A tab that was copied may keep the date of the one before."""
    if not games:
        return
    if _are_dated_below(headings, context):
        for game in games:
            game.typed_date = _date_under(game.block) or game.typed_date
            game.title = game.block.tab.title if find_date(game.title) else game.title
    for game, above in zip(games, headings, strict=True):
        if game.typed_date in above.dates:
            tab = game.block.tab
            named = [Cell(tab.name, 1, 1, tab.title)] if len(games) == 1 and find_date(tab.title) else []
            game.other_dates = above.dates[1:] + named


def _are_dated_below(headings: list[Headings], context: Context) -> bool:
    """A date between two grids could be that of either."""
    if headings[0].date or not _date_under(headings[-1].block):
        return False
    between = next((one for one in headings if one.date), None)
    if not (between and between.date):
        return True
    question, answers = between.date.problem("date_between_grids"), ("grid_above", "grid_below")
    asked = answers, [between.date.place], between.block.tab.name
    return context.choices.ask(context.notes, question, *asked) == "grid_above"


def _date_under(block: Block) -> Cell | None:
    """On a line with no score, such as `Joué le 12/08/2021`."""
    tab, last = block.tab, max(block.lines_of("box", "sum", "extra", "total"), default=0)
    for line in range(last + 1, last + 1 + _LINES_UNDER_A_GRID) if not tab.turned else ():
        cells = tab.lines.get(line, {})
        if any(is_score(amount(text)) for text in cells.values()):
            return None
        for at in block.filled_columns:
            text = cells.get(at, "")
            if find_date(text) and not (is_comment(text) or is_no_day_of_play(text) or sum_kind(text)):
                return tab.cell(line, at)
    return None


def _name(hand: Hand) -> str:
    return plain(hand.name.text) if hand.name else ""


def _playing(headings: Headings, context: Context) -> Iterator[Hand]:
    """The hands in the file's order, less those with no point at all: absent friends and spare columns."""
    block = headings.block
    for hand in reversed(headings.hands) if block.label_column < 0 else headings.hands:
        begun = context.blanks == "open" and (hand.name or len(headings.hands) == 1)
        chosen = block.columns[hand.strips[0].at].reason in ("chosen", "asked")
        if begun or chosen or (_has_points(hand, context) if hand.scores else typed_total(hand)):
            yield hand
            continue
        spare = not hand.name or re.fullmatch(r"(joueu\w+|player|j) ?\d+", plain(hand.name.text))
        for strip in hand.strips:
            block.columns[strip.at] = Role("left_out", "blank")
        if hand.name and not spare:
            block.notes.append(Note("warning", hand.name.problem("player_left_out")))


def _has_points(hand: Hand, context: Context) -> bool:
    """Where her boxes hold only words, such as `absente`, she is asked about."""
    cells, block = hand.scores, hand.strips[0].block
    if any(re.search(r"[\d=#]", cell.text) for cell in cells):
        return True
    question = (hand.name or cells[0]).problem("absent_in_doubt")
    asked = ("absent", "player"), [cells[0].place], f"{block.identity} {cells[0].column}"
    return context.choices.ask(block.notes, question, *asked) == "player"


def _is_next_section(party: _Party, headings: Headings, context: Context) -> bool:
    """Grids headed Libre, Montée and so on are parts of one game, until a heading comes again."""
    known = context.vocabulary.column
    seen = {known(strip.label.text) for strip in party.hands[0].strips if strip.label}
    return bool(party.headings.section and headings.section and known(headings.section.text) not in seen)


def _add_section(party: _Party, headings: Headings, hands: list[Hand]) -> None:
    if headings.section and party.names != [_name(hand) for hand in hands]:
        party.found.refuse(headings.section.problem("sections_differ"))
    for whole, part in zip(party.hands, hands, strict=False):
        whole.strips += part.strips


def _joins(party: _Party, headings: Headings) -> bool:
    """Grids of one player each make one game, until a name comes again or a new title or date begins."""
    first, name, names = party.headings, _name(headings.hands[0]), party.names
    if headings.section or (name and name in names):
        return False
    dates = [cell and find_date(cell.text) for cell in (headings.date, first.date)]
    titles = [cell and cell.text for cell in (headings.title, first.title)]
    together = headings.block.continues or bool(name and any(names))
    return together and dates[0] in (None, dates[1]) and titles[0] in (None, titles[1])


def _split(headings: Headings, hands: list[Hand], context: Context) -> list[_Party]:
    """Each heading makes a game, wherever its sheets stand, until a name comes again."""
    parties: list[_Party] = []
    latest: dict[tuple[str, ...], _Party] = {}
    for hand in hands:
        party = latest.get(marks := tuple(cell.text for cell in hand.game))
        again = hand.name if party and _name(hand) in party.names else None
        if again or not party:
            latest[marks] = _Party(headings, [], _found(headings, hand, context), again)
            parties.append(latest[marks])
        latest[marks].seat(hand)
    for before, party in pairwise(parties):
        if party.name_again and set(party.names) == set(before.names):
            party.name_again = None
    return parties


def _found(headings: Headings, hand: Hand, context: Context) -> Found:
    block, tab = headings.block, headings.block.tab
    dates = [*hand.game, headings.date, Cell(tab.name, 1, 1, tab.title)]
    date = next((cell for cell in dates if cell and find_date(cell.text)), None)
    titles = (cell.text for cell in (*hand.game, headings.title) if cell and not is_bare(cell.text))
    start = hand.strips[0].cell(block.first_box)
    number = " ".join(cell.text for cell in hand.game)
    return Found(block, start, context.candidates[0], next(titles, tab.title), date, number)
