"""The solver's worker in Chromium, under a sub-path of a plain file server."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.launch import launch_chromium
from tests.bundling import bundle
from tests.solver.samples import FACE_ROWS, FIGURE_ROWS, house
from yam.rules import Sheet, Solitaire, layout_of, load_rules
from yam.solver import advise
from yam.web.weights import solver_files

pytestmark = pytest.mark.slow

RULES = load_rules("reines")
(WEIGHTS,) = solver_files(RULES).values()
POSITION = {"sheet": {"libre.1": 3}, "dice": [6, 6, 6, 6, 6], "throws": 1, "sec": True}
OPEN = """async ([layout, hasNetwork]) => {
  window.workers = [];
  window.Worker = class extends Worker { constructor(...args) { super(...args); workers.push(this); } };
  window.network = hasNetwork ? await (await fetch("weights")).arrayBuffer() : undefined;
  window.thinker = (await import("./thinker.js")).thinkerFor(layout, async () => network);
}"""


@pytest.fixture(scope="module")
def open_thinker(tmp_path_factory):
    app = tmp_path_factory.mktemp("site") / "app"
    app.mkdir()
    (app / "index.html").write_text("<!doctype html>")
    (app / "weights").write_bytes(WEIGHTS)
    for name in ("thinker.js", "worker.js"):
        (app / name).write_text(bundle(f'export * from "./ui/solver/{name}"'), "utf-8")
    handler = partial(SimpleHTTPRequestHandler, directory=app.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = launch_chromium(playwright)

        def open_(has_network, rules=RULES):
            page = browser.new_page()
            page.clock.install()
            page.goto(f"http://127.0.0.1:{server.server_port}/app/")
            page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3600)
            page.evaluate(OPEN, [layout_of(rules).to_dict(), has_network])
            return page

        yield open_
        browser.close()
        server.shutdown()


def test_one_worker_starts_on_first_use_and_comes_back_when_killed(open_thinker):
    page = open_thinker(True)
    assert page.evaluate("workers.length") == 0
    choice = page.evaluate("at => thinker.warm().then(() => thinker.choose(at, 'queen', 1))", POSITION)
    assert choice["points"] == 50
    refusal = page.evaluate("at => thinker.analyse({...at, throws: 4}).catch(refusal => refusal)", POSITION)
    assert refusal == {"code": "bad_throw_count", "details": {"throws": 4}}
    assert page.evaluate("workers.length") == 1

    page.evaluate("at => { workers[0].terminate(); window.asked = thinker.analyse(at); }", POSITION)
    page.clock.run_for(6500)
    advice = page.evaluate("asked")
    assert not advice["approximate"]
    assert advice["options"][0]["write"] == choice["write"]
    assert page.evaluate("workers.length") == 2


def test_in_house_rules_a_bot_plays_while_advice_waits_for_the_whole_table(open_thinker):
    rules = house("simple", rows=FACE_ROWS + FIGURE_ROWS[3:6])
    both = """async at => {
      const asked = [thinker.analyse(at), thinker.choose(at, "novice", 1)];
      return [await Promise.race(asked), await asked[0]];
    }"""
    first, advice = open_thinker(False, rules).evaluate(both, POSITION)
    assert first == {"write": "libre.figure_5", "points": 500}
    best = advise(Solitaire.at(Sheet(rules, POSITION["sheet"]), POSITION["dice"], 1)).options[0]
    assert advice["exact"]
    del advice["options"][0]["endings"]
    assert advice["options"][0] == pytest.approx(best.to_dict(), abs=0.003)


def test_a_late_network_stalls_no_bot_and_serves_once_it_comes(open_thinker):
    page = open_thinker(True)
    asking = """at => {
      const file = network;
      window.network = new Promise(resolve => window.arrive = () => resolve(file));
      window.asked = [thinker.choose(at, "queen", 1), thinker.analyse(at)];
    }"""
    page.evaluate(asking, POSITION)
    page.clock.run_for(3500)
    assert page.evaluate("Promise.race(asked)").keys() == {"write", "points"}
    assert not page.evaluate("arrive(), asked[1]")["approximate"]
