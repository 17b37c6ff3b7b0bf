"""Finding the grids in a tab. A grid is known by its labels, wherever it stands and whichever way it runs."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from yam.paper.reading.context import Context
from yam.paper.reading.proposal import Block
from yam.paper.reading.tabs import Cells, Tab, in_bands
from yam.paper.reading.values import is_value
from yam.paper.reading.words import has_scores, heading, is_title, sum_kind

_FEWEST_WORDS = 3
_MOST_HEADER_LINES = 8
_MOST_LINES = 100


def find_grids(tab: Tab, context: Context) -> Iterator[Block]:
    finder, turned = _Finder(tab, context), _Finder(tab.turned_over, context)
    finder = turned if turned.strength > finder.strength else finder
    if not finder.label_columns and context.blanks == "open":
        return _Finder(tab, context, sparse=True).blocks()
    if finder.labels_on_the_right():
        finder = _Finder(finder.tab.mirrored(), context)
    return finder.blocks()


class _Finder:
    def __init__(self, tab: Tab, context: Context, *, sparse: bool = False) -> None:
        """A `sparse` sheet shows only the rows written so far, and has their labels in its first column."""
        self.tab = tab
        # Words tell labels from scores, which may be 1 to 6 or a dash too. Some house rules have few or none.
        rows = context.rules.rows if context.rules else ()
        worded = sum(not row.face for row in rows) if rows else _FEWEST_WORDS
        self._digits_count, self._fewest = not worded, min(_FEWEST_WORDS, worded) or len(rows)
        if sparse:
            self._digits_count, self._fewest = True, 1
        self._context, self._row = context, context.vocabulary.row
        words: dict[int, set[str]] = defaultdict(set)
        for line in tab.lines.values():
            for at, text in line.items():
                if word := self._word(text):
                    words[at].add(word)
        self.strength = max(map(len, words.values()), default=0)
        self.label_columns = {at for at, found in words.items() if len(found) >= self._fewest}
        if sparse:
            self.label_columns &= {min((min(line) for line in tab.lines.values()), default=0)}

    def labels_on_the_right(self) -> bool:
        if not self.label_columns:
            return False
        first, last = min(self.label_columns), max(self.label_columns)
        lines = [line for line in self.tab.lines.values() if self._word(line.get(last, ""))]
        scores = [at for line in lines for at, text in line.items() if is_value(text)]
        return bool(scores) and min(scores) < first and max(scores) <= last

    def blocks(self) -> Iterator[Block]:
        numbers, runs = list(self.tab.lines), self._runs()
        start = 0
        for place, (column, boxes) in enumerate(runs):
            first, last = bisect_left(numbers, boxes[0]), bisect_left(numbers, boxes[-1])
            stop = bisect_left(numbers, runs[place + 1][1][0]) if place + 1 < len(runs) else len(numbers)
            end = last + 1 + self._trailing(column, boxes[-1], numbers[last + 1 : stop])
            if end - first > _MOST_LINES:
                raise self.tab.cell(boxes[0], column).problem("too_many_sums", limit=_MOST_LINES)
            above = numbers[start:first][-_MOST_HEADER_LINES:]
            yield from self._side_by_side(column, above, numbers[first:end], boxes)
            start = end

    def _word(self, text: str) -> str | None:
        return None if is_value(text) and not self._digits_count else self._row(text)

    def _runs(self) -> list[tuple[int, list[int]]]:
        """Each grid's label column and box lines, from the top. A grid ends where a label comes again."""
        runs: list[tuple[int, list[int]]] = []
        seen: dict[str, int] = {}
        for number, line in self.tab.lines.items():
            column = next((at for at in line if at in self.label_columns), 0)
            if not column or not (row := self._row(line[column])):
                continue
            if self._heads_columns(line, column):  # Max, in the corner of his grid
                continue
            goes_on = bool(runs) and runs[-1][0] == column
            if goes_on and seen.get(row) == runs[-1][1][0] and self._is_title(column, runs[-1][1]):
                runs[-1][1].pop(0)
            elif not goes_on or row in seen:
                runs.append((column, []))
                seen = {}
            seen[row] = number
            runs[-1][1].append(number)
        return self._whole(runs)

    def _is_title(self, column: int, boxes: list[int]) -> bool:
        """Whether a run's first line, whose label has just come again, was the title Yam or the name Max."""
        line = self.tab.lines[boxes[0]]
        return self._row(line[column]) != "1" and not has_scores(_beside(line, column))

    def _heads_columns(self, line: Cells, column: int) -> bool:
        return sum(bool(self._context.vocabulary.column(text)) for text in _beside(line, column)) > 1

    def _whole(self, runs: list[tuple[int, list[int]]]) -> list[tuple[int, list[int]]]:
        """A scrap that touches a grid is a label typed twice, and stays in it to be refused. Others go."""
        joined: list[tuple[int, list[int]]] = []
        was_grid = False
        for column, boxes in runs:
            grid = self._is_grid(column, boxes)
            touches = joined and joined[-1][0] == column and joined[-1][1][-1] + 1 == boxes[0]
            scored = has_scores(_beside(self.tab.lines[boxes[0]], column))
            if touches and scored and not (grid and was_grid):
                joined[-1][1].extend(boxes)
                was_grid |= grid
            else:
                joined.append((column, boxes))
                was_grid = grid
        return [(column, boxes) for column, boxes in joined if self._is_grid(column, boxes)]

    def _is_grid(self, column: int, boxes: list[int]) -> bool:
        words = {self._word(self.tab.lines[number].get(column, "")) for number in boxes}
        return len(words - {None}) >= self._fewest

    def _trailing(self, column: int, last_box: int, following: list[int]) -> int:
        """How many of the lines after the last box are its totals, or scores that touch them."""
        count, last = 0, last_box
        for place, number in enumerate(following, 1):
            line = self.tab.lines[number]
            label, scored = line.get(column, ""), has_scores(_beside(line, column))
            kind = sum_kind(label)
            worded = any(text[0].isalpha() and not is_value(text) for text in _beside(line, column))
            summing = kind and (scored or kind in ("remark", "extra") or not worded)
            # After a gap, a label and one number are more likely a recap, such as `Zoé | 591`.
            near = number == last + 1 or (place == count + 1 and label and len(_beside(line, column)) > 1)
            # Where a sheet takes a line, its date, its game or its name may come after its boxes.
            marking = self.tab.turned and heading(label) in ("date", "game", "player") and number == last + 1
            if summing or marking or (scored and near and not (_announces(label) or self._row(label))):
                count, last = place, number
        return count

    def _side_by_side(
        self, column: int, above: list[int], body: list[int], boxes: list[int]
    ) -> Iterator[Block]:
        """One block for each column of labels that these lines hold."""
        present = {at for number in boxes for at in self.tab.lines[number] if at in self.label_columns}
        labels = sorted(at for at in present if at == column or (at > column and self._is_grid(at, boxes)))
        # What stands between one grid's scores and the next one's labels is the next one's title.
        used = sorted({at for n in boxes for at, text in self.tab.lines[n].items() if is_value(text)})
        edges = []
        for left, right in pairwise(labels):
            last_used = used[bisect_left(used, right) - 1] if used and used[0] < right else left
            edges.append(max(left, last_used) + 1 if self.tab.turned else right)
        bands = in_bands({number: self.tab.lines[number] for number in above + body}, edges)
        for at, lines in zip(labels, bands, strict=True):
            first_box = next(n for n in lines if n >= body[0] and self._row(lines[n].get(at, "")))
            yield Block("grid", self.tab, lines, at, first_box, continues=at != column)


def _beside(line: Cells, column: int) -> list[str]:
    return [text for at, text in line.items() if at > column]


def _announces(label: str) -> bool:
    """Whether numbers beside this label are a heading, as in `Partie | 1 | 2`, rather than scores."""
    return heading(label) not in (None, "total") or (is_title(label) and "ya" not in label.lower())
