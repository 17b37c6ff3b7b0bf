import uuid
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.serving import greedy_move, refusal
from yam import Record
from yam.rules import load_rules, rules_to_dict
from yam.store import games, open_database


def keyed():
    return {"Idempotency-Key": uuid.uuid4().hex}


def test_three_devices_join_and_finish_a_game_whose_record_verifies(server):
    host = server.new_game(["Zoé"], rules="simple", start=False)
    code = host.state()["code"]
    assert server.client.get(f"/api/codes/{code.lower()}").json() == {"id": host.id}
    players = [host, host.invite("Hélène"), host.invite("Inès")]
    state = host.do("start")
    assert refusal(server.client.get(f"/api/codes/{code}")) == (404, "code_not_found")
    assert refusal(server.client.post(f"{host.path}/seats", json={"name": "Late"})) == (
        409,
        "already_started",
    )
    assert host.record()["secret"] is None
    while state["status"] == "playing":
        state = players[state["active"][0]].do(**greedy_move(state))
    record = Record.from_dict(host.record())
    assert record.verify() == 36
    assert [seat["total"] for seat in state["seats"]] == [seat.total for seat in record.table.seats]


def test_a_seat_shows_its_dice_during_a_turn_and_none_between(server):
    host = server.new_game()
    first = host.do("throw")["seats"][0]
    second = host.do("throw", hold=[4, 1])["seats"][0]
    assert (second["dice"][1::3], second["throws"], second["hold"]) == (first["dice"][1::3], 2, [1, 4])
    assert second["legal"]["libre.plus"] == sum(second["dice"])
    state = host.do("write", box="libre.plus", points=999)
    seat = state["seats"][0]
    assert (seat["dice"], seat["throws"], seat["legal"], state["active"]) == ([], 0, {}, [1])
    assert seat["sheet"] == {"libre.plus": sum(second["dice"])}
    assert seat["movable"]["libre.moins"] == sum(second["dice"])


def test_real_dice_offer_the_possible_points(server):
    host = server.new_game(dice="real")
    choices = host.state()["seats"][1]["choices"]
    assert (choices["libre.plus"], choices["montee.yam"]) == (list(range(5, 31)), [0, 50])
    assert refusal(host.send("write", 1, box="libre.4", points=13)) == (422, "impossible_points")
    assert host.do("write", 1, box="libre.4", points=12)["seats"][1]["total"] == 12


def test_a_repeat_changes_nothing_and_another_body_is_a_conflict(server):
    host = server.new_game()
    throw = {"id": "same", "seat": 0, "step": 0, "do": "throw"}
    state = host.post("commands", throw).json()
    assert host.post("commands", throw).json() == state
    assert refusal(host.post("commands", throw | {"step": 1})) == (409, "id_reused")
    assert refusal(host.post("commands", throw | {"id": "other"})) == (409, "stale_step")
    leave_table = {"id": "pee", "seat": 1, "step": 99, "do": "break"}
    host.post("commands", leave_table)
    state = host.do("back", 1)
    assert host.post("commands", leave_table).json() == state


def test_taps_that_arrive_together_spend_one_throw(server):
    host = server.new_game()
    with ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(lambda _: host.send("throw", step=0).status_code, range(8)))
    assert sorted(answers) == [200] + [409] * 7
    assert host.state()["seats"][0]["sec"]


def test_a_new_game_and_a_join_sent_twice_happen_once(server):
    body, key = {"players": ["Zoé"]}, keyed()
    with ThreadPoolExecutor(4) as threads:
        made = list(threads.map(lambda _: server.client.post("/api/games", json=body, headers=key), range(4)))
    assert len({(answer.status_code, answer.json()["id"], answer.json()["token"]) for answer in made}) == 1
    assert refusal(server.client.post("/api/games", json={"players": ["B"]}, headers=key)) == (
        409,
        "id_reused",
    )
    seats, key = f"/api/games/{made[0].json()['id']}/seats", keyed()
    joins = [server.client.post(seats, json={"name": "Inès"}, headers=key).json() for _ in range(2)]
    assert joins[0] == joins[1]
    assert joins[0]["seat"] == 1
    assert refusal(server.client.post(seats, json={"name": "Maud"}, headers=key)) == (409, "id_reused")


def test_tokens_follow_their_players_through_the_lobby(server):
    host = server.new_game(["Zoé"], start=False)
    guest, removed = host.invite("Inès"), host.invite("Maud")
    assert guest.post("seats", {"name": "Léa"}).json() == {"seat": 3, "token": guest.token}
    host.do("remove", 2)
    host.do("reorder", order=[2, 0, 1])
    host.do("start")
    assert guest.do("throw", 0)["seats"][0]["name"] == "Léa"
    assert refusal(removed.send("break", 2)) == (401, "bad_token")


