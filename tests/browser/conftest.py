"""Real browsers on a real server. Pages are on `yam.test`, an insecure origin like a home server's."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.checks import PHONE
from tests.browser.devices import Devices
from tests.browser.launch import launch_chromium
from tests.browser.playing import TOAST_LOG
from tests.browser.static_host import SHORT, StaticHost

expect.set_options(timeout=15_000)

# With every core busy, more processes and threads only add to the work.
_THRIFTY = (
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    # This replaces Playwright's own list, hence the second line.
    "--disable-features=RenderDocument,SpareRendererForSitePerProcess,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect,HttpsUpgrades,PaintHolding",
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


@pytest.fixture(scope="package")
def devices(browser):
    return Devices(browser)


@pytest.fixture
def open_page(devices, server):
    """Open a page on a device of its own. Any error in its console fails the test.

    Ask for a `new` device to set its clock or to route its sockets.
    """
    errors = []

    def note(message):
        if message.type == "error" and not any(text in message.text for text in _EXPECTED):
            errors.append(message.text)

    def open_(path="/", size=PHONE, lang="fr", dark=False, on=server, bouncing=False, new=False, **options):
        if new or options or on is not server:
            page = held.enter_context(devices.new(on.port, size, lang, dark, **options))
        else:
            page = held.enter_context(devices.wiped(on.port, size, lang, dark, path))
        page.add_init_script(TOAST_LOG)
        if not bouncing:
            page.context.add_init_script(_DELIBERATE)
        listeners = {"console": note, "pageerror": lambda error: errors.append(error.stack or error.message)}
        for event, listener in listeners.items():
            page.on(event, listener)
            held.callback(page.remove_listener, event, listener)
        if path:
            page.goto(path)
        return page

    with ExitStack() as held:
        yield open_
    assert errors == []


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """The address of the app on a static host that never stops or changes."""
    host = StaticHost(tmp_path_factory.mktemp("www"), cache_control="max-age=3600")
    host.publish(SHORT)
    yield host.start().url
    host.stop()


@pytest.fixture
def static_host(tmp_path):
    host = StaticHost(tmp_path / "www")
    host.publish(SHORT)
    yield host.start()
    host.stop()


@pytest.fixture
def phone(open_page):
    return open_page(None)
