"""Latecomers, rematches, a change of phones, and what the lobby and the menu may change."""

import pytest

from tests.live.hosting import ONE_BOX
from yam import Record, load_rules
from yam.live.connection import HELLO_WITHIN_MS, SOCKETS_PER_GAME
from yam.live.presence import ABSENT_MS
from yam.rules import YamError, rules_from_dict, rules_to_toml

pytestmark = pytest.mark.anyio


async def test_a_latecomer_is_let_in_or_not_without_disturbing_the_turn(host):
    live, zoe, ines = await host.table(clock_s=15)
    await host.clock.advance(2700)
    for seat, phone in enumerate((zoe, ines)):
        await phone.do("throw", seat)
        await phone.do("write", seat, box="libre.1")
    await host.clock.advance(1000)
    maud, pest = [
        await host.phone(live, await host.requests.knock(live, name, name)) for name in ("Maud", "X")
    ]
    first, second = (asked["player"] for asked in zoe.state["knocks"])
    assert (maud.latest("you")["asking"], maud.may(), maud.may(0)) == (True, [], [])
    assert await maud.refusal("admit", guest=first) == await ines.refusal("admit", guest=first) == "host_only"
    await zoe.do("admit", guest=first)
    await zoe.do("decline", guest=second)
    assert await zoe.refusal("admit", guest=second) == "nobody_asks"
    assert (zoe.column("step"), zoe.column("clock_ms")) == ([2, 2, 0], [14_000, None, None])
    assert (maud.latest("you")["seats"], maud.column("behind"), zoe.state["knocks"]) == ([2], [0, 0, 1], [])
    assert (pest.latest("you")["asking"], await pest.refusal("pause")) == (False, "bad_token")
    await zoe.do("add_player", name="Léa")
    assert zoe.latest("you")["seats"] == [0, 3]


async def test_a_retired_player_has_no_say_in_a_rematch(host):
    _, zoe, ines = await host.table()
    await zoe.do("leave", 1)
    await zoe.do("leave", 0)
    assert (ines.state["status"], ines.may(), await ines.refusal("rematch")) == (
        "abandoned",
        [],
        "not_your_seat",
    )
    await zoe.do("rematch")


async def test_a_rematch_that_was_deleted_gives_way_to_a_new_game(host):
    _, zoe, ines = await host.table()
    await zoe.do("abandon")
    await zoe.do("rematch")
    del host.store.games[deleted := zoe.state["next"]]
    await host.hub.note_deletion(deleted)
    await ines.do("rematch")
    assert zoe.state["next"] != deleted
    assert (await host.hub.open(zoe.state["next"])).table.status == "playing"


async def test_the_old_phone_keeps_the_seat_until_the_link_is_used_which_works_once(host):
    live, _, ines = await host.table()
    with pytest.raises(Exception, match="not_your_seat"):
        await host.requests.offer_seat(live, 0, ines.token)
    offer = await host.requests.offer_seat(live, 1, ines.token)
    await ines.do("break", 1)
    new = await host.phone(live, offer)
    assert (new.latest("you")["seats"], ines.latest("you")["seats"]) == ([1], [])
    await host.requests.hand_over(live, 1, "host", "key", keep=True)
    assert (await host.phone(live, offer)).latest("you")["seats"] == []


async def test_a_skip_that_passes_keeps_her_holds(host):
    live, zoe, ines = await host.table(clock_s=5)
    await host.clock.advance(2700)
    await zoe.do("throw")
    await zoe.say(type="hold", seat=0, hold=[1, 3])
    await host.clock.advance(6000)
    kept = {"type": "hold", "seat": 0, "step": 2, "hold": [1, 3]}
    assert zoe.latest("hold") == ines.latest("hold") == (await host.phone(live)).latest("hold") == kept


async def test_the_bots_pace_goes_down_to_instant_and_outlives_a_rematch(host):
    zoe = await host.phone(await host.new_game(bots=("queen",)))
    assert await zoe.refusal("pace", pace_ms=10_001) == "bad_number"
    await zoe.do("pace", pace_ms=0)
    await zoe.do("throw")
    await zoe.do("write", box="libre.1")
    await host.clock.advance(0)
    assert [len(sheet) for sheet in zoe.column("sheet")] == [1, 1]
    await zoe.do("abandon")
    await zoe.do("rematch")
    assert (await host.hub.open(zoe.state["next"])).state()["bot_pace_ms"] == 0


