"""Keep the club current without holding up a table: a little work in a thread, the rest in the worker."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import APIRouter, FastAPI, Request

from yam.club import jobs, upkeep
from yam.club.boards import Overview, read_boards
from yam.club.tallies import TooLongError
from yam.live.worker import Worker
from yam.server.context import caller_address, services
from yam.store import Database, UnavailableError

# About as much as loading four tables.
_EVENTS_IN_A_THREAD = 2500
_GAMES_IN_A_THREAD = 100
_PATIENCE_S = 4
_REVIEWS_IN_A_THREAD = 5
_MOST_WAITING_CLUBS = 1000

log = logging.getLogger(__name__)


class Housekeeper:
    """Makes missing summaries and reviews, for each club in turn.

    It has a worker of its own: a first review compiles the solver, and no page must wait for that.
    """

    def __init__(self, database: Database) -> None:
        self._address = database.address
        self._worker = Worker(most_waiting=1, idle_s=10, niceness=15)
        self._clubs: dict[str, None] = {}
        self._called = asyncio.Event()

    def call(self, club_id: str) -> None:
        if len(self._clubs) < _MOST_WAITING_CLUBS:
            self._clubs[club_id] = None
            self._called.set()

    async def work(self) -> None:
        try:
            while await self._called.wait():
                self._called.clear()
                while self._clubs:
                    await self._visit(next(iter(self._clubs)))
        finally:
            self._worker.stop()

    async def _visit(self, club_id: str) -> None:
        del self._clubs[club_id]
        try:
            if await self._worker.run(jobs.tidy_up, self._address, club_id):
                self.call(club_id)
        except UnavailableError:
            pass  # The club's next page calls again.
        except Exception:
            log.exception("A club's statistics could not be completed.")


@asynccontextmanager
async def _keeping_house(app: FastAPI) -> AsyncIterator[None]:
    app.state.housekeeper = Housekeeper(app.state.services.database)
    working = asyncio.create_task(app.state.housekeeper.work())
    yield
    working.cancel()
    await asyncio.wait([working])


router = APIRouter(lifespan=_keeping_house)


async def catch_up(request: Request, club_id: str) -> int:
    """Sum up the games that have ended since the last page, and say how many are left for later."""
    parts, behind, unreviewed = services(request), 0, 0
    with suppress(UnavailableError, TimeoutError):  # What is already summed up is still worth showing.
        behind, unreviewed = await asyncio.to_thread(_catch_up_a_little, parts.database, club_id)
        if behind:
            job = parts.workers.chores.run(jobs.catch_up, parts.database.address, club_id)
            behind, unreviewed = await asyncio.wait_for(asyncio.shield(job), _PATIENCE_S), behind
    if behind or unreviewed:
        request.app.state.housekeeper.call(club_id)
    return behind


async def overview(request: Request, club_id: str, fingerprint: str) -> Overview:
    parts = services(request)
    try:
        return await asyncio.to_thread(read_boards, parts.database, club_id, fingerprint, _GAMES_IN_A_THREAD)
    except TooLongError:
        services(request).limits.chores.spend(caller_address(request))
        return await parts.workers.chores.run(jobs.boards, parts.database.address, club_id, fingerprint)


async def recount(request: Request, club_id: str) -> None:
    """After a change to the past, so that whoever made it waits rather than whoever opens a page next."""
    parts = services(request)
    with suppress(UnavailableError):
        try:
            await asyncio.to_thread(read_boards, parts.database, club_id, None, _GAMES_IN_A_THREAD)
        except TooLongError:
            await parts.workers.chores.run(jobs.boards, parts.database.address, club_id, None)


def _catch_up_a_little(database: Database, club_id: str) -> tuple[int, int]:
    """Returns how many games still lack a summary, and how many their luck."""
    behind = upkeep.out_of_date(database, club_id)
    if sum(behind.values()) > _EVENTS_IN_A_THREAD:
        return len(behind), 0
    upkeep.sum_up(database, club_id, list(behind))
    for row in upkeep.to_review(database, club_id, _REVIEWS_IN_A_THREAD, made_already=True):
        upkeep.note_luck(database, row)
    return 0, upkeep.count_to_review(database, club_id)
