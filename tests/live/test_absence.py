"""Dead phones, by the server's time."""

import pytest

from tests.live.hosting import FakeClock, LinkedStore, MemoryStore, hosted, settle

pytestmark = pytest.mark.anyio


async def test_another_player_starts_when_the_host_vanishes_in_the_lobby(host):
    _, zoe, ines = await host.table(start=False)
    zoe.connection.close()
    await host.clock.advance(29_999)
    assert (ines.column("absent"), await ines.refusal("start")) == ([False, False], "host_only")
    await host.clock.advance(1)
    assert (ines.column("absent"), "start" in ines.may()) == ([True, False], True)
    await ines.do("start")


async def test_anyone_sends_an_absent_player_on_a_break_and_she_comes_back_to_her_dice(host):
    live, zoe, ines, maud = await host.table(("Zoé", "Inès", "Maud"))
    await zoe.do("break")
    await zoe.do("back")
    await ines.do("throw", 1)
    ines.connection.close()
    assert await maud.refusal("break", 1) == "host_only"
    await host.clock.advance(30_000)
    assert maud.may(1) == ["break"]
    await maud.do("break", 1)
    back = await host.phone(live, ines.token)
    assert (maud.column("absent"), back.column("throws")) == ([False] * 3, [0, 1, 0])


async def test_a_page_that_freezes_is_absent_though_its_socket_stays_open(host):
    live, zoe, ines = await host.table()
    await zoe.say(type="presence", looking=True)
    await host.clock.advance(30_000)
    assert (ines.column("absent"), ines.latest("you")["host"]) == ([True, False], True)
    assert {"leave", "handover"} <= set(ines.may(0))
    await zoe.say(type="presence", looking=True)
    assert (live.presence.absent, ines.may(0)) == (set(), [])


async def test_a_present_host_keeps_her_seat_and_is_relieved_only_when_waited_for(host):
    live, zoe, ines = await host.table()
    await zoe.do("throw")
    await zoe.do("write", box="libre.1")
    await host.clock.advance(61_000)  # Inès stalls on her own turn.
    assert await ines.refusal("break") == "host_only"
    await zoe.do("break")
    assert "pause" in ines.may()
    assert [await ines.refusal(verb, name="X") for verb in ("leave", "rename")] == ["host_only"] * 2
    with pytest.raises(Exception, match="host_only"):
        await host.requests.hand_over(live, 0, ines.token, "key", keep=True)


async def test_in_a_race_the_hosts_minute_runs_whatever_the_others_do(host):
    _, _, ines = await host.table(order="race")
    await host.clock.advance(59_000)
    await ines.do("throw", 1)
    assert ines.may(0) == []
    await host.clock.advance(1000)
    assert ines.may(0) == ["break"]


async def test_a_finished_game_stays_its_hosts_when_a_guest_reopens_it(host):
    _, zoe, ines = await host.table(rules="simple", dice="real")
    for seat, phone in enumerate((zoe, ines)):
        while choices := phone.state["seats"][seat]["choices"]:
            box = next(iter(choices))
            await phone.do("write", seat, box=box, points=choices[box][0])
    zoe.connection.close()
    await host.clock.advance(30_000)
    await ines.do("take_back", 1)
    assert (ines.state["status"], ines.column("absent"), ines.may(0)) == ("playing", [True, False], [])
    assert [await ines.refusal(verb) for verb in ("break", "abandon")] == ["host_only"] * 2


async def test_two_processes_agree_and_a_restart_gives_everyone_time():
    store, clock = MemoryStore(), FakeClock()
    async with hosted(LinkedStore(store), clock) as one, hosted(LinkedStore(store), clock) as two:
        live, zoe, ines = await one.table()
        ines.connection.close()
        await clock.advance(20_000)
        other = await two.hub.open(live.ids.id)
        await clock.advance(10_000)
        assert other.presence.absent == live.presence.absent == {live.table.seats[1].player}
        ines = await two.phone(other, ines.token)
        await settle()
        assert zoe.column("absent") == [False, False]
        await clock.advance(100_000)
        ines.connection.close()
        await clock.advance(29_999)
        assert zoe.column("absent") == [False, False]
        assert not any(seat["absent"] for m in ines.heard[2:] if "state" in m for seat in m["state"]["seats"])
        await clock.advance(1)
        assert zoe.column("absent") == [False, True]
        zoe.connection.close()
    async with hosted(store, clock) as restarted:
        zoe = await restarted.phone(await restarted.hub.open(live.ids.id))
        await clock.advance(29_999)
        assert zoe.column("absent") == [False, False]
        await clock.advance(1)
        assert zoe.column("absent") == [False, True]


@pytest.mark.parametrize("lobby", [False, True])
async def test_a_rematch_starts_on_a_break_whoever_is_not_at_the_table(host, lobby):
    names = ("Zoé", "Dead", "Reader", "Asleep", "Here")
    _, zoe, dead, reader, asleep, here = await host.table(names, order="race", clock_s=5)
    await zoe.do("abandon")
    dead.connection.close()
    await host.clock.advance(30_000)
    for phone in (reader, asleep, here):
        await phone.say(type="presence", looking=phone is not asleep)
    reader.connection.close()
    await zoe.do("rematch", lobby=lobby)
    zoe = await host.phone(await host.hub.open(zoe.state["next"]))
    if lobby:
        await zoe.do("start")
    assert zoe.column("away") == [True, True, True, False, False]
    await host.clock.advance(20_000)
    assert zoe.column("sheet")[:3] == [{}] * 3


async def test_lost_time_makes_nobody_absent_and_no_host_overdue(host):
    _, zoe, ines = await host.table()
    await zoe.say(type="presence", looking=True)
    host.clock.now_ms += 600_000
    await host.clock.advance(0)
    assert (ines.column("absent"), await ines.refusal("break")) == ([False, False], "host_only")
    for _ in range(3):
        await zoe.say(type="presence", looking=True)
        await host.clock.advance(20_000)
    await ines.do("break")


async def test_skipping_a_present_host_twice_is_no_way_to_her_place(host):
    _, zoe, ines = await host.table(dice="real", order="race")
    await ines.do("skip")
    assert (ines.may(0), await ines.refusal("skip", step=1)) == ([], "not_your_seat")
    await host.clock.advance(60_000)
    await ines.do("skip")
    assert zoe.column("away") == [True, False]


async def test_a_game_that_ends_while_its_host_is_on_a_break_is_still_hers(host):
    _, zoe, ines = await host.table()
    await zoe.do("break")
    await ines.do("abandon")
    assert [phone.latest("you")["host"] for phone in (zoe, ines)] == [True, False]
