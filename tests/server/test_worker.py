import asyncio
import os
import signal
import time

import psutil
import pytest

from tests.serving import wait_until
from tests.store.test_games import made
from tests.table.playing import finish, started
from yam.live.errors import UnavailableError
from yam.server import worker as worker_module
from yam.server.reviews import review_of
from yam.server.thinking import Workers
from yam.server.worker import Worker
from yam.store import open_database
from yam.table import replay

pytestmark = pytest.mark.slow


def test_a_worker_refuses_a_long_queue_and_outlives_a_crash_and_an_endless_job(monkeypatch):
    async def scenario():
        worker = Worker(most_waiting=2, idle_s=60, niceness=0)
        first, second, third = await asyncio.gather(
            *(worker.run(os.getpid) for _ in range(3)), return_exceptions=True
        )
        assert first == second != os.getpid()
        assert third.code == "server_busy"
        with pytest.raises(UnavailableError):
            await worker.run(os.kill, first, signal.SIGKILL)
        reborn = await worker.run(os.getpid)
        assert reborn != first
        os.kill(reborn, signal.SIGKILL)  # While idle.
        reborn = await worker.run(os.getpid)
        monkeypatch.setattr(worker_module, "LONGEST_JOB_S", 0.05)
        with pytest.raises(UnavailableError):
            await worker.run(time.sleep, 600)
        wait_until(lambda: not psutil.pid_exists(reborn))

    asyncio.run(scenario())


def test_a_review_leaves_the_replay_to_the_worker(tmp_path, monkeypatch):
    game, workers = finish(started(1, "simple")), Workers()
    with open_database(str(tmp_path / "yam.db")) as database:
        ids, _ = made(database, game)
        monkeypatch.setattr(replay, "apply", None)  # In this process only.
        try:
            review = asyncio.run(review_of(database, workers, ids.id))
        finally:
            workers.stop()
    assert review["seats"][0]["total"] == game.table.seats[0].total
