"""The club's ranking, player, history and challenges pages, and tonight's board on a television."""

import datetime
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.browser.checks import NARROW, assert_accessible, assert_nothing_clipped
from tests.browser.launch import HOST
from tests.club.playing import (
    NOW_MS,
    ODD_NAMES,
    REINES,
    add,
    found_club,
    ledger,
    many_games,
    play,
    start,
    store,
)
from yam import Challenge
from yam.live.keys import new_id
from yam.store import open_database
from yam.store.clubs import edit_belongings

TELEVISION = (960, 540)


@pytest.fixture
def member(open_page, server):
    """A page of a member of a new club, which has these games from paper and these played."""

    def open_(*paper, played=(), **options):
        key = new_id()
        with open_database(str(server.home / "yam.db")) as database:
            club = found_club(database, key, 1)
            add(database, club, ledger(*paper, rules="reines"))
            edit_belongings(database, club, lambda ours: replace(ours, name="Les reines"))
            for game in played:
                store(database, club, game)
        page = open_page(None, NARROW, **options)
        page.context.add_cookies([{"name": "yam_club", "value": key, "url": f"http://{HOST}:{server.port}"}])
        page.goto("/club")
        return page

    return open_


def check_with_large_type(page):
    assert_accessible(page)
    page.evaluate("document.documentElement.style.fontSize = '130%'")
    assert_nothing_clipped(page)


def test_every_page_of_a_club_with_a_table_of_twelve(member):
    names = [*ODD_NAMES, "Marie-Christine", "W" * 40, *(f"Cousine {number}" for number in range(6))]
    party = ("2024-01-01", {name: 1200 - at for at, name in enumerate(names)})
    page = member(*many_games(24, names[:3]), party, played=[play(start(names[:2], REINES, dice="real"))])
    expect(page.locator("#ranking tbody tr")).to_have_count(12)
    expect(page.locator("#champion")).to_have_text(page.locator("#ranking tbody th").first.inner_text())
    expect(page.locator("#form > ul > li")).to_have_count(3)
    expect(page.locator("#records")).to_contain_text("Partie la plus rapide à 2")
    page.locator("#head-to-head").get_by_role("button", name="Tout afficher").click()
    expect(page.locator("#head-to-head li")).to_have_count(66)
    check_with_large_type(page)
    page.emulate_media(color_scheme="dark")
    page.locator("#ranking").get_by_role("link", name="<b>x</b>").click()
    expect(page.locator("#duels li")).to_have_count(6)
    expect(page.locator("#rating circle")).to_have_count(13)
    check_with_large_type(page)
    page.emulate_media(color_scheme="light")
    page.get_by_role("link", name="Ses parties").click()
    expect(page.locator(".past li")).to_have_count(20)
    check_with_large_type(page)
    page.get_by_role("button", name="Plus anciennes").click()
    page.reload()
    expect(page.locator(".past li")).to_have_count(6)


def test_a_guest_of_one_game_is_crowned_only_in_her_own_season(member):
    regulars = [("2024-05-01", {"Ada": 600 + number, "Bea": 630}) for number in range(61)]
    page = member(("2019-07-14", {"Guest": 700, "Ada": 600, "Bea": 500}), *regulars, lang="en")
    expect(page.locator("#champion")).to_have_text("Ada")
    expect(page.locator("#ranking")).to_contain_text("It takes 10 games")
    page.get_by_role("button", name="This month").click()
    expect(page.locator("#ranking")).to_contain_text("No game counts in this period.")
    page.get_by_role("button", name="Dates").click()
    page.get_by_label("Last day").fill("2019-07-14")
    expect(page.locator("#champion")).to_have_text("Guest")
    page.reload()
    page.locator("#ranking").get_by_role("link", name="Ada").click()
    expect(page.locator(".player-figures dd").first).to_have_text("1")
    page.get_by_role("button", name="2024").click()
    expect(page.locator(".player-figures dd").first).to_have_text("61")


