"""The role of each line and column of a grid."""

import re
from collections import Counter
from functools import lru_cache

from yam.paper.reading.context import Context
from yam.paper.reading.proposal import Block, Role
from yam.paper.reading.tabs import Cell
from yam.paper.reading.values import amount, find_date, is_value
from yam.paper.reading.words import (
    Vocabulary,
    announced,
    could_be_name,
    has_scores,
    heading,
    is_title,
    looks_like_name,
    names_a_game,
    sum_kind,
    usual_row,
)

_NAME_AND_COLUMN = re.compile(r"(?P<name>.+?)[ :/_·(–-]+(?P<label>\w+)\)?")
_COLUMN_AND_NAME = re.compile(r"(?P<label>\w+)[ :/_·(–-]+(?P<name>.+?)\)?")


@lru_cache(maxsize=4096)
def split_heading(text: str, vocabulary: Vocabulary) -> tuple[str, str]:
    """`Zoé - Libre` is a name and a column; `Libre` is a column alone."""
    known = vocabulary.column
    if len(text) < 80 and not known(re.sub(r"[()]", " ", text)):
        for match in filter(None, (_NAME_AND_COLUMN.fullmatch(text), _COLUMN_AND_NAME.fullmatch(text))):
            name, label = match["name"], match["label"]
            if known(label) and name[0].isalpha() and not re.match(r"(?i)(colonne|la|le|a)$", name):
                return name, label
    return "", text


def names_on(block: Block, line: int, context: Context) -> dict[int, Cell]:
    names = {}
    for at, typed in block.cells[line].items():
        word, text = announced(typed)
        column = context.vocabulary.column(text) and (len(text) > 1 or block.lines[line].name == "column")
        if word in (None, "player") and could_be_name(text) and not (sum_kind(text) or column):
            names[at] = block.tab.cell(line, at)._replace(text=text if word else typed)
    # In the corner, `Yam` is a title.
    return {at: cell for at, cell in names.items() if at > block.label_column or not is_title(cell.text)}


