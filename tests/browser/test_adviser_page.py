import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, NARROW, assert_accessible, assert_nothing_clipped
from tests.browser.playing import save_rules
from tests.browser.static_host import SHORT
from yam.rules import Sheet, Solitaire, load_rules
from yam.solver import advise


def tap_dice(page, faces):
    for face in faces:
        page.locator(f'#faces [value="{face}"]').tap()


def best(page):
    option = page.locator("#best .primary:visible")
    option.wait_for()
    return option


def box(page, name):
    return page.locator(f'[data-box="{name}"]')


def copy_points(page, name, points):
    box(page, name).tap()
    page.locator("#keys").get_by_role("button", name=str(points), exact=True).tap()


def write_dice(page, name):
    box(page, name).tap()
    page.locator("#write-dice").tap()


def test_a_turn_is_advised_with_taps_alone_and_survives_a_reload(open_page):
    page = open_page("/adviser?rules=simple")
    tap_dice(page, "66163")
    expect(best(page)).to_have_accessible_name(re.compile(r"^Garder 6 6 6 Le mieux Pour tenter.*quatre 6"))
    expect(best(page)).to_be_in_viewport(ratio=1)
    expect(page.locator("#method")).to_have_text("Estimation")
    first, *others = advise(Solitaire.at(Sheet(load_rules("simple")), (6, 6, 1, 6, 3), 1)).options
    page.click("#more summary")
    expect(page.locator(".cost")).to_have_count(1 + len(others))
    costs = [float(text[1:].replace(",", ".")) for text in page.locator(".cost").all_text_contents()[1:]]
    assert sorted(costs) == pytest.approx(
        [first.expected - other.expected for other in others], abs=0.1, rel=0.05
    )
    expect(page.locator("#best")).to_contain_text("Inscrire")
    assert_accessible(page)

    best(page).tap()
    expect(page.get_by_role("radio", name="2e")).to_be_checked()
    tap_dice(page, "65")
    page.get_by_role("button", name="Retirer le 5").tap()
    tap_dice(page, "6")
    expect(best(page)).to_contain_text("Inscrire le Yam (50)")
    best(page).tap()
    page.reload()
    expect(box(page, "libre.yam")).to_have_text("50")
    expect(page.locator(".sheet-title .total")).to_have_text("50")
    expect(page.locator("#prompt")).to_contain_text("cinq dés")

    page.get_by_role("button", name="Nouvelle feuille").tap()
    expect(box(page, "libre.yam")).to_be_empty()
    page.get_by_role("button", name="Annuler").tap()
    expect(box(page, "libre.yam")).to_have_text("50")


def test_a_sheet_is_copied_in_any_order_but_advised_only_once_possible(open_page):
    page = open_page("/adviser", NARROW, dark=True)
    copy_points(page, "montee.suite", 20)
    tap_dice(page, "22233")
    expect(page.get_by_role("alert")).to_contain_text("Yam en Montée")
    expect(page.locator("#advice")).to_be_hidden()
    copy_points(page, "montee.yam", 0)
    best(page)
    expect(page.locator("#method")).to_have_text("Estimation")
    assert_nothing_clipped(page)

    box(page, "montee.full").tap()
    assert_accessible(page)
    page.locator("#pad").get_by_role("button", name="Inscrire le Full en Montée (30)").tap()
    expect(page.locator(".sheet-title .total")).to_have_text("50")
    box(page, "montee.full").tap()
    page.get_by_role("button", name="Vider cette case").tap()
    expect(page.locator(".sheet-title .total")).to_have_text("20")


def test_other_rules_by_keyboard_where_a_rethrow_may_be_sec(open_page):
    page = open_page("/adviser", DESKTOP, lang="en")
    page.get_by_label("Rules").select_option("sommes")
    page.get_by_role("radio", name="2nd").check()
    page.keyboard.type("333555")
    best(page)
    expect(box(page, "libre.full")).to_have_text("39")
    expect(box(page, "sec.full")).to_be_empty()
    page.get_by_label("All five dice were thrown again").check()
    expect(box(page, "sec.full")).to_have_text("39")
    page.keyboard.press("Backspace")
    expect(page.locator("#prompt")).to_have_text("Tap 1 more die.")


def test_undo_takes_back_a_die_copying_keeps_the_dice_and_the_sheet_never_vanishes(open_page):
    page = open_page("/rules")
    save_rules(page, SHORT)
    page.goto("/adviser?rules=Éclair")
    expect(box(page, "libre.6")).to_be_visible()
    tap_dice(page, "66163")
    copy_points(page, "libre.chance", 22)
    expect(box(page, "libre.chance")).to_have_attribute("data-state", "written")
    expect(page.locator("#slots [data-face]")).to_have_count(5)
    page.get_by_role("button", name="Annuler").tap()
    write_dice(page, "libre.6")
    expect(page.locator("#slots [data-face]")).to_have_count(0)
    tap_dice(page, "25")
    page.get_by_role("button", name="Annuler").tap()
    expect(page.locator("#slots [data-face]")).to_have_count(1)
    expect(box(page, "libre.6")).to_have_text("18")

    save_rules(page, SHORT | {"rows": SHORT["rows"][:2]})
    second_tab = page.context.new_page()
    second_tab.goto("/adviser?rules=Éclair")
    copy_points(second_tab, "libre.chance", 20)
    for tab in (second_tab, page):
        expect(tab.locator(".sheet-title .total")).to_have_text("38")


def test_an_announced_box_and_extra_yams_are_part_of_the_position(open_page):
    page = open_page("/adviser?rules=yamb")
    tap_dice(page, "66613")
    page.get_by_label("Case annoncée").select_option("annonce.6")
    best(page).tap()
    tap_dice(page, "62")
    expect(page.locator(".box[data-state=score]")).to_have_text(["24"])
    write_dice(page, "annonce.6")
    expect(page.get_by_label("Case annoncée")).to_have_value("")

    page.goto("/adviser?rules=americain")
    copy_points(page, "libre.yam", 50)
    copy_points(page, "libre.4", 20)
    page.get_by_label("Nombre de Yams en plus").select_option("1")
    tap_dice(page, "44444")
    write_dice(page, "libre.grande_suite")
    expect(page.locator(".sheet-title .total")).to_have_text("310")
    assert_nothing_clipped(page)


def test_the_rules_are_those_last_chosen_on_the_home_page(open_page):
    page = open_page("/#names=Zoé&rules=yatzy")
    page.click("#play")
    page.wait_for_selector("#game[data-status=playing]")
    page.goto("/adviser")
    expect(page.get_by_label("Règles")).to_have_value("yatzy")
