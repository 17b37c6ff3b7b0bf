import pytest
from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, NARROW, assert_accessible, assert_nothing_clipped
from tests.browser.playing import expect_toast, save_rules, sit
from tests.live.hosting import ONE_BOX
from tests.server.phones import Phone, finish
from tests.serving import Player

pytestmark = pytest.mark.slow

RULES = {**ONE_BOX, "name": "Éclair"}


def check(page):
    assert_accessible(page)
    assert_nothing_clipped(page)


def history_of(page):
    """Its club's export, or None if it is refused."""
    return page.evaluate("fetch('/club/export.csv').then(answer => answer.ok ? answer.text() : null)")


def join(page, address, name):
    page.goto(address)
    page.fill("#join-form input", name)
    page.press("#join-form input", "Enter")


def finish_on(server, pages):
    game_id = pages[0].url.split("/")[-1]
    for page in pages:
        page.wait_for_selector("#game[data-status=playing]")
    token = "id => JSON.parse(localStorage['yam.games'])[id].token"
    finish([Player(server, game_id, page.evaluate(token, game_id)) for page in pages])
    for page in pages:
        page.wait_for_selector("#game[data-status=finished]")


def test_three_friends_a_guest_and_a_falling_out(open_page, server):
    phones = {name: open_page("/", NARROW) for name in ("Zoé", "Inès", "Léa", "Max")}
    zoe, ines, lea, guest = phones.values()
    save_rules(zoe, RULES)
    save_rules(lea, {**RULES, "name": "Chez Léa"})  # So she has a club of her own.

    def play(name, *others):
        host = phones[name]
        host.goto(f"/?evening={len(others)}#names={name}&rules=Éclair&dice=real")
        expect(host.locator("#play")).to_contain_text("Éclair")
        host.click("#invite")
        host.wait_for_selector("#lobby")
        for other in others:
            join(phones[other], host.url, other)
            expect(host.locator("#seats")).to_contain_text(other)
        expect(host.locator("#welcome")).to_have_count(1 if "Max" in others else 0)
        host.click("#start")
        finish_on(server, [host, *map(phones.get, others)])

    play("Zoé", "Inès", "Léa", "Max")
    assert history_of(ines) is None
    zoe.locator("#guests").get_by_label("Max").uncheck()
    expect(zoe.locator("#welcome")).to_have_text("Ajouter Inès et Léa")
    check(zoe)
    zoe.click("#welcome")
    expect_toast(ines, "Vous faites maintenant partie du club")
    expect(lea.locator(".invitation")).to_contain_text("Zoé vous invite")
    check(lea)
    lea.click("#unite")
    expect_toast(lea, "n’en font plus qu’un")

    play("Léa", "Zoé", "Inès")
    assert history_of(zoe) == history_of(ines) == history_of(lea)
    assert (history_of(zoe).count("Léa"), history_of(guest)) == (2, None)
    guest.goto("/club")
    expect(guest.locator("#own-games li")).to_have_count(1)
    check(guest)

    zoe.goto("/club/share")
    old_link = zoe.input_value("#link")
    expect(zoe.locator("#devices li")).to_contain_text(["Zoé", "Inès", "Léa"])
    check(zoe)
    zoe.get_by_role("button", name="Modifier\xa0: Léa").click()
    zoe.click("#remove")
    expect(zoe.locator("dialog")).to_contain_text("Retirer Léa du club")
    zoe.click("dialog [value=yes]")
    expect(zoe.locator("#devices li")).to_have_count(2)

    # Léa asks for the rematch. It is the club's, and she sees no more of it.
    lea.click("#rematch")
    lea.wait_for_selector("#game[data-status=playing]")
    for page in (zoe, ines):
        page.goto(lea.url)
    zoe.click("#action")  # She was on another page, so the rematch began with her on a break.
    expect(zoe.locator("#action")).not_to_contain_text("retour")
    finish_on(server, [lea, zoe, ines])
    assert (history_of(ines).count("Léa"), history_of(lea)) == (3, None)
    lea.goto(old_link)
    expect(lea.get_by_role("alert")).to_contain_text("Ce lien n’ouvre aucun club")
    lea.goto("/")
    expect(lea.locator("#shut-out")).to_contain_text("a été retiré de son club")

    zoe.goto("/club/share")
    guest.fill("#code", f"Viens : {zoe.input_value('#link').replace('yam.test', '192.168.1.9')} !")
    guest.press("#code", "Enter")
    expect(guest.locator("#way-in")).to_have_count(0)
    guest.wait_for_url("**/club")
    assert history_of(guest) == history_of(zoe)


def test_with_no_cookie_the_servers_own_computer_opens_its_club(open_page, server):
    with Phone(server) as phone:
        phone.type_game({"Hortense": 600, "Ada": 500})
        club_id = phone.standing["club"]["id"]
    page = open_page(f"{server.url}/club", DESKTOP, new=True)
    page.click(f"[data-club='{club_id}'] .open")
    expect(page.locator("#champion")).to_contain_text("Hortense")
    page.get_by_role("link", name="Membres").click()
    page.fill("#whose input", "Zoé")
    page.press("#whose input", "Enter")
    expect(page.locator("#devices li").last).to_contain_text("Zoé Responsable Cet appareil")
    check(page)


def test_a_seat_goes_to_a_new_phone_and_a_link_costs_no_phone_its_own(open_page, server):
    host = server.new_game(["Zoé"], start=False, dice="real")
    zoe, old_phone, new_phone = sit(open_page, host), open_page(None), open_page(None, NARROW)
    join(old_phone, f"/g/{host.id}", "Inès")
    expect(zoe.locator("#seats li")).to_have_count(2)
    join(new_phone, f"/g/{host.id}", "ines")
    new_phone.get_by_role("button", name="C’est moi").click()
    expect(new_phone.locator("#notice")).to_contain_text("Demande envoyée")
    expect(zoe.locator("#notice")).to_contain_text("ines demande sa place")
    zoe.get_by_role("button", name="Accepter").click()
    expect(new_phone.locator("#seats li")).to_contain_text(["Zoé", "Inès sur cet écran"])

    link = f"/g/{host.id}#token={host.post('seats/0/handover', {'when_used': True}).json()['token']}"
    new_phone.goto(link)
    new_phone.get_by_role("button", name="Prendre la place").click()
    expect(new_phone.locator("#seats li")).to_contain_text(["Zoé sur cet écran", "Inès sur cet écran"])
    new_phone.wait_for_url(f"**/g/{host.id}")
    new_phone.goto(link)
    expect_toast(new_phone, "Vous gardez votre place")
    expect(new_phone.locator("#start")).to_be_visible()


def test_a_name_that_the_host_mends_stays_mended_and_her_break_holds_nobody_up(open_page, server):
    host = server.new_game(["Zoé"], rules=ONE_BOX, start=False, dice="real")
    page = open_page(None)
    join(page, f"/g/{host.id}", "Hélnèe")
    page.wait_for_function("() => localStorage['yam.seat_names']")
    host.do("rename", 1, name="Hélène")
    host.do("start")
    with host.socket():
        host.do("break")
        token = page.evaluate("id => JSON.parse(localStorage['yam.games'])[id].token", host.id)
        Player(server, host.id, token).do("write", 1, box="libre.chance", points=5)
        page.get_by_role("button", name="Finir sans attendre").click()
        page.click("#confirm")
        page.wait_for_selector("#game[data-status=finished]")
    page.goto(f"/g/{server.new_game(start=False).id}")
    expect(page.locator("#join-form input")).to_have_value("Hélène")
