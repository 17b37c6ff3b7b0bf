"""The app on a phone alone, with the processor slowed four times: python -m benchmarks.phone

It opens the static site in Chromium at a phone's size, and plays by touch. Each figure is set against
bare.html, which is tapped and opened in turn with the app, and slowed like it.
"""

import argparse
import gzip
import os
import shutil
import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import sync_playwright

from benchmarks.taps import DRAWN, Phones, percentiles
from tests.browser.launch import launch_chromium, new_page
from tests.browser.playing import keep_app, start, throw
from tests.browser.static_host import StaticHost
from yam.rules import Solitaire, built_in_rules

SLOWDOWN = 4
PHONE = (390, 664)
NAMES = ["Hélène", "Zoé", "Inès", *(f"Amie {number}" for number in range(4, 13))]
# Longer than a tumble, and than what the page takes for a double tap.
PAUSE_S = 0.45

INSTALLED = """{
    const matches = matchMedia;
    matchMedia = query => query.includes("standalone") ? {matches: true} : matches(query);
}"""
BARE_PROBE = f"""() => {{
    let touchedAt = 0, tell;
    const expectChange = () => window.nextChange = new Promise(resolve => tell = resolve);
    window.takeChange = async () => [await nextChange, expectChange()][0];
    expectChange();
    addEventListener("pointerdown", event => touchedAt = event.timeStamp, true);
    new MutationObserver(() => ({DRAWN})(() => tell(performance.now() - touchedAt)))
        .observe(document.querySelector("table"), {{attributes: true}});
}}"""
NOTE_WHEN_DRAWN = """window.drawn = new Promise(resolve => new MutationObserver((_, observer) => {
    if (!document.querySelector("#game[data-status=playing] [data-viewed], body > table td")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
}).observe(document, {subtree: true, attributes: true, childList: true}))"""


@contextmanager
def slowed(page):
    """One page at a time: a slowed page keeps a core busy even while it waits."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    yield page
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    devtools.detach()


def compressed_kb(paths):
    return sum(len(gzip.compress(path.read_bytes())) for path in paths) / 1000


def weigh(browser, host):
    """What the pages ask for. Meanwhile the service worker fetches the rest."""
    page, asked = new_page(browser, host.port, PHONE, service_workers="block"), set()
    page.on("request", lambda request: asked.add(request.url.removeprefix(host.url).partition("?")[0]))
    page.goto(host.url)
    start(page, "Zoé")
    throw(page)
    first = {host.folder / (name.partition("#")[0] or "index.html") for name in asked}
    everything = [path for path in host.folder.rglob("*") if path.is_file()]
    print(f"Before the first throw: {compressed_kb(first):.0f} kB in {len(first)} files")
    print(f"In all: {compressed_kb(everything):.0f} kB in {len(everything)} files")
    page.context.close()


def play(page, bare, rules, players, turns):
    """Each turn: throw, hold a die, throw, write, and two taps on the bare page."""
    phones, positions, bare_ms = Phones([page]), [Solitaire.start(rules)] * players, []
    bare.evaluate(BARE_PROBE)

    def tap(kind, target):
        time.sleep(PAUSE_S)
        return phones.tap(0, kind, target)

    def play_turn(position):
        position = position.throw(tap("throw", "throw"))
        if position.can_hold and len(set(position.dice)) > 1:
            tap("hold", 0)
            position = position.throw(tap("throw", "throw"), (0,))
        box = max(position.legal, key=position.legal.get)
        tap("write", box)
        return position.write(box)

    for turn in range(turns):
        with slowed(page):
            positions[turn % players] = play_turn(positions[turn % players])
        with slowed(bare):
            for _ in range(2):
                time.sleep(PAUSE_S)
                bare.touchscreen.tap(100, 450)
                bare_ms.append(bare.evaluate("takeChange()"))
    print(f"{players} players of {rules.name}. Touch to drawn, median / p95 ms, and times the bare page:")
    for kind, drawn in {"bare": bare_ms, **phones.drawn_ms}.items():
        print(f"  {kind:6}{percentiles(drawn)}  {statistics.median(drawn) / statistics.median(bare_ms):.2f}")


def launch_ms(context, url, ends_on):
    with context.new_page() as page, slowed(page):
        page.add_init_script(INSTALLED)
        page.add_init_script(NOTE_WHEN_DRAWN)
        opened_at = time.time()
        page.goto(url, wait_until="commit")
        page.wait_for_url(f"**/{ends_on}*", wait_until="commit")
        return page.evaluate("drawn") - 1000 * opened_at


def launch(context, app_url, bare_url, times):
    pairs = [
        (launch_ms(context, app_url, "table.html"), launch_ms(context, bare_url, "bare.html"))
        for _ in range(times)
    ]
    app, bare = (statistics.median(each) for each in zip(*pairs, strict=True))
    print(
        f"Opening to a resumed table, median: {app:.0f} ms, {app / bare:.2f} times the bare page's {bare:.0f}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=3)
    parser.add_argument("--rules", default="reines")
    parser.add_argument("--turns", type=int, default=24)
    parser.add_argument("--launches", type=int, default=7)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        host, browser = StaticHost(Path(folder)), launch_chromium(playwright)
        host.publish()
        shutil.copy(Path(__file__).with_name("bare.html"), folder)
        weigh(browser, host.start())
        bare_url = urljoin(host.url, "/bare.html")
        page, bare = (new_page(browser, host.port, PHONE) for _ in range(2))
        bare.goto(bare_url)
        keep_app(page, f"{host.url}?rules={options.rules}")
        start(page, *NAMES[: options.players])
        play(page, bare, built_in_rules(options.rules), options.players, options.turns)
        page.close()
        if options.launches:
            launch(page.context, host.url, bare_url, options.launches)
    print(f"Load average: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
