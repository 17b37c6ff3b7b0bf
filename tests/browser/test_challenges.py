"""Challenges as friends play them: by link with no server, and in a club."""

import datetime
import re

from playwright.sync_api import expect

from tests.browser.checks import NARROW, assert_accessible, assert_nothing_clipped
from tests.browser.playing import expect_toast, faces, keep_app, play_turns, throw, use_menu
from tests.browser.static_host import SHORT as THREE_TURNS
from tests.serving import Player
from tests.table.playing import finish
from tests.table.test_challenge import SHORT, played
from yam import challenge_link, replay_link
from yam.table.fair import seeded_dice

POST = """([path, body]) => fetch(path, {
    method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(body)
}).then(answer => answer.json())"""
NOTE_COPIES = "addEventListener('copy', () => window.copied = String(getSelection()))"


def look(page):
    assert_nothing_clipped(page)
    assert_accessible(page)


def test_a_friends_link_in_flight_mode(open_page, static_host):
    page = open_page(None, NARROW, timezone_id="Europe/Paris", service_workers="allow")
    page.clock.set_fixed_time(datetime.datetime(2026, 3, 14, 22, 59, tzinfo=datetime.UTC))
    keep_app(page, static_host.url)
    static_host.stop()
    friend = played(SHORT, 1, "<b>Inès")
    link, theirs = challenge_link(friend, static_host.url), friend.table.seats[0]

    page.goto(link[:-9])
    expect(page.locator("#refusal")).to_contain_text("coupé ou abîmé")
    page.fill("#pasted", f"À vous : {link}")
    page.click("#paste button")
    for other, words in [("English", "challenges you"), ("Français", "vous défie")]:
        expect(page.locator("#invitation")).to_be_visible()
        page.get_by_role("link", name=other).click()
        expect(page.locator("#invitation h2")).to_contain_text(f"<b>Inès {words}")
    expect(page.locator(".sheet, .die")).to_have_count(0)
    page.fill("#invitation input", "Zoé")
    page.click("#accept")
    throw(page)
    assert tuple(faces(page)) == seeded_dice(SHORT.seed, 1, 1)
    expect(page.locator("#hint")).to_be_hidden()

    address = page.url
    page.goto(static_host.url)
    page.click("#daily-short")
    page.wait_for_url(address)
    page.clock.set_fixed_time(datetime.datetime(2026, 3, 14, 23, 5, tzinfo=datetime.UTC))  # Past midnight.
    play_turns(page, 12)
    expect(page.locator("#message")).to_contain_text("en erreurs", timeout=60_000)
    hers = replay_link(page.locator("#message").text_content()).table.seats[0]
    totals = dict(
        zip(*(page.locator(f"#ranking {part}").all_inner_texts() for part in (".name", "b")), strict=True)
    )
    assert {name.strip() for name in totals} == {"Zoé", "<b>Inès", "La Reine"}
    assert (hers.name, max(map(int, totals.values())) > max(hers.total, theirs.total)) == ("Zoé", True)
    for side, seat in (("hers", hers), ("theirs", theirs)):
        expect(page.locator(f".duel .boxes .{side}")).to_have_text(
            [str(seat.sheet[box.name]) for box in SHORT.rules.boxes]
        )
    look(page)

    page.goto(link)
    page.wait_for_url(address)
    expect(page.locator("#message")).to_contain_text("en erreurs")
    page.click("#retry")
    page.wait_for_selector("#game[data-status=playing]")
    expect(page.locator("#second-try")).to_have_text("hors classement")
    use_menu(page, "Abandonner", confirm=True)
    page.get_by_role("link", name="Autres défis").click()
    expect(page.locator("#past small")).to_contain_text(
        ["hors classement", f"{hers.total} points"], ignore_case=True
    )
    expect(page.locator("#streak b")).to_have_text("1")
    expect(page.locator("#daily-short small")).to_have_text("12 tours")

    page.goto(f"{static_host.url}history.html")
    expect(page.locator("#games .name")).to_contain_text([f"<b>Inès {theirs.total}"])
    expect(page.locator("#challenge-ranking tbody th")).to_have_text(
        ["Zoé", "<b>Inès"][:: 1 if hers.total > theirs.total else -1]
    )


