"""The app on a phone with no computer and no network."""

import io
import json
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.checks import NARROW, assert_accessible, assert_nothing_clipped
from tests.browser.playing import (
    box,
    die,
    expect_toast,
    faces,
    held,
    keep_app,
    play_turns,
    start,
    throw,
    write_best,
)
from tests.browser.static_host import SHORT
from tests.serving import wait_until
from yam.table import Record

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) AppleWebKit/605.1.15 Version/17.0 Safari/604.1"
)


def downloaded(page, selector):
    with page.expect_download() as download:
        page.click(selector)
    return download.value.path()


def look(page):
    assert_nothing_clipped(page)
    assert_accessible(page)


def test_an_evening_in_flight_mode(open_page, static_host, run_yam):
    page, asked = open_page(None, NARROW, service_workers="allow"), []
    page.context.on("request", lambda request: asked.append(request.url))
    keep_app(page, static_host.url)
    static_host.stop()
    page.goto(f"{static_host.url}?rules=Éclair")
    expect(page.locator("#play")).to_contain_text("Éclair")
    expect(page.locator("#invite, #code-form").locator("visible=true")).to_have_count(0)
    look(page)
    start(page, "Zoé", "Inès")

    throw(page)
    page.keyboard.press("Digit2")
    dice, second_tab = faces(page), page.context.new_page()
    second_tab.goto(page.url)
    page.reload()
    for tab in (second_tab, page):
        expect(die(tab, 1)).to_have_attribute("aria-pressed", "true")
        assert (faces(tab), held(tab)) == (dice, [1])
    throw(page)
    expect(second_tab.locator("#action")).to_contain_text("dernier lancer")
    assert faces(second_tab) == faces(page)
    second_tab.close()
    write_best(page)
    play_turns(page, 5)

    expect(page.locator("#fairness")).to_have_text("Ces dés ont été lancés par ce téléphone.")
    page.click("#files summary")
    record = Record.load(downloaded(page, "#record"))
    totals = {seat.name: seat.total for seat in record.table.seats}
    assert record.verify() == 7
    expect(page.locator("#ranking b")).to_have_text([str(n) for n in sorted(totals.values(), reverse=True)])
    page.click("#review")
    expect(page.locator(".player tfoot td")).to_have_text(list(map(str, totals.values())))
    page.click("#back")
    page.click("#rematch")
    expect(page.locator("#players .name")).to_have_text(["Inès", "Zoé"])
    page.click("#open-menu")
    expect(page.locator("#menu .evening tbody tr")).to_have_count(2)

    page.goto(f"{static_host.url}history.html")
    expect(page.locator("#ranking tr", has_text="Zoé").locator("td").last).to_have_text(str(totals["Zoé"]))
    look(page)
    backup = downloaded(page, "#save")
    assert [url for url in asked if not url.startswith((static_host.url.rstrip("/"), "blob:"))] == []

    other = open_page(f"{static_host.start().url}history.html")
    for outcome in ("2 parties ajoutées.", "2 parties étaient déjà là."):
        other.set_input_files("#load input", backup)
        expect(other.locator("#outcome")).to_have_text(outcome)
    expect(other.locator("#ranking tr", has_text="Zoé").locator("td").last).to_have_text(str(totals["Zoé"]))
    other.get_by_role("button", name="Supprimer la partie").first.click()
    other.click("#confirm [value=yes]")
    expect(other.locator("#games li")).to_have_count(1)
    assert run_yam("import", backup).returncode == 0
    (ranking,) = json.loads(run_yam("stats", "--json", "--reviews", 0).stdout)["rule_sets"]
    assert {player["name"]: player["games"] for player in ranking["players"]} == {"Zoé": 1, "Inès": 1}


def test_the_queen_the_adviser_the_rules_and_printing_need_no_network(open_page, static_host):
    page = open_page(None, service_workers="allow")
    keep_app(page, static_host.url)
    static_host.stop()
    page.click("#options summary")
    page.get_by_label("Autoriser les conseils").check()
    page.select_option("#add-bot", "queen")
    page.click("#play")
    throw(page)
    page.click("#hint")
    page.click("#advice")
    expect(page.locator("#prompt")).to_contain_text(re.compile(r"espéré\s: [67]\d\d"))
    page.keyboard.press("Escape")
    write_best(page)
    expect(page.locator("#note")).to_contain_text("La Reine")

    page.goto(f"{static_host.url}adviser.html")
    expect(page.locator(".sheet")).to_be_visible()
    page.keyboard.type("66666")
    expect(page.locator("#best li").first).to_contain_text("le Yam en Sec")

    page.get_by_role("link", name="Règles").click()
    page.wait_for_url("**/rules.html")
    page.select_option("#rules-picker select", "Éclair")
    expect(page.locator("#words")).to_contain_text("Après 3 tours")
    page.get_by_role("link", name="English").click()
    expect(page.locator("#words")).to_contain_text("After 3 turns")

    page.get_by_role("link", name="Print").click()
    expect(page.locator(".sheet")).to_be_visible()
    page.evaluate("window.print = () => {}")
    page.get_by_label("Names").fill("Zoé, Inès")
    page.get_by_label("Number of pages").fill("2")
    page.get_by_role("button", name="Print with these options").click()
    leaves = [leaf.extract_text() for leaf in PdfReader(io.BytesIO(page.pdf(format="Letter"))).pages]
    assert [(leaf.count("Zoé"), leaf.count("Difference"), "Options" in leaf) for leaf in leaves] == [
        (1, 4, False)
    ] * 2