def test_renaming_merging_separating_and_removing(member):
    page = member(("", {"Zoé": 600, "Ada": 500}), ("2024-01-01", {"Zozo": 700}), lang="en")
    games, name = page.locator(".player-figures dd").first, page.locator(".person")
    page.goto("/club/player?name=Zozo")
    page.get_by_label("New name").fill("ada")
    page.get_by_role("button", name="Rename").click()
    expect(page.locator("#names").get_by_role("alert")).to_contain_text("already has a player called Ada")
    page.get_by_label("She is the same person as").select_option("Zoé")
    page.get_by_role("button", name="Merge").click()
    expect(games).to_have_text("2")
    page.locator("form", has_text="Zozo").get_by_role("button", name="Separate").click()
    expect(games).to_have_text("1")
    page.get_by_label("New name").fill("Zaza")
    page.get_by_role("button", name="Rename").click()
    expect(name).to_have_text("Zaza")

    page.goto("/club")
    hers = page.locator("#latest .past a", has_text="Zaza").get_attribute("href")
    assert page.evaluate("path => fetch(path, {method: 'DELETE'}).then(answer => answer.ok)", hers)
    page.reload()
    page.locator("#without-games li", has_text="Zaza").get_by_role("button", name="Remove").click()
    expect(page.locator("#without-games")).to_have_count(0)


def test_an_earlier_days_challenge_leads_to_what_she_can_work_on(member):
    challenge = Challenge.of_day(datetime.date(2024, 10, 4), short=True)
    tried = play(challenge.game("Zoé", at_ms=NOW_MS))
    page = member(("", {"Ada": 600}), played=[tried], lang="en")
    page.locator(".tabs").get_by_role("link", name="Challenges").click()
    page.get_by_role("button", name="Older").click()
    expect(page.locator("[data-by=total] tbody tr")).to_have_text(f"1 Zoé {tried.table.seats[0].total}")
    check_with_large_type(page)
    page.locator("[data-by=total]").get_by_role("link", name="Zoé").click()
    expect(page.locator("#figures")).to_contain_text("No game counts yet")
    page.click("#coaching")
    expect(page.locator("#work-on .habit")).to_be_visible(timeout=60_000)


def test_a_television_follows_tonights_tables(member, open_page, server):
    page = member(("2019-07-14", {"Hortense": 700, "Ada": 600}), timezone_id="UTC")
    page.click("#to-tv")
    television = open_page(None, TELEVISION, timezone_id="UTC")
    # The test turns the slides, and the television asks for the games more often.
    television.add_init_script("""window.turns = [];
        const [every, once] = [setInterval, setTimeout];
        setInterval = (work, wait) => wait === 15000 ? turns.push(work) : every(work, wait);
        setTimeout = (work, wait) => once(work, wait === 5000 ? 100 : wait)""")
    television.goto(page.input_value("#tv-link input"))
    expect(television.locator("#tv-board")).to_contain_text("Les parties de ce soir")

    today = str(datetime.datetime.now(datetime.UTC).date())
    for rules, first in (("reines", 0), ("simple", 12), ("reines", 6)):
        players = [{"name": f"Joueuse {first + at}", "total": 200 - at} for at in range(6)]
        body = {"rules": rules, "date": today, "players": players}
        post = """body => fetch("/club/games", {
            method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(body),
        }).then(answer => answer.ok)"""
        assert page.evaluate(post, body)
    expect(television.locator("#ranking tbody tr")).to_have_count(12)
    expect(television.locator("#champion")).to_have_text("Joueuse 0, Joueuse 6")
    expect(television.locator("#ranking tbody tr").last).to_be_in_viewport(ratio=1)
    assert_accessible(television)
    assert_nothing_clipped(television)
    television.evaluate("turns.forEach(turn => turn())")
    expect(television.locator("#champion")).to_have_text("Joueuse 12")


def test_no_page_waits_for_ever_for_a_server_that_hangs(member):
    page = member(("", {"Ada": 600, "Bea": 500}), lang="en")
    # No clock of a test drives this wait, so the test ends it.
    page.add_init_script("""window.waits = [];
        AbortSignal.timeout = () => waits[waits.push(new AbortController()) - 1].signal""")
    page.route("**/club/results*", lambda _: None)
    for address in ("/club/challenges", "/club/history", "/club/player?name=Ada", "/club"):
        page.goto(address)
        expect(page.locator("h1")).to_have_text("Les reines")
        page.evaluate("waits.forEach(wait => wait.abort())")
        expect(page.get_by_role("alert")).to_contain_text("The server does not answer.")
    page.unroute_all()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#champion")).to_have_text("Ada")
