"""Who is in a club, how she comes to be, and who may put her out."""

from contextlib import ExitStack

import pytest

from tests.club.playing import backup, ledger, play, start
from tests.server.phones import Phone, finish, rematch
from tests.server.visitors import house_rules
from tests.serving import Player, refusal
from yam.table import Command


@pytest.fixture
def phones(server):
    """Zoé, whose club has one game, and two phones with no club."""
    with ExitStack() as stack:
        made = [stack.enter_context(Phone(server, name)) for name in ("Zoé", "Inès", "Léa")]
        made[0].typed = made[0].type_game({"Hortense": 600}).json()["id"]
        yield made


def names(devices):
    return [device["name"] for device in devices]


def test_a_guest_sees_her_game_alone_until_a_member_names_her(phones):
    zoe, ines, lea = phones
    host, hers, _ = finish(zoe.table(ines, lea))
    assert ines.sit(hers) == {"role": "guest", "guests": [], "invitations": []}
    asked = (ines.get("/club/export.csv"), ines.get("/club/devices"), ines.delete(f"/club/games/{zoe.typed}"))
    assert set(map(refusal, asked)) == {(404, "no_club")}
    assert refusal(ines.post("/club/welcome", json={"chosen": [ines.device]})) == (404, "no_club")
    assert (ines.games(), hers.state()["status"]) == (set(), "finished")

    assert names(zoe.sit(host)["guests"]) == sorted(names(zoe.standing["club"]["guests"])) == ["Inès", "Léa"]
    zoe.tell("/club/welcome", chosen=[ines.device], declined=[lea.device])
    assert (ines.role, lea.role, zoe.standing["club"]["guests"]) == ("member", None, [])
    assert finish(ines.table(zoe))[0].id in zoe.games() == ines.games()


def test_whoever_was_put_out_of_the_lobby_is_not_offered(phones):
    zoe, ines, lea = phones
    zoe.table(ines, lea, start=False)[0].do("remove", 2)
    assert names(zoe.standing["club"]["guests"]) == ["Inès"]


def test_nobody_joins_because_the_host_changes_phones(phones):
    zoe, ines, new_phone = phones
    host, hers = zoe.table(ines)
    moved = Player(zoe.server, host.id, host.post("seats/0/handover", {"when_used": True}).json()["token"])
    new_phone.sit(moved)
    finish([moved, hers])
    ines.sit(rematch(moved, hers)[1])
    assert (ines.role, new_phone.role) == (None, None)


def test_a_member_undoes_only_what_she_added(phones):
    zoe, ines, lea = phones
    for phone in (ines, lea):
        phone.tell("/club/join", key=zoe.link)
    number = zoe.upload(ledger(("2020-01-01", {"Ada": 150}))).json()["import"]
    zoe.tell("/api/club/rules", rules=house_rules("Mamie"))
    played, correction = (
        finish(zoe.table(ines))[0].id,
        {"date": None, "players": [{"name": "A", "total": 500}]},
    )
    undoing = (
        ines.delete(f"/club/games/{zoe.typed}"),
        ines.delete(f"/club/games/{played}"),
        ines.post(f"/club/games/{zoe.typed}/edit", json=correction),
        ines.delete(f"/club/import/past/{number}"),
        ines.delete("/api/club/rules", params={"name": "Mamie"}),
        ines.post("/api/club/rules", json={"rules": house_rules("mamie", "yatzy")}),
        ines.post("/club/devices/name", json={"device": lea.device, "name": "Pest"}),
    )
    assert list(map(refusal, undoing)) == [(403, "keepers_undo")] * len(undoing)
    her_own = ines.upload(ledger(("2020-01-02", {"Ada": 160}))).json()["import"]
    offered = [[one["id"] for one in phone.get("/club/import/past").json()] for phone in (zoe, ines, lea)]
    assert offered == [[her_own, number], [her_own], []]
    ines.delete(f"/club/import/past/{her_own}").raise_for_status()
    ruling = (
        ines.post("/club/devices/remove", json={"device": lea.device}),
        ines.post("/club/devices/keeper", json={"device": lea.device, "keeper": True}),
        ines.post("/club/key"),
    )
    assert set(map(refusal, ruling)) == {(403, "keepers_only")}

    for hers in (ines.type_game({"Ada": 200}).json()["id"], finish(ines.table())[0].id):
        ines.delete(f"/club/games/{hers}").raise_for_status()
    assert refusal(zoe.post("/club/leave")) == (409, "last_keeper")
    zoe.tell("/club/devices/keeper", device=ines.device, keeper=True)
    zoe.tell("/club/leave")
    ines.delete(f"/club/games/{played}").raise_for_status()
    assert (zoe.role, len(ines.games())) == (None, 2)


