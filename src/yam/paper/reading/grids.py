"""The games of a tab that holds score grids."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from yam.paper.games import PaperPlayer
from yam.paper.reading.blocks import find_blocks
from yam.paper.reading.checking import read_hands, typed_total
from yam.paper.reading.context import Context, Found
from yam.paper.reading.headers import Hand, Headings
from yam.paper.reading.tabs import Cell, Tab
from yam.paper.reading.values import find_date, is_value, plain
from yam.paper.reading.words import column_in
from yam.rules import RuleSet, Sheet, YamError
from yam.rules.text import fold


@dataclass
class _Game:
    header: Headings
    hands: list[Hand] = field(default_factory=list)
    names: set[str] = field(default_factory=set)

    def seat(self, hand: Hand) -> None:
        self.hands.append(hand)
        self.names |= {_name(hand)} - {""}


def read_grids(tab: Tab, context: Context) -> list[Found] | None:
    """None if the tab has no grid, and no games if its grids are blank."""
    headers: list[Headings] = []
    for block in find_blocks(tab, context):
        headers.append(Headings(block, context, headers[-1] if headers else None))
        context.budget.spend("lines", len(headers[-1].hands))
    if not headers:
        return None
    games: list[_Game] = []
    previous = None
    for header in headers:
        hands = list(_played(header, context))
        if previous and games and _joins(games[-1], previous, header, hands):
            games[-1].seat(hands[0])
            if hands[0].name and not hands[0].block.beside_previous:
                context.warn(hands[0].name.problem("same_game"))
        else:
            games += _split(header, hands, context)
        previous = header if hands else previous
    return [_read(parts, tab, context) for parts in _by_sections(games, context)]


def _name(hand: Hand) -> str:
    return fold(hand.name.text) if hand.name else ""


def _played(header: Headings, context: Context) -> Iterator[Hand]:
    """The hands in the file's order, less a template's spare columns."""
    mirrored = any(hand.block.label_column < 0 for hand in header.hands)
    blank = []
    for hand in reversed(header.hands) if mirrored else header.hands:
        lines = [hand.block.lines[number] for number in hand.block.boxes]
        written = any(at in line for line in lines for at in hand.columns)
        if (
            written
            or typed_total(hand)
            or (context.blanks == "open" and (hand.name or len(header.hands) == 1))
        ):
            yield hand
        else:
            blank.append(hand)
    for hand in blank if len(blank) < len(header.hands) else ():
        if hand.name and not re.fullmatch(r"(joueu\w+|player|j) ?\d+", plain(hand.name.text)):
            context.warn(hand.name.problem("player_left_out"))


def _joins(game: _Game, previous: Headings, header: Headings, hands: list[Hand]) -> bool:
    """Grids of one player each make one game, until a name comes again or a new title or date begins."""
    if header.section or len(hands) != 1 or len(previous.hands) != 1 or len(header.hands) != 1:
        return False
    hand, date, first_date = hands[0], header.date, game.header.date
    if not (hand.block.beside_previous or (hand.name and game.names)) or _name(hand) in game.names:
        return False
    same_date = date is None or (
        first_date is not None and find_date(date.text) == find_date(first_date.text)
    )
    return same_date and header.title in ("", game.header.title)


def _split(header: Headings, hands: list[Hand], context: Context) -> list[_Game]:
    games: list[_Game] = []
    for hand in hands:
        same = bool(games) and [c.text for c in games[-1].hands[0].game] == [c.text for c in hand.game]
        if same and hand.name and _name(hand) in games[-1].names:
            context.warn(hand.name.problem("name_again"))
            same = False
        if not same:
            games.append(_Game(header))
        games[-1].seat(hand)
    return games


def _by_sections(games: list[_Game], context: Context) -> list[list[_Game]]:
    """Grids headed Libre, Montée and so on are parts of one game, until a heading comes again."""
    groups: list[list[_Game]] = []
    seen: set[str | None] = set()
    for game in games:
        section = context.vocabulary.column(game.header.section.text) if game.header.section else None
        if groups and section and seen.isdisjoint({section, None}):
            groups[-1].append(game)
            seen.add(section)
        else:
            groups.append([game])
            seen = {section}
    return groups


def _read_sections(
    parts: list[_Game], candidates: Sequence[RuleSet], context: Context
) -> tuple[RuleSet, tuple[PaperPlayer, ...]]:
    labels = [part.header.section for part in parts if part.header.section]
    refusals = []
    for rules in candidates:
        columns = [column for label in labels if (column := column_in(rules, label.text))]
        if not len(columns) == len(labels) == len(rules.columns):
            continue
        alone = [replace(rules, columns=(column,)) for column in columns]
        try:
            read = [read_hands(part.hands, [one], context)[1] for part, one in zip(parts, alone, strict=True)]
        except YamError as refusal:
            refusals.append(refusal)
            continue
        for label, players in zip(labels, read, strict=True):
            same_players = [fold(one.name) for one in players] == [fold(one.name) for one in read[0]]
            if not (same_players and all(one.sheet for one in players)):
                raise label.problem("sections_differ")
        hands = list(zip(*read, strict=True))
        sheets = [Sheet(rules, {box: n for part in hand for box, n in part.sheet.items()}) for hand in hands]
        return rules, tuple(PaperPlayer(one.name, s, s.total) for one, s in zip(read[0], sheets, strict=True))
    raise refusals[0] if refusals else labels[0].problem("sections_differ")


def _read(parts: list[_Game], tab: Tab, context: Context) -> Found:
    header, hands = parts[0].header, parts[0].hands
    candidates, headings = context.candidates, hands[0].game
    if header.rules and not context.rules:
        if named := context.rules_named(header.rules.text):
            candidates = [named]
        else:
            context.warn(header.rules.problem("rules_not_known"))
    if len(parts) > 1:
        rules, players = _read_sections(parts, candidates, context)
    else:
        rules, players = read_hands(hands, candidates, context)
    dates = [*headings, header.date, Cell(tab.name, 1, 1, tab.title)]
    date = next((cell for cell in dates if cell and find_date(cell.text)), None)
    titles = [cell.text for cell in headings if not is_value(cell.text)]
    return Found(rules, players, (titles[0] if titles else header.title)[:200] or tab.title, date)