class GridRoles:
    def __init__(self, block: Block, context: Context) -> None:
        self._block, self._context = block, context
        self._above = [line for line in reversed(block.cells) if line < block.first_box]
        block.lines = {line: self._by_label(line) for line in block.cells}
        self._boxes = block.lines_of("box")
        boxes = [cell for line in self._boxes for cell in block.beside(line).items()]
        self._filled = Counter(at for at, text in boxes if is_value(text))
        balance: Counter[int] = Counter()
        for at, text in boxes:  # A reminder such as `30 points` counts neither way.
            is_score = text.startswith("=") or (is_value(text) and not text.endswith(("pts", "points")))
            balance[at] += 1 if is_score else 0 if is_value(text) else -1
        self._worded = {at for at in balance if balance[at] < 0}
        self._scored = set(balance) - self._worded

    def give(self) -> None:
        block = self._block
        if line := next(filter(self._heads_columns, self._above), None):
            block.lines[line] = Role("column", "labels")
        for line in self._above:
            if block.lines[line].reason != "heading" and self._heads_games(line):
                block.lines[line] = Role("game", "labels")
        line = max(self._above, key=self._weight_of_names, default=None)
        is_free = line and block.lines[line].name != "column" and not block.lines_of("player")
        if line and is_free and self._weight_of_names(line):
            block.lines[line] = Role("player", "names")
        self._context.choose(block)
        self._give_columns()
        self._context.choose(block)

    def _by_label(self, line: int) -> Role:
        block = self._block
        label, cells = block.label(line), block.beside(line)
        kind, scored = sum_kind(label), has_scores(cells.values())
        if block.tab.turned and cells and (marked := heading(label)) in ("date", "game", "player"):
            return Role("player" if marked == "player" else "game", "heading")
        if line < block.first_box:
            if scored and heading(label) in (None, "total") and not is_title(label):
                under = (block.cells.get(one, {}) for one in range(line + 1, block.first_box))
                unknown_row = label and not kind and all(has_scores(one.values()) for one in under)
                if unknown_row:
                    return Role("sum", "unknown")
                # Down the side of sheets that take a line each, numbers may tell the games apart.
                return Role("left_out", "stray", "number_in_doubt" if block.tab.turned and not kind else "")
            dated = any(map(find_date, block.cells[line].values()))
            return Role("date", "dates") if dated else Role("title", "words")
        if self._context.vocabulary.row(label):
            return Role("box", "labels")
        if kind == "extra":  # Even a blank one tells the rules.
            return Role(kind, "labels")
        if kind == "remark" or not cells or any(cells == block.beside(above) for above in self._above):
            return Role("left_out", "remark")
        if kind:
            return Role(kind if kind == "total" else "sum", "labels")
        if any(map(is_value, cells.values())):
            return Role("sum", "unknown" if label else "unlabelled")
        return Role("left_out", "words")

    def _labels(self, line: int) -> dict[int, str]:
        cells = self._block.beside(line).items()
        return {
            at: split_heading(text, self._context.vocabulary)[1] for at, text in cells if not sum_kind(text)
        }

    def _heads_columns(self, line: int) -> bool:
        """Whether it says Libre, Montée and so on. One such word over several players is a grid's title."""
        known, labels = self._context.vocabulary.column, self._labels(line)
        found = [label for label in labels.values() if known(label)]
        # Two or three single letters are more likely the players' initials.
        sure = any(len(label) > 1 or not label.isalpha() for label in found)
        varied = len(set(map(known, found)))
        convincing = varied >= 4 or (sure and (varied > 1 or len(found) == len(labels)))
        title = len(self._block.cells[line]) == 1 and len(self._scored) > 1
        return convincing and 2 * len(found) >= len(labels) and not title

    def _heads_games(self, line: int) -> bool:
        places = list(game_headings(self._block, line))
        return len(places) > 1 and places[0] <= min(self._scored, default=0) and places[-1] in self._scored

    def _weight_of_names(self, line: int) -> float:
        """Several names beat one that is announced, which beats one over scores, which beats one apart."""
        block, corner = self._block, heading(self._block.label(line))
        if block.lines[line].name not in ("title", "date", "column") or corner in ("rules", "date", "title"):
            return 0
        names = names_on(block, line, self._context)
        if block.lines[line].name == "column":
            names = {at: cell for at, cell in names.items() if not self._filled[at]}
        labels = [label for above in block.lines_of("column") for label in self._labels(above).values()]
        one_player = len(self._scored) <= len(set(labels)) == len(labels) > 0
        if len(names) > 1 and not one_player:
            return len(names) + len(self._scored & set(names))
        if names and "player" in (corner, *(announced(text)[0] for text in block.cells[line].values())):
            return 1.5
        over_scores = (cell for at, cell in names.items() if at in self._scored and not labels)
        alone = any(looks_like_name(cell.text) for cell in names.values())
        return 1.2 if any(not is_title(cell.text) for cell in over_scores) else alone

    def _is_perfect(self, at: int) -> bool:
        """Five of each face, as in a column that recalls the most that each row gives."""
        typed = [self._block.cells[line].get(at) for line in self._boxes[:6]]
        return typed == [str(5 * face) for face in range(1, 7)]

    def _give_columns(self) -> None:
        block, context = self._block, self._context
        labels = {at: text for line in block.lines_of("column") for at, text in self._labels(line).items()}
        names = {at for line in block.lines_of("player") for at in names_on(block, line, context)}
        headed = {at: text for line in reversed(self._above) for at, text in block.beside(line).items()}
        totalled = {at for line in block.lines_of("total") for at in block.beside(line)}
        others_named = len(self._scored) > 1 and bool(names or block.lines_of("game"))

        def role(at: int) -> Role:
            text, full = headed.get(at, ""), 2 * self._filled[at] > len(self._boxes)
            if at == block.label_column:
                return Role("heading", "labels")
            if at < block.label_column:
                return Role("left_out", "remark")
            if at in labels:  # A column that no rule set has is refused later if it is full of scores.
                known = context.vocabulary.column(labels[at]) or (full and not heading(labels[at]))
                return Role("player", "labels") if known else Role("left_out", "stray")
            if sum_kind(text) and (labels or others_named) and at not in names:
                return Role("total", "labels") if labels else Role("left_out", "summary")
            if usual_row(text) == "plus" and self._is_perfect(at):
                return Role("left_out", "remark", "player_in_doubt")
            if at in names and at in self._worded and looks_like_name(text):
                decimals = any(amount(block.cells[line].get(at, "")) for line in self._boxes)
                return Role("left_out", "words", "player_in_doubt") if decimals else Role("player", "names")
            if at in self._worded:
                return Role("left_out", "words")
            if labels:
                playing = at > min(labels) and at in self._scored and self._scored <= names
            elif at in self._scored:
                playing = at in names or not others_named or (full and heading(text) != "aside")
            else:
                playing = at in names or (bool(text) and (at in totalled or context.blanks == "open"))
            if playing:
                return Role("player", "scores")
            return Role("left_out", "stray") if at in self._scored else Role("total", "unlabelled")

        block.columns = {at: role(at) for at in block.filled_columns}


def game_headings(block: Block, line: int) -> dict[int, Cell]:
    """`Partie 1` and `Partie 2`, dates, or `Partie | 1 | 2`."""
    cells = block.beside(line)
    numbered = heading(block.label(line)) in ("game", "date") and all(map(is_value, cells.values()))
    if not (numbered or block.lines[line].reason in ("chosen", "asked", "heading")):
        cells = {at: text for at, text in block.cells[line].items() if names_a_game(text)}
    return {at: block.tab.cell(line, at) for at in cells}
