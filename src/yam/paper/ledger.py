"""A list with one line for each player of each game. Exports take this form, and so do some notebooks."""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from yam.i18n import LANGUAGES, Language, language
from yam.paper.checking import box_points, ordered_sheet
from yam.paper.context import Context, Found
from yam.paper.games import PaperPlayer
from yam.paper.tabs import Cell, Tab
from yam.paper.values import number
from yam.paper.words import heading
from yam.rules import RuleSet, Sheet, YamError, rules_from_dict
from yam.rules.fields import parse_json
from yam.rules.text import fold

HEADER_WITHIN = 20
_MOST_RULE_SETS = 200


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

    @classmethod
    def find(cls, tab: Tab, context: Context) -> "Ledger | None":
        for header, line in islice(tab.lines.items(), HEADER_WITHIN):
            places = {kind: at for at, text in reversed(line.items()) if (kind := heading(text))}
            if "player" in places and "total" in places:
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
            cell, total = self._cell(line, "player"), self._cell(line, "total")
            if heading(cell.text) == "total" and "rules" not in self._places:
                continue
            own = tuple(self._cell(line, kind).text for kind in ("game", "date", "title", "rules"))
            if not (cell.text or (total.text and own[0])) or (
                len(self._tab.lines[line]) == 1 and not total.text
            ):
                self._context.warn(self._tab.cell(line, min(self._tab.lines[line])).problem("line_left_out"))
                continue
            # A game's number or date is often typed on its first line only.
            if own[0] or own[1] or not mark:
                mark = own if own[0] else own[:2]
            if not (own[0] or own[1]) and line - 1 not in self._tab.lines:
                latest.pop(mark, None)
            name = self._context.name(cell)
            if mark not in latest or fold(name) in latest[mark].players:
                if mark in latest and own[0]:
                    self._context.warn(cell.problem("name_again"))
                date = self._cell(line, "date")
                carried = games[-1].date if games and not (own[0] or own[1]) else None
                games.append(_Game(self._rules(line), own[2][:200], date if date.text else carried))
                latest[mark] = games[-1]
            game = latest[mark]
            game.players[fold(name) or f" {line}"] = self._player(line, name, game.rules)
        return [Found(game.rules, tuple(game.players.values()), game.title, game.date) for game in games]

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
        if (
            rules := self._defined.get(cell.text)
            or self._context.rules_named(cell.text)
            or self._context.rules
        ):
            return rules
        raise cell.problem("rules_not_defined")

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

    def _player(self, line: int, name: str, rules: RuleSet) -> PaperPlayer:
        tab, context, total = self._tab, self._context, self._cell(line, "total")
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


def _bare(text: str) -> str:
    """`Libre · 1` and `libre 1` are the same heading."""
    return fold(text[:200].replace("·", " "))