def test_the_days_challenge_and_the_records_in_a_club(open_page, server):
    page = open_page(None, (360, 560), timezone_id="UTC")
    page.clock.set_fixed_time(datetime.datetime(2026, 3, 14, 12, tzinfo=datetime.UTC))
    page.goto("/")
    dull = finish(SHORT.game("Maud", at_ms=10**12))
    backup = {"yam_backup": 1, "games": [{"id": "a" * 22, "record": dull.record.to_dict()}]}
    page.evaluate(POST, ["/club/import/phone", backup])

    page.click("#daily-short")
    play_turns(page, 12)
    page.evaluate(NOTE_COPIES)
    page.fill(".owner-form input", "Zoé")
    page.keyboard.press("Enter")
    expect(page.locator("#message")).to_contain_text("Zoé")
    page.click("#share")
    expect_toast(page, "Copié")
    record = replay_link(page.evaluate("copied"))
    hers, low = record.table.seats[0], dull.table.seats[0].total
    assert (hers.name, record.table.seed) == ("Zoé", SHORT.seed)
    expect(page.locator("#feats")).to_contain_text(re.compile(rf"du club.*{hers.total} pour Zoé.*{low}"))
    page.click("#day-board")
    expect(page.locator("[data-by=total] tbody tr")).to_have_text([f"1 Zoé {hers.total}", f"2 Maud {low}"])
    look(page)

    for points in (10, 20):
        wanted = {"players": ["Zoé", "Maud"], "rules": THREE_TURNS, "dice": "real", "start": True}
        made = page.evaluate(POST, ["/api/games", wanted])
        host = Player(server, made["id"], made["token"])
        for box, totals in (("6", (0, 0)), ("yam", (0, 0)), ("chance", (points, points - 1))):
            for seat, total in enumerate(totals):
                host.do("write", seat=seat, box=f"libre.{box}", points=total)
    page.goto(f"/g/{host.id}#token={host.token}")
    expect(page.locator("#feats li").first).to_contain_text(re.compile(r"du club.*20 pour Zoé.*10"))
    expect(page.locator("#feats li").last).to_contain_text(re.compile(r"personnel.*19 pour Maud.*9"))
    page.goto("/club/player?name=Zoé")
    expect(page.locator("#rating circle")).to_have_count(2)


def test_a_challenge_is_played_by_whose_phone_it_is_and_comes_across_from_safari(open_page, site):
    noon = datetime.datetime(2026, 3, 14, 12, tzinfo=datetime.UTC)
    app = open_page(None, NARROW, timezone_id="UTC")
    app.clock.install(time=noon)
    app.goto(f"{site}#names=Léa,Margaux")
    app.click("#daily")
    app.locator("#whose-phone").get_by_role("button", name="Margaux").click()
    expect(app.locator(".sheet[data-viewed]")).to_have_accessible_name("Margaux")

    link = challenge_link(played(SHORT, 1, "Margaux"), site)
    safari = open_page(link, NARROW, user_agent="Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X)")
    expect(safari.locator("#apart input")).to_have_value(link)
    look(safari)

    # An earlier release kept friends' links beside the history.
    friends = [challenge_link(played(SHORT, 2, "Maud")).partition("#")[2]]
    notes = {f"simple.{SHORT.seed}": {"friends": friends}}
    safari.evaluate("notes => localStorage.setItem('yam.challenges', JSON.stringify(notes))", notes)
    safari.goto(f"{site}history.html")
    expect(safari.locator("#games > li", has_text="Maud")).to_have_count(1)

    app.goto(f"{site}challenge.html")
    app.fill("#pasted", link)
    app.click("#paste button")
    app.click("#adopt")
    expect(app.locator("#days")).to_contain_text("Premier jour")
    expect(app.locator("#ranking .name", has_text="Margaux")).to_have_count(1)
    expect(app.locator("#queen-playing")).to_be_hidden(timeout=60_000)

    app.click("#retry")
    play_turns(app, 12)
    expect(app.locator("#ranking li:not([data-rank])")).to_contain_text(["hors classement"])
    expect(app.locator("#ranking [data-rank]", has_text="Margaux")).to_have_count(1)

    app.goto(site)
    expect(app.locator("#daily-short small")).to_contain_text("✓")
    app.clock.fast_forward(13 * 3600_000)
    expect(app.locator("#daily-short small")).to_have_text("12 tours")
