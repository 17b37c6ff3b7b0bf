"""Where a list has its names: over the columns, down the side, or on each line beside their totals."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import filterfalse, islice
from statistics import median
from typing import NamedTuple, TypeVar

from yam.paper.export import box_columns
from yam.paper.reading import words
from yam.paper.reading.context import Context
from yam.paper.reading.proposal import Block, Role
from yam.paper.reading.values import amount, is_score

_SAMPLE = 200
_Item = TypeVar("_Item")


def share(items: Sequence[_Item], test: Callable[[_Item], object]) -> float:
    return sum(bool(test(item)) for item in items) / len(items) if items else 0


class Survey(NamedTuple):
    """A column's heading, and its first cells on lines that hold numbers."""

    head: str
    kind: str | None
    texts: list[str]
    values: list[float]
    """Empty unless most of its cells are numbers."""
    usual: float

    @property
    def repeats(self) -> bool:
        return len(set(self.texts)) < len(self.texts)

    @classmethod
    def of(cls, head: str, texts: list[str]) -> "Survey":
        present = list(islice(filterfalse(words.is_absence, texts), _SAMPLE))
        values = [value for text in present if (value := amount(text)) is not None]
        values = values if 2 * len(values) >= len(present) else []
        return cls(head, words.list_heading(head), texts[:_SAMPLE], values, median(values or [0]))


class ListShape:
    def __init__(self, block: Block, header: int, context: Context) -> None:
        self.block, self._context = block, context
        self._survey(header)
        kinds = {column.kind for column in self.columns.values()}
        candidates = context.candidates if "player" in kinds else ()
        self.boxes = {at for one in candidates for at in box_columns(one, self.heads).values()}
        self.exported = {"game", "rules", "player", "total"} <= kinds
        self.has_boxes = self.exported or bool(self.boxes)
        self.names = self._name_columns(kinds)
        """The columns of names, if each line has its own."""

    def _survey(self, header: int) -> None:
        self.block.header = self.header = header
        self.heads = self.block.cells.get(header, {})
        texts: dict[int, list[str]] = {at: [] for at in self.block.filled_columns}
        below = (line for line in self.block.cells if line > header)
        lines = [line for line in below if any(amount(text) for text in self.block.cells[line].values())]
        self.first_line = min(lines, default=0)
        for line in lines:
            for at, text in self.block.cells[line].items():
                texts[at].append(text)
        self.columns = {at: Survey.of(self.heads.get(at, ""), own) for at, own in texts.items()}
        self.scored = {at: one for at, one in self.columns.items() if share(one.values, is_score) > 1 / 3}

    def _name_columns(self, kinds: set[str | None]) -> list[int]:
        columns, scored = self.columns.items(), self.scored.values()
        worded = {
            at: one for at, one in columns if not one.values and not all(map(words.sum_kind, one.texts))
        }
        headed = [at for at, one in worded.items() if one.kind == "player"]
        if self.exported:
            return [at for at, one in columns if one.kind == "player"]
        if any(words.names_a_game(one.head) for one in scored):
            # With a date beside each name, the list has several evenings, and cannot be turned.
            return headed if len(headed) == 1 and "date" in kinds else []
        paired = [at - 1 for at, one in self.scored.items() if one.kind == "total" and at - 1 in worded]
        winners = len(scored) == 1 and not headed and any(words.sum_kind(worded[at].head) for at in paired)
        if len(paired) > max(len(headed), 1) or winners:
            return paired
        if len(headed) == 2 and headed[1] == headed[0] + 1 and len(scored) == 1:
            # The first name, unless the surname tells more people apart.
            merits = {at: (len(set(worded[at].texts)), words.key(worded[at].head) != "nom") for at in headed}
            return [max(headed, key=merits.__getitem__)]
        again = any(worded[at].repeats for at in headed) and "total" in kinds
        if headed and (again or len(headed) > 1 or kinds & {"date", "game", "rules"} or self.boxes):
            return headed
        # Else it takes a single column of scores, which is not a player's own.
        unknown = [one.head for one in scored if not words.is_label(one.head)]
        if len(unknown) + ("total" in kinds) != 1:
            return []
        unlabelled = (at for at, one in worded.items() if not words.is_label(one.head))
        named = [at for at in unlabelled if share(worded[at].texts, words.looks_like_name) > 0.7]
        repeats = any(one.repeats for at, one in columns if at not in (*named, *self.scored))
        return headed or (named[-1:] if repeats or not any(unknown) else [])

    def face_the_names(self) -> None:
        """Turn the list if its headings look more like games than its side does."""
        block, first = self.block, min(self.scored)
        sides = [at for at, one in self.columns.items() if at < first and one.texts and not one.values]
        side = max(sides, key=lambda at: len(self.columns[at].texts), default=0)
        if not side:
            return
        down, corner = self.columns[side].texts, self.columns[side].kind
        across = [one.head for one in self.scored.values() if one.head]
        # Above 0, the names seem to be down the side.
        lean = share(across, _is_occasion) - share(down, _is_occasion) + (not across)
        if share(down, words.sum_kind) == 1:
            lean -= 0.5
        elif corner:
            lean += 0.5 if corner == "player" or share(across, words.names_a_game) == 1 else -0.5
        ways, choices = ("names_across", "names_down"), self._context.choices
        totals = [one.usual for one in self.scored.values() if not words.sum_kind(one.head)] or [0]
        way = choices.find(block.places(), ways, f"way {block.identity}")
        if not way and abs(lean) < 0.3:
            question = block.tab.cell(self.header, first).problem("names_in_doubt", other=down[0])
            answers = ("left_out", *ways) if max(totals) > 2 * min(totals) else (*ways, "left_out")
            way = choices.ask(block.notes, question, answers, block.places(), block.identity, answers[0])
        if way == "left_out":
            block.role = Role("left_out", "asked")
        elif way == "names_down" or (not way and lean > 0):
            block.cells = replace(block.tab, lines=block.cells).turned_over.lines
            block.tab = block.tab.turned_over
            del block.filled_columns, block.identity
            self._survey(side)


def _is_occasion(text: str) -> bool:
    return not (words.looks_like_name(text) or words.is_label(text)) or words.is_bare(text)
