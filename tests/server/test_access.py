"""A spectator, another seat and another site can do nothing that is not theirs."""

import json

import pytest
from websockets.exceptions import InvalidStatus

from tests.serving import Player, Socket, refusal
from tests.store.loading import load_game
from yam.rules import load_rules, rules_to_toml
from yam.store import open_database


@pytest.fixture
def pair(server):
    host = server.new_game(["Zoé"], start=False, hints=True)
    guest = host.invite("Inès")
    host.do("start")
    return host, guest


@pytest.mark.slow
def test_a_token_acts_for_its_own_seats_in_its_own_game(server, pair):
    host, guest = pair
    before = host.state()["seq"]
    for do in ("throw", "write", "move", "correct", "undo", "salt", "back"):
        assert refusal(guest.send(do, 0)) == refusal(host.send(do, 1)) == (403, "not_your_seat")
    for do in ("start", "pause", "resume", "abandon", "reorder", "remove", "leave", "break"):
        assert refusal(guest.send(do, 0)) == (403, "host_only")
    assert (
        refusal(guest.post("seats/0/handover"))
        == refusal(guest.post("seats", {"bot": "queen"}))
        == (403, "host_only")
    )
    assert refusal(guest.post("seats/0/hint")) == (403, "not_your_seat")
    assert refusal(Player(server, host.id, server.new_game().token).send("throw")) == (401, "bad_token")
    assert refusal(server.client.post(f"{host.path}/commands", json={})) == (401, "bad_token")
    assert host.state()["seq"] == before


def test_the_token_is_checked_before_the_id_which_is_its_own(pair):
    host, guest = pair
    throw = {"id": "1", "seat": 0, "step": 0, "do": "throw"}
    assert host.post("commands", throw).status_code == 200
    assert refusal(guest.post("commands", throw)) == (403, "not_your_seat")
    assert guest.post("commands", {"id": "1", "seat": 1, "do": "break"}).json()["seats"][1]["away"]
    assert refusal(guest.post("commands", throw)) == (403, "not_your_seat")


def test_a_seat_handed_on_is_closed_to_its_old_token_on_open_sockets_too(server, pair):
    host, guest = pair
    with guest.socket() as old:
        assert old.next("you")["seats"] == [1]
        answers = [host.post("seats/1/handover", **{"Idempotency-Key": "k"}).json() for _ in range(2)]
        assert answers[0] == answers[1]
        assert old.next("you")["seats"] == []
        for message in ({"id": "1", "do": "break"}, {"type": "hold", "step": 0, "hold": []}):
            old.send(seat=1, **message)
            assert old.next("error")["error"]["code"] == "bad_token"
    assert refusal(guest.send("break", 1)) == (401, "bad_token")
    heir = Player(server, host.id, answers[0]["token"])
    assert heir.do("break", 1)["seats"][1]["host"] is False
    assert host.post("seats/1/handover", {"keep": True}).json()["token"] == host.token
    assert not host.do("back", 1)["seats"][1]["away"]


def test_the_hosts_role_goes_with_her_last_seat(server, pair):
    host, guest = pair
    host.do("break", 0)
    assert refusal(guest.post("seats/0/handover")) == (403, "host_only")
    heir = Player(server, host.id, host.post("seats/0/handover").json()["token"])
    heir.do("back", 0)
    assert heir.do("pause")["paused"]
    assert refusal(guest.send("resume")) == (403, "host_only")


def test_handing_on_ones_only_seat_can_be_repeated(server):
    host = server.new_game(["Zoé"])
    first, again = (host.post("seats/0/handover", **{"Idempotency-Key": "k"}).json() for _ in range(2))
    assert first["token"] == again["token"]
    assert refusal(host.post("seats/0/handover")) == (401, "bad_token")


@pytest.mark.slow
def test_a_spectator_learns_no_invitation_and_can_do_nothing(server):
    host = server.new_game(start=False)
    state = host.state()
    watch = state["watch"]
    assert refusal(server.client.get(f"/api/games/{watch}")) == (404, "game_not_found")
    assert refusal(server.client.post(f"/api/games/{watch}/seats", json={"name": "X"})) == (
        404,
        "game_not_found",
    )
    with Socket(server, f"/api/watch/{watch}/live", host.token) as socket:
        seen = [socket.state(), server.client.get(f"/w/{watch}").text]
        assert socket.next("error")["error"]["code"] == "watching_only"
        host.do("abandon")
        next_id = host.do("rematch", lobby=True)["next"]
        seen.append(socket.state(lambda state: state["next"]))
    seen.append(server.client.get(f"/api/watch/{seen[-1]['next']}").json())
    assert seen[-1]["status"] == "lobby"
    assert not any(secret in json.dumps(seen) for secret in (host.id, next_id, state["code"]))


def test_no_secret_is_shown_logged_or_stored_in_the_clear(server, pair):
    host, guest = pair
    with host.socket() as socket:
        host.do("throw")
        fetched = json.dumps(
            [socket.next(), host.state(), host.record(), server.client.get(f"/g/{host.id}").text]
        )
    with open_database(str(server.home / "yam.db")) as database:
        dice_secret = load_game(database, host.id).game.secret
    stored = b"".join(path.read_bytes() for path in server.home.glob("yam.db*"))
    for secret in (host.token, guest.token, server.client.cookies["yam_club"]):
        assert secret not in fetched + server.log
        assert secret.encode() not in stored
    assert dice_secret not in fetched + server.log
    assert host.id not in server.log


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "null", "http://127.0.0.1:1"])
def test_another_sites_page_is_refused(server, origin):
    host = server.new_game()
    assert refusal(host.post("commands", {"id": "1", "do": "pause"}, Origin=origin)) == (403, "bad_origin")
    with pytest.raises(InvalidStatus):
        host.socket(origin=origin)
    assert host.post("commands", {"id": "1", "do": "pause"}, Origin=server.url).status_code == 200


def test_a_request_cannot_name_a_file(server, tmp_path):
    file = tmp_path / "house.toml"
    file.write_text(rules_to_toml(load_rules()))
    for rules, code in ((str(file), "unknown_rules"), ({"name": "x", "base": str(file)}, "bad_choice")):
        assert refusal(server.client.post("/api/games", json={"players": ["A"], "rules": rules})) == (
            422,
            code,
        )
    assert server.client.get("/static/%2e%2e/app.py").status_code == 404


@pytest.mark.parametrize("path", ["/", "/nope", "/healthz", "/static/rules.js"])
def test_every_answer_has_a_strict_policy(server, path):
    headers = server.client.get(path).headers
    assert headers["content-security-policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["content-security-policy"]
    assert (headers["referrer-policy"], headers["x-content-type-options"]) == ("same-origin", "nosniff")
    assert "no-" in headers["cache-control"]
    assert headers["content-type"].startswith("text/javascript") == path.endswith(".js")
