"""What only the whole file tells: how its dates are written, which totals are odd, which games are copies."""

import datetime
import re
import statistics
from collections import defaultdict
from collections.abc import Sequence

from yam.paper.reading.proposal import Choices, Found
from yam.paper.reading.values import EXCEL_EPOCH, find_date, number
from yam.rules.text import fold

_SERIAL_DATES = range(20_000, 70_000)
"""From 1954 to 2091, as a spreadsheet shows a date that has lost its format."""
_MOST_LOOKALIKES = 50
_ODD_SHARE = 0.25
"""Of the median total. A dropped digit leaves about a tenth, and no bad game comes near."""


def settle_dates(games: Sequence[Found], choices: Choices, today: datetime.date) -> None:
    """The day comes first, unless the file has dates such as 12/25/2024 and none such as 25/12/2024."""
    typed = [date for game in games if game.typed_date and (date := find_date(game.typed_date.text))]
    day_first = any(date.day_first and not date.month_first for date in typed)
    month_first = any(date.month_first and not date.day_first for date in typed)
    either_order = day_first == month_first
    either_year = all(_may_begin_with_year(game.typed_date.text, today) for game in games if game.typed_date)
    for game in games:
        if not (cell := game.typed_date) or (choices and choices.find(game.places, ("no_date",))):
            continue
        first, second = find_date(cell.text) or (None, None)
        if (serial := number(cell.text)) and serial in _SERIAL_DATES:
            first = EXCEL_EPOCH + datetime.timedelta(serial)
        game.date = (second or first) if month_first and not day_first else (first or second)
        if not game.date:
            game.warn(cell.problem("bad_date"))
        elif game.date > today + datetime.timedelta(1):  # It may be tomorrow already where the players are.
            question = cell.problem("future_date", date=game.date.isoformat())
            choices.ask(game.notes, question, game.places, "keep_date", "no_date")
        elif either_year:
            game.warn(cell.problem("year_last", date=game.date.isoformat()))
            either_year = either_order = False
        elif first and second and first != second and either_order:
            game.warn(cell.problem("day_first", date=first.isoformat()))
            either_order = False


def _may_begin_with_year(text: str, today: datetime.date) -> bool:
    """As 24-01-13 may. With slashes or dots, the year is last by custom."""
    short = re.search(r"(?<!\d)\d\d-\d\d-\d\d(?!\d)", text)
    date = find_date(f"20{short[0]}") if short else None
    return bool(date and date.day_first and date.day_first <= today)


def doubt_low_totals(games: Sequence[Found]) -> None:
    """Without its boxes, nothing else would catch a 57 that was typed for 570."""
    seats = [(game, one) for game in games if not (game.faulty or game.left_out) for one in game.players]
    totals = defaultdict(list)
    for game, one in seats:
        totals[game.rules].append(one.total)
    medians = {rules: statistics.median_high(own) for rules, own in totals.items()}
    for game, one in seats:
        is_odd = not one.sheet and 0 < one.total < _ODD_SHARE * medians[game.rules]
        if is_odd and all(note.error.code != "total_kept_alone" for note in game.notes):
            game.warn(game.start.problem("low_total", total=one.total, usual=medians[game.rules]))


def leave_out_copies(games: Sequence[Found], choices: Choices) -> None:
    """Of two copies the fuller stays, or else the first."""
    originals: dict[object, list[Found]] = defaultdict(list)
    for game in sorted(games, key=lambda game: (not game.has_boxes, not game.date)):
        if game.faulty:
            continue
        boxed, alike = game.has_boxes, originals[_totals(game)]
        pool = originals[frozenset(one.sheet for one in game.players)] if boxed else alike
        twin = next((one for one in pool[:_MOST_LOOKALIKES] if _is_copy(game, one)), None)
        if twin and not choices.find(game.places, ("keep",)):
            source = {"other_tab": twin.start.tab, "other_cell": twin.start.address}
            if (game.date and twin.date and game.date != twin.date) or _totals(game) != _totals(twin):
                question = game.start.problem("copy_in_doubt", **source)
                choices.ask(game.notes, question, game.places, "keep", "left_out")
            else:
                game.left_out, game.notes = True, []
                code = "summary_left_out" if twin.has_boxes and not boxed else "copy_left_out"
                game.warn(game.start.problem(code, **source), "keep")
                continue
        alike.append(game)
        if boxed:
            pool.append(game)


def _totals(game: Found) -> object:
    return frozenset((fold(one.name), one.total) for one in game.players)


def _is_copy(game: Found, other: Found) -> bool:
    one_list = game.block is other.block
    if one_list and game.number != other.number:
        return False
    if game.has_boxes:
        return True
    if one_list:  # A long list has the same totals twice by chance, but hardly on one day.
        return len(game.players) > 1 and game.date is not None and game.date == other.date
    return not (game.date and other.date) or game.date == other.date
