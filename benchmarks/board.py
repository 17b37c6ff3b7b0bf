"""How soon the board opens, in Chromium slowed four times: python -m benchmarks.board

The games are of three players among twelve, with whole `reines` sheets. Only their results are stored.
"""

import argparse
import datetime
import json
import random
import statistics
import tempfile
from dataclasses import replace
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from tests.browser.checks import PHONE
from tests.browser.launch import launch_chromium, new_page
from tests.club.playing import REINES, found_club, play, start
from tests.serving import Server
from yam.live.keys import new_id
from yam.live.times import wall_ms
from yam.rules import ranks, rules_to_dict
from yam.store import open_database, schema
from yam.store.history_writing import add_results
from yam.store.results import Result

NAMES = ["Hélène", "Zoé", "Inès", "Odile", "Margot", "Léa", "Chloé", "Anne", "Lou", "Maud", "Jeanne", "Rose"]
KEY = "benchmark"
SLOWDOWN = 4
OPENINGS = 5
GAME_EVERY_MS = 105 * 60_000  # 5,000 a year.

NOTE_WHEN_DRAWN = """window.drawn = new Promise(resolve => new MutationObserver((_, observer) => {
    if (!document.querySelector("#champion, #figures, #history")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
}).observe(document, {subtree: true, childList: true}))"""


def results(count):
    """One played game, again and again with other players and totals. The last has just ended."""
    chance, now_ms = random.Random(1), wall_ms()
    model = replace(Result.of("", play(start(NAMES[:3], REINES))), app_dice=False)
    for number in range(count):
        names = chance.sample(NAMES[: chance.choice([3, 4, 12])], 3)
        totals = [round(chance.gauss(700 - 4 * NAMES.index(name), 60)) for name in names]
        seats = zip(model.scores, names, totals, ranks(totals), strict=True)
        started_ms = now_ms - (count - number - 1) * GAME_EVERY_MS
        yield replace(
            model,
            id=new_id(),
            origin=new_id(),
            started_ms=started_ms,
            date=datetime.date.fromtimestamp(started_ms / 1000).isoformat(),
            elapsed_ms=chance.randrange(600_000, 900_000),
            scores=tuple(replace(one, name=name, total=total, rank=rank) for one, name, total, rank in seats),
        )


def fill_club(file, made):
    with open_database(str(file)) as database:
        club_id, rules = found_club(database, KEY, 1), json.dumps(rules_to_dict(REINES))
        alike = {"club_id": club_id, "status": "finished", "secret": "", "rules": rules}
        games = [
            {**alike, "id": one.id, "watch_id": one.id, "seq": one.seq, "created_ms": one.started_ms}
            for one in made
        ]
        with database.write() as connection:
            connection.execute(schema.games.insert(), games)
            add_results(connection, club_id, made)


def opening(page, server, address, slowdown):
    """Median ms until the frame that shows the figures, and of the page's and the server's processor."""
    process, openings = psutil.Process(server.process.pid), []
    for _ in range(1 + OPENINGS):
        page.goto("/healthz")
        devtools = page.context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        before_s = sum(process.cpu_times()[:2])
        page.goto(address, wait_until="commit")
        drawn_ms = page.evaluate("drawn")
        metrics = {one["name"]: one["value"] for one in devtools.send("Performance.getMetrics")["metrics"]}
        server_s = sum(process.cpu_times()[:2]) - before_s
        openings.append((drawn_ms, 1000 * metrics["TaskDuration"], 1000 * server_s))
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        devtools.detach()
    # The first one fills the cache.
    return [statistics.median(times) for times in zip(*openings[1:], strict=True)]


def measure(browser, count):
    with tempfile.TemporaryDirectory() as home:
        made = list(results(count))
        fill_club(Path(home, "yam.db"), made)
        server = Server(home).start()
        try:
            page = new_page(browser, server.port, PHONE, service_workers="block")
            page.add_init_script(NOTE_WHEN_DRAWN)
            page.context.add_cookies(
                [{"name": "yam_club", "value": KEY, "url": f"http://yam.test:{server.port}"}]
            )
            _, page_ms, server_ms = opening(page, server, "/club", 1)
            return {
                "The board, slowed": opening(page, server, "/club", SLOWDOWN)[0],
                "A player's page, slowed": opening(page, server, "/club/player?name=Zoé", SLOWDOWN)[0],
                "Board's CPU, not slowed": page_ms,
                "The server's CPU for it": server_ms,
            }
        finally:
            server.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="*", default=[5000, 50_000])
    counts = parser.parse_args().games
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        columns = [measure(browser, count) for count in counts]
    print(f"{'Median ms, by games':24}", *(f"{count:8}" for count in counts), f"{'Ratio':>8}")
    for title in columns[0]:
        times = [column[title] for column in columns]
        print(f"{title:24}", *(f"{time:8.0f}" for time in times), f"{times[-1] / times[0]:8.1f}")


if __name__ == "__main__":
    main()
