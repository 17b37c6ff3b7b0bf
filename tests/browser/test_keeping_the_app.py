"""The app stays whole and fresh on a phone, whatever happens to its cache or its address."""

from playwright.sync_api import expect

from tests.browser.playing import keep_app
from tests.browser.static_host import SHORT
from tests.serving import wait_until

COME_BACK = "document.dispatchEvent(new Event('visibilitychange'))"
DELETE_CACHES = "caches.keys().then(names => Promise.all(names.map(name => caches.delete(name))))"


def test_caches_that_another_app_deletes_are_filled_again_and_not_called_ready_meanwhile(
    open_page, static_host
):
    page = open_page(None, service_workers="allow")
    keep_app(page, static_host.url)
    page.evaluate(DELETE_CACHES)
    static_host.stop()
    page.evaluate(COME_BACK)
    expect(page.locator("html")).not_to_have_attribute("data-offline-ready", "")
    keep_app(page, static_host.start().url)
    static_host.stop()
    page.goto(f"{static_host.url}rules.html")
    expect(page.locator("#words")).to_contain_text("Montée")


def test_coming_back_to_an_open_app_brings_its_update(open_page, static_host):
    page = open_page(None, service_workers="allow")
    keep_app(page, static_host.url)
    version = static_host.publish(SHORT | {"name": "Tonnerre"})
    page.evaluate(COME_BACK)
    kept = "caches.match('index.html', {cacheName: names.at(-1)}).then(page => page?.text())"
    wait_until(lambda: version in (page.evaluate(f"caches.keys().then(names => {kept})") or ""), "the update")


def test_the_address_without_its_last_slash_opens_with_no_network(open_page, static_host):
    page = open_page(None, service_workers="allow")
    with page.expect_response(lambda answer: answer.status == 301):
        keep_app(page, static_host.url)
    static_host.stop()
    page.goto(static_host.url.removesuffix("/"))
    expect(page.locator("#play")).to_be_visible()
