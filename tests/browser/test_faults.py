import json
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_nothing_needed_is_covered
from tests.browser.playing import (
    MY_SHEET,
    advance,
    box,
    expect_toast,
    faces,
    guests,
    held,
    hold,
    sit,
    throw,
    totals,
)
from tests.browser.relay import Relay
from tests.serving import wait_until


@pytest.fixture
def relay(server):
    with closing(Relay(server)) as network:
        yield network


def sit_behind(relay, open_page, player):
    page = open_page(f"/g/{player.id}#token={player.token}", on=relay)
    expect(page.locator("#game")).to_have_attribute("data-status", "playing")
    return page


def throws_in(player):
    return sum(event["type"] == "throw" for event in player.record()["events"])


def test_reloading_or_rotating_in_mid_turn_changes_nothing(open_page, server):
    player = server.new_game(["Zoé"])
    advance([player], 3)
    page = sit(open_page, player)
    assert "token" not in page.url
    throw(page)
    hold(page, 2)

    def seen():
        return faces(page), held(page), page.locator(".box").all_text_contents()

    before = seen()
    page.reload()
    expect(page.locator("#action b")).to_have_text("Lancer 4 dés")
    assert seen() == before
    page.set_viewport_size({"width": 640, "height": 320})
    assert seen() == before


def test_a_silent_drop_is_shown_within_three_seconds_and_mends_itself(open_page, server, relay):
    players = guests(server, ["Hélène", "Zoé"])
    page = sit_behind(relay, open_page, players[1])
    relay.cut()
    # The page's own timers judge, so that a busy machine delays both alike.
    assert page.evaluate("new Promise(tell => setTimeout(() => tell(!offline.hidden), 2900))")
    expect(page.locator("#offline")).to_contain_text("Connexion perdue")
    state = advance(players, 1)
    relay.mend()
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator("#action.throw")).to_be_visible()
    assert totals(page) == [seat["total"] for seat in state["seats"]]


@pytest.mark.parametrize("request_is_lost", [True, False])
def test_a_move_made_offline_applies_once(open_page, server, relay, request_is_lost):
    player = server.new_game(["Zoé"])
    page = sit_behind(relay, open_page, player)
    throw(page)
    relay.cut(requests=request_is_lost)
    hold(page, 0)
    assert held(page) == [0]
    page.click("#action.throw")
    expect(page.locator("#offline")).to_be_visible()
    box(page, "libre.1").click()
    expect_toast(page, "votre dernier coup est encore en route")
    assert throws_in(player) == (1 if request_is_lost else 2)
    relay.mend()
    expect(page.locator("#action")).to_contain_text("dernier lancer")
    box(page, "libre.2").click()
    expect(box(page, "libre.2")).to_have_attribute("data-last", "movable")
    assert throws_in(player) == 2


def test_a_move_that_the_server_never_hears_is_sent_again(open_page, server, relay):
    player = server.new_game(["Zoé"])
    page = sit_behind(relay, open_page, player)
    relay.cut(answers=False)
    page.click("#action.throw")
    expect(page.locator("#offline")).to_be_visible()
    relay.mend()
    expect(page.locator("#action")).to_contain_text("adieu le Sec")
    assert throws_in(player) == 1


def test_an_offline_move_that_comes_too_late_is_visibly_refused(open_page, server, relay):
    player = server.new_game(["Zoé"])
    page = sit_behind(relay, open_page, player)
    throw(page)
    relay.cut()
    box(page, "libre.plus").click()
    shown = box(page, "libre.plus").evaluate("box => [box.dataset.state, Number(box.textContent)]")
    assert shown == ["pending", sum(faces(page))]
    player.do("throw", hold=[])
    expect(page.locator("#offline")).to_be_visible()
    box(page, "montee.1").click()
    assert_nothing_needed_is_covered(page)
    relay.mend()
    expect_toast(page, "La partie a avancé entre-temps.")
    expect(box(page, "libre.plus")).to_have_attribute("data-state", "score")
    assert player.state()["seats"][0]["sheet"] == {}


