"""Cutting what is not a grid into lists: at each new line of headings, and between lists side by side."""

from collections.abc import Iterator
from dataclasses import replace

from yam.paper.reading.context import Context
from yam.paper.reading.list_shape import ListShape
from yam.paper.reading.proposal import Block
from yam.paper.reading.tabs import Cells, Tab, in_bands
from yam.paper.reading.values import amount, counts_up, find_date, is_score
from yam.paper.reading.words import heading, is_absence, list_heading, looks_like_name, sum_kind


def find_lists(tab: Tab, context: Context) -> Iterator[ListShape]:
    """Between them, they hold every cell of the tab."""
    for band in _side_by_side(tab):
        lines = list(band)
        numbers = [_numbers(cells) for cells in band.values()]
        start = header = first = 0  # `first` is the place after the latest line of numbers.
        follows = False
        for place, line in enumerate(lines):
            below = next(filter(None, numbers[place + 1 : place + 4]), [])
            first = place + 1 if numbers[place] else first
            if numbers[place] or not _heads(band[line], below, band.get(header)):
                continue
            touches = len(band.get(line - 1, ())) > 1
            if header and touches and _goes_on(band[line], band[header], has_scores=first > start):
                continue
            if first > start:
                block = Block("list", tab, {n: band[n] for n in lines[start:first]}, continues=follows)
                yield ListShape(block, header, context)
                start, follows = first, touches and _same_margin(band[line], band.get(header, {}))
            elif header and all(_is_unit(t) or band[header].get(at) == t for at, t in band[line].items()):
                continue
            header = line
        block = Block("list", tab, {n: band[n] for n in lines[start:]}, continues=follows)
        yield ListShape(block, header, context)


def _same_margin(one: Cells, other: Cells) -> bool:
    """Whether both lines of headings start with `Date`, or both with `Partie`."""
    kinds = {heading(next(iter(cells.values()), "")) for cells in (one, other)}
    return kinds in ({"date"}, {"game"})


def _is_unit(text: str) -> bool:
    """`Score` and `Rang` under each name do not replace the names."""
    return bool(sum_kind(text)) or heading(text) in ("total", "aside")


def _numbers(cells: Cells) -> list[int]:
    """The columns of a line's numbers, unless they number games or years as a heading would."""
    found = {at: value for at, text in cells.items() if (value := amount(text)) is not None}
    values = list(found.values())
    return [] if counts_up(values) and not is_score(values[0]) and len(cells) <= len(found) + 2 else [*found]


def _heads(cells: Cells, below: list[int], current: Cells | None) -> bool:
    """Whether it has words over the numbers below. Inside a list, it must also not be one of that list's."""
    over = [cells[at] for at in below if at in cells and not is_absence(cells[at])]
    first = next(iter(cells.values()))
    if current:
        winners = sum_kind(first) == "remark" and len(over) == len(cells) - 1
        names = all(text[0].isupper() and looks_like_name(text) for text in over if text != first)
        no_game = find_date(first) and not names
        if cells == current or winners or no_game:
            return False
    if len(cells) == 1:
        return len(over) == len(below) == 1
    return bool(over) and (2 * len(over) >= len(below) or "total" in map(list_heading, over))


def _goes_on(cells: Cells, current: Cells, *, has_scores: bool) -> bool:
    """Whether words right under a list are its own, as in `Zoé | forfait`. New headings would say so."""
    if any(heading(text) or text in current.values() for text in cells.values()):
        return False
    kinds = set(map(list_heading, current.values()))
    dated = "date" in kinds and any(map(find_date, cells.values()))
    return has_scores or dated or {"player", "total"} <= kinds


def _side_by_side(tab: Tab) -> list[dict[int, Cells]]:
    """Another list starts with a margin of its own, after an empty column or with a second Date."""
    columns = replace(tab, lines=dict(list(tab.lines.items())[:200])).turned_over.lines
    scored = [at for at, cells in columns.items() if any(is_score(amount(text)) for text in cells.values())]
    edges: list[int] = []
    dated = has_scores = False
    for at, cells in columns.items():
        date = "date" in map(heading, cells.values())
        numbered = any(list_heading(text) != heading(text) for text in cells.values())
        apart = (at - 1 not in columns and not numbered) or (date and dated)
        values = [value for text in cells.values() if (value := amount(text)) is not None]
        margin = at not in scored and (not values or counts_up(values))
        if apart and margin and has_scores and at < scored[-1]:
            edges.append(at)
            dated = has_scores = False
        dated, has_scores = dated or date, has_scores or at in scored
    return in_bands(tab.lines, edges) if edges else [tab.lines] * bool(tab.lines)
