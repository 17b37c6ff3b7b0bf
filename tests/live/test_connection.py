"""The socket's protocol, with a memory store and a fake clock."""

import subprocess
import sys

import pytest

from tests.live.hosting import Phone
from tests.serving import greedy_move
from yam import Record
from yam.live.connection import IDLE_MESSAGE_BURST, OVER_LIMIT
from yam.table import events

pytestmark = pytest.mark.anyio


async def test_a_clocked_game_of_two_phones_and_a_bot_is_played_whole(host):
    live, clock = await host.new_game(rules="simple", start=False, clock_s=5), host.clock
    _, token = await host.requests.join(live, "Inès", None, "join")
    await host.requests.add_bot(live, "queen", str, "host", "bot")
    zoe, ines = phones = [await host.phone(live), await host.phone(live, token)]
    tv = Phone(host, live, spectator=True)

    await zoe.do("start")
    await clock.advance(2699)
    assert (ines.state["active"], ines.state["countdown_ms"]) == ([], 2700)
    await clock.advance(1)
    assert (ines.state["active"], ines.state["seats"][0]["clock_ms"]) == ([0], 5000)

    # Zoé is too slow, once the second of lag has passed too.
    await clock.advance(5999)
    assert tv.state["active"] == [0]
    await clock.advance(1)
    assert (tv.state["active"], tv.state["seats"][0]["skips"]) == ([1], 1)

    # Inès takes a break in mid-turn. The bot plays, and a second skip sends Zoé on a break too.
    await ines.do("throw", 1)
    dice = ines.state["seats"][1]["dice"]
    await clock.advance(1500)
    await ines.do("break", 1)
    await clock.advance(3000)
    assert (len(tv.state["seats"][2]["sheet"]), tv.latest("hold")["seat"], tv.state["active"]) == (1, 2, [0])
    await clock.advance(60_000)
    assert [(seat["away"], seat["finished"]) for seat in tv.state["seats"]] == [
        (True, False),
        (True, False),
        (False, True),
    ]
    assert ines.latest("you")["host"]

    # She comes back to her dice and to the time that she had left.
    await ines.do("back", 1)
    assert (ines.state["seats"][1]["dice"], ines.state["seats"][1]["clock_ms"]) == (dice, 3500)
    await zoe.do("back", 0)
    while (state := zoe.state)["status"] == "playing":
        await clock.advance(3000)
        await phones[state["active"][0]].do(**greedy_move(state))

    assert zoe.state == ines.state == tv.state | {"id": live.ids.id, "code": None}
    assert "id" not in tv.state
    assert [(len(seat["sheet"]), seat["skips"], seat["breaks"]) for seat in state["seats"]] == [
        (12, 2, 0),
        (12, 0, 1),
        (12, 0, 0),
    ]
    stored = host.store.entries[live.ids.id]
    record = Record(live.table.rules, tuple(stored), live.game.revealed_secret)
    assert record.verify() == sum(isinstance(entry.event, events.Throw) for entry in stored) == 48
    assert [seat.total for seat in record.table.seats] == [seat["total"] for seat in state["seats"]]
    seqs = [message["state"]["seq"] for message in tv.heard if message["type"] == "state"]
    assert seqs == list(range(seqs[0], len(stored) + 1))

    await ines.do("rematch")
    assert [seat.name for seat in (await host.hub.open(zoe.state["next"])).table.seats] == [
        "Inès",
        "queen",
        "Zoé",
    ]
    assert tv.state["next"] not in (None, zoe.state["next"])


async def test_a_dead_phone_strikes_two_boxes_and_ends_on_a_break(host):
    phone = await host.phone(await host.new_game(clock_s=2, on_timeout="strike"))
    await host.clock.advance(60_000)
    go, first, second = phone.state["recent"][-3:]
    assert [event["type"] for event in (go, first, second)] == ["go", "skip", "skip"]
    assert (first["at"] - go["at"], second["at"] - go["at"]) == (3000, 6000)
    assert (len(phone.state["seats"][0]["sheet"]), phone.state["seats"][0]["away"]) == (2, True)
    (answer,) = await phone.say(id="late", do="throw", seat=0, step=0)
    assert answer["error"]["code"] == "stale_step"


