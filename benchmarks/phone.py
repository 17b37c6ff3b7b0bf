"""The app on a phone alone, with the processor slowed four times: python -m benchmarks.phone

It opens the static site in Chromium at a phone's size, stops the host, and plays `reines` by touch.
"""

import gzip
import os
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.taps import Phones, percentiles
from tests.browser.checks import PHONE
from tests.browser.launch import launch_chromium, new_page
from tests.browser.playing import keep_app, start, throw
from tests.browser.static_host import StaticHost
from yam.rules import Solitaire, built_in_rules

SLOWDOWN = 4
LAUNCHES = 9
# Longer than a tumble, and than what the page takes for a double tap.
PAUSE_S = 0.45

INSTALLED = """{
    const matches = matchMedia;
    matchMedia = query => query.includes("standalone") ? {matches: true} : matches(query);
}"""
NOTE_WHEN_DRAWN = """window.drawn = new Promise(resolve => new MutationObserver((_, observer) => {
    if (!document.querySelector("#game[data-status=playing] [data-viewed]")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
}).observe(document, {subtree: true, attributes: true}))"""

# Chromium does not slow workers down, so the worker's own modules run in the page.
DECISIONS = """async level => {
    const folder = document.querySelector("[rel=stylesheet]").href.replace(/css.*/, "");
    window.Worker = class {
        constructor(url) {
            window.postMessage = data => this.onmessage({data});
            this.ready = import(url);
        }
        async postMessage(data) {
            await this.ready;
            window.onmessage({data});
        }
    };
    const {thinkerOf} = await import(`${folder}js/phone/thinking.js`);
    const {RuleSet} = await import(`${folder}js/engine/rules/ruleset.js`);
    const {Sheet} = await import(`${folder}js/engine/rules/sheet.js`);
    const {Solitaire} = await import(`${folder}js/engine/rules/solitaire.js`);
    const times = [], roll = () => Array.from({length: 5}, () => 1 + Math.floor(6 * Math.random()));
    for (const kit of (await (await fetch(`${folder}kits.json`)).json()).built_in) {
        const thinker = await thinkerOf(kit.layout);
        await thinker.warm();
        const seats = Array.from({length: 3}, () => new Solitaire(new Sheet(new RuleSet(kit))));
        for (let seat = 0; !seats[seat].sheet.finished; seat = (seat + 1) % seats.length) {
            const rivals = seats.filter((_, other) => other !== seat).map(({sheet}) => sheet.toObject());
            let position = seats[seat].throw(roll(), []);
            while (position.throws) {
                const {sheet, dice, throws, sec, announced} = position, free = [...dice];
                const asked = {sheet: sheet.toObject(), dice, throws, sec, announced, rivals};
                const began = performance.now();
                const {keep, write, announce} = await thinker.choose(asked, level, seat);
                times.push(performance.now() - began);
                const take = face => { const at = free.indexOf(face); free[at] = 0; return at; };
                if (keep) position = position.throw(roll(), keep.map(take));
                else position = write ? position.write(write) : position.announce(announce);
            }
            seats[seat] = position;
        }
    }
    return times;
}"""


def slowed(page):
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    return page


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


def play(page, turns):
    """Each turn: throw, hold a die, throw, write."""
    phones, positions = Phones([page]), [Solitaire.start(built_in_rules("reines"))] * 3
    for turn in range(turns):
        position = positions[turn % 3].throw(phones.tap(0, "throw", "throw"))
        if position.can_hold and len(set(position.dice)) > 1:
            time.sleep(PAUSE_S)
            phones.tap(0, "hold", 0)
            time.sleep(PAUSE_S)
            position = position.throw(phones.tap(0, "throw", "throw"), (0,))
        box = max(position.legal, key=position.legal.get)
        time.sleep(PAUSE_S)
        phones.tap(0, "write", box)
        time.sleep(PAUSE_S)
        positions[turn % 3] = position.write(box)
    for kinds in (["throw"], ["hold"], ["write"], ["throw", "hold", "write"]):
        drawn = [ms for kind in kinds for ms in phones.drawn_ms[kind]]
        print(f"Tap to drawn, median / p95 ms: {percentiles(drawn)}  ({len(drawn)} taps: {', '.join(kinds)})")


def launch_ms(context, url):
    page = slowed(context.new_page())
    page.add_init_script(INSTALLED)
    page.add_init_script(NOTE_WHEN_DRAWN)
    opened_at = time.time()
    page.goto(url, wait_until="commit")
    page.wait_for_url("**/table.html*", wait_until="commit")
    drawn_at = page.evaluate("drawn")
    page.close()
    return drawn_at - 1000 * opened_at


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        host, browser = StaticHost(Path(folder)), launch_chromium(playwright)
        host.publish()
        weigh(browser, host.start())
        page = new_page(browser, host.port, PHONE)
        context = page.context
        keep_app(page, host.url)
        host.stop()
        start(page, "Hélène", "Zoé", "Inès")
        play(slowed(page), turns=60)
        page.close()
        launches = [launch_ms(context, host.url) for _ in range(LAUNCHES)]
        middle = statistics.median(launches)
        print(f"Opening to a resumed table, median / worst ms: {middle:.0f} / {max(launches):.0f}")
        page = slowed(context.new_page())
        page.goto(f"{host.url}rules.html")
        times = page.evaluate(DECISIONS, "queen")
        print(f"{len(times)} decisions, median / p95 ms: {percentiles(times)}; worst {max(times):.0f}")
    print(f"Load average: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