def test_a_rematch_keeps_players_tokens_rules_and_clock_and_happens_once(server):
    host = server.new_game(["Zoé"], rules="simple", clock_s=600, start=False)
    guest = host.invite("Inès")
    assert refusal(guest.send("rematch")) == (409, "game_not_over")
    ended = host.do("abandon")
    next_id = guest.do("rematch")["next"]
    assert host.do("rematch")["next"] == next_id
    state = host.in_game(next_id).do("break", 1)
    assert [seat["name"] for seat in state["seats"]] == ["Inès", "Zoé"]
    assert (state["status"], state["rules"], state["settings"]) == ("playing", "simple", ended["settings"])


def test_players_come_and_go_in_a_rematchs_lobby(server):
    host = server.new_game(rules="simple")
    host.finish()
    again = host.in_game(host.do("rematch", lobby=True)["next"])
    again.invite("Maud")
    state = again.do("remove", 0)
    assert ([seat["name"] for seat in state["seats"]], state["evening"]["round"]) == (["Zoé", "Maud"], 2)
    assert {row["name"] for row in state["evening"]["standings"]} == {"Zoé", "Inès"}


@pytest.mark.slow
def test_bots_play_checkable_dice_and_hints_and_reviews_come_without_numerics_in_the_server(server):
    host = server.new_game(["Zoé"], rules="simple", bots=["queen", "queen"], hints=True)
    assert refusal(host.post("seats/0/hint")) == (409, "throw_first")
    seat = host.do("throw")["seats"][0]
    advice = host.post("seats/0/hint").json()
    assert {option["write"] for option in advice["options"] if "write" in option} == set(seat["legal"])
    assert refusal(server.client.get(f"{host.path}/review")) == (409, "game_not_over")
    state = host.finish()
    assert [(s["name"], s["hinted"]) for s in state["seats"]] == [
        ("Zoé", True),
        ("The Queen", False),
        ("The Queen 2", False),
    ]
    assert Record.from_dict(host.record()).verify() > 36
    review = server.client.get(f"{host.path}/review").json()
    assert review["seats"][1]["mistakes"] == pytest.approx(0, abs=0.01)
    assert not any("numpy" in library.path for library in psutil.Process(server.process.pid).memory_maps())


def test_a_game_keeps_the_whole_rule_set_that_it_was_given(server):
    rules = rules_to_dict(load_rules("sommes")) | {"name": "Chez Zoé", "bonus": False}
    assert server.new_game(rules=rules).record()["rules"] == rules


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({}, "missing_key"),
        ({"players": []}, "bad_request"),
        ({"players": list("ABCDEFGHIJKLM")}, "bad_request"),
        ({"players": ["x" * 41]}, "bad_name"),
        ({"players": ["A"], "clock_s": 1}, "bad_number"),
        ({"players": ["A"], "clock_s": "5"}, "bad_request"),
        ({"players": ["A"], "rules": {"name": "x"}}, "missing_key"),
        ([], "bad_body"),
    ],
)
def test_a_malformed_game_is_refused_in_our_own_shape(server, body, code):
    assert refusal(server.client.post("/api/games", json=body)) == (422, code)


@pytest.mark.parametrize(
    "content", [b"{", b"\xff\xfe\x00", b"[" * 60_000, b'{"players": [' + b"9" * 9000 + b"]}"], ids=len
)
def test_a_body_that_is_not_json_is_refused(server, content):
    answer = server.client.post("/api/games", content=content, headers={"Content-Type": "application/json"})
    assert refusal(answer) == (422, "bad_body")


def test_a_refusal_speaks_the_callers_language(server):
    host = server.new_game()
    answer = host.post(
        "commands", {"id": "1", "seat": 1, "step": 0, "do": "throw"}, **{"Accept-Language": "fr-FR"}
    )
    assert answer.json() == {"error": {"code": "not_your_turn", "message": "C’est à Zoé de jouer."}}
    assert refusal(server.client.get("/api/games/nope")) == (404, "game_not_found")
    assert refusal(server.client.delete("/api/games")) == (405, "method_not_allowed")


@pytest.mark.slow
def test_a_lobbys_new_rules_and_a_mended_name_reach_the_disk_and_the_club(server):
    host = server.new_game(["Zoéé"], start=False, hints=True)
    assert refusal(host.post("settings", {"clock_s": 1})) == (422, "bad_number")
    settings = host.post("settings", {"rules": "simple", "order": "race"}).json()["settings"]
    assert (settings["order"], settings["hints"]) == ("race", True)
    host.do("start")
    host.finish()
    server.client.get("/club/results").raise_for_status()
    host.do("rename", name="Zoé")
    with open_database(str(server.home / "yam.db")) as database:
        record = games.load_record(database, host.id)
    assert (record.rules.name, record.verify()) == ("simple", 12)
    page = server.client.get(f"/api/club/games/{host.id}").raise_for_status().text
    assert "Zoé" in page
    assert "Zoéé" not in page
