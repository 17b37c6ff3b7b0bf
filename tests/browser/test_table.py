import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import DESKTOP
from tests.browser.playing import (
    MY_SHEET,
    advance,
    box,
    die,
    expect_toast,
    faces,
    guests,
    held,
    hold,
    sit,
    throw,
    totals,
    write_best,
)
from tests.bundling import load_into


def test_others_see_throws_holds_and_whose_turn_it_is(open_page, server):
    players = guests(server, ["Hélène", "Zoé"])
    mine, hers = (sit(open_page, player) for player in players)
    expect(hers.locator("#action")).to_have_text("Hélènedoit jouer")
    throw(mine)
    places = [die(mine, position).bounding_box() for position in range(5)]
    hold(mine, 1)
    hold(mine, 4)
    expect(mine.locator("#action b")).to_have_text("Lancer 3 dés")
    assert [die(mine, position).bounding_box() for position in range(5)] == places
    expect(hers.locator("#dice [aria-pressed=true]")).to_have_count(2)
    assert (faces(hers), held(hers)) == (faces(mine), [1, 4])

    _, points = write_best(mine)
    expect(hers.locator("#action.throw")).to_contain_text("À vous")
    expect(hers.locator("#spoken")).to_contain_text("C’est à Zoé de jouer.")
    expect(hers.locator("#note")).to_contain_text(re.compile(f"Hélène.* {points} "))
    expect(hers.locator(".tab[data-active] .name")).to_have_text("Zoé")
    assert totals(hers) == [seat["total"] for seat in players[0].state()["seats"]]
    hers.locator(".tab").first.click()
    expect(hers.locator(MY_SHEET)).to_have_accessible_name("Hélène")
    hers.set_viewport_size(dict(zip(("width", "height"), DESKTOP, strict=True)))
    left, right = (sheet.bounding_box() for sheet in hers.locator(".sheet").all())
    assert left["y"] == right["y"] and left["x"] + left["width"] < right["x"]


def test_a_tap_holds_a_face_and_releases_one_die(open_page, server):
    player = server.new_game(["Zoé"], rules="simple")
    while len(set(dice := player.do("throw", hold=[])["seats"][0]["dice"])) == 5:
        advance([player], 1)
    twins = [at for at, face in enumerate(dice) if face == max(dice, key=dice.count)]
    page = sit(open_page, player)
    # Two thumbs, or two taps too quick for the eye, release nothing.
    page.evaluate(
        """twins => twins.map(at => [dice.children[at], new PointerEvent("pointerdown")])
            .forEach(([die, press]) => die.dispatchEvent(press))""",
        twins,
    )
    assert held(page) == twins
    die(page, twins[0]).tap()
    assert held(page) == twins[1:]


def test_boxes_show_points_zeros_sec_and_the_bonus(open_page, server):
    player = server.new_game(["Zoé"])
    page = sit(open_page, player)
    expect(page.locator(".free .box")).to_have_count(2)
    expect(page.locator("[data-part=bonus]")).to_have_text(["encore 60"] * 4)
    throw(page)
    legal = player.state()["seats"][0]["legal"]
    shown = page.evaluate(
        """[...document.querySelectorAll('[data-usable]')]
            .map(box => [box.dataset.box, Number(box.textContent), getComputedStyle(box).fontSize])"""
    )
    assert {name: points for name, points, _ in shown} == legal
    assert all((size == "0px") == (points == 0) for _, points, size in shown)
    load_into(page, "pages/table/play/looks.ts")
    good = page.evaluate(
        """rows => Object.fromEntries(
            rows.map(row => [row.name, row.points.filter(points => isGood(row, points))]))""",
        server.client.get(f"{player.path}/kit").json()["layout"]["rows"],
    )
    assert (good["4"], good["full"]) == ([12, 16, 20], [30])
    assert (good["moins"], good["plus"]) == (list(range(5, 14)), list(range(22, 31)))
    expect(page.locator("[data-good]")).to_have_count(
        sum(points in good[name.partition(".")[2]] for name, points in legal.items())
    )
    expect(page.locator("#action")).to_contain_text("adieu le Sec")
    expect(page.locator("[data-closing]")).to_have_count(10)

    hold(page, 0)
    throw(page)
    expect(page.locator("[data-box^=sec][data-state=score]")).to_have_count(2)
    expect(page.locator("#action")).not_to_contain_text("adieu le Sec")
    dice = faces(page)
    box(page, f"libre.{dice[0]}").click()
    expect(page.locator("[data-part=bonus]").first).to_have_text(
        f"encore {60 - dice[0] * dice.count(dice[0])}"
    )


def test_in_sommes_only_a_hold_closes_sec(open_page, server):
    page = sit(open_page, server.new_game(["Zoé"], rules="sommes"))
    throw(page)
    expect(page.locator("#action small")).to_have_text("2ᵉ lancer")
    hold(page, 0)
    expect(page.locator("#action small")).to_have_text("adieu le Sec")


