import asyncio
import uuid
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed

from tests.live.hosting import FakeClock
from tests.server.test_sockets import closing_code
from tests.serving import Socket, refusal
from yam.live.connection import SOCKETS_PER_GAME
from yam.live.errors import LimitError
from yam.live.rate import Rate
from yam.server import limits, outbox
from yam.server.limits import Limits, network_of


def stranger():
    """Headers with which a proxy on loopback would pass on a caller never seen before."""
    return {"X-Forwarded-For": f"2001:db8:{uuid.uuid4().hex[:4]}:{uuid.uuid4().hex[:4]}::1"}


def test_a_rate_allows_a_burst_then_a_trickle_to_each_caller():
    clock = FakeClock()
    rate = Rate(3, 10, clock)
    for _ in range(3):
        rate.spend("a")
    with pytest.raises(LimitError):
        rate.spend("a")
    rate.spend("b")
    clock.now_ms = 10_000
    rate.spend("a")
    with pytest.raises(LimitError):
        rate.spend("a")


def test_an_ipv6_household_is_one_caller():
    assert network_of("2001:db8::1") == network_of("2001:db8::2") != network_of("2001:db8:0:1::1")
    assert network_of("::ffff:192.0.2.1") == "192.0.2.1"


def test_sockets_are_counted_by_address_and_given_back():
    counters = Limits()
    with ExitStack() as sockets:
        for _ in range(limits.SOCKETS_PER_ADDRESS):
            sockets.enter_context(counters.socket("a"))
        with pytest.raises(LimitError):
            sockets.enter_context(counters.socket("a"))
        sockets.enter_context(counters.socket("b"))
    with counters.socket("a"):
        pass


@pytest.mark.parametrize("chunked", [False, True])
def test_a_large_body_is_refused_whether_or_not_it_says_its_size(server, chunked):
    body = b" " * (limits.MAX_BODY_BYTES + 1)
    assert refusal(server.client.post("/api/games", content=iter([body]) if chunked else body)) == (
        413,
        "body_too_large",
    )


def test_guesses_at_short_codes_run_out_but_right_codes_cost_nothing(server):
    code, caller = server.new_game(start=False).state()["code"], stranger()
    assert {server.client.get(f"/api/codes/{code}", headers=caller).status_code for _ in range(25)} == {200}
    assert {server.client.get("/api/codes/IIIII", headers=caller).status_code for _ in range(20)} == {404}
    answer = server.client.get(f"/api/codes/{code}", headers=caller)
    assert (refusal(answer), "retry-after" in answer.headers) == ((429, "too_many_requests"), True)


@pytest.mark.slow
def test_new_games_run_out(server):
    caller, body = stranger(), {"players": ["A"], "rules": "none"}
    answers = (server.client.post("/api/games", json=body, headers=caller).status_code for _ in range(1100))
    assert 1000 <= next(count for count, status in enumerate(answers) if status == 429) < 1100


def test_a_large_message_or_a_flood_closes_the_socket(server):
    host = server.new_game()
    with host.socket() as socket:
        socket.raw.send(" " * (limits.MAX_MESSAGE_BYTES + 1))
        assert closing_code(socket) == 1009
    with host.socket() as socket:
        with suppress(ConnectionClosed):
            for _ in range(5000):
                socket.send(type="hold", seat=0, step=0, hold=[])
        assert closing_code(socket) == 4429


def test_a_crowd_of_spectators_is_capped_and_keeps_no_player_out(server):
    host = server.new_game()
    path = f"/api/watch/{host.state()['watch']}/live"
    with ExitStack() as crowd:
        for _ in range(SOCKETS_PER_GAME):
            crowd.enter_context(Socket(server, path)).state()
        assert closing_code(crowd.enter_context(Socket(server, path))) == 4429
        assert crowd.enter_context(host.socket()).next("you")["seats"] == [0, 1]


def test_a_reader_that_stalls_is_closed_once_and_costs_no_more_memory():
    sent = []

    async def note(text_or_code):
        sent.append(text_or_code)

    stalled = outbox.Outbox(SimpleNamespace(send_text=note, close=note))
    for _ in range(outbox.MOST_WAITING_CHARACTERS // 100):
        stalled.put(" " * 1000)
    asyncio.run(stalled.deliver())
    *texts, code = sent
    assert 0 < len("".join(texts)) - outbox.MOST_WAITING_CHARACTERS <= 1000
    assert code == outbox.TRY_LATER
