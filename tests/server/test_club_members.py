"""Who is in a club, how she comes to be, and who may put her out."""

import re
from contextlib import ExitStack

import pytest

from tests.browser.static_host import SHORT
from tests.server.test_club import Phone
from tests.serving import Player, refusal
from yam.live.keys import hashed


class Member(Phone):
    def sit(self, player, action="", **body):
        """What the table's page sends."""
        return self.post(f"/club/tables/{player.id}{action}", json=body, headers=player.headers)

    def table(self, *guests, start=True, marked=False):
        """A game that she hosts. Returns each device's player."""
        host = self.host(["Zoé"], rules=SHORT, start=False, dice="real")
        players = [host, *(host.invite(f"Amie {number}") for number in range(len(guests)))]
        if marked:
            self.sit(host, "/guests", guests=True).raise_for_status()
        if start:
            host.do("start")
        for phone, player in zip((self, *guests), players, strict=True):
            phone.sit(player).raise_for_status()
        return players

    def sees(self, name):
        return name in self.page("/club/history")

    def standing(self):
        return {word for word, true in self.post("/club/standing").json().items() if true}

    def devices(self):
        """Those that she may shut out, oldest first."""
        return re.findall('data-device="([^"]+)"', self.page("/club/share"))


@pytest.fixture
def phones(server):
    """A founder whose club knows Hortense, and two phones with no club."""
    with ExitStack() as stack:
        made = [stack.enter_context(Member(server)) for _ in range(3)]
        made[0].type_game({"Hortense": 600})
        made[0].post("/club/new")
        yield made


def finish(players):
    for box in ("libre.6", "libre.chance", "libre.yam"):
        for seat, player in enumerate(players):
            player.do(
                "write",
                seat=seat,
                step=player.state()["seats"][seat]["step"],
                box=box,
                points=5 * ("chance" in box),
            )


def rematch(player):
    return Player(player.server, player.do("rematch")["next"], player.token)


def test_a_phone_joins_the_club_once_the_game_starts_and_only_once(phones):
    zoe, ines, stranger = phones
    host, guest = zoe.table(ines, start=False)
    assert not ines.cookies
    host.do("start")
    assert refusal(stranger.sit(Player(zoe.server, host.id, "guess"))) == (401, "bad_token")
    assert ines.sit(guest).json()["joined"]
    ines.cookies.clear()  # As if the answer had been lost.
    ines.sit(guest)
    assert (ines.sees("Hortense"), ines.standing(), len(zoe.devices())) == (True, {"member"}, 1)
    assert "Amie 0" in zoe.page("/club/share")


def test_a_guests_table_and_its_rematch_open_the_club_to_nobody(phones):
    zoe, ines, lea = phones
    lea.type_game({"Ada": 500})
    players = zoe.table(ines, lea, marked=True)
    assert refusal(lea.sit(players[2], "/guests", guests=False)) == (403, "host_only")
    finish(players)
    assert "union" not in lea.sit(players[2]).json()
    assert refusal(lea.sit(players[2], "/unite")) == (403, "union_not_offered")
    assert ines.sit(rematch(players[1])).json()["guests"]
    assert not ines.cookies


def test_a_newcomer_cannot_lock_out_her_hosts_even_through_her_own_link(phones):
    zoe, ines, lea = phones
    zoe.table(ines)
    lea.post("/club/join", json={"key": ines.link}).raise_for_status()
    for junior in (ines, lea):
        assert refusal(junior.post("/club/shut-out", json={"device": hashed(zoe.key)})) == (403, "not_senior")
        assert refusal(junior.post("/club/key")) == (403, "founders_only")
        assert len(junior.devices()) == 1


def test_one_device_is_shut_out_alone_is_told_and_has_no_way_back_but_a_new_link(phones):
    zoe, ines, lea = phones
    known = [zoe.link]
    ines.post("/club/join", json={"key": known[0]})
    known += [ines.link, ines.key]
    _, old_seat, _ = zoe.table(ines, lea)
    zoe.post("/club/shut-out", json={"device": zoe.devices()[0]}).raise_for_status()
    assert [phone.sees("Hortense") for phone in phones] == [True, False, True]
    assert ines.standing() == {"shut_out", "unsure"}
    assert {refusal(ines.post("/club/join", json={"key": key})) for key in known} == {(404, "bad_club_link")}
    _, new_seat = zoe.table(ines)
    assert ines.sit(new_seat).json()["barred"]
    ines.cookies.clear()
    assert [ines.sit(seat).json()["joined"] for seat in (old_seat, new_seat)] == [False, False]
    ines.post("/club/join", json={"key": zoe.link}).raise_for_status()
    assert ines.sees("Hortense")


