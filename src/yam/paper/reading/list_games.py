"""The games of a list, going by the roles of its lines and columns. Exports take this form too."""

import re
import statistics
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from itertools import product

from yam.paper.export import box_columns
from yam.paper.games import PaperPlayer, total_range
from yam.paper.reading.checking import blanks_question, checked_sheet, struck_blanks, with_extra_yams
from yam.paper.reading.context import Context
from yam.paper.reading.list_parties import MARKS, Party, find_parties
from yam.paper.reading.proposal import Block, Found, Role
from yam.paper.reading.tabs import Cell
from yam.paper.reading.values import find_date, number, points
from yam.paper.reading.words import (
    announced,
    heading,
    is_absence,
    is_bare,
    is_ditto,
    is_occasion,
    name_over_scores,
    names_a_game,
)
from yam.rules import RuleSet, Sheet, YamError, built_in_rules, rules_from_dict
from yam.rules.fields import parse_json
from yam.rules.sheet import EXTRA_YAMS
from yam.rules.text import fold
from yam.table.settings import BOT_LEVELS

_MOST_RULE_SETS = 200
_MOST_CAPTIONS = 4
_LINES_FOR_THE_RULES = 20
_LIKE_THE_USUAL_TOTAL = 0.55, 1.8
_MOST_FOR_ONE_COLUMN = 400
_PARTS_OF_A_DATE = {"month": 1, "year": 2}