def test_a_box_that_cannot_be_written_says_why(open_page, server):
    players = guests(server, ["Hélène", "Zoé"])
    page = sit(open_page, players[0])

    def says(name, reason):
        box(page, name).click()
        expect_toast(page, reason)

    says("libre.1", "Lancez d’abord les dés.")
    throw(page)
    says("montee.full", "il faut d’abord remplir le Yam en Montée.")
    hold(page, 0)
    throw(page)
    says("sec.6", "il ne fallait pas relancer.")
    box(page, "libre.2").click()
    expect(page.locator("#action.wait")).to_be_visible()
    says("libre.3", "C’est à Zoé de jouer.")
    advance(players, 1)
    throw(page)
    says("libre.2", "La case Deux en Libre est déjà remplie.")
    page.locator(".tab").last.click()
    says("libre.yam", "Cette feuille est à Zoé.")
    assert list(players[0].state()["seats"][0]["sheet"]) == ["libre.2"]


def test_a_double_tap_on_throw_spends_one_throw(open_page, server):
    player = server.new_game(["Zoé"])
    page = sit(open_page, player, bouncing=True)
    # The page's time stands still, so that the second tap counts as a bounce however slow this machine is.
    page.evaluate(
        """() => {
            const now = Date.now();
            Date.now = () => now;
            performance.now = () => 0;
            Object.defineProperty(Event.prototype, "timeStamp", {get: () => 0});
        }"""
    )
    throw(page)
    page.click("#action")
    box(page, "sec.1").click()
    expect(box(page, "sec.1")).to_have_attribute("data-last", "movable")
    assert [event["type"] for event in player.record()["events"]].count("throw") == 1


def test_a_mis_tapped_write_is_moved_and_everyone_sees_it(open_page, server):
    players = guests(server, ["Hélène", "Zoé"])
    mine, hers = (sit(open_page, player) for player in players)
    throw(mine)
    total = sum(faces(mine))
    box(mine, "libre.yam").click()
    mine.click("#move")
    box(mine, "libre.plus").click()
    expect_toast(hers, f"Hélène change de case : {total} points avec le Plus en Libre")
    expect(box(mine, "libre.plus")).to_have_attribute("data-state", "written")
    expect(mine.locator(f"{MY_SHEET} [data-part=difference]").first).to_have_text(f"{total}−?")

    throw(hers)
    mine.wait_for_timeout(400)
    box(mine, "libre.plus").click()
    box(mine, "sec.moins").click()
    expect(box(mine, "sec.moins")).to_have_attribute("data-state", "written")
    assert players[0].state()["seats"][0]["sheet"] == {"sec.moins": total}


def test_on_one_screen_a_slip_never_writes_the_next_sheet_and_the_cup_wakes_nobody(open_page, server):
    player = server.new_game(["Hélène", "Zoé", "Inès"], auto_throw=True)
    page = sit(open_page, player)

    def tap_later(target):
        page.wait_for_timeout(410)
        target.click()

    def sheets():
        return [list(seat["sheet"]) for seat in player.state()["seats"]]

    box(page, "libre.yam").click()
    expect(page.locator(MY_SHEET)).to_have_accessible_name("Zoé")
    tap_later(box(page, "libre.yam"))
    expect(page.locator(MY_SHEET)).to_have_accessible_name("Hélène")
    box(page, "libre.plus").click()
    expect(page.locator(MY_SHEET)).to_have_accessible_name("Zoé")
    expect_toast(page, "Hélène change de case")
    assert sheets() == [["libre.plus"], [], []]
    tap_later(box(page, "libre.plus"))
    page.get_by_role("button", name="À Zoé").click()
    box(page, "libre.plus").click()
    expect(page.locator("#note")).to_contain_text(
        re.compile("Zoé.*Plus en Libre, qui comptera avec le Moins")
    )
    assert sheets() == [["libre.plus"], ["libre.plus"], []]

    page.click("#break")
    expect(page.locator(MY_SHEET)).to_have_accessible_name("Hélène")
    tap_later(page.locator("#break"))
    expect(page.locator(MY_SHEET)).to_have_accessible_name("Zoé")
    assert [seat["away"] for seat in player.state()["seats"]] == [True, False, True]
    page.locator(".tab").last.click()
    page.get_by_role("button", name="Me revoilà").click()
    expect_toast(page, "Inès est de retour")


@pytest.mark.parametrize(("motion", "tumbling"), [("no-preference", 5), ("reduce", 0)])
def test_the_throw_animation_is_short_and_respects_reduced_motion(open_page, server, motion, tumbling):
    page = sit(open_page, server.new_game(["Zoé"]), reduced_motion=motion)
    page.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            window.durations = [];
            Element.prototype.animate = function (frames, options) {
                durations.push(options.duration);
                return animate.call(this, frames, options);
            };
        }"""
    )
    throw(page)
    durations = page.evaluate("durations")
    assert len(durations) == tumbling and all(duration < 250 for duration in durations)
    expect(page.locator("#dice .die").first).to_have_css("pointer-events", "none")


def test_names_stay_text(open_page, server):
    names = ["<b>x</b>", "=1+1", 'Zoé;"Z"', "🎲"]
    player = server.new_game(names, rules="simple", dice="real", start=False)
    page = sit(open_page, player)
    expect(page.locator("#seats .name")).to_contain_text(names)
    page.click("#start")
    expect(page.locator("#players .name")).to_have_text(names)
    player.finish()
    expect(page.locator("#ranking .name")).to_have_text(names)
    expect(page.locator("#results h2")).to_contain_text("<b>x</b>")
    expect(page.get_by_text("x", exact=True)).to_have_count(0)
