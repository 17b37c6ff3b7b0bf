import io

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.checks import NARROW, assert_accessible, assert_nothing_clipped


def printed(page, server, button):
    """The PDF that a button asks for. It is fetched apart, since browsers differ in how they show one."""
    page.route("**/sheet.pdf?*", lambda route: route.fulfill(status=204))
    with page.expect_request("**/sheet.pdf?*") as asked:
        page.get_by_role("button", name=button).tap()
    answer = server.client.get("/print/sheet.pdf?" + asked.value.url.partition("?")[2])
    return PdfReader(io.BytesIO(answer.raise_for_status().content)).pages


def test_one_tap_prints_the_default_and_the_options_follow(server, open_page):
    page = open_page("/print", NARROW)
    expect(page.get_by_role("button", name="Ouvrir le PDF")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    assert_nothing_clipped(page)
    (default,) = printed(page, server, "Ouvrir le PDF")
    assert "Carré" in default.extract_text()

    page.get_by_label("Prénoms").fill("Zoé, Inès")
    page.locator("#rules-picker select").select_option("yatzy")
    expect(page.locator(".sheet")).to_contain_text("Deux paires")
    most, with_summary = server.client.get("/api/print/most-grids?rules=yatzy").json()["letter"]
    page.get_by_label("US Letter").check()
    page.get_by_label("Grilles par page").select_option(str(most))
    page.get_by_label("résumé des règles").check()
    expect(page.get_by_label("Grilles par page")).to_have_value(str(min(most, with_summary)))
    page.get_by_label("Nombre de pages").fill("2")
    page.get_by_label("English").check()
    pages = printed(page, server, "Ouvrir avec ces options")
    assert (len(pages), max(pages[0].mediabox.upper_right)) == (2, 792)
    assert all(word in pages[1].extract_text() for word in ("Zoé", "Inès", "Two pairs", "Throw five dice"))
