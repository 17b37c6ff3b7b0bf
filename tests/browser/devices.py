"""Devices that are wiped and lent again: a page loads for a third of the work in a tab that has seen Yam."""

from collections import defaultdict
from contextlib import ExitStack, contextmanager, suppress
from urllib.parse import urljoin

from playwright.sync_api import Error

from tests.browser.launch import HOST, new_page

# Animations are slow with no GPU, and so is keeping the app offline. The tests about them turn them on.
CHEAP = {"reduced_motion": "reduce", "service_workers": "block"}


class Devices:
    def __init__(self, browser):
        self._browser, self._idle = browser, defaultdict(list)

    @contextmanager
    def new(self, port, size, lang, dark, **options):
        page = new_page(self._browser, port, size, lang, dark, **CHEAP | options)
        with page.context:
            yield page

    @contextmanager
    def wiped(self, port, size, lang, dark, address):
        """A device that has kept nothing but its cache. Its clock and its sockets cannot be put back."""
        origin = urljoin(urljoin(f"http://{HOST}:{port}", address), "/")
        idle = self._idle[origin, lang, min(size) < 500]
        if idle:
            page = idle.pop()
            _wipe(page, origin)
            page.set_viewport_size({"width": size[0], "height": size[1]})
            page.emulate_media(color_scheme="dark" if dark else "light")
        else:
            page = new_page(self._browser, port, size, lang, dark, **CHEAP)
        visited = []

        def note(frame):
            visited.append(frame.url)

        page.on("framenavigated", note)
        with ExitStack() as scripts:
            for each in (page, page.context):
                _undo_scripts(each, scripts)
            yield page
            stayed = page.context.pages == [page] and all(
                url.startswith((origin, "about:")) for url in visited
            )
            if stayed and _park(page, origin):
                page.remove_listener("framenavigated", note)
                idle.append(page)
            else:
                scripts.pop_all()
                page.context.close()


def _park(page, origin):
    """Go where no script runs and the tab keeps its process, unless the host has stopped."""
    page.unroute_all(behavior="ignoreErrors")
    with suppress(Error):
        return page.goto(f"{origin}healthz")


def _undo_scripts(target, later):
    target.add_init_script = lambda script: later.enter_context(type(target).add_init_script(target, script))


def _wipe(page, origin):
    page.evaluate("sessionStorage.clear()")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
    devtools.send("Page.resetNavigationHistory")
    devtools.detach()
    page.context.clear_cookies()
