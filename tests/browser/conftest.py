"""Real browsers on a real server. Pages are on `yam.test`, an insecure origin like a home server's."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.checks import DESKTOP, PHONE
from tests.browser.launch import launch_chromium, new_page
from tests.browser.playing import TOAST_LOG
from tests.browser.static_host import SHORT, StaticHost

expect.set_options(timeout=15_000)

# Animations are slow with no GPU, and so is keeping the app offline. The tests about them turn them on.
CHEAP = {"reduced_motion": "reduce", "service_workers": "block"}
# With every core busy, more processes and threads only add to the work.
_THRIFTY = (
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--num-raster-threads=1",
    "--js-flags=--single-threaded-gc --no-maglev",
)
# A script taps faster than any finger. A key pressed before each tap keeps it from passing for a bounce.
_DELIBERATE = """addEventListener(
    "pointerdown", () => dispatchEvent(new KeyboardEvent("keydown", {key: "Shift"})), true)"""
# What the browser itself logs when the server refuses a request, or when a test cuts the link.
_EXPECTED = ("the server responded with a status of 4", "net::ERR_", "when fetching the script")


# Playwright runs an event loop in this thread, which must be gone before other tests call asyncio.run.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright, *_THRIFTY)
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser, server):
    """Open a page on a device of its own. Any error in its console fails the test."""
    pages, errors = [], []

    def note(message):
        if message.type == "error" and not any(text in message.text for text in _EXPECTED):
            errors.append(message.text)

    def open_(path="/", size=PHONE, lang="fr", dark=False, on=None, bouncing=False, **options):
        page = new_page(browser, (on or server).port, size, lang, dark, **CHEAP | options)
        page.add_init_script(TOAST_LOG)
        if not bouncing:
            page.context.add_init_script(_DELIBERATE)
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        pages.append(page)
        if path:
            page.goto(path)
        return page

    yield open_
    for page in pages:
        page.context.close()
    assert errors == []


@pytest.fixture
def static_host(tmp_path):
    host = StaticHost(tmp_path / "www")
    host.publish(SHORT)
    yield host.start()
    host.stop()


@pytest.fixture
def phone(open_page):
    return open_page(None)


@pytest.fixture
def desktop(open_page):
    return open_page(None, DESKTOP)
