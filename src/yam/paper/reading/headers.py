"""Reading what stands above a grid: whose each column is, which column it is, and of which game."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field

from yam.paper.reading.blocks import Block
from yam.paper.reading.context import Context
from yam.paper.reading.tabs import Cell
from yam.paper.reading.values import find_date, is_value, plain
from yam.paper.reading.words import (
    announced,
    could_be_name,
    heading,
    is_bare,
    is_title,
    names_a_game,
    sum_kind,
)
from yam.rules.rulefile import USUAL_COLUMNS

_NAME_AND_COLUMN = re.compile(r"(.+?)[ :/_·(–-]+(\w+)\)?")
_COLUMN_AND_NAME = re.compile(r"(\w+)[ :/_·(–-]+(.+?)\)?")


@dataclass
class Hand:
    """One player's part of a grid."""

    block: Block
    columns: dict[int, Cell | None] = field(default_factory=dict)
    """Her columns, each with its heading if it has one."""
    name: Cell | None = None
    total_column: int | None = None
    game: tuple[Cell, ...] = ()
    """Headings such as `Partie 2` or a date, where a grid holds several games."""


class Headings:
    def __init__(self, block: Block, context: Context, previous: "Headings | None") -> None:
        self._block, self._context = block, context
        self._free = {number: dict(block.lines[number]) for number in reversed(block.above)}
        """The cells that are not yet understood, nearest line first."""
        self._scored: set[int] = self._scored_columns()
        self._names: dict[int, Cell] = {}
        """Names that share a cell with their column's heading."""
        self._totals: list[int] = []
        self.section: Cell | None = self._take_section()
        """Libre, Montée or the like, where each column of the game is a grid of its own."""
        self._labels: dict[int, Cell] = self._column_labels()
        self._games = self._game_lines()
        self._game_starts = [(line, list(line)) for line in self._games]
        self.rules = self._take_announced("rules")
        # Games that follow each other down the same columns often share the first one's headings.
        same = previous if previous and not self._labels and previous._scored == self._scored else None
        if same:
            self._labels, self._totals = same._labels, same._totals
        self.hands: list[Hand] = self._hands()
        self.section = None if self._labels else self.section
        if same and len(same.hands) == len(self.hands) and not any(hand.name for hand in self.hands):
            for hand, earlier in zip(self.hands, same.hands, strict=True):
                hand.name = earlier.name
        rest = [self._cell(n, at) for n in reversed(self._free) for at in self._free[n]]
        if block.tab.turned:
            rest += [
                self._cell(n, at) for n in block.body for at in block.lines[n] if at < block.label_column
            ]
        rest = [cell for cell in rest if not cell.text.startswith(("#", "```", "sep="))]
        self.date = next((cell for cell in rest if find_date(cell.text)), None)
        titles = [cell.text for cell in rest if not (heading(cell.text) or is_bare(cell.text))]
        self.title = next(filter(is_title, titles), titles[0] if titles else "")

    def _cell(self, line: int, column: int) -> Cell:
        return self._block.tab.cell(line, column)

    def _take(self, line: int, column: int) -> Cell:
        self._free[line].pop(column, None)
        return self._cell(line, column)

    def _beside(self, line: int) -> dict[int, str]:
        return {at: text for at, text in self._free[line].items() if at > self._block.label_column}

    def _scored_columns(self) -> set[int]:
        """The columns of scores, as against those of remarks or of reminders such as `30 points`."""
        block = self._block
        balance: Counter[int] = Counter()
        for number in block.boxes:
            for at, text in block.cells(number).items():
                is_score = text.startswith("=") or (is_value(text) and not text.endswith(("pts", "points")))
                balance[at] += 1 if is_score else 0 if is_value(text) else -1
        self._filled = Counter(at for n in block.boxes for at, t in block.cells(n).items() if is_value(t))
        self._worded = {at for at in balance if balance[at] < 0}
        return set(balance) - self._worded

    def _take_section(self) -> Cell | None:
        block = self._block
        margin = [(block.boxes[0], at) for at in block.lines[block.boxes[0]] if at < block.label_column]
        for number, line in self._free.items():
            alone = len(line) == 1 and len(self._scored) > 1
            margin += [(number, at) for at in line if alone or at <= block.label_column]
        for number, at in margin:
            text = block.lines[number][at]
            if len(text) > 1 and self._context.vocabulary.column(text):
                return self._take(number, at) if number in self._free else self._cell(number, at)
        return None

    def _column_labels(self) -> dict[int, Cell]:
        """The headings of the line that says Libre, Montée and so on, if there is one."""
        known = self._context.vocabulary.column
        for number in self._free:
            cells = {at: text for at, text in self._beside(number).items() if not sum_kind(text)}
            split = {at: self._split(text) for at, text in cells.items()}
            found = [label for _, label in split.values() if known(label)]
            # Two or three single letters are more likely the players' initials.
            sure = any(len(label) > 1 or not label.isalpha() for label in found)
            varied = len({known(label) for label in found})
            convincing = varied >= 4 or (sure and (varied > 1 or len(found) == len(cells)))
            if convincing and 2 * len(found) >= len(cells):
                self._totals = [at for at in self._beside(number) if at not in cells]
                # A word over no scores, before the last heading, is a name: `Zoé | Libre | Montée…`.
                last = max(split)
                split = {
                    at: pair for at, pair in split.items() if known(pair[1]) or self._filled[at] or at == last
                }
                taken = {at: self._take(number, at) for at in (*split, *self._totals)}
                self._names = {at: taken[at]._replace(text=name) for at, (name, _) in split.items() if name}
                return {at: taken[at]._replace(text=label) for at, (_, label) in split.items()}
        return {}

    def _split(self, text: str) -> tuple[str, str]:
        """`Zoé - Libre` is a name and a column; `Libre` is a column alone."""
        known = self._context.vocabulary.column
        if len(text) < 80 and not known(re.sub(r"[()]", " ", text)):
            for pattern, order in ((_NAME_AND_COLUMN, (1, 2)), (_COLUMN_AND_NAME, (2, 1))):
                if match := pattern.fullmatch(text):
                    name, label = match[order[0]], match[order[1]]
                    if known(label) and name[0].isalpha() and not re.match(r"(?i)(colonne|la|le|a)$", name):
                        return name, label
        return "", text

    def _game_lines(self) -> list[dict[int, Cell]]:
        """Lines that head different columns with different games or dates."""
        lines = []
        for number in self._free:
            cells = self._beside(number)
            if heading(self._block.label(number)) not in ("game", "date") or not all(
                map(is_value, cells.values())
            ):
                cells = {at: text for at, text in self._free[number].items() if names_a_game(text)}
            if len(cells) > 1 and min(cells) <= min(self._scored, default=0) and max(cells) in self._scored:
                lines.append({at: self._take(number, at) for at in cells})
        return lines

    def _game_at(self, column: int) -> tuple[Cell, ...]:
        return tuple(line[starts[bisect_right(starts, column) - 1]] for line, starts in self._game_starts)

    def _take_announced(self, kind: str) -> Cell | None:
        """`Joueur : Zoé`, in one cell or in two."""
        for number, line in self._free.items():
            places = list(line)
            for at, following in zip(places, [*places[1:], None], strict=False):
                word, rest = announced(line[at])
                if word == kind and rest:
                    return self._take(number, at)._replace(text=rest)
                if heading(line[at]) == kind and following is not None and could_be_name(line[following]):
                    return self._take(number, following)
        return None

    def _hands(self) -> list[Hand]:
        hands = self._labelled_hands() if self._labels else self._unlabelled_hands()
        for hand in hands:
            hand.game = self._game_at(max(hand.columns)) if self._games else ()
        one_player = len({tuple(cell.text for cell in hand.game) for hand in hands}) == len(hands)
        if one_player and hands and not any(hand.name for hand in hands):
            name = self._take_announced("player") or self._lone_name()
            for hand in hands:
                hand.name = name
        for at in sorted((self._scored | self._worded) - {at for hand in hands for at in hand.columns}):
            first = next(number for number in self._block.boxes if at in self._block.lines[number])
            if at not in self._totals:
                self._context.warn(self._cell(first, at).problem("column_left_out"))
        return hands

    def _lone_name(self) -> Cell | None:
        for number, line in self._free.items():
            for at, text in line.items():
                name = could_be_name(text) and not (
                    is_title(text) or sum_kind(text) or re.search(r"[\d:=]", text)
                )
                # `Anne Marie` is a name, where `Chez mamie` or `Nos scores` is a title.
                first, *others = text.split()
                if (
                    name
                    and len(others) < 2
                    and first.lower() != "chez"
                    and all(w[0].isupper() for w in others)
                ):
                    return self._take(number, at)
        return None

    def _name_line(self, columns: set[int]) -> dict[int, Cell]:
        """The line with the most names above these columns; the nearest one if several have as many."""

        def names(number: int) -> list[int]:
            announces = heading(self._block.label(number))
            if announces in ("rules", "date", "title"):
                return []
            cells = self._free[number].items()
            found = [at for at, text in cells if at in columns and not sum_kind(text) and could_be_name(text)]
            # Alone on its line, `Yam du dimanche` is a title.
            return [] if len(found) == 1 and is_title(self._free[number][found[0]]) else found

        best = max(self._free, key=lambda number: len(names(number)), default=None)
        return {} if best is None else {at: self._named(self._cell(best, at)) for at in names(best)}

    def _named(self, cell: Cell) -> Cell:
        word, rest = announced(cell.text)
        return cell._replace(text=rest) if word == "player" else cell

    def _claim(self, names: dict[int, Cell]) -> None:
        taken = {(cell.row, cell.column) for cell in names.values()}
        for number, line in self._free.items():
            for at in [at for at in names if at in line and self._cell(number, at)[1:3] in taken]:
                del line[at]

    def _labelled_hands(self) -> list[Hand]:
        labels, known = self._labels, self._context.vocabulary.column
        # A column that no rule set has is refused later if it is full of scores, and left out if not.
        half = len(self._block.boxes) / 2
        labels = {
            at: cell
            for at, cell in labels.items()
            if known(cell.text) or (self._filled[at] > half and not heading(cell.text))
        }
        columns = sorted({*labels, *(at for at in self._scored if at > min(labels))} - set(self._totals))
        names = self._names or self._name_line(set(columns))
        if len(names) > 1 and all(at in names for at in labels) and len(labels) > 1:
            self._claim(names)
            if len(names) > len(labels) or len({plain(name.text) for name in names.values()}) < len(names):
                return self._by_name(names, labels)
        hands = [Hand(self._block)]
        seen: set[str] = set()
        for at, label in labels.items():
            if (column := known(label.text) or label.text) in seen:
                hands.append(Hand(self._block))
                seen = set()
            seen.add(column)
            hands[-1].columns[at] = label
        self._share_out(hands, names if names.keys() == labels.keys() and len(labels) == len(hands) else {})
        return hands

    def _by_name(self, names: dict[int, Cell], labels: dict[int, Cell]) -> list[Hand]:
        """Every column bears a name. A heading such as Libre may then span all the players."""
        hands: list[Hand] = []
        latest: dict[str, Hand] = {}
        label = labels[min(labels)]
        for at, name in names.items():
            label = labels.get(at, label)
            hand = latest.get(plain(name.text))
            if hand is None or any(other and other.text == label.text for other in hand.columns.values()):
                hands.append(hand := Hand(self._block, name=name))
                latest[plain(name.text)] = hand
            hand.columns[at] = label
            self._context.budget.spend("cells", len(hand.columns) // 8)
        self._give_totals(hands)
        return hands

    def _share_out(self, hands: list[Hand], names: dict[int, Cell]) -> None:
        """A name may stand anywhere over its player's columns, or in the gap on their left."""
        self._give_totals(hands)
        if len(hands) == 1:
            return
        ends = [max(hand.total_column or min(hand.columns), *hand.columns) for hand in hands]
        places = {at for line in self._free.values() for at in line if at <= ends[-1]}
        names = names or self._name_line(places)
        if len(names) < 2 and min(names, default=0) <= self._block.label_column:
            return
        self._claim(names)
        for at, name in names.items():
            hands[bisect_right(ends, at - 1)].name = name

    def _give_totals(self, hands: list[Hand]) -> None:
        by_end = {max(hand.columns): hand for hand in hands}
        for at in self._totals:
            if at - 1 in by_end:
                by_end[at - 1].total_column = at

    def _unlabelled_hands(self) -> list[Hand]:
        block = self._block
        headed = {at: text for line in reversed(self._free.values()) for at, text in line.items()}
        totals = {at for n in block.body if sum_kind(block.label(n)) == "total" for at in block.cells(n)}
        columns = self._scored | {at for at in totals - self._worded if at in headed}
        if self._context.blanks == "open":
            columns |= {at for at in headed if at > block.label_column} - self._worded
        names = self._name_line(columns)
        if len(columns) > 1:
            aside = {at for at in columns if heading(headed.get(at, "")) in ("total", "aside")} - set(names)
            sparse = {at for at in columns if 2 * self._filled[at] < len(block.boxes)} - set(names)
            columns -= (aside | sparse) if names or self._games else set()
        ordered = sorted(columns)
        size = self._columns_each(ordered, names)
        hands = [Hand(block, dict.fromkeys(ordered[at : at + size])) for at in range(0, len(ordered), size)]
        if size > 1:
            self._context.warn(self._cell(block.boxes[0], ordered[0]).problem("columns_assumed"))
            self._share_out(hands, {})
        elif len(hands) > 1 or not any(map(self._announces_player, self._free.values())):
            self._claim(names)
            for hand in hands:
                hand.name = names.get(min(hand.columns))
        return hands

    def _announces_player(self, line: dict[int, str]) -> bool:
        return any(announced(text)[0] == "player" for text in line.values())

    def _columns_each(self, columns: list[int], names: dict[int, Cell]) -> int:
        """With no headings, four columns under one name, or none, are the usual four."""
        rules = self._context.rules
        size = len(rules.columns) if rules else len(USUAL_COLUMNS)
        fits = columns and len(columns) % size == 0 and len(names) <= len(columns) // size
        several_games = any(len(line) > len(columns) // size for line in self._games)
        return size if fits and not (several_games or self.section) else 1