@pytest.mark.slow
def test_a_phone_that_was_shut_out_adds_and_deletes_nothing(phones):
    zoe, ines, _ = phones
    ines.post("/club/join", json={"key": zoe.link})
    (ended,), (under_way,), (hers,) = ines.table(), ines.table(), zoe.table()
    finish([ended])
    finish([hers])
    zoe.post("/club/key").raise_for_status()
    finish([under_way])
    again = rematch(ended)
    ines.sit(again)
    finish([again])
    finish([rematch(again)])
    assert refusal(ines.delete(f"/club/games/{ended.id}", headers=ended.headers)) == (403, "shut_out")
    assert {refusal(ended.send("undo")), refusal(ended.post("seats/0/handover"))} == {(403, "shut_out")}
    assert "3 games" in zoe.page("/club/history")
    finish([rematch(hers)])
    assert "4 games" in zoe.page("/club/history")

    # Nor does she come back with a club of her own.
    ines.type_game({"Ada": 500})
    assert ines.standing() == {"member", "shut_out", "unsure"}
    for host, guest, code in ((zoe, ines, "union_not_offered"), (ines, zoe, "union_lets_back")):
        finish(players := host.table(guest))
        assert refusal(guest.sit(players[1], "/unite")) == (403, code)


def test_the_founder_s_first_request_revives_nothing(phones):
    _, zoe, thief = phones
    for phone in (zoe, thief):
        phone.headers["Idempotency-Key"] = "the very first"
    first, old = zoe.host(["Hortense"], dice="real"), zoe.key
    first.do("abandon")
    zoe.delete(f"/club/games/{first.id}", headers=first.headers).raise_for_status()
    zoe.post("/club/key").raise_for_status()
    thief.host(["Hortense"], dice="real").finish()
    assert refusal(thief.post("/club/join", json={"key": old})) == (404, "bad_club_link")
    assert not zoe.sees("Hortense")
    assert not thief.sees("Hortense")


@pytest.mark.slow
def test_two_clubs_unite_at_the_end_with_their_devices_links_and_rematch(phones):
    zoe, ines, lea = phones
    for total in (500, 501, 502):
        ines.type_game({"Ada": total})
    link = ines.link
    ines.table(lea)
    players = zoe.table(ines, lea)
    assert refusal(ines.sit(players[1], "/unite")) == (403, "union_not_offered")
    finish(players)
    assert "started your club" in lea.sit(players[2]).json()["union"]["obstacle"]
    assert refusal(lea.sit(players[2], "/unite")) == (403, "founders_unite")
    assert "Hortense" in ines.sit(players[1]).json()["union"]["offered"]["details"]
    for phone, player in ((ines, players[1]), (ines, players[1]), (lea, players[2])):
        phone.sit(player, "/unite").raise_for_status()
    # The table's club was the smaller, so it is the one that is gone.
    following = rematch(players[0])
    finish([Player(zoe.server, following.id, player.token) for player in (*players[1:], players[0])])
    assert all("6 games" in phone.page("/club/history") for phone in phones)
    assert [len(phone.devices()) for phone in phones] == [2, 1, 0]
    assert zoe.post("/club/join", json={"key": link}).json() == {"joined": True}


@pytest.mark.slow
def test_a_club_started_at_a_new_address_is_asked_about_and_follows_the_link(phones):
    zoe, elsewhere, _ = phones
    assert elsewhere.standing() == {"unsure"}
    elsewhere.type_game({"Ada": 500})
    assert elsewhere.standing() == {"member", "unsure"}
    elsewhere.post("/club/join", json={"key": zoe.link, "unite": True}).raise_for_status()
    assert (zoe.sees("Ada"), elsewhere.sees("Hortense"), elsewhere.standing()) == (True, True, {"member"})
    assert len(elsewhere.devices()) == 1


def test_a_cookie_that_is_a_link_becomes_a_device(phones):
    zoe, ines, _ = phones
    answer = ines.post("/club/standing", headers={"Cookie": f"yam_club={zoe.link}"})
    assert answer.json()["member"]
    assert (ines.key != zoe.link, ines.sees("Hortense"), len(zoe.devices())) == (True, True, 1)
