"""Bring a club's results up to date. Live tables know nothing of the club, so it catches up when asked."""

import logging
import time
from collections.abc import Collection, Iterable
from contextlib import suppress

from yam.store import Database, NotFoundError, damage
from yam.store.games import load_record
from yam.store.history import read_history
from yam.store.history_writing import renew_results
from yam.store.results import Result
from yam.store.reviews import load_review, note_luck

_GAMES_A_WRITE = 20

log = logging.getLogger(__name__)


def catch_up(database: Database, club_id: str, within_s: float = float("inf"), most_events: int = 0) -> int:
    """Sum up the games that have ended or changed since the last look, and say how many are left.

    With `most_events`, do nothing if that would replay more.
    """
    give_up_at = time.monotonic() + within_s
    with read_history(database, club_id) as history:
        behind = history.out_of_date()
    waiting, too_long = list(behind), 0 < most_events < sum(behind.values())
    while waiting and not too_long:
        _renew(database, club_id, waiting[:_GAMES_A_WRITE])
        waiting, too_long = waiting[_GAMES_A_WRITE:], time.monotonic() > give_up_at
    return len(waiting)


def catch_up_on(database: Database, club_id: str, made_at_ms: Collection[int]) -> None:
    """The same for the games made at these times alone, however many others the club has."""
    with read_history(database, club_id) as history:
        behind = history.out_of_date(made_at_ms)
    if behind:
        _renew(database, club_id, list(behind))


def _renew(database: Database, club_id: str, game_ids: Iterable[str]) -> None:
    made = sum_up(database, game_ids)
    renew_results(database, club_id, made)
    for result in made:
        if stored := load_review(database, result.id):
            note_luck(database, result.id, stored["seats"])


def sum_up(database: Database, game_ids: Iterable[str]) -> list[Result]:
    """The results of these games, from their events. Those that are damaged are marked instead."""
    made = []
    for game_id in game_ids:
        try:
            with suppress(NotFoundError), damage.reading_a_game():
                made.append(Result.at_last_end(game_id, load_record(database, game_id)))
        except damage.DamagedError:
            log.warning("A stored game is damaged. Its club's page offers to delete it.")
            damage.mark(database, [game_id])
    return made
