"""Open a phone's history of many games, from the address to the drawn board, on a slowed CPU.

python -m benchmarks.history [--games 500 5000] [--slowdown 4] [--runs 5]
"""

import argparse
import json
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.launch import launch_chromium
from tests.browser.static_host import StaticHost
from tests.club.playing import REINES, backup, play, start
from yam.web.kits import kit_of

# A list never reads a game's events, so the summaries of a few played games are copied, fifteen a day.
MULTIPLY = """async games => {
    const done = request => new Promise(resolve => request.onsuccess = () => resolve(request.result));
    const database = await done(indexedDB.open("yam"));
    const transaction = database.transaction("summaries", "readwrite");
    const shelf = transaction.objectStore("summaries");
    const played = await done(shelf.getAll());
    for (let number = played.length; number < games; number++) {
        const at = Date.now() - Math.floor(number / 15) * 86400000 - number % 15 * 900000;
        const id = btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(18)))).slice(0, 22);
        const day = new Date(at).toISOString().slice(0, 10);
        const copied = played[number % played.length];
        shelf.put({...copied, id, origin: id, created_at: at, updated_at: at, day}, id);
    }
    await new Promise(resolve => transaction.oncomplete = resolve);
    database.close();
}"""
NOTE_DRAWING = """window.drawn = new Promise(resolve => new MutationObserver(() => {
    if (document.querySelector("#champion") && document.querySelector("#games > li"))
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
}).observe(document, {childList: true, subtree: true}))"""


def opening_ms(browser, url, file, games, slowdown, runs):
    with browser.new_context(viewport={"width": 360, "height": 720}, locale="fr") as context:
        page = context.new_page()
        page.goto(f"{url}history.html")
        page.set_input_files("#load input", file)
        page.wait_for_selector("#champion")
        page.wait_for_selector("html[data-offline-ready]", state="attached")
        page.evaluate(MULTIPLY, games)
        page.add_init_script(NOTE_DRAWING)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        times = []
        for _ in range(runs):
            page.goto(f"{url}rules.html")
            page.wait_for_selector(".sheet")
            page.goto(f"{url}history.html")
            times.append(page.evaluate("drawn"))
        return statistics.median(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[500, 5000])
    parser.add_argument("--slowdown", type=int, default=4)
    parser.add_argument("--runs", type=int, default=5)
    asked = parser.parse_args()
    played = json.loads(backup(*(play(start(["Zoé", "Inès", "Maud"], REINES)) for _ in range(7))))
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "backup.json")
        file.write_text(json.dumps({**played, "rule_sets": [kit_of(REINES)]}), "utf-8")
        host, browser = StaticHost(Path(folder, "www")), launch_chromium(playwright)
        host.publish()
        url = host.start().url
        try:
            for games in asked.games:
                took_ms = opening_ms(browser, url, file, games, asked.slowdown, asked.runs)
                print(f"{games} games: {took_ms:.0f} ms")
        finally:
            browser.close()
            host.stop()


if __name__ == "__main__":
    main()
