import asyncio
import itertools
import os
import signal

import pytest

from tests.store.test_games import made
from tests.table.playing import finish, started
from yam import Command, Settings, load_rules
from yam.live import Hub, NewGame, requests
from yam.live.hub import IDLE_MS
from yam.live.times import steady_ms
from yam.live.worker import Worker
from yam.store import NotFoundError, UnavailableError, games
from yam.store.keys import new_id


class Listener(list):
    show = relay = list.append
    __hash__ = object.__hash__

    def game_deleted(self):
        self.append("deleted")


def with_hub(database, scenario):
    async def run():
        async with Hub(database) as hub:
            await scenario(hub)

    asyncio.run(run())


async def new_game(hub, **settings):
    wanted = NewGame(load_rules(), ("Zoé",), Settings(**settings), start=True)
    return await requests.create(hub, wanted, str, None, "token", new_id())


def test_idle_games_leave_memory_and_come_back_as_they_were(database):
    async def scenario(hub):
        idle, watched, clocked = await new_game(hub), await new_game(hub), await new_game(hub, clock_s=600)
        watched.watchers.add(Listener())
        await requests.play(hub, idle, Command("throw", 0), "token", "1")
        hub.sweep(steady_ms())
        assert len(hub) == 3
        hub.sweep(steady_ms() + IDLE_MS)
        assert len(hub) == 2
        assert await hub.open(clocked.header.id) is clocked
        first, second = await asyncio.gather(hub.open(idle.header.id), hub.open(idle.header.id))
        assert first is second is not idle
        assert first.table == idle.table

    with_hub(database, scenario)


def test_nobody_hears_of_a_move_before_it_is_stored(database):
    class Checker(Listener):
        def show(self, state):
            self.append(games.load(database, state["id"]).game.table.seq >= state["seq"])

    async def scenario(hub):
        live, checker = await new_game(hub), Checker()
        live.watchers.add(checker)
        await requests.play(hub, live, Command("throw", 0), "token", "1")
        assert checker
        assert all(checker)

    with_hub(database, scenario)


def test_a_commit_whose_answer_was_lost_applies_once(database, monkeypatch):
    async def scenario(hub):
        live, commit = await new_game(hub), hub._writer._commit

        def commit_then_fail(changes):
            commit(changes)
            raise UnavailableError("database_failed", reason="link cut")

        with monkeypatch.context() as patch:
            patch.setattr(hub._writer, "_commit", commit_then_fail)
            with pytest.raises(UnavailableError):
                await requests.play(hub, live, Command("throw", 0, 0), "token", "1")
        await requests.play(hub, live, Command("throw", 0, 0), "token", "1")
        assert live.table.seats[0].position.throws == 1

    with_hub(database, scenario)


def test_a_deleted_game_tells_its_watchers(database):
    async def scenario(hub):
        live, listener = await new_game(hub), Listener()
        live.watchers.add(listener)
        await hub.delete(live.header.id)
        with pytest.raises(NotFoundError):
            await hub.open(live.header.id)
        assert "deleted" in listener

    with_hub(database, scenario)


def test_what_another_process_does_reaches_the_watchers(database):
    async def scenario(hub):
        live, listener = await new_game(hub), Listener()
        live.watchers.add(listener)
        async with Hub(database, always_running=False) as other, asyncio.timeout(30):
            await requests.play(other, await other.open(live.header.id), Command("throw", 0), "token", "1")
            while not listener:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        assert listener[0]["seats"][0]["throws"] == 1

    with_hub(database, scenario)


def test_a_write_moved_while_a_bot_plays_harms_neither(database):
    async def scenario(hub):
        wanted = NewGame(load_rules("simple"), ("Zoé",), bots=("novice",), start=True)
        live = await requests.create(hub, wanted, str, None, "token", new_id())
        for command in (Command("throw", 0), Command("write", 0, box="libre.1")):
            await requests.play(hub, live, command, "token", new_id())
        boxes = itertools.cycle(["libre.plus", "libre.moins"])
        async with asyncio.timeout(120):
            while live.table.active == (1,):
                await requests.play(
                    hub, live, Command("move", 0, box=(box := next(boxes))), "token", new_id()
                )
                await asyncio.sleep(0.05)
        zoe, bot = games.load(database, live.header.id).game.table.seats
        assert (list(zoe.sheet), len(bot.sheet)) == ([box], 1)

    with_hub(database, scenario)


def test_a_worker_refuses_a_long_queue_and_outlives_its_process():
    async def scenario():
        worker = Worker(most_waiting=2, idle_s=60, niceness=0)
        first, second, third = await asyncio.gather(
            *(worker.run(os.getpid) for _ in range(3)), return_exceptions=True
        )
        assert first == second != os.getpid()
        assert third.code == "server_busy"
        with pytest.raises(UnavailableError):
            await worker.run(os.kill, first, signal.SIGKILL)
        assert await worker.run(os.getpid) != first
        worker.stop()

    asyncio.run(scenario())


def test_a_review_leaves_the_replay_to_the_worker(database):
    game = finish(started(1, "simple"))
    header, _ = made(database, game)

    async def scenario(hub):
        assert (await hub.review(header.id))["seats"][0]["total"] == game.table.seats[0].total
        assert len(hub) == 0

    with_hub(database, scenario)