def test_real_dice_go_on_round_the_table_while_the_link_is_down(open_page, server, relay):
    player = server.new_game(["Hélène", "Zoé"], dice="real")
    page = sit_behind(relay, open_page, player)
    relay.cut()
    for name, face in (("Hélène", 1), ("Zoé", 1), ("Hélène", 2)):
        expect(page.locator(MY_SHEET)).to_have_accessible_name(name)
        box(page, f"descente.{face}").click()
        page.click(f'#keys [value="{3 * face}"]')
    expect(page.locator("[data-state=pending]")).to_have_text(["3", "6", "3"])
    expect(page.locator("#note")).to_contain_text("3 cases en attente")
    relay.mend()
    expect(page.locator("#players b")).to_have_text(["9", "3"])
    expect(page.locator("[data-state=pending]")).to_have_count(0)

    # Nor does a reload lose them, or send again one whose answer alone was lost.
    for face, loses_requests in ((2, False), (3, True)):
        relay.cut(requests=loses_requests)
        box(page, f"descente.{face}").click()
        page.click(f'#keys [value="{3 * face}"]')
        wait_until(lambda: player.state()["seats"][1]["total"] == 9)
    page.goto("about:blank")
    relay.mend()
    page.go_back()
    expect(page.locator("#players b")).to_have_text(["18", "9"])


def test_a_waking_phone_reconnects_without_waiting_for_a_timer(open_page, server, relay):
    players = guests(server, ["Hélène", "Zoé"])
    page = sit_behind(relay, open_page, players[1])
    relay.cut()
    advance(players, 1)
    relay.mend()
    noticed_at_once = page.evaluate(
        """async () => {
            const now = Date.now;
            Date.now = () => now() + 60_000;
            await document.dispatchEvent(new Event("visibilitychange"));
            return !offline.hidden;
        }"""
    )
    assert noticed_at_once
    expect(page.locator("#action.throw")).to_be_visible()


def test_a_restart_in_mid_turn_resumes_and_skips_nobody(open_page, start_server):
    server = start_server()
    players = guests(server, ["Hélène", "Zoé"], clock_s=30)
    mine, hers = (sit(open_page, player) for player in players)
    throw(mine)
    hold(mine, 3)
    dice = faces(mine)
    server.kill()
    expect(mine.locator("#offline")).to_be_visible()
    hold(mine, 4)
    server.start()
    expect(hers.locator("#dice [aria-pressed=true]")).to_have_count(2)
    assert (faces(hers), held(mine)) == (dice, [3, 4])
    box(mine, "libre.plus").click()
    wait_until(lambda: players[0].state()["seats"][0]["sheet"] == {"libre.plus": sum(dice)})
    assert [seat["skips"] for seat in players[0].state()["seats"]] == [0, 0]


def test_a_page_gets_changes_alone_and_mends_a_gap_in_them(open_page, server):
    players, page, heard = guests(server, ["Hélène", "Zoé"]), open_page(None, new=True), []

    def lose_the_first_change(ours):
        def pass_on(text):
            heard.append(json.loads(text)["type"])
            if heard[-1] != "changes" or heard.count("changes") > 1:
                ours.send(text)

        ours.connect_to_server().on_message(pass_on)

    page.route_web_socket(lambda url: "/live" in url, lose_the_first_change)
    page.goto(f"/g/{players[1].id}#token={players[1].token}")
    expect(page.locator("#game")).to_have_attribute("data-status", "playing")
    state = advance(players, 1)
    expect(page.locator("#action.throw")).to_be_visible()
    assert totals(page) == [seat["total"] for seat in state["seats"]]
    assert heard.count("state") >= 2
    throw(page)
    assert faces(page) == players[1].state()["seats"][1]["dice"]
    assert "changes" in heard[len(heard) - heard[::-1].index("state") :]
