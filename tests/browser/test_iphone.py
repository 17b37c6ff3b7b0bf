"""What Safari does on an iPhone, acted out in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import sit
from tests.browser.static_host import SHORT

pytestmark = pytest.mark.slow

INSTALLED = """
navigator.standalone = true;
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => (window.shared = [file.type, await file.slice(0, 4).text()]);
"""


def test_a_phone_whose_storage_was_erased_gets_its_seat_back(open_page, server):
    host = server.new_game(start=False)
    page = sit(open_page, host)
    page.wait_for_function(f"() => localStorage['yam.seats_sent']?.includes('{host.id}')")
    page.evaluate("localStorage.clear()")
    page.goto(f"/g/{host.id}")
    page.locator("#start").click()
    expect(page.locator("#game")).to_have_attribute("data-status", "playing")


def test_in_the_installed_app_a_pdf_goes_to_the_share_sheet_and_the_page_stays(phone, server):
    host = server.new_game(["Zoé"], rules=SHORT)
    host.finish()
    phone.add_init_script(INSTALLED)
    for path, control in (("/print", "#print button.primary"), (f"/g/{host.id}", "#pdf")):
        phone.goto(path)
        if control == "#pdf":
            phone.click("#files summary")
        phone.locator(control).click()
        phone.get_by_role("button", name="Imprimer, enregistrer ou envoyer").click()
        assert phone.wait_for_function("() => window.shared").json_value() == ["application/pdf", "%PDF"]
        expect(phone.locator("#file")).to_have_count(0)
        assert phone.url.endswith(path)
