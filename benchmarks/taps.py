"""Three browsers play a whole `reines` game by touch: python -m benchmarks.taps [--reduced-motion]

The best bot chooses each move, and the script taps as soon as all three screens show the last one. A delay
runs from the touch event until the slowest of the three has changed its page, and until it has drawn the
frame that shows the change.
"""

import argparse
import os
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import closing

from playwright.sync_api import sync_playwright

from benchmarks.holds import face_in_die_out
from tests.browser.checks import PHONE
from tests.browser.launch import launch_chromium, new_page
from tests.browser.playing import guests
from tests.serving import Server
from yam.rules import Solitaire, built_in_rules, hold_for
from yam.solver import Keep, advise

# The page takes two taps on Throw within this time for one.
BOUNCE_S = 0.41

# Calls back once the next frame is drawn.
DRAWN = """done => requestAnimationFrame(() => {
    const afterFrame = new MessageChannel();
    afterFrame.port1.onmessage = done;
    afterFrame.port2.postMessage(0);
})"""
PROBE = """whenDrawn => {
    const all = selector => [...document.querySelectorAll(selector)];
    const look = () => String([
        window.action?.dataset.step, all("#dice [aria-pressed=true]").length,
        all("[data-viewed]")[0].dataset.player, all(".sheet[data-active]")[0]?.dataset.player,
        all("[data-viewed] :is([data-state=written], [data-state=struck])").length,
    ]);
    let shown = look(), touchedAt = 0, tell;
    const expectChange = () => window.nextChange = new Promise(resolve => tell = resolve);
    window.takeChange = async () => [await nextChange, expectChange()][0];
    expectChange();
    // Only the wall clock is common to three browsers.
    const noteTouch = event => touchedAt = Date.now() - performance.now() + event.timeStamp;
    addEventListener("pointerdown", noteTouch, true);
    new MutationObserver(() => {
        if (shown === (shown = look())) return;
        const changedAt = Date.now(), dice = all("#dice .die").map(die => Number(die.dataset.face));
        whenDrawn(() => tell({touchedAt, changedAt, drawnAt: Date.now(), dice}));
    }).observe(game, {
        subtree: true,
        attributeFilter: ["data-step", "aria-pressed", "data-state", "data-viewed", "data-active"],
    });
}"""
PLACE = """target => {
    const query = target === "throw" ? "#action"
        : typeof target === "number" ? `#dice button:nth-child(${target + 1})`
        : `[data-viewed] [data-box="${target}"]`;
    const {x, y, width, height} = document.querySelector(query).getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""


class Phones:
    def __init__(self, pages):
        self.pages = pages
        for page in pages:
            page.evaluate(f"({PROBE})({DRAWN})")
        self.changed_ms, self.drawn_ms = defaultdict(list), defaultdict(list)

    def tap(self, seat, kind, target):
        """Tap, wait for every screen, and return the dice shown."""
        self.pages[seat].touchscreen.tap(*self.pages[seat].evaluate(PLACE, target))
        seen = [page.evaluate("takeChange()") for page in self.pages]
        touched_at = seen[seat]["touchedAt"]
        self.changed_ms[kind].append(max(change["changedAt"] for change in seen) - touched_at)
        self.drawn_ms[kind].append(max(change["drawnAt"] for change in seen) - touched_at)
        return seen[seat]["dice"]


def play_turn(phones, seat, position):
    position, held = position.throw(phones.tap(seat, "throw", "throw")), set()
    while isinstance(move := advise(position).options[0], Keep):
        wanted = set(hold_for(position.dice, move.faces))
        if sorted(position.dice[at] for at in held) == sorted(move.faces):
            wanted = held
            time.sleep(BOUNCE_S)
        while wanted != held:
            at = min(wanted ^ held, key=lambda at: at in held)
            if at in held and position.dice[at] in move.faces:
                time.sleep(BOUNCE_S)
            phones.tap(seat, "hold", at)
            held = face_in_die_out(position.dice, frozenset(held), at)
        position, held = position.throw(phones.tap(seat, "throw", "throw"), wanted), wanted
    phones.tap(seat, "write", move.box)
    return position.write(move.box)


def percentiles(values):
    return f"{statistics.median(values):3.0f} /{statistics.quantiles(values, n=20)[-1]:4.0f}"


def report(phones, turns, seconds):
    print(f"{turns} turns in {seconds:.0f} s")
    print("ms from tap to all three screens, median / p95:  changed      drawn")
    for kinds in (["throw"], ["hold"], ["write"], ["throw", "hold", "write"]):
        changed, drawn = (
            [ms for kind in kinds for ms in by[kind]] for by in (phones.changed_ms, phones.drawn_ms)
        )
        label = f"{len(changed)} taps: {', '.join(kinds)}"
        print(f"  {label:45} {percentiles(changed)}  {percentiles(drawn)}")
    throws, holds = (len(phones.changed_ms[kind]) / turns for kind in ("throw", "hold"))
    print(f"Taps a turn: {throws + holds + 1:.1f} ({throws:.1f} throws, {holds:.1f} holds, 1 write)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--reduced-motion", action="store_true", help="no animation, which is slow with no GPU"
    )
    motion = "reduce" if parser.parse_args().reduced_motion else "no-preference"
    rules = built_in_rules("reines")
    advise(Solitaire.start(rules).throw((1, 2, 2, 5, 4)))  # Compile before the clock starts.
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Server(home)) as server,
        sync_playwright() as playwright,
    ):
        players, pages = guests(server.start(), ["Hélène", "Zoé", "Inès"]), []
        for player in players:
            pages.append(new_page(launch_chromium(playwright), server.port, PHONE, reduced_motion=motion))
            pages[-1].goto(f"/g/{player.id}#token={player.token}")
            pages[-1].wait_for_selector("#game[data-status=playing]")
        phones, positions, started = Phones(pages), [Solitaire.start(rules)] * 3, time.perf_counter()
        for _ in rules.boxes:
            positions = [play_turn(phones, seat, position) for seat, position in enumerate(positions)]
        seconds = time.perf_counter() - started
        assert [seat["total"] for seat in players[0].state()["seats"]] == [
            each.sheet.total for each in positions
        ]
    report(phones, 3 * len(rules.boxes), seconds)
    if hasattr(os, "getloadavg"):
        print(f"Load average: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
