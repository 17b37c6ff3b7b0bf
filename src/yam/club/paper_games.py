"""Games from paper, as the table stores them: one whole-sheet event a seat."""

import datetime
from collections.abc import Sequence
from itertools import count

from yam.club.imports.matching import Incoming, new_places
from yam.club.roster import Roster, key_of
from yam.i18n import Language
from yam.paper import PaperGame, PaperPlayer, total_range
from yam.rules import IllegalError, MalformedError, RuleSet, Sheet
from yam.store import Database
from yam.store.editing import add_game
from yam.store.history import read_history
from yam.store.results import DAY_MS, EPOCH, Result
from yam.table import Game, Settings, events

FIRST_YEAR, LAST_YEAR = 1900, 2999


def as_game(paper: PaperGame, names: Sequence[str], time_of_day_ms: int) -> Game:
    """`time_of_day_ms` orders the games of one day."""
    date = paper.date or EPOCH
    if not FIRST_YEAR <= date.year <= LAST_YEAR:
        raise MalformedError("bad_game_date", date=date)
    at_ms = (date - EPOCH).days * DAY_MS + time_of_day_ms
    fills = [
        events.Fill(seat, one.sheet.to_dict(), one.total, one.bot, paper.hinted or None)
        for seat, one in enumerate(paper.players)
    ]
    return Game.new(paper.rules, names, Settings(dice="real"), at_ms=at_ms).after(
        [events.Start(paper.title or None), *fills], at_ms
    )


def seat_names(paper: PaperGame, lang: Language) -> list[str]:
    """The players' names, with one made up for each sheet that bears none."""
    taken = {key_of(player.name) for player in paper.players}
    made_up = (lang.gettext("Player {number}", number=number) for number in count(1))
    free = (name for name in made_up if key_of(name) not in taken)
    return [player.name or next(free) for player in paper.players]


def typed_game(
    rules: RuleSet, totals: Sequence[tuple[str, int]], date: datetime.date | None, now_ms: int
) -> Game:
    """A game of which only names and totals are given."""
    check_date(date, now_ms)
    for name, total in totals:
        check_total(rules, name, total)
    players = tuple(PaperPlayer(name, Sheet(rules), total) for name, total in totals)
    return as_game(PaperGame(rules, players, date=date), [name for name, _ in totals], now_ms % DAY_MS)


def check_date(date: datetime.date | None, now_ms: int) -> None:
    # It may be tomorrow already where the players are.
    if date and (date - EPOCH).days > now_ms // DAY_MS + 1:
        raise MalformedError("bad_game_date", date=date)


def check_total(rules: RuleSet, name: str, total: int) -> None:
    if total not in (possible := total_range(rules)):
        raise MalformedError("bad_total", name=name, total=total, low=possible[0], high=possible[-1])


def add_typed(
    database: Database,
    club_id: str,
    game_id: str,
    game: Game,
    added_by: str | None = None,
    *,
    again: bool = False,
) -> None:
    """Store it once under this id. Unless `again`, refuse a game that the club seems to have for that day."""
    result = Result.of(game_id, game)
    with read_history(database, club_id) as history:
        if history.one(game_id):
            return
        # A day here and a day in UTC overlap in part.
        known = history.listed((result.started_ms - 2 * DAY_MS, result.started_ms + 2 * DAY_MS))
        new, _ = new_places([Incoming(result, lambda: game)], known, Roster(history.people).key)
        if not (again or new):
            raise IllegalError("game_already_there")
    add_game(database, club_id, result, game, added_by)
