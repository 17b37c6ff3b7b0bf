"""Whose each column of a grid is, going by the roles of its lines and columns."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from functools import cached_property

from yam.paper.reading.choices import Note
from yam.paper.reading.context import Context
from yam.paper.reading.grid_roles import game_headings, names_on, split_heading
from yam.paper.reading.proposal import Block
from yam.paper.reading.tabs import Cell
from yam.paper.reading.values import find_date, plain, points
from yam.paper.reading.words import (
    announced,
    heading,
    is_bare,
    is_comment,
    is_no_day_of_play,
    is_occasion,
    is_title,
    names_a_game,
    sum_kind,
)
from yam.rules import built_in_rules


@dataclass(eq=False)
class Strip:
    """One column of boxes, with its heading if it has one."""

    block: Block
    at: int
    label: Cell | None

    def cell(self, line: int) -> Cell:
        return self.block.tab.cell(line, self.at)

    @cached_property
    def boxes(self) -> list[Cell]:
        return [self.cell(line) for line in self.block.box_labels]

    @cached_property
    def scores(self) -> list[Cell]:
        """Its boxes, less those that are blank or struck."""
        return [cell for cell in self.boxes if cell.text and points(cell.text) != 0]


@dataclass
class Hand:
    """One player's part of a game."""

    game: tuple[Cell, ...]
    """Headings such as `Partie 2` or a date, where a grid holds several games."""
    name: Cell | None = None
    strips: list[Strip] = field(default_factory=list)
    total: Strip | None = None

    @property
    def scores(self) -> list[Cell]:
        return [cell for strip in self.strips for cell in strip.scores]


