"""A club's past games, under its players' present names."""

from typing import NamedTuple

from yam.club.roster import Roster
from yam.store import Database, NotFoundError
from yam.store.history import read_history
from yam.store.results import Result


class Page(NamedTuple):
    games: list[Result]
    total: int


def read_page(
    database: Database, club_id: str, roster: Roster, skip: int, most: int | None, player: str | None = None
) -> Page:
    """Part of the history, latest first: the whole club's, or one player's."""
    with read_history(database, club_id) as history:
        results, total = history.page(None if player is None else roster.typed_names(player), skip, most)
    return Page(list(map(roster.with_present_names, results)), total)


def read_game(database: Database, club_id: str, game_id: str) -> Result:
    """Under the names that were typed."""
    with read_history(database, club_id) as history:
        if result := history.one(game_id):
            return result
    raise NotFoundError("game_not_found")
