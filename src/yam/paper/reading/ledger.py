"""A list with one line for each player of each game. Exports take this form, and so do some notebooks."""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from yam.i18n import LANGUAGES, Language, language
from yam.paper.games import PaperPlayer
from yam.paper.reading.checking import box_points, ordered_sheet
from yam.paper.reading.context import Context, Found
from yam.paper.reading.tabs import Cell, Tab
from yam.paper.reading.values import number
from yam.paper.reading.words import heading, names_a_game
from yam.rules import RuleSet, Sheet, YamError, rules_from_dict
from yam.rules.fields import parse_json
from yam.rules.text import fold

HEADER_WITHIN = 20
_MOST_RULE_SETS = 200
_GAME_KINDS = ("game", "date", "title", "rules")


def box_headings(rules: RuleSet, lang: Language) -> dict[str, str]:
    """The heading of each box's column: its label, or its name where labels would be confused."""
    labels = [{fold(language(code).box(box)) for code in LANGUAGES} for box in rules.boxes]
    uses = Counter(label for own in labels for label in own)
    clear = max(uses.values()) == 1
    return {box.name: lang.box(box) if clear else box.name for box in rules.boxes}


@dataclass
class _Game:
    rules: RuleSet
    title: str
    date: Cell | None
    players: dict[str, PaperPlayer] = field(default_factory=dict)


class Ledger:
    def __init__(self, tab: Tab, header: int, places: dict[str, int], context: Context) -> None:
        self._tab, self._header, self._places, self._context = tab, header, places, context
        self._defined: dict[str, RuleSet] = {}
        self._boxes = lru_cache(maxsize=None)(self._find_boxes)
        self._headings = {_bare(text): at for at, text in tab.lines[header].items()}
        kinds = [(at, _heading(text)) for at, text in tab.lines[header].items()]
        names, totals = ([at for at, kind in kinds if kind == wanted] for wanted in ("player", "total"))
        self._seats = dict(zip(names, totals, strict=False))
        """Each column of names, with its column of totals. With several pairs, each line is a game."""

    @classmethod
    def find(cls, tab: Tab, context: Context) -> "Ledger | None":
        for header, line in islice(tab.lines.items(), HEADER_WITHIN):
            places = {kind: at for at, text in reversed(line.items()) if (kind := _heading(text))}
            # With `Partie 1` and `Partie 2` in the header, Total is a sum of games.
            if "player" in places and "total" in places and not any(map(names_a_game, line.values())):
                return cls(tab, header, places, context)
        return None

    @property
    def has_boxes(self) -> bool:
        """Whether it is more than names and totals. An export always counts as such."""
        return {"game", "rules"} <= self._places.keys() or any(map(self._boxes, self._context.candidates))

    @property
    def tells_games_apart(self) -> bool:
        return bool({"game", "date"} & self._places.keys())

    def read(self) -> list[Found]:
        header = self._tab.lines[self._header]
        lines = [n for n, line in self._tab.lines.items() if n > self._header and line != header]
        for line in lines:
            self._define(line)
        games: list[_Game] = []
        latest: dict[tuple[str, ...], _Game] = {}
        mark: tuple[str, ...] = ()
        for line in lines:
            if not (seats := self._seats_on(line)):
                continue
            own = game_number, date, title, _ = tuple(self._cell(line, kind).text for kind in _GAME_KINDS)
            marked = bool(game_number or date)
            # A game's number or date is often typed on its first line only.
            if marked or not mark:
                mark = own if game_number else own[:2]
            if len(self._seats) > 1 or not (marked or line - 1 in self._tab.lines):
                latest.pop(mark, None)
            for cell, total in seats:
                name = self._context.name(cell)
                if mark not in latest or fold(name) in latest[mark].players:
                    if mark in latest and (game_number or len(self._seats) > 1):
                        self._context.warn(cell.problem("name_again"))
                    day = (
                        self._cell(line, "date") if date else games[-1].date if games and not marked else None
                    )
                    games.append(_Game(self._rules(line), title[:200], day))
                    latest[mark] = games[-1]
                game = latest[mark]
                game.players[fold(name) or total.address] = self._player(line, name, total, game.rules)
        return [Found(game.rules, tuple(game.players.values()), game.title, game.date) for game in games]

    def _seats_on(self, line: int) -> list[tuple[Cell, Cell]]:
        """The cells of each name and its total. A note or a sum has none."""
        tab, cells = self._tab, self._tab.lines[line]
        # Only an export, which numbers its games, has players with no name.
        exported = {"game", "rules"} <= self._places.keys() and self._places["game"] in cells
        places = [self._places["player"]] if exported else [at for at in cells if at in self._seats]
        seats = [(tab.cell(line, at), tab.cell(line, self._seats[at])) for at in places]
        if not exported and (len(cells) == 1 or any(heading(name.text) == "total" for name, _ in seats)):
            seats = []
        if not seats:
            self._context.warn(tab.cell(line, min(cells)).problem("line_left_out"))
        return seats

    def _cell(self, line: int, kind: str) -> Cell:
        return self._tab.cell(line, self._places.get(kind, 0))

    def _define(self, line: int) -> None:
        cell, name = self._cell(line, "definition"), self._cell(line, "rules").text
        if cell.text and name not in self._defined:
            if len(self._defined) == _MOST_RULE_SETS:
                raise cell.problem("too_many_rule_sets", limit=_MOST_RULE_SETS)
            try:
                self._defined[name] = rules_from_dict(parse_json(cell.text))
            except YamError as cause:
                raise cell.problem("bad_cell", cause=cause) from None

    def _rules(self, line: int) -> RuleSet:
        cell = self._cell(line, "rules")
        if not cell.text:
            complete = (r for r in self._context.candidates if len(self._boxes(r)) == len(r.boxes))
            return next(complete, None) or self._context.rules_for_totals(self._tab.name)
        return self._defined.get(cell.text) or self._context.rules_in(cell)

    def _find_boxes(self, rules: RuleSet) -> dict[str, int]:
        """The column of each box that the list has."""
        spellings = [box_headings(rules, language(code)) for code in LANGUAGES]
        found = [
            {
                name: self._headings[_bare(text)]
                for name, text in headings.items()
                if _bare(text) in self._headings
            }
            for headings in (*spellings, {box.name: box.name for box in rules.boxes})
        ]
        return max(found, key=len)

    def _player(self, line: int, name: str, total: Cell, rules: RuleSet) -> PaperPlayer:
        tab, context = self._tab, self._context
        cells = {box: tab.cell(line, at) for box, at in self._boxes(rules).items() if at in tab.lines[line]}
        written = {box: box_points(rules, box, cell) for box, cell in cells.items()}
        if not written and context.blanks != "open":
            return context.total_only(rules, name, total)
        if len(written) < len(rules.boxes) and context.blanks == "struck":
            context.warn(total.problem("total_kept_alone", count=len(rules.boxes) - len(written)))
            if (typed := number(total.text)) is not None and typed == ordered_sheet(
                rules, written, cells
            ).total:
                return PaperPlayer(name, Sheet(rules), typed)
            return context.total_only(rules, name, total)
        sheet = ordered_sheet(rules, written, cells)
        if number(total.text) not in (None, sheet.total):
            context.warn(total.problem("sum_disagrees", computed=sheet.total))
        return PaperPlayer(name, sheet, sheet.total)


def _heading(text: str) -> str | None:
    """`Joueur 2` and `Score 2` are headings too."""
    return heading(text[:-1] if text[-1].isdigit() else text)


def _bare(text: str) -> str:
    """`Libre · 1` and `libre 1` are the same heading."""
    return fold(text[:200].replace("·", " "))
