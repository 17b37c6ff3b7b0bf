"""A server that is kept to its owner's clubs."""

import json
import re

import pytest

from tests.club.playing import backup, ledger
from tests.server.phones import Phone, finish, rematch
from tests.server.visitors import house_rules
from tests.serving import refusal, wait_until

pytestmark = pytest.mark.slow

PUBLIC_URL = "--public-url=https://yam.test"


def ways_to_found_a_club(phone):
    content = ledger(("", {"Ada": 150}))
    answers = (
        phone.post("/api/games", json={"players": ["Ada"]}),
        phone.post("/api/club/rules", json={"rules": house_rules("Ours")}),
        phone.post("/club/import/phone", content=backup()),
        phone.type_game({"Ada": 400}),
        phone.upload(content),
        phone.upload(content, path="/club/import/preview"),
    )
    return set(map(refusal, answers))


def printed_keys(server, count):
    wait_until(lambda: server.log.count("#key=") == count)
    return re.findall(r"/club/join#key=(\S+)", server.log)


def test_a_public_address_is_private_and_the_founders_link_works_once(start_server, run_yam):
    server, refused = start_server(PUBLIC_URL), {(403, "private_server")}
    printed_keys(server, 1)
    server.stop()
    older, key = printed_keys(server.start(), 2)
    with Phone(server) as zoe, Phone(server, "Léa") as guest:
        assert (ways_to_found_a_club(zoe), zoe.standing["private"]) == (refused, True)
        assert refusal(guest.post("/club/join", json={"key": older})) == (404, "bad_club_link")
        zoe.tell("/club/join", key=key)
        assert refusal(guest.post("/club/join", json={"key": key})) == (404, "bad_club_link")
        assert guest.ask("/club/standing", headers={"Cookie": f"yam_club={key}"})["club"] is None
        assert zoe.role == "keeper"

        # A guest has rematches for as long as a member plays.
        host, hers = finish(zoe.table(guest))
        (following,) = rematch(hers)
        following.do("leave", seat=1)
        following.do("abandon")
        assert refusal(following.send("rematch")) == (403, "members_rematch")
        assert ways_to_found_a_club(guest) == refused

        link = json.loads(run_yam("club", "--new", "Cousines", "--json").stdout)["link"]
        guest.tell("/club/join", key=link.partition("=")[2])
        assert (guest.host().state()["status"], guest.standing["club"]["name"]) == ("playing", "Cousines")
        assert run_yam("club", "--close").returncode == 1
        assert run_yam("club", "--club", "cousines", "--close").returncode == 0
        assert (ways_to_found_a_club(guest), zoe.games()) == (refused, {host.id})
    server.stop()
    server.start()
    wait_until(lambda: "run “yam club”" in server.log)
    assert server.log.count("#key=") == 2


@pytest.mark.parametrize(
    ("flags", "variable", "private"),
    [([PUBLIC_URL], "0", False), ([], "1", True), ([PUBLIC_URL, "--no-private"], "1", False)],
)
def test_the_host_has_the_last_word(start_server, flags, variable, private):
    server = start_server(*flags, env={"YAM_PRIVATE": variable}, warm=True)
    assert server.client.get("/club/standing").json()["private"] == private
