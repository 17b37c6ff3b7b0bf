import pytest
from websockets.exceptions import ConnectionClosed

from tests.serving import Socket


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.next("never")
    return closed.value.rcvd.code


def test_the_state_comes_first_then_every_change_with_its_ack_and_heartbeats(server):
    host = server.new_game()
    with host.socket() as mine, host.socket(hello=False) as watcher:
        assert watcher.next() == {"type": "state", "state": host.state()}
        assert mine.next("you")["seats"] == [0, 1]
        mine.send(type="command", id="a", seat=0, step=0, do="throw")
        mine.send(type="command", id="b", seat=0, step=1, do="write", box="libre.1")
        state = mine.state()
        assert mine.next("ack") == {"type": "ack", "id": "a", "seq": state["seq"]}
        assert mine.next("ack")["id"] == "b"
        assert [watcher.state()["seq"], watcher.state()["seq"]] == [state["seq"], state["seq"] + 1]
        assert watcher.next("heartbeat")["seq"] == state["seq"] + 1


def test_a_command_sent_again_on_a_new_socket_applies_once(server):
    host, throw = server.new_game(), {"type": "command", "id": "a", "seat": 0, "step": 0, "do": "throw"}
    for _ in range(2):
        with host.socket(hello=False) as socket:
            socket.send(**throw, token=host.token)
            socket.next("ack")
    assert host.post("commands", throw).json()["seats"][0]["throws"] == 1


def test_holds_are_shown_to_others_and_to_newcomers_but_never_stored(server):
    host = server.new_game()
    state, hold = host.do("throw"), {"type": "hold", "seat": 0, "step": 1, "hold": [0, 3]}
    with host.socket() as mine, host.socket(hello=False) as other:
        other.state()
        mine.send(**hold | {"step": 0, "hold": [1]})
        mine.send(type="hold", seat=0, hold=[0, 3])
        assert other.next("hold") == hold
        with host.socket() as reloaded:
            assert reloaded.next("hold") == hold
    assert (host.state()["seq"], host.state()["seats"]) == (state["seq"], state["seats"])


def test_charms_are_rationed_and_leave_the_game_alone(server):
    host = server.new_game()
    seq, charm = host.state()["seq"], {"type": "charm", "seat": 1, "target": 0, "charm": "doll"}
    with host.socket() as mine, host.socket(hello=False) as other:
        other.state()
        for _ in range(5):
            mine.send(**charm)
        assert other.next("charm") == charm
        assert mine.next("error")["error"]["code"] == "too_many_requests"
    assert host.state()["seq"] == seq


def test_nonsense_gets_an_error_and_the_socket_lives_on(server):
    with server.new_game().socket() as socket:
        for text in (
            "",
            "[]",
            "{",
            b"\xff",
            '{"id": "\\ud800"}',
            '{"token": 5}',
            '{"type": "hold"}',
            "[" * 3000,
        ):
            socket.raw.send(text)
            assert socket.next("error")["error"]["message"]
        socket.send(type="command", id="x", seat=0, step=0, do="write", box="libre.1")
        error = socket.next("error")
        assert (error["id"], error["error"]["code"]) == ("x", "throw_first")


def test_an_unknown_game_closes_the_socket(server):
    with Socket(server, "/api/games/nope/live") as socket:
        assert socket.next()["error"]["code"] == "game_not_found"
        assert closing_code(socket) == 4404
