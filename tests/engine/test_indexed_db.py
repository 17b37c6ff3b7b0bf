"""The store in a real browser: two tabs, a dropped connection, and storage that is full or forbidden."""

import json
import random

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.launch import launch_chromium
from tests.engine.browser import engine_page
from tests.engine.node import HERE
from yam import load_rules
from yam.web.kits import kit_of

pytestmark = pytest.mark.slow

KIT = kit_of(load_rules("simple"))
OPEN = "async () => { await load('store', 'link', 'games', 'backup'); window.store = await openStore(); }"
CREATE = "kit => createGame(store, kit, {players: ['Zoé', 'Inès']})"
THROW = "step => link.command({do: 'throw', seat: 0, step})"
NOTE_CONNECTION = """{
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...given) {
    return transaction.apply((window.connection = this), given);
  };
}"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def open_tab(browser):
    errors = []

    def open_(script=NOTE_CONNECTION):
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.add_init_script(script)
        page.goto(address)
        page.evaluate(OPEN)
        return page

    with engine_page() as address, browser.new_context() as context:
        yield open_
    assert errors == []


def follow(page, game_id):
    page.evaluate("id => follow(id)", game_id)
    return page


def test_tabs_share_one_game_and_nothing_is_lost(open_tab):
    one = open_tab()
    game_id = one.evaluate(CREATE, KIT)
    one, two = follow(one, game_id), follow(open_tab(), game_id)
    assert one.evaluate("store.lasting")
    assert one.evaluate(THROW, 0) is None
    assert two.evaluate(THROW, 0)["code"] == "stale_step"
    two.evaluate("link.tell({type: 'hold', seat: 0, hold: [1]})")
    one.wait_for_function("heard.at(-1).type === 'hold'")

    one.evaluate("connection.close()")
    assert one.evaluate(THROW, 1) is None
    two.wait_for_function("state.seats[0].throws === 2")
    shown = one.evaluate("state")
    one.close()
    two.reload()
    two.evaluate(OPEN)
    assert follow(two, game_id).evaluate("state") == shown

    backup = two.evaluate("store.ids().then((ids) => backupOf(store, ids))")
    two.evaluate("id => store.delete(id)", game_id)
    two.wait_for_function("heard.at(-1).type === 'gone'")
    assert two.evaluate("text => restore(store, text, {undelete: true})", backup)["added"] == 1
    assert follow(two, game_id).evaluate("state") == shown

    two.evaluate("new Promise((done) => (indexedDB.open('yam', 99).onsuccess = done)).then(() => {})")
    assert two.evaluate(THROW, 2)["code"] == "storage_newer"
    assert two.evaluate("openStore().catch((error) => error.code)") == "storage_newer"


FILL_AS_RELEASED = """(texts) => new Promise((done) => {
  const opening = indexedDB.open("yam", 1);
  opening.onupgradeneeded = () => {
    for (const shelf of ["summaries", "events", "secrets", "holds", "kits"])
      opening.result.createObjectStore(shelf);
    for (const [name, text] of Object.entries(texts)) {
      const [, shelf, ...key] = name.split("/");
      opening.transaction.objectStore(shelf).put(JSON.parse(text), key.join("/"));
    }
  };
  opening.onsuccess = () => done(opening.result.close());
})"""


def test_the_database_of_a_release_is_upgraded_with_its_games(open_tab):
    page, released = open_tab(), HERE / "formats/1"
    page.evaluate("new Promise((done) => (indexedDB.deleteDatabase('yam').onsuccess = () => done()))")
    page.evaluate(FILL_AS_RELEASED, json.loads((released / "stored.json").read_text("utf-8")))
    page.evaluate(OPEN)
    games = json.loads((released / "backup.json").read_text("utf-8"))["games"]
    ids = [game["id"] for game in games]
    assert json.loads(page.evaluate("ids => backupOf(store, ids)", ids))["games"] == games
    playing = [game["id"] for game in page.evaluate("store.summaries()") if game["status"] == "playing"]
    assert {game["id"] for game in page.evaluate("store.underWay()")} == set(playing) != set()


def test_a_full_storage_refuses_and_changes_nothing(open_tab):
    page = open_tab()
    follow(page, page.evaluate(CREATE, KIT))
    before = page.evaluate("store.ids().then((ids) => backupOf(store, ids))")
    # The last write of a move fails, after its events have been put.
    page.evaluate("""() => {
      const { put } = IDBObjectStore.prototype;
      window.full = true;
      IDBObjectStore.prototype.put = function (...given) {
        if (full && this.name === "summaries") throw new DOMException("", "QuotaExceededError");
        return put.apply(this, given);
      };
    }""")
    assert page.evaluate(THROW, 0)["code"] == "storage_full"
    assert page.evaluate("state.seats[0].throws") == 0
    assert page.evaluate("store.ids().then((ids) => backupOf(store, ids))") == before
    page.evaluate("full = false")
    assert page.evaluate(THROW, 0) is None
    unnamed = "kit => takeChallenge(store, kit, {seed: 'a', name: ' '}).catch((error) => error.code)"
    assert page.evaluate(unnamed, KIT) == "bad_name"


def test_the_browsers_own_quota_is_a_full_storage(open_tab):
    page = open_tab()
    quota = {"origin": page.url.rstrip("/"), "quotaSize": 1}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    # Noise, which no compression can make small.
    kit = KIT | {"more": random.Random(1).randbytes(200_000).hex()}
    assert page.evaluate(f"kit => ({CREATE})(kit).catch((error) => error.code)", kit) == "storage_full"
    assert page.evaluate("store.summaries()") == []


FAILING = """{
  window.failing = true;
  for (const [owner, name] of [[IDBFactory, "open"], [IDBDatabase, "transaction"]]) {
    const original = owner.prototype[name];
    owner.prototype[name] = function (...given) {
      if (!failing) return original.apply(this, given);
      if (++failures % 4 === 0) failing = false;
      throw new DOMException("Connection to Indexed Database server lost.", "UnknownError");
    };
  }
  window.failures = 0;
}"""


def test_a_storage_that_fails_for_a_while_is_waited_for(open_tab):
    earlier = open_tab().evaluate(CREATE, KIT)
    page = open_tab(FAILING)
    assert [game["id"] for game in page.evaluate("store.summaries()")] == [earlier]
    page.evaluate("failing = true")
    follow(page, page.evaluate(CREATE, KIT))
    page.evaluate("failing = true")
    assert page.evaluate(THROW, 0) is None
    assert page.evaluate("[failures, store.lasting]") == [12, True]
    assert len(open_tab().evaluate("store.summaries()")) == 2


def forbidding(*names):
    denied = "{get() { throw new DOMException('', 'SecurityError'); }}"
    return "".join(f"Object.defineProperty(window, '{name}', {denied});" for name in names)


@pytest.mark.parametrize(
    ("forbidden", "kept"), [(["indexedDB"], True), (["indexedDB", "sessionStorage"], False)]
)
def test_a_forbidden_storage_still_plays_and_says_so(open_tab, forbidden, kept):
    page = open_tab(forbidding(*forbidden))
    assert page.evaluate("[store.lasting, store.outlivesPage]") == [False, kept]
    assert follow(page, page.evaluate(CREATE, KIT)).evaluate(THROW, 0) is None
    seq = page.evaluate("state.seq")
    page.reload()
    page.evaluate(OPEN)
    assert [game["seq"] for game in page.evaluate("store.summaries()")] == [seq] * kept


SHELVE = """([first, last, total]) => store.transact("readwrite", async (open) => {
  for (let number = first; number < last; number++) {
    const key = String.fromCharCode(45 + (number % 78)) + number;
    if (total === null) open.delete("received", key);
    else open.put("received", key, { key, total });
  }
})"""
READ_SHELF = """() => store.transact("readonly", async (open) => {
  const [all, keys] = [await open.all("received"), await open.keys("received")];
  return [String(all.map(({ key }) => key)) === String(keys), all.reduce((sum, { total }) => sum + total, 0)];
})"""


def test_a_long_shelf_is_read_from_bundles_that_follow_each_write(open_tab):
    one, two = open_tab(), open_tab()
    bundles = "store.transact('readonly', (open) => open.count('bundles'))"
    one.evaluate(SHELVE, [0, 1000, 1])
    assert one.evaluate(READ_SHELF) == [True, 1000]
    one.evaluate(f"async () => {{ while (await {bundles} < 64); }}")
    assert one.evaluate(READ_SHELF) == [True, 1000]

    for change, total in (([0, 30, 2], 1030), ([20, 90, None], 950), ([1000, 1100, 1], 1050)):
        two.evaluate(SHELVE, change)
        assert one.evaluate(READ_SHELF) == two.evaluate(READ_SHELF) == [True, total]
    one.evaluate("store.transact('readwrite', async (open) => open.put('bundles', 'received/5', '[{'))")
    assert one.evaluate(READ_SHELF) == [True, 1050]
