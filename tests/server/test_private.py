"""A server that is kept to its owner's clubs."""

import json
import re

import pytest

from tests.club.playing import backup, ledger
from tests.server.test_club_members import Member, finish, rematch
from tests.server.visitors import house_rules
from tests.serving import refusal, wait_until

pytestmark = pytest.mark.slow


def ways_to_found_a_club(phone):
    content = ledger(("", {"Ada": 150}))
    answers = (
        phone.post("/api/games", json={"players": ["Ada"]}),
        phone.post("/club/new"),
        phone.post("/api/club/rules", json={"rules": house_rules("Ours")}),
        phone.post("/club/import/phone", content=backup()),
        phone.type_game({"Ada": 400}),
        phone.upload(content),
        phone.upload(content, path="/club/import/preview"),
    )
    return set(map(refusal, answers))


def test_only_members_make_games_and_invited_friends_play(start_server, run_yam):
    server, refused = start_server(env={"YAM_PRIVATE": "1"}, warm=True), {(403, "private_server")}
    key = wait_until(lambda: re.search(r"/club/join#key=(\S+)", server.log))[1]
    with Member(server) as zoe, Member(server) as ines, Member(server) as guest:
        assert (ways_to_found_a_club(zoe), zoe.standing()) == (refused, {"unsure", "private"})
        assert not zoe.sees("Import a file")
        zoe.post("/club/join", json={"key": key}).raise_for_status()

        # A guest has rematches for as long as a member plays.
        finish(players := zoe.table(guest, marked=True))
        following = rematch(players[1])
        following.do("leave", seat=1)
        following.do("abandon")
        assert refusal(following.send("rematch")) == (403, "members_rematch")
        assert ways_to_found_a_club(guest) == refused

        zoe.table(ines)
        finish(hers := ines.table(zoe))
        zoe.post("/club/shut-out", json={"device": zoe.devices()[0]}).raise_for_status()
        assert ways_to_found_a_club(ines) == refused
        assert refusal(hers[0].send("rematch")) == (403, "members_rematch")
        assert rematch(hers[1]).id == rematch(hers[0]).id

        link = json.loads(run_yam("club", "--new", "Cousines", "--json").stdout)["link"]
        guest.post("/club/join", json={"key": link.partition("=")[2]}).raise_for_status()
        assert (guest.host().state()["status"], guest.sees("Cousines")) == ("playing", True)
        assert run_yam("club", "--close").returncode == 1
        assert run_yam("club", "--club", "cousines", "--close").returncode == 0
        assert (ways_to_found_a_club(guest), zoe.standing()) == (refused, {"member"})
    server.stop()
    server.start()
    wait_until(lambda: "run “yam club”" in server.log)
    assert server.log.count("#key=") == 1
