"""A socket that asks for changes, read by the page's own module."""

import json
import random
from pathlib import Path

import pytest

from tests.engine.node import run_node
from tests.live.hosting import FakeClock
from tests.serving import greedy_move
from yam.live import changes
from yam.live.feed import Feed

pytestmark = pytest.mark.anyio

KEYS = ("a", "b", "0", "7", "=a", "", "__proto__", "length", "é")


def rebuilt(*streams):
    return json.loads(run_node(Path(__file__).with_name("rebuild.js"), streams))


def without_beats(messages):
    return [message for message in messages if message["type"] != "heartbeat"]


def any_value(chance, depth):
    kind = chance.randrange(3 if depth > 0 else 1)
    if kind == 0:
        return chance.choice([None, True, False, 2, 3, "", "x"])
    inner = [any_value(chance, depth - 1) for _ in range(chance.randrange(6))]
    return inner if kind == 1 else dict(zip(chance.sample(KEYS, len(inner)), inner, strict=True))


def altered(chance, value, depth):
    if chance.random() < 0.1 or not isinstance(value, list | dict):
        return any_value(chance, depth) if chance.random() < 0.5 else value
    if isinstance(value, dict):
        kept = {
            key: altered(chance, inner, depth - 1) for key, inner in value.items() if chance.random() < 0.9
        }
        return kept | {chance.choice(KEYS): any_value(chance, depth - 1)}
    at, added = chance.randint(0, len(value)), [any_value(chance, depth - 1)]
    each = [altered(chance, inner, depth - 1) for inner in value]
    return chance.choice(
        [each, value[at:] + added, value[:at] + added + value[at:], value[:at] + value[at + 1 :]]
    )


class Heard(list):
    send = list.append


@pytest.mark.slow
def test_any_value_is_rebuilt_also_once_the_words_have_run_out(monkeypatch):
    monkeypatch.setattr(changes, "MOST_WORDS", 6)
    chance, heard, sent, value = random.Random(0), Heard(), [], {}
    feed = Feed(heard, FakeClock(), changes.Differ())
    for _ in range(1500):
        value = altered(chance, value, 3)
        sent.append({"type": "state", "state": value})
        feed.send(sent[-1])
    assert rebuilt(heard) == [sent]
    assert sum(len(message.get("words", ())) for message in heard) == 6


@pytest.mark.slow
async def test_eight_players_get_the_same_from_changes_in_under_800_bytes_a_move(host):
    live, first, *others = await host.table(list("ABCDEFGH"), start=False, clock_s=600, order="race")
    light = await host.phone(live, light=True)
    await first.do("reorder", order=[0, 2, 1, 3, 4, 5, 6, 7])
    for other in others:
        other.connection.close()
    await first.do("start")
    await host.clock.advance(3000)
    late, before = await host.phone(live, light=True), len(light.heard)
    for _ in range(80):  # The first moves also spell each key, once for the whole game.
        await host.clock.advance(700)
        await light.say(type="command", id=str(live.table.seq), **greedy_move(live.state()))
    moves = light.heard[before:]
    assert len(json.dumps(moves, separators=(",", ":"))) < 80 * 800
    await first.do("abandon")

    whole, from_late = rebuilt(light.heard, late.heard)
    for kind in ("state", "you"):
        ours, theirs = ([one for one in heard if one["type"] == kind] for heard in (whole, first.heard))
        assert len(ours) > 2
        assert ours == theirs[-len(ours) :]
    assert from_late[-1] == whole[-1] == first.latest("state")
    assert [message["type"] for message in light.heard].count("state") == 1
    assert "changes" not in {message["type"] for message in first.heard}


@pytest.mark.slow
async def test_a_gap_is_noticed_at_the_next_change_or_heartbeat(host):
    live = await host.new_game()
    phone = await host.phone(live, light=True)
    for step in (0, 1):
        await phone.say(type="command", id=str(step), do="throw", seat=0, step=step)
    await host.clock.advance(1000)
    state, _, one, _, two, _, beat = phone.heard
    streams = [state, one, two, beat], [state, two], [state, one, beat], [one]
    assert [stream[-1] for stream in rebuilt(*streams)] == [beat, None, None, None]


async def test_a_heartbeat_comes_only_after_a_second_of_silence(host):
    live = await host.new_game()
    plain, light = await host.phone(live), await host.phone(live, light=True)
    for step in range(3):
        await host.clock.advance(900)
        await plain.do("throw", step=step)
    assert [len(one.heard) - len(without_beats(one.heard)) for one in (plain, light)] == [2, 0]
    await host.clock.advance(1000)
    assert light.heard[-1] == {"type": "heartbeat", "seq": live.table.seq, "n": 3}