async def test_taunts_share_the_charms_limit(host):
    _, zoe, ines = await host.table()
    for charm in ("t_slow", "cat", "t_bravo", "t_luck"):
        await zoe.say(type="charm", seat=0, target=1, charm=charm)
    assert (ines.latest("charm")["charm"], zoe.latest("error")["error"]["code"]) == (
        "t_bravo",
        "too_many_requests",
    )


async def test_the_lobby_changes_its_terms_and_draws_who_starts(host):
    live, zoe, ines, _ = await host.table(("A", "B", "C"), start=False)
    with pytest.raises(Exception, match="host_only"):
        await host.requests.configure(live, None, {"clock_s": 5}, ines.token)
    await host.requests.configure(live, load_rules("yatzy"), {"clock_s": 5}, "host")
    assert (ines.state["fingerprint"], ines.state["allowance_ms"]) == (load_rules("yatzy").fingerprint, 5000)
    orders = set()
    for _ in range(60):
        await zoe.do("draw")
        orders.add("".join(zoe.column("name")))
    assert orders == {"ABC", "BCA", "CAB"}
    await zoe.do("start")
    with pytest.raises(Exception, match="already_started"):
        await host.requests.configure(live, load_rules(), {}, "host")
    record = Record(live.table.rules, tuple(host.store.entries[live.ids.id]))
    assert Record.from_dict(record.to_dict()).table == live.table


async def test_no_crowd_of_sockets_keeps_a_player_out(host):
    live, zoe, ines = await host.table()
    strangers = [await host.phone(live, f"guess {n}") for n in range(SOCKETS_PER_GAME + 1)]
    tabs = [await host.phone(live, ines.token) for _ in range(SOCKETS_PER_GAME)]
    late = await host.phone(live, zoe.token)
    await host.clock.advance(HELLO_WITHIN_MS)
    closed = {phone: phone.close_code for phone in (*strangers, *tabs, late) if phone.close_code}
    assert closed == {strangers[-1]: 4429, tabs[-1]: 4429}
    await late.do("throw")


@pytest.mark.parametrize("start", [False, True])
async def test_the_host_asks_for_her_own_seat_from_a_new_phone(host, start):
    live, old_phone, ines = await host.table(start=start)
    with pytest.raises(YamError, match="name_taken" if start else "not_started"):
        await host.requests.knock(live, "Zoé", "another Zoé")
    new_phone = await host.phone(live, await host.requests.knock(live, "zoe", "back", own_seat=True))
    guest = ines.state["knocks"][0]["player"]
    assert await ines.refusal("admit", guest=guest) == "host_only"
    await old_phone.say(type="presence", looking=False)
    await host.clock.advance(ABSENT_MS)
    await ines.do("admit", guest=guest)
    assert (new_phone.latest("you")["seats"], old_phone.latest("you")["seats"]) == ([0], [])
    assert (ines.column("name"), ines.column("host"), ines.state["knocks"]) == (
        ["Zoé", "Inès"],
        [True, False],
        [],
    )


async def test_a_seats_link_adds_to_the_seat_that_a_phone_has_and_an_old_one_takes_nothing(host):
    live, zoe, ines = await host.table()
    link = await host.requests.offer_seat(live, 0, zoe.token)
    assert host.requests.linked_seats(live, link) == [0]
    for _ in range(2):
        await host.requests.take_linked_seats(live, link, ines.token)
        assert (ines.latest("you")["seats"], ines.column("host")) == ([0, 1], [True, False])
    assert host.requests.linked_seats(live, link) == []


async def test_the_others_can_finish_when_a_host_on_a_break_has_the_only_turns_left(host, tmp_path):
    (rules := tmp_path / "one-box.toml").write_text(rules_to_toml(rules_from_dict(ONE_BOX)))
    _, zoe, ines = await host.table(rules=rules)
    await zoe.do("break", 0)
    assert await ines.refusal("leave", 0) == "host_only"
    await ines.do("throw", 1)
    await ines.do("write", 1, box="libre.chance")
    assert "leave" in ines.may(0)
    await ines.do("leave", 0)
    assert ines.state["status"] == "finished"