class Headings:
    """What stands above a grid. Grids down the same columns often share the first one's."""

    def __init__(self, block: Block, context: Context, previous: "Headings | None") -> None:
        self.block, self._context = block, context
        self._columns: list[int] = block.columns_of("player")
        self._taken: set[tuple[int, int]] = set()
        self._labels: dict[int, Cell] = {}
        self._names: dict[int, Cell] = {}
        for line in block.lines_of("column"):
            self._read_labels(line)
        self.section = None if self._labels else self._section()
        """Libre, Montée or the like, where each column of the game is a grid of its own."""
        for line in [] if self._names else block.lines_of("player") or block.lines_of("column"):
            self._names |= self._names_for_players(line)
        if previous and not self._labels and previous._columns == self._columns:
            self._labels, self._names = previous._labels, self._names or previous._names
        self.hands = self._hands()
        self.rules = self._rules(self._above())
        words = [cell for cell in self._above() if not (heading(cell.text) or is_comment(cell.text))]
        dates = [cell for cell in words if find_date(cell.text)]
        self.dates = [cell for cell in dates if not is_no_day_of_play(cell.text)] or dates
        self.date = next(iter(self.dates), None)
        titles = [cell for cell in words if not is_bare(cell.text) and not self._heads_the_labels(cell)]
        self.title = max(titles, key=lambda cell: is_title(cell.text), default=None)

    def _take(self, cell: Cell) -> Cell:
        """What is a name or a heading can no longer be a title."""
        self._taken.add((cell.row, cell.column))
        return cell

    def _heads_the_labels(self, cell: Cell) -> bool:
        """As `Liste des figures` does, in the corner. An occasion or a date there is a title."""
        corners = (
            self.block.tab.cell(n, self.block.label_column) for n in self.block.lines_of("player", "column")
        )
        return cell in corners and not (names_a_game(cell.text) or is_occasion(cell.text))

    def _above(self) -> list[Cell]:
        """In a grid that was turned, titles stand in the margin."""
        block, lines = self.block, self.block.lines_of("title", "date", "player", "column", "game")
        kept_out = {at for at in block.columns_of("left_out") if self._has_boxes(at)}
        if block.tab.turned:  # These lie under the grid.
            last = max(self._columns, default=None)
            kept_out |= {at for at in block.columns if last and at > last}
        places = [(line, at) for line in lines for at in block.cells[line] if at not in kept_out]
        for line in block.cells if block.tab.turned else ():
            places += [(line, at) for at in block.cells[line] if at < block.label_column]
        cells = (block.tab.cell(*place) for place in places)
        return [cell for cell in cells if (cell.row, cell.column) not in self._taken]

    def _has_boxes(self, at: int) -> bool:
        block = self.block
        return at > block.label_column and any(at in block.cells[line] for line in block.box_labels)

    def _read_labels(self, line: int) -> None:
        for at, text in self.block.beside(line).items():
            cell = self.block.tab.cell(line, at)
            if self.block.columns[at].name == "player":
                name, label = split_heading(self._take(cell).text, self._context.vocabulary)
                self._labels[at] = cell._replace(text=label)
                self._names |= {at: cell._replace(text=name)} if name else {}
            elif sum_kind(text):
                self._take(cell)

    def _section(self) -> Cell | None:
        block = self.block
        margin = [block.tab.cell(block.first_box, at) for at in block.cells[block.first_box]]
        for cell in (*margin[:1], *self._above()):
            if len(cell.text) > 1 and self._context.vocabulary.column(cell.text):
                return self._take(cell)
        return None

    def _names_for_players(self, line: int) -> dict[int, Cell]:
        names, labelled = names_on(self.block, line, self._context), self.block.lines[line].name == "column"
        own = {at for at in names if self.block.columns[at].name == "player"}
        others = {at for at in names.keys() - own if self._has_boxes(at)}
        return {at: cell for at, cell in names.items() if at not in others and not (labelled and at in own)}

    def _rules(self, cells: list[Cell]) -> Cell | None:
        """`Règles : complexe`, in one cell or in two."""
        for cell, following in zip(cells, [*cells[1:], None], strict=False):
            word, rest = announced(cell.text)
            if word == "rules" and rest:
                return self._take(cell)._replace(text=rest)
            if heading(cell.text) == "rules" and following:
                return self._take(following)
        return None

    def _hands(self) -> list[Hand]:
        """A player's columns run on until a heading comes again."""
        block, context, label = self.block, self._context, self.section
        games = [list(game_headings(block, line).items()) for line in block.lines_of("game")]
        size = self._columns_each(max(map(len, games), default=0))
        owners = {at: plain(self._names[at].text) for at in self._columns if at in self._names}
        if len(owners) < len(self._columns) or len(set(owners.values())) == len(self._labels) == len(owners):
            owners = {}  # Only where names come again over the columns may players alternate.
        hands: list[Hand] = []
        latest: dict[str, tuple[Hand, set[object]]] = {}
        for place, at in enumerate(self._columns):
            label, owner = self._labels.get(at, label), owners.get(at, "")
            kind = (context.vocabulary.column(label.text) or label.text) if label else place % size
            if owner not in latest or kind in latest[owner][1]:
                over = (row[max(bisect_right(row, at, key=lambda x: x[0]) - 1, 0)] for row in games if row)
                name = self._names[at] if owners else None
                hands.append(Hand(tuple(self._take(cell) for _, cell in over), name))
                latest[owner] = hands[-1], set()
            hand, kinds = latest[owner]
            kinds.add(kind)
            if owners:
                self._take(self._names[at])
            hand.strips.append(Strip(block, at, label))
            if at + 1 in block.columns and block.columns[at + 1].name == "total":
                hand.total = Strip(block, at + 1, None)
        if hands and not owners:
            self._share_names(hands)
        for hand in hands:
            hand.name = hand.name and self._take(hand.name)
        return hands

    def _columns_each(self, games: int) -> int:
        """With no headings, four columns under one name, or none, are the usual four."""
        rules = self._context.rules_chosen(self.block) or self._context.rules
        size = len(rules.columns) if rules else len(built_in_rules("reines").columns)
        players, spare = divmod(len(self._columns), size)
        named = max(games, sum(at > self.block.label_column for at in self._names))
        if size == 1 or self._labels or self.section or spare or named > players or not players:
            return 1
        first = self.block.tab.cell(self.block.first_box, self._columns[0])
        if rules or self._names:
            self.block.notes.append(Note("warning", first.problem("columns_assumed")))
            return size
        asked = first.problem("columns_in_doubt"), ("together", "apart"), self.block.places(), ""
        return size if self._context.choices.ask(self.block.notes, *asked) == "together" else 1

    def _share_names(self, hands: list[Hand]) -> None:
        """A name may stand anywhere over its player's columns, or in the gap on their left."""
        names = sorted(self._names.items(), key=lambda pair: pair[0] not in self._columns)
        if len({tuple(cell.text for cell in hand.game) for hand in hands}) == len(hands) and len(names) == 1:
            for hand in hands:  # One player's card, perhaps of several games.
                hand.name = names[0][1]
        elif len(hands) == 1 or max(self._names, default=0) > self.block.label_column:
            ends = [hand.strips[-1].at for hand in hands]
            for at, name in names:
                if (place := bisect_left(ends, at)) < len(hands):
                    hands[place].name = hands[place].name or name