class ListGames:
    def __init__(self, block: Block, context: Context, played: Mapping[RuleSet, float]) -> None:
        """`played` has the rules of the file's grids, or else the club's, each with its usual total."""
        self._block, self._context, self._played = block, context, played
        self._columns = {role.name: block.columns_of(role.name) for role in set(block.columns.values())}
        self._exported = {"game", "rules", "name"} <= self._columns.keys()
        self._heads: dict[int, Cell] = {}
        self._header = block.cells.get(block.header, {})
        self._boxes: dict[RuleSet, dict[str, int]] = {}
        self._rules: dict[str, RuleSet | None] = {}
        self._chosen_rules = context.rules_chosen(block)
        self._announced_rules: RuleSet | None = None
        self._captions = [Cell(block.tab.name, 1, 1, block.tab.title)]
        """The titles above the next game, then the tab's name."""
        self._dated_above: Cell | None = None
        self._date_parts: dict[int, Cell] = {}

    def read(self) -> list[Found]:
        block, games, after_game = self._block, list[Found](), True
        parties = {line: Party([line], None) for line in block.lines_of("game")}
        for line in parties if "rules" in self._columns else ():
            self._define(line)
        if len(self._columns.get("name", ())) == 1 and "player" not in self._columns:
            found = find_parties(block, self._context.choices, exported=self._exported)
            parties = {party.lines[0]: party for party in found}
        for line, role in block.lines.items():
            if role.name in ("heading", "title") or line < block.header:
                self._read_heading(line, after_game)
            elif line in parties:
                games += filter(None, (self._read_game(parties[line], one) for one in self._totals_by_game))
            after_game = role.name == "game" or (after_game and role.name == "left_out")
        if not games and not block.notes:
            block.role = Role("left_out", "no_scores")
        return games

    @cached_property
    def _totals_by_game(self) -> list[list[int]]:
        """One name may have several totals beside it, under `Partie 1` and `Partie 2`."""
        totals = self._columns.get("total", [])
        numbered = [[at] for at in totals if names_a_game(self._header.get(at, ""))]
        return numbered if numbered and len(self._columns.get("name", ())) == 1 else [totals]

    def _read_game(self, party: Party, totals: list[int]) -> Found | None:
        if not (seats := [(line, *seat) for line in party.lines for seat in self._seats(line, totals)]):
            return None
        context, names = self._context, set[str]()
        game = self._start(party.lines, seats)
        if len(self._totals_by_game) > 1:
            game.start, game.number = seats[0][2], self._header[totals[0]]
        for line, name, total in seats:
            # A word or a token point, where a total should be.
            unsure = number(total.text) in (1, -1) or not re.search(r"[\d#=]", total.text)
            if unsure and not self._exported and not self._has_boxes(line):
                question = total.problem("did_she_play", name=name.text)
                context.ask(game, question, "absent", "left_out")
                continue
            if name.text and fold(name.text) in names:
                game.refuse(name.problem("label_twice"))
            names.add(fold(name.text))
            game.players.append(self._player(game, line, context.name(game, name), total))
        if party.name_again:
            context.ask(game, party.name_again.problem("name_again"), "new_game", "left_out")
        game.left_out |= not game.players
        return game

    def _cells(self, lines: list[int], role: str) -> list[Cell]:
        """The first cell of each different text."""
        block, cells = self._block, dict[str, Cell]()
        for line, at in product(lines, self._columns.get(role, ())):
            if at in block.cells[line] and block.cells[line][at] not in cells:
                cells[block.cells[line][at]] = block.tab.cell(line, at)
        return list(cells.values())

    def _read_heading(self, line: int, after_game: bool) -> None:
        """A title holds for the games under it, and so does a date or an occasion among the headings."""
        block = self._block
        cells = {at: block.tab.cell(line, at) for at in block.cells[line]}
        captions = list(cells.values())
        word, rest = announced(" : ".join(cell.text.rstrip(" :") for cell in captions))
        if block.lines[line].name == "heading":
            self._heads |= cells
            last = max(block.columns_of("player", "name"), default=0)
            margin = [cells[at] for at in cells if at < last and block.columns[at].name in MARKS]
            captions = [cell for cell in margin if names_a_game(cell.text) or is_occasion(cell.text)]
        elif word == "rules":
            self._announced_rules, captions = self._context.rules_named(rest), []
        captions = [cell for cell in captions if not heading(cell.text)]
        if captions and block.lines[line].name != "left_out":
            earlier = [] if after_game else self._captions[:-1]
            self._captions = [*(earlier + captions)[-_MOST_CAPTIONS:], self._captions[-1]]
            self._dated_above = None

    def _seats(self, line: int, totals: list[int]) -> list[tuple[Cell, Cell]]:
        """Each name with its total. A blank, a dash, a 0 or `absent` says that she did not play."""
        tab, columns = self._block.tab, self._columns
        pairs = zip(columns.get("name", ()), totals, strict=False)
        typed = [(tab.cell(line, name), tab.cell(line, total)) for name, total in pairs]
        for at in columns.get("player", ()):
            name = self._heads.get(at, tab.cell(line, 0))
            text = "" if heading(name.text) else name_over_scores(name.text)
            typed.append((name._replace(text=text), tab.cell(line, at)))
        if self._has_boxes(line) or self._exported:
            return [seat for seat in typed if self._has_boxes(line) or number(seat[1].text) is not None]
        return [(name, total) for name, total in typed if total.text and not is_absence(total.text)]

    def _has_boxes(self, line: int) -> bool:
        return any(at in self._block.cells[line] for at in self._columns.get("box", ()))

    def _start(self, lines: list[int], seats: list[tuple[int, Cell, Cell]]) -> Found:
        block, context = self._block, self._context
        game = Found(block, block.tab.cell(lines[0], min(block.cells[lines[0]])), context.candidates[0])
        game.typed = tuple(f"{fold(name.text)} {context.as_typed(total)}" for _, name, total in seats)
        numbers, dates, titles = (self._cells(lines, role) for role in MARKS)
        game.number = " ".join(cell.text for cell in numbers)
        # In an export, a title that is a number or that holds a date is still only a title.
        game.exported = self._exported and bool(numbers)
        game.hinted = bool(self._cells(lines, "hints"))
        occasions = [cell for cell in dates if is_occasion(cell.text) and not find_date(cell.text)]
        words = [cell for cell in (*numbers, *occasions) if not is_bare(cell.text)]
        words = [cell for cell in titles if game.exported or not is_bare(cell.text)] or words
        captions = [] if game.exported else self._captions
        named = [cell for cell in captions[:-1] if not is_bare(cell.text) or not find_date(cell.text)]
        game.title = " · ".join(cell.text for cell in (*named, *words))
        if not (game.title or game.exported or heading(block.tab.title) or is_bare(block.tab.title)):
            game.title = block.tab.title
        dated = (cell for cell in (*numbers, *titles) if find_date(cell.text) and not game.exported)
        dittos = [cell for cell in dates if is_ditto(cell.text) and self._dated_above]
        own = [cell for cell in dates if cell not in (*occasions, *dittos)]
        game.typed_date = self._whole_date(own) or next(dated, None)
        game.other_dates = [cell for cell in own if find_date(cell.text)][1:]
        if game.typed_date:
            self._dated_above = game.typed_date
        elif self._dated_above and not (game.exported or occasions):
            # A numbered game goes on with the evening above it.
            question = game.start.problem("date_from_above", date=self._dated_above.text)
            answers = "date_above", "no_date", "left_out"
            if numbers or dittos or context.ask(game, question, *answers) == "date_above":
                game.typed_date = self._dated_above
        else:
            game.typed_date = next((cell for cell in captions if find_date(cell.text)), None)
        self._give_rules(game, lines)
        return game

    def _whole_date(self, cells: list[Cell]) -> Cell | None:
        """The day, the month and the year may each have a column. The last two need only be typed once."""
        if not cells or any(find_date(cell.text) for cell in cells):
            return next((cell for cell in cells if find_date(cell.text)), None)

        def order(cell: Cell) -> int:
            at = cell.row if self._block.tab.turned else cell.column
            return _PARTS_OF_A_DATE.get(heading(self._header.get(at, "")) or "", 0)

        shortest = min(map(order, cells))
        above = [cell for part, cell in self._date_parts.items() if part > shortest]
        typed = set(map(order, cells))
        cells = [*cells, *(cell for cell in above if order(cell) not in typed)]
        self._date_parts = {order(cell): cell for cell in cells}
        parts = [cell.text for cell in sorted(cells, key=order)]
        return cells[0]._replace(text=(" " if any(map(str.isalpha, "".join(parts))) else "/").join(parts))

    def _rules_cells(self, lines: list[int]) -> tuple[Cell | None, Cell | None]:
        """The name of these lines' rules, and their definition."""
        cells = self._cells(lines, "rules")
        name = next((cell for cell in cells if not cell.text.startswith("{")), None)
        return name, next((cell for cell in cells if cell.text.startswith("{")), None)

    def _define(self, line: int) -> None:
        name, definition = self._rules_cells([line])
        if name and definition and name.text not in self._rules:
            if len(self._rules) == _MOST_RULE_SETS:
                raise definition.problem("too_many_rule_sets", limit=_MOST_RULE_SETS)
            try:
                self._rules[name.text] = rules_from_dict(parse_json(definition.text))
            except YamError as cause:
                raise definition.problem("bad_cell", cause=cause) from None

    def _give_rules(self, game: Found, lines: list[int]) -> None:
        context, (name, _) = self._context, self._rules_cells(lines)
        if name and name.text not in self._rules:
            self._rules[name.text] = context.rules_named(name.text)
        named = self._rules[name.text] if name else self._announced_rules
        if rules := self._chosen_rules or named or context.rules:
            game.rules = rules
        elif name:
            game.refuse(name.problem("rules_not_defined"))
        else:
            game.rules = self._rules_of_the_table

    @cached_property
    def _rules_of_the_table(self) -> RuleSet:
        """Its boxes tell them, or the only rules that are played, if its totals are like theirs."""
        block, known = self._block, self._context.candidates
        boxed = [one for one in known if len(self._box_columns(one)) == len(one.boxes) + bool(one.extra_yam)]
        if boxed:
            return max(boxed, key=self._legal_boxes)
        cells = product(block.lines_of("game"), block.columns_of("player", "total"))
        totals = [total for line, at in cells if (total := number(block.cells[line].get(at, "")))]
        usual, (low, high) = statistics.median(totals or [0]), _LIKE_THE_USUAL_TOTAL
        fitting = [rules for rules, theirs in self._played.items() if low * theirs <= usual <= high * theirs]
        if len(self._played) == len(fitting) == 1:
            return fitting[0]
        likely = built_in_rules("classique" if usual < _MOST_FOR_ONE_COLUMN else "reines")
        offered = sorted([*fitting, likely, *known], key=lambda rules: int(usual) not in total_range(rules))
        question = YamError("rules_needed", tab=block.tab.name, usual=int(usual))
        return self._context.ask_rules(block, question, offered, block.identity)

    def _legal_boxes(self, rules: RuleSet) -> int:
        columns, lines = self._box_columns(rules), self._block.lines_of("game")[:_LINES_FOR_THE_RULES]
        typed = (
            (box, self._block.cells[line].get(columns[box.name], "")) for box in rules.boxes for line in lines
        )
        return sum(points(text) in box.row.possible_points for box, text in typed)

    def _box_columns(self, rules: RuleSet) -> dict[str, int]:
        if rules not in self._boxes:
            header = {at: self._header.get(at, "") for at in self._columns.get("box", ())}
            self._boxes[rules] = box_columns(rules, header) if header else {}
        return self._boxes[rules]

    def _player(self, game: Found, line: int, name: str, total: Cell) -> PaperPlayer:
        player, levels = self._sheet(game, line, name, total), self._cells([line], "bot")
        bot = next((level for level in BOT_LEVELS if levels and level == levels[0].text), None)
        if levels and not bot:
            game.refuse(levels[0].problem("not_a_bot", levels=BOT_LEVELS))
        return replace(player, bot=bot) if bot else player

    def _sheet(self, game: Found, line: int, name: str, total: Cell) -> PaperPlayer:
        block, context, rules = self._block, self._context, game.rules
        places = self._box_columns(rules).items() if block.role.name == "games" else ()
        cells = {box: block.tab.cell(line, at) for box, at in places if at in block.cells[line]}
        extra = cells.pop(EXTRA_YAMS, None)
        if not cells and context.blanks != "open":
            return context.total_only(game, name, total)
        blanks = [(box, at) for box, at in places if box not in cells and box != EXTRA_YAMS]
        boxes = cells | {box: block.tab.cell(line, at) for box, at in blanks}
        struck = {} if game.exported else struck_blanks(game, boxes, context)
        cells |= {box: cell._replace(text="0") for box, cell in struck.items()}
        sheet, typed = with_extra_yams(game, checked_sheet(game, cells), extra, context), number(total.text)
        if len(cells) < len(rules.boxes) and context.blanks == "struck" and not game.faulty:
            game.warn(total.problem("total_kept_alone", count=len(rules.boxes) - len(cells)))
            if typed == sheet.total:
                return PaperPlayer(name, Sheet(rules), typed)
            return context.total_only(game, name, total)
        if struck and typed != sheet.total and not game.faulty:
            context.ask(game, blanks_question(struck), "struck", "left_out")
        if typed not in (None, sheet.total) and not game.faulty:
            question = total.problem("sum_disagrees", computed=sheet.total)
            if context.ask(game, question, "boxes", "totals", "left_out") == "totals":
                return context.total_only(game, name, total)
        return PaperPlayer(name, sheet, sheet.total)
