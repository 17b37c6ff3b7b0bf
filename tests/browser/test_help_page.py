from playwright.sync_api import expect

from tests.browser.checks import NARROW, assert_accessible, assert_nothing_clipped
from tests.browser.playing import keep_app, sit

PICTURE_WIDTHS = (
    "Promise.all([...document.images].map(image => image.decode().then(() => image.naturalWidth)))"
)


def test_the_tables_menu_opens_the_manual_in_her_language_and_out_of_the_clocks_reach(open_page, server):
    player = server.new_game(["Zoé"], clock_s=600)
    page = sit(open_page, player, size=NARROW)
    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("link", name="Aide").tap()
    page.get_by_role("link", name="Réparer une erreur").tap()
    chapter = page.get_by_role("heading", name="Réparer une erreur")
    expect(chapter).to_be_in_viewport()
    assert player.state()["seats"][0]["away"]
    assert page.evaluate(PICTURE_WIDTHS) == [540] * 8
    assert_accessible(page)
    assert_nothing_clipped(page)

    address = page.url
    page.goto("/")
    page.goto(address)
    expect(chapter).to_be_in_viewport()
    page.get_by_role("link", name="English").tap()
    expect(page.get_by_role("heading", name="Mend a slip")).to_be_visible()
    links = page.locator("main a").evaluate_all("links => links.map(link => link.getAttribute('href'))")
    assert set(links) == set(page.locator("main [id]").evaluate_all("all => all.map(one => `#${one.id}`)"))


def test_the_manual_opens_with_no_network_pictures_and_all(open_page, static_host):
    page = open_page(None, service_workers="allow")
    keep_app(page, static_host.url)
    static_host.stop()
    page.get_by_role("link", name="Aide").tap()
    expect(page.get_by_role("heading", name="Mode d’emploi")).to_be_visible()
    assert page.evaluate(PICTURE_WIDTHS) == [540] * 8
