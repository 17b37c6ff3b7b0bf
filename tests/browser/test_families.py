"""Annonce, and the extra Yam of real dice."""

import json

from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_nothing_clipped
from tests.browser.playing import (
    MY_SHEET,
    box,
    expect_toast,
    held,
    hold,
    sit,
    start,
    throw,
    totals,
    write_best,
)
from yam.table import Record, events


def megaphone(page, name):
    return page.locator(f'{MY_SHEET} [data-announce="{name}"]')


def play_out(page, turns):
    """Annonce's Yam is left for the last turn. The page taps by itself, which is far cheaper."""
    page.evaluate(
        """async turns => {
            const tap = async query => {
                while (!document.querySelector(query)) await new Promise(done => setTimeout(done, 5));
                document.querySelector(query).click();
            };
            while (--turns) {
                await tap("#dice[data-blank] ~ #action.throw");
                await tap("[data-usable]:not([data-last], [data-box='annonce.yam'])");
            }
        }""",
        turns,
    )
    page.wait_for_selector("#dice[data-blank]", state="attached")
    throw(page)


def finish_by_announcing(page):
    expect(page.locator("#action")).to_have_text("Annoncez ou inscrivez")
    hold(page, 0)
    page.locator(f"{MY_SHEET} .megaphone:visible").click()
    throw(page)
    write_best(page)
    page.click("#files summary")
    with page.expect_download() as download:
        page.click("#record")
    record = Record.from_dict(json.loads(download.value.path().read_text("utf-8")))
    assert record.table.status == "finished"
    assert record.verify() > 60
    expect(page.locator("#ranking b")).to_have_text([str(record.table.seats[0].total)])
    return [entry.event.box for entry in record.entries if isinstance(entry.event, events.Announce)]


def test_a_whole_cinq_game_on_a_server_in_which_everyone_sees_an_announcement(open_page, server):
    player = server.new_game(["Zoé"], rules="cinq")
    page = sit(open_page, player)
    watcher = open_page(f"/w/{player.state()['watch']}")
    throw(page)
    assert_nothing_clipped(page)
    assert_accessible(page)
    assert page.evaluate("sheets.scrollHeight <= sheets.clientHeight")

    # A stray tap is undone by a second one.
    stray = "box => [1, 2].forEach(() => document.querySelector(`[data-announce='${box}']`).click())"
    page.evaluate(stray, "annonce.1")
    expect(page.locator(".megaphone[aria-pressed=true]")).to_have_count(0)
    hold(page, 2)
    megaphone(page, "annonce.full").click()
    expect_toast(watcher, "Zoé annonce : Full")
    expect(megaphone(watcher, "annonce.full")).to_be_visible()
    watcher.close()
    expect(page.locator("[data-usable]")).to_have_count(1)
    assert held(page) == [2]
    box(page, "libre.1").click()
    expect_toast(page, "est annoncée")
    throw(page)
    assert write_best(page)[0] == "annonce.full"
    expect(page.locator("#move")).to_be_hidden()

    play_out(page, 59)
    assert finish_by_announcing(page) == ["annonce.full", "annonce.yam"]


def test_a_whole_cinq_game_with_no_server(open_page, site):
    page = open_page(f"{site}?rules=cinq")
    start(page, "Zoé")
    expect(page.locator("#tip")).to_be_visible()
    throw(page)
    box(page, "libre.1").click()
    throw(page)
    expect(page.locator("#tip")).to_contain_text("Un porte-voix")
    box(page, "libre.2").click()
    play_out(page, 58)
    assert finish_by_announcing(page) == ["annonce.yam"]


def test_an_extra_yam_of_real_dice_is_one_tap_on_the_pad(open_page, server):
    page = sit(open_page, server.new_game(["Zoé"], rules="americain", dice="real"))
    box(page, "libre.yam").click()
    expect(page.locator("#extra-keys")).to_be_hidden()
    page.click('#keys [value="50"]')
    box(page, "libre.4").click()
    page.click('#extra-keys [value="20"]')
    expect(box(page, "libre.4")).to_have_attribute("data-extra", "")
    assert totals(page) == [170]
    box(page, "libre.4").click()
    page.click('#keys [value="20"]')
    expect(page.locator("#players b")).to_have_text("70")
