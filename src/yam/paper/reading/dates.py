"""The day of each game. Only the whole file tells how its dates are written."""

import datetime
import re
from collections.abc import Sequence
from itertools import pairwise

from yam.paper.reading.context import Context
from yam.paper.reading.proposal import Found
from yam.paper.reading.tabs import Cell
from yam.paper.reading.values import EXCEL_EPOCH, YEARS, TypedDate, find_date, is_day_and_month, number
from yam.paper.reading.words import is_no_day_of_play
from yam.rules import MalformedError

_SERIAL_DATES = range(20_000, 70_000)
"""From 1954 to 2091, as a spreadsheet shows a date that has lost its format."""
_SHORT = re.compile(r"(?<!\d)(?P<first>\d\d)(?P<sign>[-/.])\d\d[-/.](?P<last>\d\d)(?!\d)")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_SEASON = re.compile(r"(?<!\d)(?P<first>(19|20)\d\d)[-/](?P<last>\d\d)(?![-/\d])")
_FIRST_MONTH_OF_A_SEASON = 8
_MONTHS_BACK_AT_NEW_YEAR = 10


def settle_dates(games: Sequence[Found], context: Context, today: datetime.date, *, french: bool) -> None:
    """In a `french` file the day comes first, unless it has dates such as 12/25/2024."""
    cells = {game: game.typed_date or _day_in_a_title(game) for game in games}
    typed = {game: cell for game, cell in cells.items() if not _is_chosen(game, context) and cell}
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

    def day_of(date: TypedDate) -> datetime.date | None:
        return next(filter(None, reversed(date) if order == "month_first" else date), None)

    days = {game: day_of(date) for game, date in dates.items()}
    next_year = _past_new_year(typed, days)
    for game, cell in typed.items():
        game.date = next_year.get(game) or days[game]
        others = [] if game in years_first else [day_of(_read(game, one.text)) for one in game.other_dates]
        other = next((one for one in others if one and one != game.date), None)
        if number(cell.text) in YEARS and game.block in dated:  # Among whole dates, it may head a year's sum.
            game.date = None
        if not game.date:
            context.ask(game, cell.problem("bad_date"), "no_date", "left_out")
        elif game.date > today + datetime.timedelta(1):  # It may be tomorrow already where the players are.
            question = cell.problem("future_date", date=game.date.isoformat())
            game.date = (
                game.date if context.ask(game, question, "keep_date", "no_date") != "no_date" else None
            )
        elif other:
            question = cell.problem("two_dates", date=str(game.date), other_date=str(other))
            answer = context.ask(game, question, "first_date", "second_date", "no_date")
            game.date = {"first_date": game.date, "second_date": other}.get(answer)
        elif answers := _doubt(game, cell, game in next_year):
            question = cell.problem("date_in_doubt", date=str(game.date))
            if context.ask(game, question, *answers, shape=answers[0]) == "no_date":
                game.date = None
        elif number(cell.text) in YEARS:
            game.warn(MalformedError("year_alone", tab=cell.tab))


def _day_in_a_title(game: Found) -> Cell | None:
    """A tab named `12 août` under the title `Vacances 2021`, or the other way round."""
    days = [text for text in (game.title, game.block.tab.title) if is_day_and_month(text)]
    return game.start._replace(text=days[0]) if days and _years_of(game) and not game.exported else None


def _years_of(game: Found) -> list[int]:
    """Those of its title, or else of its tab's name. `2022-23` has two."""
    for text in (game.title, game.block.tab.title):
        if season := _SEASON.search(text):
            first = int(season["first"])
            if int(season["last"]) % 100 == (first + 1) % 100:
                return [first, first + 1]
        if years := _YEAR.findall(text):
            return sorted(set(map(int, years)))
    return []


def _lacks_a_year(cell: Cell) -> bool:
    return not (find_date(cell.text) or number(cell.text))


def _past_new_year(
    typed: dict[Found, Cell], days: dict[Found, datetime.date | None]
) -> dict[Found, datetime.date]:
    """Under the title `2021`, a `01/01` that follows `31/12` is likely of 2022."""
    moved: dict[Found, datetime.date] = {}
    for before, game in pairwise(game for game in typed if _lacks_a_year(typed[game])):
        earlier, day = days[before], days[game]
        if (
            earlier
            and day
            and before.block is game.block
            and _years_of(before) == _years_of(game) == [day.year]
        ):
            turns = earlier.month - day.month >= _MONTHS_BACK_AT_NEW_YEAR
            if (turns or before in moved) and (day.month, day.day) != (2, 29):
                moved[game] = day.replace(year=day.year + 1)
    return moved


def _doubt(game: Found, cell: Cell, is_past_new_year: bool) -> tuple[str, ...]:
    """The answers on offer, if this date may not be the game's."""
    if is_no_day_of_play(cell.text):
        return "no_date", "keep_date"
    has_two_years = _lacks_a_year(cell) and len(_years_of(game)) > 1
    return ("keep_date", "no_date") if has_two_years or is_past_new_year else ()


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
    if whole := find_date(text):
        return whole
    date_in_year = TypedDate(None, None)
    for year in _years_of(game):
        completed = (find_date(f"{text}{sign}{year}") for sign in "/-. ")
        date_in_year = next(filter(None, completed), date_in_year)
        if date_in_year.day_first and date_in_year.day_first.month >= _FIRST_MONTH_OF_A_SEASON:
            break
    return date_in_year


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