def test_a_guests_rematch_counts_only_if_a_member_plays_in_it(phones):
    zoe, ines, lea = phones
    host, guest, third = finish(zoe.table(ines, lea))
    guest, host, third = finish(rematch(guest, host, third))
    counted = zoe.games()
    assert guest.id in counted

    guest, host, third = rematch(guest, host, third)
    zoe.sit(host)
    assert not host.send("write", box="no.such.box").is_success
    seat = next(at for at, seat in enumerate(guest.state()["seats"]) if seat["name"] == "Zoé")
    guest.post(f"seats/{seat}/handover", {"keep": True}).raise_for_status()
    finish([guest, third])
    finish(rematch(third, guest))
    assert zoe.games() == counted


def test_a_removal_ends_every_link_and_leaves_the_others_in(phones):
    zoe, ines, lea = phones
    for phone in (ines, lea):
        phone.tell("/club/join", key=zoe.link)
    known = [zoe.link, ines.link, lea.link]
    (under_way,), (hers, zoes) = lea.table(), finish(lea.table(zoe))
    zoe.tell("/club/devices/remove", device=lea.device)
    assert ([phone.role for phone in phones], lea.standing["removed"]) == (["keeper", "member", None], True)
    assert {refusal(lea.post("/club/join", json={"key": key})) for key in known} == {(404, "bad_club_link")}
    assert zoe.sit(zoes)["guests"] == zoe.standing["club"]["guests"] == []
    assert finish([under_way])[0].id not in zoe.games()

    lea.cookies.clear()
    lea.sit(hers)
    assert refusal(hers.send("undo")) == (403, "members_correct")
    # She has a club of her own, asks for the rematch, and writes first.
    lea.type_game({"Ada": 400})
    again = finish(rematch(*finish(rematch(hers, zoes))))[0].id
    assert (again in ines.games(), again in lea.games()) == (True, False)


def test_replacing_the_link_keeps_one_history(phones):
    zoe, ines, lea = phones
    ines.tell("/club/join", key=(old := zoe.link))
    zoe.tell("/club/key")
    assert finish(ines.table())[0].id in zoe.games()
    assert refusal(lea.post("/club/join", json={"key": old})) == (404, "bad_club_link")
    assert lea.tell("/club/join", key=zoe.link, name="Léa") == {"joined": True}
    assert names(zoe.ask("/club/devices")["devices"]) == [None, "Inès", "Léa"]
    assert old not in zoe.server.log


def test_a_tap_on_play_is_no_club_to_ask_about(phones):
    zoe, ines, _ = phones
    ines.host()
    zoe.table(ines, start=False)
    assert zoe.welcome(ines) == {"asked": []}
    assert (ines.games(), ines.standing["others"]) == ({zoe.typed}, [])


def test_a_phone_with_a_club_is_asked_and_may_keep_both(phones):
    zoe, ines, lea = phones
    own = ines.type_game({"Ada": 200}).json()["id"]
    _, hers = zoe.table(ines)
    assert zoe.welcome(ines) == {"asked": [ines.device]}
    (invitation,) = ines.sit(hers)["invitations"]
    assert (invitation["by"], ines.games()) == ("Zoé", {own})
    theirs = invitation["club"]["id"]
    assert refusal(lea.post("/club/open", json={"club": theirs})) == (404, "invitation_over")
    ines.tell("/club/open", club=theirs)
    assert ines.games() == {zoe.typed}
    ines.tell("/club/open", club=ines.standing["others"][0]["id"])
    assert (ines.games(), ines.role) == ({own}, "keeper")


@pytest.mark.slow
def test_the_smaller_club_is_invited_back_and_comes_with_its_members(phones):
    zoe, ines, lea = phones
    played = finish(ines.table(zoe, lea))[0].id
    ines.welcome(zoe, lea)
    small, large = (phone.standing["club"]["id"] for phone in (ines, zoe))
    zoe.tell("/club/decline", club=small, invite_back=True)
    assert refusal(zoe.post("/club/unite", json={"brought": large, "kept": small})) == (
        404,
        "invitation_over",
    )
    assert not lea.tell("/club/join", key=zoe.link)["joined"]
    assert refusal(lea.post("/club/unite", json={"brought": small, "kept": large})) == (403, "keepers_unite")
    ines.tell("/club/unite", brought=small, kept=large)
    assert [phone.role for phone in phones] == ["keeper", "member", "member"]
    assert [phone.games() for phone in phones] == [{zoe.typed, played}] * 3


