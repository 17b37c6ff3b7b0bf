import re

from playwright.sync_api import expect

from tests.browser.playing import (
    LISTENER,
    advance,
    expect_toast,
    faces,
    guests,
    sit,
    throw,
    use_menu,
    write_best,
)


def lobby_with_phones(open_page, server, **options):
    """Two phones wait in the lobby, so that no clock runs while they load."""
    host = server.new_game(["Hélène"], start=False, **options)
    players = [host, host.invite("Zoé")]
    return players, [sit(open_page, player) for player in players]


def test_a_slow_player_sees_and_hears_the_clock_and_everyone_sees_the_skip(open_page, server):
    _, (slow, other) = lobby_with_phones(open_page, server, clock_s=3, on_timeout="strike")
    slow.evaluate(LISTENER)
    slow.click("#start")
    expect(slow.locator("#curtain")).to_have_text(re.compile("[123]"))
    slow.wait_for_selector("#fuse[data-hurry]")
    for page in (other, slow):
        expect_toast(page, "Trop tard, Hélène ! 0 point pour les As en Libre")
    assert 1250 in slow.evaluate("heard") and slow.evaluate("felt")
    expect(slow.locator('[data-own] [data-box="libre.1"]')).to_have_attribute("data-state", "struck")


def test_a_break_is_one_tap_each_way_and_is_caught_up_at_the_end(open_page, server):
    players = guests(server, ["Hélène", "Zoé"], rules="simple", clock_s=600)
    away, other = (sit(open_page, player) for player in players)
    advance(players, 18)
    expect(away.locator(".box:is([data-state=written], [data-state=struck])")).to_have_count(18)
    throw(away)
    dice = faces(away)
    away.click("#break")
    expect_toast(other, "Hélène fait une pause.")
    advance(players, 3)
    expect(other.locator(".tab").first).to_have_accessible_name(re.compile("en pause, 3 tours à rattraper"))
    expect(other.locator(".tab i").first).to_have_text("+3")

    away.get_by_role("button", name="Me revoilà").click()
    expect(away.locator("#action.throw")).to_be_visible()
    assert faces(away) == dice
    write_best(away)
    for _ in range(2):
        throw(away)
        write_best(away)
    expect(other.locator("#results .pace")).to_contain_text("Record de pauses : Hélène.")
    expect(other.locator("#results .pace")).to_contain_text(
        re.compile(r"\d:\d\d de jeu, à \d+,\d\ss par tour")
    )
    expect(other.locator("#results .pace")).to_contain_text("Escargot d’or")


def test_in_a_race_everyone_plays_at_once_with_automatic_first_throws(open_page, server):
    players, phones = lobby_with_phones(open_page, server, rules="simple", order="race", auto_throw=True)
    phones[0].click("#start")
    for page, turns in ((phones[1], 3), (phones[0], 12), (phones[1], 9)):
        for _ in range(turns):
            expect(page.locator("#action.throw")).to_contain_text("2ᵉ lancer")
            write_best(page)
    best = max(seat["total"] for seat in players[0].state()["seats"])
    expect(phones[0].locator("#ranking b").first).to_have_text(str(best))
    expect(phones[0].locator("#fairness.success")).to_be_visible()


def test_with_real_dice_the_clock_only_rings(open_page, server):
    player = server.new_game(dice="real", clock_s=2, start=False)
    page = sit(open_page, player)
    page.evaluate(LISTENER)
    page.click("#start")
    expect(page.locator("#fuse b")).to_have_text("0", timeout=30_000)
    page.wait_for_function("() => heard.includes(1320)")
    assert player.state()["seats"][0]["skips"] == 0


def test_the_rules_make_way_when_her_clock_starts(open_page, server):
    players = guests(server, ["Hélène", "Zoé"], clock_s=600)
    page = sit(open_page, players[1])
    use_menu(page, "Règles")
    expect(page.locator("#rules")).to_contain_text("Après 600 s sans lancer ni inscrire, le tour saute.")
    advance(players, 1)
    expect(page.locator("#rules")).to_be_hidden()