def test_the_clock_skips_on_a_phone_alone(open_page, site):
    page = open_page(None, new=True)
    page.clock.install()
    page.goto(site)
    page.click("#options summary")
    page.get_by_label("15 s").check()
    page.get_by_label("Une case est barrée").check()
    start(page, "Zoé", "Inès")
    expect(page.locator("#curtain")).to_be_visible()
    page.clock.run_for(3000)
    expect(page.locator("#action.throw")).to_contain_text("Zoé")
    page.clock.run_for(16_100)
    expect_toast(page, "Trop tard, Zoé ! 0 point pour les As en Libre")
    page.click("#break")
    expect(page.locator("#action.throw")).to_contain_text("Zoé")


def version_of(page):
    return page.evaluate("document.querySelector('[rel=stylesheet]').href.split('/').at(-2)")


def check_for_update(page):
    """Returns what became of the new version."""
    return page.evaluate("""async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        const worker = registration.installing ?? registration.waiting;
        while (worker.state === "installing") await new Promise(changed => worker.onstatechange = changed);
        return worker.state;
    }""")


def test_an_update_comes_whole_and_between_games(open_page, static_host):
    page = open_page(None, service_workers="allow")
    keep_app(page, f"{static_host.url}?rules=Éclair")
    first = version_of(page)
    start(page, "Zoé")
    throw(page)
    dice = faces(page)

    page.evaluate("caches.open(`yam ${new URL('.', location).pathname} never-finished`).then(() => {})")
    second = static_host.publish(SHORT | {"name": "Tonnerre"})
    (static_host.folder / f"static/{second}/rules.js").unlink()
    assert check_for_update(page) == "redundant"
    static_host.publish(SHORT | {"name": "Tonnerre"})
    assert check_for_update(page) == "installed"
    static_host.stop()
    page.goto(static_host.url)
    page.click("#resume a")
    expect(page.locator("#dice [data-face]")).to_have_count(5)
    assert (version_of(page), faces(page)) == (first, dice)
    write_best(page)
    play_turns(page, 2)

    page.click("#history")
    expect(page.locator("#games li")).to_have_count(1)
    assert second != first
    settled = "navigator.serviceWorker.ready.then(found => !found.waiting && found.active.state)"
    wait_until(lambda: page.evaluate(settled) == "activated", "the update")
    kept = "caches.keys().then(names => Promise.all(names.map(async n => (await caches.open(n)).keys())))"
    folders = page.evaluate(f"{kept}.then(all => all.map(([first]) => first?.url.match(/static.(\\w+)/)[1]))")
    assert folders == [first, second]
    page.reload()
    assert version_of(page) == second
    expect(page.locator("#ranking")).to_contain_text("Tonnerre · 1 partie")
    page.click("#games a")
    expect(page.locator("#ranking .name")).to_contain_text("Zoé")


def test_the_installed_app_opens_on_the_game_under_way(open_page, site):
    page = open_page(None, user_agent=IPHONE)
    page.add_init_script("navigator.storage.persist = async () => window.askedToKeep = true")
    page.goto(site)
    expect(page.locator("#cautions")).to_contain_text("Safari oublie ces parties après une semaine")
    start(page, "Zoé")
    throw(page)
    assert page.evaluate("askedToKeep")
    installed = page.context.new_page()
    installed.add_init_script(
        "{ const is = matchMedia; matchMedia = q => /standalone/.test(q) ? {matches: true} : is(q); }"
    )
    installed.goto(site, wait_until="commit")
    expect(installed.locator("#action.closing")).to_be_visible()
    installed.click("#open-menu")
    installed.get_by_role("link", name="Accueil").click()
    expect(installed.locator("#resume")).to_contain_text("Zoé 0")
    expect(installed.locator("#cautions")).to_be_hidden()


def test_a_full_phone_says_so_and_shows_no_move_that_it_could_not_keep(open_page, site):
    page = open_page(site)
    start(page, "Zoé")
    throw(page)
    page.evaluate("""() => {
        window.put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    box(page, "libre.plus").click()
    expect_toast(page, "plein")
    expect(box(page, "libre.plus")).to_have_attribute("data-state", "score")
    page.evaluate("() => { IDBObjectStore.prototype.put = put; }")
    box(page, "libre.moins").click()
    expect(box(page, "libre.moins")).to_have_attribute("data-state", "written")
    page.evaluate("new Promise((done) => (indexedDB.open('yam', 99).onsuccess = done)).then(() => {})")
    page.reload()
    expect(page.locator("#stranded")).to_contain_text("version plus récente")
    expect(page.locator("#stranded a")).to_be_visible()


def test_a_browser_that_forbids_all_storage_says_so_and_still_plays(open_page, site):
    page = open_page(None, new=True)
    page.add_init_script("""for (const name of ["localStorage", "sessionStorage", "indexedDB"])
        Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError"); }})""")
    page.goto(f"{site}?rules=Éclair")
    expect(page.locator("#cautions")).to_contain_text("interdit tout enregistrement")
    start(page, "Zoé")
    play_turns(page, 3)
    page.click("#rematch")
    throw(page)


@pytest.mark.parametrize("name", ["table", "review"])
def test_a_game_that_this_phone_lacks_gets_a_line(open_page, site, name):
    page = open_page(f"{site}{name}.html?game=nothing")
    expect(page.locator("main")).to_contain_text("Cette partie n’existe pas")
