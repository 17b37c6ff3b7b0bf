"""Keep the club current without holding up a table: a little work in a thread, the rest in the worker."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import APIRouter, FastAPI, Request

from yam.club import jobs, upkeep
from yam.club.boards import Overview, read_boards
from yam.club.tallies import LOOSE_GAMES, TooLongError
from yam.live import Hub
from yam.server.context import caller_address, services
from yam.store import Database, UnavailableError

# About as much as loading two or three tables.
_EVENTS_IN_A_THREAD = 1500
_GAMES_IN_A_THREAD = 4 * LOOSE_GAMES
_REVIEWS_IN_A_THREAD = 5
_MOST_WAITING_CLUBS = 1000

log = logging.getLogger(__name__)


class Housekeeper:
    """Makes missing summaries and reviews, for each club in turn.

    It never has more than one job with the worker, and rests as long as each one took.
    """

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._clubs: dict[str, None] = {}
        self._called = asyncio.Event()

    def call(self, club_id: str) -> None:
        if len(self._clubs) < _MOST_WAITING_CLUBS:
            self._clubs[club_id] = None
            self._called.set()

    async def work(self) -> None:
        while await self._called.wait():
            self._called.clear()
            while self._clubs:
                club_id, started = next(iter(self._clubs)), time.monotonic()
                del self._clubs[club_id]
                try:
                    if await self._hub.workers.chores.run(jobs.tidy_up, self._hub.database.address, club_id):
                        self.call(club_id)
                except UnavailableError:
                    pass  # The club's next page calls again.
                except Exception:
                    log.exception("A club's statistics could not be completed.")
                await asyncio.sleep(time.monotonic() - started)


@asynccontextmanager
async def _keeping_house(app: FastAPI) -> AsyncIterator[None]:
    app.state.housekeeper = Housekeeper(app.state.services.hub)
    working = asyncio.create_task(app.state.housekeeper.work())
    yield
    working.cancel()


router = APIRouter(lifespan=_keeping_house)


async def catch_up(request: Request, club_id: str) -> int:
    """Sum up the games that have ended since the last page, and say how many are left for later."""
    hub, behind, unreviewed = services(request).hub, 0, 0
    with suppress(UnavailableError):  # What is already summed up is still worth showing.
        behind, unreviewed = await asyncio.to_thread(_catch_up_a_little, hub.database, club_id)
        if behind:
            behind, unreviewed = await hub.workers.chores.run(jobs.catch_up, hub.database.address, club_id), 1
    if behind or unreviewed:
        request.app.state.housekeeper.call(club_id)
    return behind


async def overview(request: Request, club_id: str, fingerprint: str) -> Overview:
    hub = services(request).hub
    try:
        return await asyncio.to_thread(read_boards, hub.database, club_id, fingerprint, _GAMES_IN_A_THREAD)
    except TooLongError:
        services(request).limits.chores.spend(caller_address(request))
        return await hub.workers.chores.run(jobs.boards, hub.database.address, club_id, fingerprint)


async def recount(request: Request, club_id: str) -> None:
    """After a change to the past, so that whoever made it waits rather than whoever opens a page next."""
    hub = services(request).hub
    with suppress(UnavailableError):
        try:
            await asyncio.to_thread(read_boards, hub.database, club_id, None, _GAMES_IN_A_THREAD)
        except TooLongError:
            await hub.workers.chores.run(jobs.boards, hub.database.address, club_id, None)


def _catch_up_a_little(database: Database, club_id: str) -> tuple[int, int]:
    """Returns how many games still lack a summary, and how many their luck."""
    behind = upkeep.out_of_date(database, club_id)
    if sum(behind.values()) > _EVENTS_IN_A_THREAD:
        return len(behind), 0
    upkeep.sum_up(database, club_id, list(behind))
    for row in upkeep.to_review(database, club_id, _REVIEWS_IN_A_THREAD, made_already=True):
        upkeep.note_luck(database, row)
    return 0, upkeep.count_to_review(database, club_id)