def test_the_servers_own_computer_opens_its_clubs_and_no_phone_does(phones):
    zoe, ines, _ = phones
    club, page = {"club": zoe.standing["club"]["id"]}, {"Origin": zoe.server.url}
    assert ines.standing["others"] == []
    with Phone(zoe.server, at_the_computer=True) as computer:
        for answer in (
            ines.post("/club/open-as-keeper", json=club, headers=page),
            computer.post("/club/open-as-keeper", json=club),
        ):
            assert refusal(answer) == (403, "own_screen_keeps")
        assert club["club"] in [other["id"] for other in computer.standing["others"]]
        computer.post("/club/open-as-keeper", json=club, headers=page).raise_for_status()
        assert (computer.role, computer.games()) == ("keeper", {zoe.typed})


@pytest.mark.slow
def test_a_deleted_game_waits_in_the_bin_and_no_copy_brings_it_back(phones):
    zoe, ines, _ = phones
    ines.tell("/club/join", key=zoe.link)
    copy = backup(offline := play(start(["Ada"])))
    ines.post("/club/import/phone", content=copy).raise_for_status()
    (sent,) = zoe.games() - {zoe.typed}
    whole_club, host = zoe.get("/club/export.zip").content, finish(zoe.table())[0]
    for game_id in (sent, zoe.typed, host.id):
        zoe.delete(f"/club/games/{game_id}").raise_for_status()
    assert refusal(zoe.get(host.path)) == (404, "game_not_found")
    ines.post("/club/import/phone", content=backup(offline.play(Command("rematch")))).raise_for_status()
    for content, name in ((copy, "yam.txt"), (whole_club, "club.zip")):
        assert ines.upload(content, name).json()["added"] == 0
    assert zoe.games() == set()

    assert [binned["game"]["seats"][0]["name"] for binned in ines.ask("/api/club/bin")] == [
        "Zoé",
        "Hortense",
        "Ada",
    ]
    assert refusal(ines.post(f"/club/games/{sent}/restore")) == (403, "keepers_undo")
    zoe.tell(f"/club/games/{host.id}/restore")
    assert (ines.games(), host.state()["status"]) == ({host.id}, "finished")


def test_a_spreadsheets_preview_says_what_was_deleted_and_what_she_may_not_correct(phones):
    zoe, ines, _ = phones
    ines.tell("/club/join", key=zoe.link)
    first, both = (
        b"Date;Ada;Eva\n13/01/2024;612;655\n",
        b"Date;Ada;Eva\n13/01/2024;612;655\n20/01/2024;701;648\n",
    )
    zoe.upload(first, rules="reines").raise_for_status()
    (deleted,) = zoe.games() - {zoe.typed}
    zoe.upload(both, rules="reines").raise_for_status()
    zoe.delete(f"/club/games/{deleted}").raise_for_status()
    form = {"rules": "reines", "decided": '{"choices": [["near_twin", "replace"]]}'}
    seen = ines.upload(both.replace(b"648", b"684"), path="/club/import/preview", **form).json()
    assert [game["outcome"] for game in seen["games"]] == ["deleted", "known"]
    assert ["only a keeper" in warning for warning in seen["warnings"]] == [True]


def test_a_program_may_send_a_links_key_as_its_cookie(phones):
    zoe, program, _ = phones
    cookie = {"Cookie": f"yam_club={zoe.link}"}
    for total in (400, 500):
        program.post("/club/games", json={"players": [{"name": "Bot", "total": total}]}, headers=cookie)
    assert (len(zoe.games()), len(zoe.ask("/club/devices")["devices"])) == (3, 2)


def test_her_own_device_gets_its_seat_back_and_a_stranger_must_ask(phones):
    zoe, ines, lea = phones
    host, _ = zoe.table(ines, start=False)
    tokens = [phone.tell(f"{host.path}/knocks", name="inès", own_seat=True)["token"] for phone in (ines, lea)]
    answers = [Player(zoe.server, host.id, token).send("rename", 1, name="Inés") for token in tokens]
    assert [answer.status_code for answer in answers] == [200, 403]
