"""Bring a club's results up to date. Live tables know nothing of the club, so it catches up when asked."""

import logging
import time
from contextlib import suppress
from typing import Any

from yam import solver
from yam.club.results import Result
from yam.rules import YamError
from yam.store import Database, NotFoundError, UnavailableError, games, results
from yam.store.results import Results, Row
from yam.store.reviews import load_review, save_review

_GAMES_A_WRITE = 20

log = logging.getLogger(__name__)


def out_of_date(database: Database, club_id: str) -> dict[str, int]:
    """The games that ended, or changed after their end, since the last look; each with its events' count."""
    with database.read() as connection:
        return Results(connection, club_id).out_of_date()


def catch_up(database: Database, club_id: str, within_s: float = float("inf")) -> int:
    """Sum up those games, latest first, and say how many there was no time for."""
    give_up_at = time.monotonic() + within_s
    waiting = list(out_of_date(database, club_id))
    while waiting:
        sum_up(database, club_id, waiting[:_GAMES_A_WRITE])
        del waiting[:_GAMES_A_WRITE]
        if time.monotonic() > give_up_at:
            break
    return len(waiting)


def sum_up(database: Database, club_id: str, game_ids: list[str]) -> None:
    seqs, summaries = {}, []
    for game_id in game_ids:
        with suppress(NotFoundError):
            record = games.load_record(database, game_id)
            seqs[game_id] = record.table.seq
            # A real-dice game may have been reopened, and then has no result for now.
            if record.table.over:
                summaries.append(Result.of(game_id, record).summary(record.table.seq))
    if seqs:
        with database.write() as connection:
            standing = results.clear(connection, seqs)
            results.save(connection, club_id, [one for one in summaries if one.game_id in standing])


def count_to_review(database: Database, club_id: str) -> int:
    with database.read() as connection:
        return Results(connection, club_id).count_to_review()


def to_review(database: Database, club_id: str, most: int, *, made_already: bool = False) -> list[Row]:
    with database.read() as connection:
        return Results(connection, club_id).to_review(most, made_already=made_already)


def note_luck(database: Database, row: Row) -> None:
    """Copy a game's luck and points lost from its review, which is made if nobody has asked for it yet."""
    try:
        seats = _review(database, row.game_id)["seats"]
    except UnavailableError:
        raise
    except YamError as error:  # One game must not hold up all the others.
        log.warning("A game could not be reviewed: %s", error)
        seats = []
    scores = zip(Result.from_row(row).scores, seats, strict=False)
    luck = {
        number: (seat["luck"], -(seat["mistakes"] + seat["skips"]))
        for number, (score, seat) in enumerate(scores)
        if score.rank
    }
    with database.write() as connection:
        results.save_luck(connection, row.game_id, luck)


def _review(database: Database, game_id: str) -> dict[str, Any]:
    if stored := load_review(database, game_id):
        return stored
    made = solver.review(games.load_record(database, game_id)).to_dict()
    save_review(database, game_id, made)
    return made
