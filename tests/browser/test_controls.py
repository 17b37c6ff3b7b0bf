from playwright.sync_api import expect

from tests.browser.checks import DESKTOP
from tests.browser.playing import advance, box, expect_toast, faces, guests, sit, throw, use_menu


def test_the_host_pauses_sends_on_a_break_retires_and_abandons(open_page, server):
    players = guests(server, ["Hélène", "Zoé", "Inès"])
    host, guest = sit(open_page, players[0]), sit(open_page, players[1])
    guest.click("#open-menu")
    expect(guest.locator("#controls button")).to_have_text(
        ["Envie pressante", "Corriger le prénom", "Changer de téléphone", "Quitter la partie"]
    )
    guest.keyboard.press("Escape")

    use_menu(host, "Suspendre la partie")
    expect(guest.locator("#curtain")).to_have_text("Partie suspendue")
    host.get_by_role("button", name="Reprendre").click()
    expect(guest.locator("#curtain")).to_be_hidden()
    use_menu(host, "Envie pressante", "Zoé")
    expect(guest.locator("#action")).to_contain_text("Me revoilà")
    use_menu(host, "Retirer de la partie", "Inès", confirm=True)
    expect_toast(guest, "Inès a quitté la partie.")
    use_menu(host, "Abandonner", confirm=True)
    expect(guest.locator("#results h2")).to_have_text("Partie abandonnée")


def test_when_the_host_leaves_the_others_run_the_table_and_finish(open_page, server):
    players = guests(server, ["Hélène", "Zoé"], rules="simple")
    host, guest = (sit(open_page, player) for player in players)
    use_menu(host, "Quitter la partie", "Hélène", confirm=True)
    guest.click("#open-menu")
    expect(guest.locator("#controls")).to_contain_text("Suspendre la partie")
    advance(players, 12)
    expect(guest.locator("#ranking .name")).to_have_text(["Zoé", "Hélène a quitté la partie"])


def test_a_seat_handed_on_is_closed_to_its_old_phone(open_page, server):
    players = guests(server, ["Hélène", "Zoé"])
    host, old = (sit(open_page, player) for player in players)
    advance(players, 1)
    expect(old.locator("#action.throw")).to_be_visible()
    use_menu(host, "Changer de téléphone", "Zoé", confirm=True)
    new = open_page(host.get_by_label("Lien", exact=True).input_value())
    expect(old.locator("#action.wait")).to_be_visible()
    throw(new)

    host.keyboard.press("Escape")
    use_menu(host, "Jouer sur cet écran", "Zoé", confirm=True)
    expect(host.locator("#action.throw")).to_be_visible()
    expect(new.locator(".sheet[data-own]")).to_have_count(0)


def test_the_tv_view_shows_every_sheet_and_no_control(open_page, server):
    player = server.new_game([f"Reine {number}" for number in range(8)])
    page = sit(open_page, player)
    use_menu(page, "Vue télé")
    television = open_page(page.get_by_label("Lien", exact=True).input_value(), size=DESKTOP)
    dice = player.do("throw", hold=[])["seats"][0]["dice"]
    expect(television.locator("#action")).to_contain_text("lancer 1 sur 3")
    assert faces(television) == dice
    for number in range(8):
        expect(television.locator(".sheet").nth(number)).to_be_in_viewport(ratio=0.99)
    box(television, "libre.1").click()
    television.click("#open-menu")
    expect(television.locator("[data-usable], #controls button, #break:visible")).to_have_count(0)
    assert player.id not in television.content()
    assert player.state()["seats"][0]["sheet"] == {}


def test_a_wrong_clock_on_the_phone_gives_no_power_over_the_host(open_page, server):
    players = guests(server, ["Hélène", "Zoé"])
    page = sit(open_page, players[1])
    page.evaluate("(() => { const now = Date.now; Date.now = () => now() + 3600_000; })()")
    page.click("#open-menu")
    expect(page.locator("#controls summary")).to_have_text(["Zoé"])
    players[0].do("break")
    expect(page.locator("#controls")).to_contain_text("Suspendre la partie")
