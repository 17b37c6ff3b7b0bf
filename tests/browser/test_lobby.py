from playwright.sync_api import expect

from tests.browser.playing import sit


def test_only_the_computers_own_screen_is_offered_to_let_phones_in(open_page, server):
    page = sit(open_page, server.new_game(start=False))
    expect(page.locator("#invitation")).to_contain_text("que sur cet ordinateur")
    expect(page.locator(".qr, .let-in, .door")).to_have_count(0)


def test_the_invitation_has_a_qr_code_a_link_and_a_code(open_page, start_server):
    host = start_server("--public-url", "http://yam.test:8000", "--no-private").new_game(start=False)
    page = sit(open_page, host)
    expect(page.get_by_label("Lien", exact=True)).to_have_value(f"http://yam.test:8000/g/{host.id}")
    expect(page.locator("#code")).to_have_text(host.state()["code"])
    expect(page.locator(".qr")).to_have_js_property("complete", True)
    assert page.locator(".qr").evaluate("image => image.naturalWidth") > 0
    page.get_by_role("button", name="Copier").click()
    expect(page.get_by_role("button", name="Copié")).to_be_visible()
    expect(open_page(f"/j/{host.state()['code']}", on=host.server).locator("#join-form")).to_be_visible()


def test_the_host_reorders_removes_and_adds_and_guests_cannot(open_page, server):
    host = server.new_game(["Hélène"], start=False)
    page, guest = sit(open_page, host), sit(open_page, host.invite("Zoé"))
    host.invite("Intruse")
    page.get_by_role("button", name="Retirer Intruse").click()
    expect(page.locator("#seats li")).to_have_count(2)
    page.get_by_role("button", name="Faire monter Zoé").click()
    guest.fill("#join-form input", "Inès")
    guest.click("#join-form button")
    expect(page.locator("#seats li")).to_have_count(3)
    page.click("#add-bot summary")
    page.get_by_role("button", name="L’Habituée").click()
    expect(guest.locator("#seats .name")).to_contain_text(["Zoé", "Hélène", "Inès", "L’Habituée"])
    expect(guest.locator("#seats button")).to_have_count(2)
    expect(guest.locator("#start")).to_be_hidden()

    page.click("#start")
    expect(guest.locator("#action.throw")).to_contain_text("Zoé")
    expect(guest.locator(".sheet[data-own]")).to_have_count(2)
