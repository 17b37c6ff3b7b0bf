"""`live` on each real database."""

import asyncio
from contextlib import aclosing

import pytest

from tests.live.hosting import hosted
from tests.serving import PATIENCE_S
from tests.store.loading import load_game
from tests.store.test_games import made
from tests.table.playing import finish, started
from yam import Command
from yam.live.connection import NOT_FOUND
from yam.live.errors import NotFoundError, UnavailableError
from yam.store import games, sql_store, unplayed
from yam.store.sql_store import SqlStore
from yam.store.writer import Writer

pytestmark = pytest.mark.anyio


@pytest.fixture
async def host(database, monkeypatch):
    monkeypatch.setattr(sql_store, "POLL_S", 0.01)
    async with aclosing(SqlStore(database)) as store, hosted(store) as running:
        yield running


async def test_nobody_hears_of_a_move_before_it_is_stored(host, database):
    live, stored = await host.new_game(), []
    phone = await host.phone(live)
    phone.send = lambda _: stored.append(load_game(database, live.ids.id).game.table.seq >= live.table.seq)
    await host.requests.play(live, Command("throw", 0), "host", "1")
    assert set(stored) == {True}


async def test_a_commit_whose_answer_was_lost_applies_once(host, monkeypatch):
    live, commit = await host.new_game(), Writer._commit

    def commit_then_fail(writer, changes):
        commit(writer, changes)
        raise UnavailableError("database_failed", reason="link cut")

    with monkeypatch.context() as patch:
        patch.setattr(Writer, "_commit", commit_then_fail)
        with pytest.raises(UnavailableError):
            await host.requests.play(live, Command("throw", 0, 0), "host", "1")
    await host.requests.play(live, Command("throw", 0, 0), "host", "1")
    assert live.table.seats[0].position.throws == 1


async def test_other_tables_get_a_turn_between_slices_of_the_games_that_open(host, database, monkeypatch):
    game = finish(started(2, "simple"))
    game_ids, read_events, by_turn = [made(database, game)[0].id for _ in range(3)], [], []
    decode = unplayed.entry_from_dict
    monkeypatch.setattr(unplayed, "entry_from_dict", lambda data: read_events.append(data) or decode(data))
    opening = asyncio.gather(*map(host.hub.open, game_ids))
    while not opening.done():
        before = len(read_events)
        await asyncio.sleep(0)
        by_turn.append(len(read_events) - before)
    assert [live.table for live in opening.result()] == [game.table] * 3
    assert sum(by_turn) == 3 * game.table.seq
    assert max(by_turn) <= sql_store._EVENTS_A_SLICE < game.table.seq / 4


async def test_a_deleted_game_tells_its_watchers(host, database):
    live = await host.new_game()
    phone = await host.phone(live)
    games.delete(database, live.ids.id)
    await host.hub.note_deletion(live.ids.id)
    with pytest.raises(NotFoundError):
        await host.hub.open(live.ids.id)
    assert phone.close_code == NOT_FOUND


async def test_what_another_process_does_reaches_the_watchers(host, database):
    live = await host.new_game()
    phone = await host.phone(live)
    async with aclosing(SqlStore(database, always_running=False)) as store, hosted(store) as other:
        await other.requests.play(await other.hub.open(live.ids.id), Command("throw", 0), "host", "1")
    async with asyncio.timeout(PATIENCE_S):
        while not phone.state["seats"][0]["throws"]:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
