"""Memory, outages, restarts and twin processes, on a fake clock."""

import asyncio

import pytest

from tests.live.hosting import GreedyThinker, hosted
from yam import Command
from yam.live.errors import UnavailableError
from yam.live.hub import IDLE_MS, RECONNECTION_MS

pytestmark = pytest.mark.anyio


async def running_clock(host):
    """A game whose first player has 1 of her 5 seconds left, and her phone."""
    live = await host.new_game("AB", clock_s=5)
    phone = await host.phone(live)
    await host.clock.advance(2700)
    await phone.do("throw")
    await host.clock.advance(4000)
    return live, phone


async def check_skipped_after(clock, live, wait_ms):
    await clock.advance(wait_ms - 1)
    assert live.table.seats[0].skips == 0
    await clock.advance(1)
    assert live.table.seats[0].skips == 1


async def test_idle_games_leave_memory_and_come_back_as_they_were(host):
    idle, watched, clocked = await host.new_game(), await host.new_game(), await host.new_game(clock_s=600)
    await host.phone(watched)
    await host.requests.play(idle, Command("throw", 0), "host", "1")
    await host.clock.advance(IDLE_MS - 1)
    assert idle.ids.id in host.hub
    await host.clock.advance(2 * IDLE_MS)
    assert set(host.hub) == {watched.ids.id, clocked.ids.id}
    first, second = await asyncio.gather(host.hub.open(idle.ids.id), host.hub.open(idle.ids.id))
    assert first is second is not idle
    assert first.table == idle.table


async def test_nobody_is_skipped_in_an_outage_and_clocks_then_start_afresh(host):
    live, phone = await running_clock(host)
    host.store.failing = True
    with pytest.raises(UnavailableError):
        await host.requests.play(live, Command("throw", 0), "host", "1")
    await host.clock.advance(60_000)
    assert host.hub.recovering
    host.store.failing = False
    await host.clock.advance(500)
    assert (host.hub.recovering, phone.state["seats"][0]["clock_ms"]) == (False, 5000)
    await check_skipped_after(host.clock, live, 6000)


async def test_after_a_restart_she_has_her_dice_and_a_full_clock():
    async with hosted() as first:
        before, _ = await running_clock(first)
    await first.clock.advance(60_000)
    async with hosted(first.store, first.clock) as second:
        live = await second.hub.open(before.ids.id)
        assert live.table == before.table
        await check_skipped_after(second.clock, live, 6000)


async def test_when_a_process_dies_its_players_have_time_to_reach_another(host):
    live, _ = await running_clock(host)
    host.hub.hear_death()
    await check_skipped_after(host.clock, live, 6000 + RECONNECTION_MS)


async def test_two_processes_skip_once_and_play_a_bot_once(host):
    live = await host.new_game(bots=("novice",), clock_s=5)
    async with hosted(host.store, host.clock) as twin:
        far = await twin.phone(await twin.hub.open(live.ids.id))
        await host.clock.advance(12_000)
    kinds = [entry.event.stored_name for entry in host.store.entries[live.ids.id][4:]]
    assert kinds == ["go", "skip", "throw", "throw", "write"]
    assert far.state["seq"] == live.table.seq == 9


async def test_a_bot_announces_once_although_two_processes_play_it(host):
    live = await host.new_game(rules="cinq", bots=("novice",), clock_s=5)
    async with hosted(host.store, host.clock) as twin:
        await twin.phone(await twin.hub.open(live.ids.id))
        await host.clock.advance(13_000)
    kinds = [entry.event.stored_name for entry in host.store.entries[live.ids.id][6:]]
    assert (kinds, list(live.table.seats[1].sheet)) == (
        ["throw", "announce", "throw", "write"],
        ["annonce.1"],
    )


async def test_a_bot_is_shown_the_sheets_of_its_rivals(host, monkeypatch):
    seen, choose = [], GreedyThinker.choose
    monkeypatch.setattr(GreedyThinker, "choose", lambda *asked: seen.append(asked[-1]) or choose(*asked))
    live = await host.new_game(rules="simple", bots=("queen",))
    phone = await host.phone(live)
    await phone.do("throw")
    await phone.do("write", box="libre.plus")
    await host.clock.advance(2000)
    assert seen[0] == [live.table.seats[0].sheet]


async def test_a_write_moved_while_a_bot_plays_harms_neither(host):
    live = await host.new_game(rules="simple", bots=("novice",))
    phone, moves = await host.phone(live), 0
    await phone.do("throw")
    await phone.do("write", box="libre.1")
    while live.table.active == (1,) and moves < 50:
        moves += 1
        await phone.do("move", box=(box := ["libre.plus", "libre.moins"][moves % 2]))
        await host.clock.advance(200)
    zoe, bot = live.table.seats
    assert (list(zoe.sheet), len(bot.sheet), moves > 5) == ([box], 1, True)


@pytest.mark.parametrize("ticking", ["now_ms", "slept_ms"])
@pytest.mark.parametrize("lost_ms", [1900, 3_600_000])
async def test_a_process_that_was_stopped_or_asleep_gives_fresh_clocks(host, ticking, lost_ms):
    live, _ = await running_clock(host)
    setattr(host.clock, ticking, getattr(host.clock, ticking) + lost_ms)
    await host.clock.advance(300 if ticking == "slept_ms" else 0)  # Up to the watchdog's tick.
    assert live.state()["seats"][0]["clock_ms"] == 5000
    await check_skipped_after(host.clock, live, 6000)
