"""The day of each game. Only the whole file tells how its dates are written."""

import datetime
import re
from collections.abc import Sequence

from yam.paper.reading.context import Context
from yam.paper.reading.proposal import Found
from yam.paper.reading.tabs import Cell
from yam.paper.reading.values import EXCEL_EPOCH, YEARS, TypedDate, find_date, number
from yam.rules import MalformedError

_SERIAL_DATES = range(20_000, 70_000)
"""From 1954 to 2091, as a spreadsheet shows a date that has lost its format."""
_SHORT = re.compile(r"(?<!\d)(?P<first>\d\d)(?P<sign>[-/.])\d\d[-/.](?P<last>\d\d)(?!\d)")
_YEAR = re.compile(r"(?<!\d)(19|20)\d\d(?!\d)")


def settle_dates(games: Sequence[Found], context: Context, today: datetime.date, *, french: bool) -> None:
    """In a `french` file the day comes first, unless it has dates such as 12/25/2024."""
    typed = {game: game.typed_date for game in games if not _is_chosen(game, context) and game.typed_date}
    years_first = _with_years_first(typed, context, today)
    dates = {game: years_first.get(game) or _read(game, cell.text) for game, cell in typed.items()}
    day_first = any(date.day_first and not date.month_first for date in dates.values())
    month_first = any(date.month_first and not date.day_first for date in dates.values())
    order = "month_first" if month_first and not day_first else "day_first"
    either = [game for game, date in dates.items() if all(date) and date.day_first != date.month_first]
    if either and day_first == month_first and (day_first or not french):
        cell, (first, second) = typed[either[0]], dates[either[0]]
        question = cell.problem("day_first", date=str(first), other=str(second))
        order = context.choices.ask(context.notes, question, ("day_first", "month_first"), [cell.place], "")
    dated = {game.block for game, cell in typed.items() if find_date(cell.text)}
    for game, (first, second) in dates.items():
        cell, game.date = typed[game], (second or first) if order == "month_first" else (first or second)
        if number(cell.text) in YEARS and game.block in dated:  # Among whole dates, it may head a year's sum.
            game.date = None
        if not game.date:
            context.ask(game, cell.problem("bad_date"), "no_date", "left_out")
        elif game.date > today + datetime.timedelta(1):  # It may be tomorrow already where the players are.
            question = cell.problem("future_date", date=game.date.isoformat())
            game.date = (
                game.date if context.ask(game, question, "keep_date", "no_date") != "no_date" else None
            )
        elif number(cell.text) in YEARS:
            game.warn(MalformedError("year_alone", tab=cell.tab))


def _is_chosen(game: Found, context: Context) -> bool:
    choices = context.choices
    answer = choices and choices.find(game.places, ("no_date", "date:"), f"date {game.identity}")
    if answer and answer != "no_date":
        game.date = (find_date(answer) or TypedDate(None, None)).day_first
        if not game.date:
            raise MalformedError("unknown_choice", place=game.start.place, choice=answer)
    return bool(answer)


def _read(game: Found, text: str) -> TypedDate:
    """A day and a month take the year of their title. A year alone stands for its first day."""
    if (value := number(text)) and (value in _SERIAL_DATES or value in YEARS):
        date = datetime.date(value, 1, 1) if value in YEARS else EXCEL_EPOCH + datetime.timedelta(value)
        return TypedDate(date, date)
    year = _YEAR.search(f"{game.title} {game.block.tab.title}")
    completed = year and (find_date(f"{text}/{year[0]}") or find_date(f"{text} {year[0]}"))
    return find_date(text) or completed or TypedDate(None, None)


def _with_years_first(
    typed: dict[Found, Cell], context: Context, today: datetime.date
) -> dict[Found, TypedDate]:
    """24-01-13 may be in 2024 or in 2013. With slashes the year is last by custom, unless it varies most."""
    short = {game: match for game, cell in typed.items() if (match := _SHORT.search(cell.text))}
    firsts, signs, lasts = ({match[part] for match in short.values()} for part in ("first", "sign", "last"))
    if "-" not in signs and len(lasts) <= max(len(firsts), 2):
        return {}
    dates = {game: find_date(f"20{match[0]}") or TypedDate(None, None) for game, match in short.items()}
    if not dates or not all(date.day_first and date.day_first <= today for date in dates.values()):
        return {}
    game, answers = next(iter(dates)), ("year_first", "year_last")
    question = typed[game].problem("year_first", date=str(dates[game].day_first))
    answer = context.choices.ask(context.notes, question, answers, [typed[game].place], "")
    return dates if answer == "year_first" else {}
