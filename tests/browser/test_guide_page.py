from playwright.sync_api import expect

from examples import guide_bot
from tests.browser.checks import NARROW, assert_accessible, assert_nothing_clipped


def test_the_guide_shows_the_bots_rules_in_order_and_opens_on_the_one_asked_for(open_page):
    page = open_page("/guide.html#unblock", NARROW)
    asked = page.locator("#unblock")
    expect(asked.get_by_role("heading", name="Faites avancer les colonnes tôt")).to_be_in_viewport()
    expect(asked).to_contain_text("points par partie")
    shown = page.locator(".thumbs li").evaluate_all("rules => rules.map(rule => rule.id)")
    assert shown == [rule.__name__ for rule in guide_bot.RULES]
    assert_accessible(page)
    assert_nothing_clipped(page)

    page.get_by_role("link", name="Les essayer contre l’Habituée").tap()
    page.locator("#names input").first.fill("Zoé")
    page.locator("#play").tap()
    expect(page.locator("#game")).to_contain_text("L’Habituée")
