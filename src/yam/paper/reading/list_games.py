"""The games of a list, going by the roles of its lines and columns. Exports take this form too."""

from itertools import product

from yam.paper.export import box_columns
from yam.paper.games import PaperPlayer
from yam.paper.reading.checking import checked_sheet, with_extra_yams
from yam.paper.reading.context import Context
from yam.paper.reading.list_parties import MARKS, Party, find_parties
from yam.paper.reading.proposal import Block, Found, Note
from yam.paper.reading.tabs import Cell
from yam.paper.reading.values import find_date, is_value, number
from yam.paper.reading.words import heading, is_absence, is_bare, is_title
from yam.rules import RuleSet, Sheet, YamError, rules_from_dict
from yam.rules.fields import parse_json
from yam.rules.sheet import EXTRA_YAMS
from yam.rules.text import fold

_MOST_RULE_SETS = 200
_MOST_CAPTIONS = 4


class ListGames:
    def __init__(self, block: Block, context: Context, usual_rules: RuleSet) -> None:
        self._block, self._context, self._usual_rules = block, context, usual_rules
        self._columns = {role.name: block.columns_of(role.name) for role in set(block.columns.values())}
        self._exported = {"game", "rules", "name"} <= self._columns.keys()
        self._heads: dict[int, Cell] = {}
        self._header = next((block.cells[line] for line in block.lines_of("heading")), {})
        self._boxes: dict[RuleSet, dict[str, int]] = {}
        self._defined: dict[str, RuleSet] = {}
        self._captions = [Cell(block.tab.name, 1, 1, block.tab.title)]
        """The titles above the next game, then the tab's name."""
        self._dated_above: Cell | None = None

    def read(self) -> list[Found]:
        block, games, after_game = self._block, [], True
        parties = {line: Party([line], {}) for line in block.lines_of("game")}
        for line in parties:
            self._define(line)
        if len(self._columns.get("name", ())) == 1 and "player" not in self._columns:
            parties = {party.lines[0]: party for party in find_parties(block, exported=self._exported)}
        for line in block.lines_of("heading", "title", "game"):
            if block.lines[line].name != "game":
                self._read_heading(line, after_game)
            elif line in parties and (game := self._read_game(parties[line])):
                games.append(game)
            after_game = block.lines[line].name == "game"
        return games

    def _read_game(self, party: Party) -> Found | None:
        if not (seats := [(line, *seat) for line in party.lines for seat in self._seats(line)]):
            return None
        game, names = self._start(party.lines), set[str]()
        for line, name, total in seats:
            if name.text and fold(name.text) in names:
                game.refuse(name.problem("label_twice"))
            if line in party.doubts:
                game.warn(name.problem(party.doubts[line]))
            names.add(fold(name.text))
            game.players.append(self._player(game, line, self._context.name(game, name), total))
        return game

    def _cells(self, lines: list[int], role: str) -> list[Cell]:
        """The first cell of each different text."""
        block, cells = self._block, dict[str, Cell]()
        for line, at in product(lines, self._columns.get(role, ())):
            if at in block.cells[line]:
                cells.setdefault(fold(block.cells[line][at]), self._context.use(block.tab.cell(line, at)))
        return list(cells.values())

    def _read_heading(self, line: int, after_game: bool) -> None:
        """A title, or the corner of the headings, holds for the games under it."""
        block = self._block
        cells = {at: block.tab.cell(line, at) for at in block.cells[line]}
        captions = list(cells.values())
        if block.lines[line].name == "heading":
            self._heads |= cells
            for at in cells.keys() - set(block.columns_of("player", "left_out")):
                self._context.use(cells[at])
            last = max(block.columns_of("player", "name"), default=0)
            margin = [cells[at] for at in cells if at < last and block.columns[at].name in MARKS]
            captions = [cell for cell in margin if is_title(cell.text) or block.tab.turned]
        if captions := self._context.past_headings(captions):
            earlier = [] if after_game else self._captions[:-1]
            self._captions = [*(earlier + captions)[-_MOST_CAPTIONS:], self._captions[-1]]
            self._dated_above = None

    def _seats(self, line: int) -> list[tuple[Cell, Cell]]:
        """Each name with its total. A blank, a dash, a 0 or a 1 says that she did not play."""
        tab, columns, seats = self._block.tab, self._columns, []
        pairs = zip(columns.get("name", ()), columns.get("total", ()), strict=False)
        typed = [(tab.cell(line, name), tab.cell(line, total)) for name, total in pairs]
        for at in columns.get("player", ()):
            name = self._heads.get(at, tab.cell(line, 0))
            typed.append((name._replace(text="") if heading(name.text) else name, tab.cell(line, at)))
        boxes = any(at in self._block.cells[line] for at in columns.get("box", ()))
        for name, total in typed:
            token = number(total.text) in (1, -1) and "rules" not in columns
            if boxes or (total.text and not (is_absence(total.text) or token)):
                seats.append((name, total))
            elif number(self._context.use(total).text) is not None or not is_value(total.text or "-"):
                absent = total.problem("zero_for_absent", name=self._context.use(name).text)
                self._context.notes.append(Note("warning", absent))
        return seats

    def _start(self, lines: list[int]) -> Found:
        block, context = self._block, self._context
        game = Found(block, block.tab.cell(lines[0], min(block.cells[lines[0]])), self._usual_rules)
        self._give_rules(game, lines)
        numbers, dates, titles = (self._cells(lines, role) for role in MARKS)
        game.number = " ".join(cell.text for cell in numbers)
        undated = [cell for cell in dates if not find_date(cell.text)]
        # In an export, a title that is a number or that holds a date is still only a title.
        exported = self._exported and bool(numbers)
        words = [cell for cell in (*numbers, *undated) if not is_bare(cell.text)]
        words = [cell for cell in titles if exported or not is_bare(cell.text)] or words
        captions = [] if exported else self._captions
        named = [context.use(cell) for cell in captions[:-1] if not is_bare(cell.text)]
        game.title = " · ".join(cell.text for cell in (*named, *words))
        if not (game.title or exported or heading(block.tab.title) or is_bare(block.tab.title)):
            game.title = block.tab.title
        dated = (cell for cell in (*numbers, *titles) if find_date(cell.text) and not exported)
        game.typed_date = next(iter(dates), None) or next(dated, None)
        if game.typed_date:
            self._dated_above = game.typed_date
        elif self._dated_above and not exported:
            if not context.choices.find(game.places, ("no_date",)):
                game.typed_date = self._dated_above
                game.warn(game.start.problem("date_from_above", date=game.typed_date.text), "no_date")
        elif caption := next((cell for cell in captions if find_date(cell.text)), None):
            game.typed_date = caption if caption is captions[-1] else context.use(caption)
        return game

    def _rules_cells(self, lines: list[int]) -> tuple[Cell | None, Cell | None]:
        """The name of these lines' rules, and their definition."""
        cells = self._cells(lines, "rules")
        name = next((cell for cell in cells if not cell.text.startswith("{")), None)
        return name, next((cell for cell in cells if cell.text.startswith("{")), None)

    def _define(self, line: int) -> None:
        name, definition = self._rules_cells([line])
        if name and definition and name.text not in self._defined:
            if len(self._defined) == _MOST_RULE_SETS:
                raise definition.problem("too_many_rule_sets", limit=_MOST_RULE_SETS)
            try:
                self._defined[name.text] = rules_from_dict(parse_json(definition.text))
            except YamError as cause:
                raise definition.problem("bad_cell", cause=cause) from None

    def _give_rules(self, game: Found, lines: list[int]) -> None:
        context, (name, _) = self._context, self._rules_cells(lines)
        named = name and (self._defined.get(name.text) or context.rules_named(name.text))
        boxed = (
            r for r in context.candidates if len(self._box_columns(r)) == len(r.boxes) + bool(r.extra_yam)
        )
        if rules := context.rules_chosen(self._block) or named or context.rules:
            game.rules = rules
        elif name:
            game.refuse(name.problem("rules_not_defined"))
        elif rules := max(boxed, key=lambda one: len(self._box_columns(one)), default=None):
            game.rules = rules
        else:
            game.warn(YamError("rules_assumed", tab=self._block.tab.name, rules=game.rules.name))

    def _box_columns(self, rules: RuleSet) -> dict[str, int]:
        if rules not in self._boxes:
            header = {at: self._header.get(at, "") for at in self._columns.get("box", ())}
            self._boxes[rules] = box_columns(rules, header) if header else {}
        return self._boxes[rules]

    def _player(self, game: Found, line: int, name: str, total: Cell) -> PaperPlayer:
        block, context, rules = self._block, self._context, game.rules
        places = self._box_columns(rules).items() if block.role.name == "games" else ()
        cells = {box: context.use(block.tab.cell(line, at)) for box, at in places if at in block.cells[line]}
        extra = cells.pop(EXTRA_YAMS, None)
        if not cells and context.blanks != "open":
            return context.total_only(game, name, total)
        sheet = with_extra_yams(game, checked_sheet(game, cells), extra, context)
        typed = number(context.use(total).text)
        if len(cells) < len(rules.boxes) and context.blanks == "struck":
            game.warn(total.problem("total_kept_alone", count=len(rules.boxes) - len(cells)))
            if typed == sheet.total:
                return PaperPlayer(name, Sheet(rules), typed)
            return context.total_only(game, name, total)
        if typed not in (None, sheet.total) and not game.faulty:
            game.warn(total.problem("sum_disagrees", computed=sheet.total))
        return PaperPlayer(name, sheet, sheet.total)
