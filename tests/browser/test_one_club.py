import pytest
from playwright.sync_api import expect

from tests.browser.checks import NARROW, assert_accessible, assert_nothing_clipped
from tests.browser.playing import expect_toast, play_turns, save_rules, start
from tests.browser.static_host import SHORT
from tests.bundling import load_into
from tests.server.test_club_members import finish
from tests.serving import Player

pytestmark = pytest.mark.slow


def paste(page, text):
    page.goto("/")
    page.fill("#code", text)
    page.press("#code", "Enter")


def test_three_phones_take_turns_at_hosting_and_see_one_history(open_page, server):
    phones = {name: open_page("/", NARROW) for name in ("Zoé", "Inès", "Léa")}
    zoe, ines, lea = phones.values()
    # Zoé and Léa each have a club, and Inès has none.
    save_rules(zoe, SHORT)
    save_rules(lea, {**SHORT, "name": "Chez Léa"})

    def play_a_game(name):
        host = phones[name]
        host.goto("/")
        host.locator("#names input").first.fill(name)
        host.goto("/?rules=Éclair")
        host.get_by_label("Vrais dés").check()
        host.click("#invite")
        expect(host.locator("#guests")).not_to_be_checked()
        game_id, seated = host.url.split("/")[-1], [host]
        for other in (other for other in phones if other != name):
            seated.append(guest := phones[other])
            if host is zoe and guest is ines:
                paste(guest, f"Viens jouer : http://192.168.1.9:8000/g/{game_id} !")
            else:
                guest.goto(host.url)
            guest.fill("#join-form input", other)
            guest.press("#join-form input", "Enter")
            expect(host.locator("#seats li")).to_have_count(len(seated))
        host.click("#start")
        token = "id => JSON.parse(localStorage['yam.games'])[id].token"
        for page in seated:
            page.wait_for_selector("#game[data-status=playing]")
        finish([Player(server, game_id, page.evaluate(token, game_id)) for page in seated])

    play_a_game("Zoé")
    expect_toast(ines, "fait maintenant partie du club")
    expect(lea.locator("#union")).to_contain_text("1 partie")
    assert_nothing_clipped(lea)
    lea.click("#unite")
    expect(lea.locator("#union")).to_contain_text("n’en font plus qu’un")
    play_a_game("Inès")
    play_a_game("Léa")
    for page in phones.values():
        page.goto("/club/history")
        expect(page.locator(".past li")).to_have_count(3)
    assert len({page.locator(".past").inner_html() for page in phones.values()}) == 1

    zoe.goto("/club/share")
    expect(zoe.locator(".device")).to_have_count(3)
    assert_accessible(zoe)
    zoe.locator(".device", has_text="Inès").get_by_role("button").click()
    zoe.get_by_role("button", name="Le retirer").click()
    expect(zoe.locator(".device")).to_have_count(2)
    ines.goto("/")
    expect(ines.locator("#club-question")).to_contain_text("a été retiré de son club")
    ines.locator("#club-question input").fill(zoe.input_value("#link"))
    ines.locator("#club-question input").press("Enter")
    expect(ines.locator("#ranking tbody tr")).to_have_count(3)


def test_games_played_alone_wait_until_she_says_that_she_has_no_club(open_page):
    page = open_page("/", NARROW)
    save_rules(page, SHORT)
    page.goto("/?rules=Éclair")
    expect(page.locator("#play")).to_contain_text("Éclair")
    page.context.clear_cookies()  # As at a new address.
    page.route("**/healthz", lambda route: route.abort())
    page.evaluate("document.documentElement.dataset.server = 'away'")
    start(page, "Zoé")
    play_turns(page, 3)
    page.wait_for_selector("#game[data-status=finished]")
    page.goto("/")
    load_into(page, "lib/sending.ts")
    page.evaluate("sendGames()")
    assert "yam_club" not in [cookie["name"] for cookie in page.context.cookies()]
    expect(page.locator("#club-question")).to_be_visible()
    page.goto("/club/history")
    expect(page.locator("#club-question h3")).to_be_in_viewport()
    page.click("#new-club")
    expect(page.locator(".past li")).to_have_count(1)
    expect(page.locator("#club-question")).to_have_count(0)
