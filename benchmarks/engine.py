"""The browser's engine and its store alone, in Chromium with the CPU slowed four times.

Run from the project's folder: python -m benchmarks.engine
"""

import statistics

from playwright.sync_api import sync_playwright

from tests.browser.launch import launch_chromium
from tests.engine.browser import engine_page
from yam import load_rules
from yam.web.kits import kit_of

SLOWDOWN = 4
RESUMES = 5

OPEN = "async () => { await load('store', 'link', 'games'); window.store = await openStore(); }"
CREATE = "([kit, players]) => createGame(store, kit, {players: [...players]})"
# Three throws a turn make the longest record.
PLAY = """async ([id, turns]) => {
  await follow(id);
  const times = [];
  while (state.seats.reduce((sum, seat) => sum + Object.keys(seat.sheet).length, 0) < turns) {
    const [seat] = state.active;
    const { step, can_throw, legal } = state.seats[seat];
    const start = performance.now();
    await link.command({ do: can_throw ? "throw" : "write", seat, step, box: Object.keys(legal)[0] });
    times.push(performance.now() - start);
    heard.length = 0;
  }
  link.close();
  return times;
}"""
RESUME = """async (id) => {
  await load("store", "link");
  const start = performance.now();
  window.store = await openStore();
  await follow(id);
  return [performance.now() - start, state.seq];
}"""


def main():
    kit = kit_of(load_rules("reines"))
    boxes = len(kit["layout"]["boxes"])
    with engine_page() as address, sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        page.goto(address)
        page.evaluate(OPEN)
        crowded = page.evaluate(CREATE, [kit, "ABCDEFGH"])
        page.evaluate(PLAY, [crowded, 7 * boxes])
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})

        times = page.evaluate(PLAY, [crowded, 8 * boxes - 1])
        median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"A move at a table of 8, stored and told: median {median:.1f} ms, p95 {p95:.1f} ms")

        resumes = []
        for _ in range(RESUMES):
            page.reload()
            resumes.append(page.evaluate(RESUME, crowded))
        ms, events = sorted(resumes)[RESUMES // 2]
        print(f"Opening the store and resuming {events} events, on a fresh page: median {ms:.0f} ms")


if __name__ == "__main__":
    main()
