"""Keep a server's clubs current without holding up a table: a little work in a thread, the rest elsewhere."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from yam.club import upkeep
from yam.store import Database, UnavailableError, damage
from yam.store.database import kept_open

Answer = TypeVar("Answer")
Run = Callable[..., Awaitable[Any]]
"""Calls a function on some arguments, in another process."""

# About as much as loading four tables.
_EVENTS_IN_A_THREAD = 2500
_PATIENCE_S = 4
# Other jobs wait behind the club's, so long work is cut into slices.
SLICE_S = 1.5
_MOST_WAITING_CLUBS = 1000

log = logging.getLogger(__name__)


class Housekeeper:
    """Each `Run` has its own queue. Nobody waits for `run_later`, where the solver may compile."""

    def __init__(self, database: Database, run_chore: Run, run_file: Run, run_later: Run) -> None:
        self._database, self._run_chore, self._run_later = database, run_chore, run_later
        self._run_file = run_file
        self._clubs: dict[str, None] = {}
        self._called = asyncio.Event()

    async def run(self, job: Callable[..., Answer], *arguments: object) -> Answer:
        """Call `job(database, *arguments)` as a chore."""
        answer: Answer = await self._run_chore(on_database, self._database.address, job, *arguments)
        return answer

    async def run_on_file(self, job: Callable[..., Answer], *arguments: object) -> Answer:
        """Likewise for an import or an export, which may be long, and must hold up no page or PDF."""
        answer: Answer = await self._run_file(on_database, self._database.address, job, *arguments)
        return answer

    async def catch_up(self, club_id: str, *, reviewing: bool = True) -> int:
        """Sum up the games that have ended since the last page, and say how many are left for later.

        Reviews start a solver, which is worth it only if someone may look at their figures.
        """
        database, behind = self._database, 0
        with suppress(UnavailableError, TimeoutError):  # What is already summed up is still worth showing.
            behind = await asyncio.to_thread(upkeep.catch_up, database, club_id, SLICE_S, _EVENTS_IN_A_THREAD)
            if behind:
                job = asyncio.shield(self.run(upkeep.catch_up, club_id, SLICE_S))
                behind = await asyncio.wait_for(job, _PATIENCE_S)
        unreviewed = await asyncio.to_thread(upkeep.to_review, database, club_id, 1) if reviewing else ()
        if behind or unreviewed:
            self._call(club_id)
        return behind

    async def work(self) -> None:
        """Make the missing results and reviews, for each club in turn, until cancelled."""
        await asyncio.to_thread(damage.forget_marks, self._database)
        while self._clubs or await self._called.wait():
            self._called.clear()
            del self._clubs[club_id := next(iter(self._clubs))]
            try:
                if await self._run_later(on_database, self._database.address, _tidy_up, club_id):
                    self._call(club_id)
            except UnavailableError:
                pass  # The club's next page calls again.
            except Exception:
                log.exception("A club's statistics could not be completed.")

    def _call(self, club_id: str) -> None:
        if len(self._clubs) < _MOST_WAITING_CLUBS:
            self._clubs[club_id] = None
            self._called.set()


def on_database(address: str, job: Callable[..., Answer], *arguments: object) -> Answer:
    """An open database cannot be sent to another process, but its address can."""
    return job(kept_open(address), *arguments)


def _tidy_up(database: Database, club_id: str) -> bool:
    """Do a little of what the club's pages lack, and say whether there may be more."""
    if upkeep.catch_up(database, club_id, SLICE_S):
        return True
    for game_id in (due := upkeep.to_review(database, club_id, 1)):
        upkeep.review_or_give_up(database, game_id)
    return bool(due)
