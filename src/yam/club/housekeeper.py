"""Keep a server's clubs current without holding up a table: a little work in a thread, the rest elsewhere."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from yam.club import upkeep
from yam.club.reviewing import Backlog, count_unreviewed, review_some
from yam.live.times import wall_ms
from yam.rules import RuleSet
from yam.store import Database, UnavailableError, damage
from yam.store.database import kept_open
from yam.store.receipts import drop_receipts, games_with_old_receipts

Answer = TypeVar("Answer")
Run = Callable[..., Awaitable[Any]]
"""Calls a function on some arguments, in another process."""
Learn = Callable[[RuleSet], asyncio.Task[bool] | None]
"""Starts to train a network, if it can. The task says whether it gave one."""

# About as much as loading four tables.
_EVENTS_IN_A_THREAD = 2500
_PATIENCE_S = 4
# Other jobs wait behind the club's, so long work is cut into slices.
SLICE_S = 1.5
_MOST_WAITING_CLUBS = 1000
_RECEIPTS_EVERY_S = 3600
_REST_BETWEEN_GAMES_S = 0.05

log = logging.getLogger(__name__)


class Housekeeper:
    """Each `Run` has its own queue. Nobody waits for `run_later`, where the solver may compile."""

    def __init__(
        self, database: Database, run_chore: Run, run_file: Run, run_later: Run, learn: Learn
    ) -> None:
        self._database, self._run_chore, self._run_later = database, run_chore, run_later
        self._run_file, self._learn = run_file, learn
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
        unreviewed = await asyncio.to_thread(count_unreviewed, database, club_id) if reviewing else 0
        if behind or unreviewed:
            self._call(club_id)
        return behind

    async def work(self) -> None:
        """Until cancelled."""
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._drop_old_receipts())
            tasks.create_task(self._complete_clubs())

    async def _drop_old_receipts(self) -> None:
        while True:
            with suppress(UnavailableError):
                for game_id in await asyncio.to_thread(games_with_old_receipts, self._database, wall_ms()):
                    await asyncio.to_thread(drop_receipts, self._database, game_id)
                    await asyncio.sleep(_REST_BETWEEN_GAMES_S)
            await asyncio.sleep(_RECEIPTS_EVERY_S)

    async def _complete_clubs(self) -> None:
        """Make the missing results and reviews, for each club in turn."""
        await asyncio.to_thread(damage.forget_marks, self._database)
        while self._clubs or await self._called.wait():
            self._called.clear()
            del self._clubs[club_id := next(iter(self._clubs))]
            try:
                backlog = await self._run_later(on_database, self._database.address, _tidy_up, club_id)
                if backlog is None or backlog.reviewed:
                    self._call(club_id)
                if backlog:
                    self._call_once_learnt(club_id, backlog.unlearnt)
            except UnavailableError:
                pass  # The club's next page calls again.
            except Exception:
                log.exception("A club's statistics could not be completed.")

    def _call_once_learnt(self, club_id: str, unlearnt: list[RuleSet]) -> None:
        def call(training: asyncio.Task[bool]) -> None:
            if not training.cancelled() and training.result():
                self._call(club_id)

        for training in filter(None, map(self._learn, unlearnt)):
            training.add_done_callback(call)

    def _call(self, club_id: str) -> None:
        if len(self._clubs) < _MOST_WAITING_CLUBS:
            self._clubs[club_id] = None
            self._called.set()


def on_database(address: str, job: Callable[..., Answer], *arguments: object) -> Answer:
    """An open database cannot be sent to another process, but its address can."""
    return job(kept_open(address), *arguments)


def _tidy_up(database: Database, club_id: str) -> Backlog | None:
    """Do a little of what the club's pages lack. None while results are missing, as they come first."""
    if upkeep.catch_up(database, club_id, SLICE_S):
        return None
    return review_some(database, club_id, within_s=SLICE_S)