async def test_you_comes_before_the_state_that_changes_it_and_when_time_alone_does(host):
    live = await host.new_game(start=False)
    guest = await host.phone(live, (await host.requests.join(live, "Inès", None, "join"))[1])
    await (await host.phone(live)).do("start")
    assert [message["type"] for message in guest.heard] == ["state", "you", "you", "state"]
    assert [message["type"] for message in await guest.say(id="s", do="salt", seat=1, salt="s")] == [
        "state",
        "ack",
    ]
    hosts_seat = live.table.seats[0].player
    await host.clock.advance(59_000)
    assert guest.latest("you")["may"]["seats"][hosts_seat] == []
    await host.clock.advance(1000)
    assert guest.latest("you")["may"]["seats"][hosts_seat] == ["break"]
    assert guest.heard[-1] == {"type": "heartbeat", "seq": live.table.seq}
    await guest.do("break", 0)
    assert "pause" in guest.latest("you")["may"]["table"]


THROW = {"id": "a", "do": "throw", "seat": 0, "step": 0}


@pytest.mark.parametrize(
    ("message", "code", "key"),
    [
        ({"do": "throw"}, "missing_key", "id"),
        ({"id": "a"}, "missing_key", "do"),
        (THROW | {"step": None}, "missing_key", "step"),
        (THROW | {"id": "a" * 101}, "bad_request", "id"),
        (THROW | {"id": "\ud800"}, "bad_request", "id"),
        (THROW | {"do": "charm"}, "bad_request", "do"),
        (THROW | {"do": []}, "bad_request", "do"),
        (THROW | {"seat": True}, "bad_request", "seat"),
        (THROW | {"seat": 0.5}, "bad_request", "seat"),
        (THROW | {"hold": [0, 5]}, "bad_request", "hold.1"),
        (THROW | {"hold": [0] * 6}, "bad_request", "hold"),
        (THROW | {"hold": None}, "bad_request", "hold"),
        (THROW | {"seat": 0.0, "do": "write", "box": "libre.1", "more": {}}, "throw_first", None),
        ({"token": 5}, "bad_request", "token"),
        ({"type": "hold", "seat": 0}, "missing_key", "hold"),
        ({"type": "charm", "seat": 0, "target": 0, "charm": "toad"}, "bad_request", "charm"),
        ({"type": "charm", "seat": 0, "target": 5, "charm": "cat"}, "unknown_seat", None),
    ],
)
async def test_a_malformed_message_is_refused_by_its_key(host, message, code, key):
    (answer,) = await (await host.phone(await host.new_game())).say(**message)
    assert (answer["error"]["code"], answer["error"].get("key")) == (code, key)


async def test_charms_are_rationed_and_a_flood_closes_the_link(host):
    phone = await host.phone(await host.new_game("AB"))
    charm = {"type": "charm", "seat": 0, "target": 1, "charm": "doll"}
    assert [len(await phone.say(**charm)) for _ in range(4)] == [0, 0, 0, 1]
    assert phone.latest("error")["error"]["code"] == "too_many_requests"
    await host.clock.advance(4000)
    assert await phone.say(**charm) == []
    for _ in range(IDLE_MESSAGE_BURST):
        assert phone.close_code is None
        await phone.say(type="hold", seat=0, hold=[])
    assert phone.close_code == OVER_LIMIT


def test_live_loads_no_database_framework_or_numerics():
    program = """
import importlib, pkgutil, sys, yam.live
for module in pkgutil.iter_modules(yam.live.__path__):
    importlib.import_module(f"yam.live.{module.name}")
print(*sys.modules)"""
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "yam.live.timers" in loaded
    assert not loaded & {"sqlalchemy", "fastapi", "starlette", "pydantic", "pydantic_core", "numpy"}
