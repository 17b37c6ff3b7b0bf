from playwright.sync_api import expect

from tests.browser.checks import NARROW
from tests.browser.playing import MY_SHEET, advance, box, expect_toast, guests, sit, totals
from yam.rules import built_in_rules


def enter(page, name, points):
    box(page, name).click()
    page.click(f'#keys [value="{points}"]')


def test_a_whole_game_takes_two_taps_a_turn(open_page):
    page = open_page("/?rules=simple")
    page.locator("#names input").press_sequentially("Hélène\n")
    page.keyboard.type("Zoé")
    page.get_by_label("Vrais dés").check()
    page.click("#play")
    for row in built_in_rules("simple").rows:
        for name, points in (("Hélène", row.possible_points[-1]), ("Zoé", row.possible_points[0])):
            expect(page.locator(MY_SHEET)).to_have_accessible_name(name)
            enter(page, f"libre.{row.name}", points)
    expect(page.locator("#ranking b")).to_have_text([str(105 + 30 + 140), "0"])
    expect(page.locator("#results h2")).to_have_text("Hélène gagne !")

    page.locator('.sheet [data-box="libre.yam"]').last.click()
    page.click('#keys [value="50"]')
    expect(page.locator("#ranking b")).to_have_text(["275", "50"])
    page.click("#reopen")
    expect(page.locator("#ranking b")).to_have_text(["275", "0"])
    page.wait_for_timeout(410)
    page.click("#reopen")
    expect(box(page, "libre.yam")).to_have_attribute("data-state", "open")


def test_the_pad_has_every_possible_score_on_big_keys(open_page, server):
    page = sit(open_page, server.new_game(dice="real"), size=NARROW)
    box(page, "sec.plus").click()
    expect(page.locator("#keys button")).to_have_text([str(points) for points in range(5, 31)])
    for key in page.evaluate("[...keys.children].map(key => key.getBoundingClientRect().toJSON())"):
        assert min(key["width"], key["height"]) >= 44 and key["bottom"] <= NARROW[1]
    expect(page.locator("input:visible")).to_have_count(0)
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#note")).to_contain_text("12 pour le Plus en Sec")
    box(page, "descente.2").click()
    expect_toast(page, "il faut d’abord remplir les As en Descente")


def test_correcting_turn_3_at_turn_20_moves_the_total_and_the_bonus(open_page, server):
    player = server.new_game(["Zoé"], dice="real")
    state = advance([player], 19)
    page = sit(open_page, player)
    expect(page.locator("[data-part=bonus]").first).to_have_text("+30")
    enter(page, "libre.3", 3)
    expect(page.locator("[data-part=bonus]").first).to_have_text("perdu")
    assert totals(page) == [state["seats"][0]["total"] - 6 - 30]

    page.click("#undo")
    expect(box(page, "libre.3")).to_have_text("9")
    expect(page.locator("#undo")).to_be_enabled()
    box(page, "libre.3").click()
    page.click("#relocate")
    box(page, "sec.3").click()
    expect(box(page, "sec.3")).to_have_attribute("data-state", "written")
    box(page, "libre.4").click()
    page.click("#erase")
    expect_toast(page, "Zoé efface les Quatre en Libre")
    sheet = player.state()["seats"][0]["sheet"]
    assert sheet["sec.3"] == 9 and not {"libre.3", "libre.4"} & set(sheet)


def test_taking_back_and_skipping_are_seen_by_all(open_page, server):
    mine, hers = (sit(open_page, player) for player in guests(server, ["Hélène", "Zoé"], dice="real"))
    enter(mine, "libre.full", 30)
    expect(hers.locator("#players b").first).to_have_text("30")
    mine.click("#undo")
    expect_toast(hers, "Hélène annule sa dernière action sur le Full en Libre")
    assert totals(hers) == [0, 0]
    hers.get_by_role("button", name="Passer Hélène").click()
    expect_toast(mine, "Trop tard, Hélène")
    expect(mine.locator(".tab[data-active] .name")).to_have_text("Zoé")


def test_equal_totals_share_a_rank(open_page, server):
    player = server.new_game(["Hélène", "Zoé", "Inès"], rules="simple", dice="real")
    player.finish()
    player.do("correct", 2, box="libre.yam", points=0)
    page = sit(open_page, player)
    expect(page.locator("#ranking .rank")).to_have_text(["1", "1", "3"])
    expect(page.locator("#results h2")).to_have_text("Égalité : Hélène et Zoé !")
