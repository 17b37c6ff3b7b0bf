"""One-column rules, at a kitchen table."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import NARROW, assert_accessible, assert_nothing_clipped
from tests.browser.playing import MY_SHEET, advance, box, sit, throw, totals
from yam.rules import Sheet, built_in_rules

FAMILY = ["Élodie", "Mamie", "Jean-Baptiste", "Zoé", "Inès", "Marie", "Paul", "Gaston", "Léa", "Hugo"]
TABLET, PHONE = (1024, 768), (390, 664)

_MEASURES = """() => {
    const all = query => [...document.querySelectorAll(query)];
    const boxes = all(".box").map(box => box.getBoundingClientRect());
    const tops = query => all(query).map(line => Math.round(line.getBoundingClientRect().top));
    return {
        width: Math.min(...boxes.map(box => box.width)),
        height: Math.min(...boxes.map(box => box.height)),
        name: Math.min(...all(".tab .name").map(name => parseFloat(getComputedStyle(name).fontSize))),
        aligned: String(tops(".labels tr")) === String(tops(".sheet:last-child tr")),
        scrolls: sheets.scrollWidth > sheets.clientWidth || sheets.scrollHeight > sheets.clientHeight,
    };
}"""
# The page taps by itself, which is far cheaper. Each player takes another key of the pad.
_WRITE_ALL = """async ([boxes, names]) => {
    const found = async query => {
        while (!document.querySelector(query)) await new Promise(done => setTimeout(done));
        return document.querySelector(query);
    };
    for (const box of boxes) {
        for (const [seat, name] of names.entries()) {
            (await found(`[data-viewed][aria-label="${name}"] [data-box="${box}"]`)).click();
            const keys = (await found("#keys")).children;
            keys[seat % keys.length].click();
        }
    }
}"""


def assert_fits(page):
    measures = page.evaluate(_MEASURES)
    assert measures["width"] >= 44 and measures["height"] >= 26 and measures["name"] >= 14, measures
    assert measures["aligned"] and not measures["scrolls"], measures


def test_ten_play_a_classic_game_on_a_tablet_with_no_server(open_page, site):
    rules = built_in_rules("classique")
    page = open_page(f"{site}#names={','.join(FAMILY)}&rules=classique&dice=real", TABLET)
    page.click("#play")
    expect(page.locator("#turn")).to_have_text("À Élodie de jouer")
    expect(page.get_by_text("Grande suite")).to_have_count(1)
    expect(page.get_by_text("Libre")).to_have_count(0)
    assert_fits(page)
    assert_accessible(page)

    page.evaluate(_WRITE_ALL, [[each.name for each in rules.boxes], FAMILY])
    right = [
        Sheet(
            rules, {each.name: (can := each.row.possible_points)[seat % len(can)] for each in rules.boxes}
        ).total
        for seat in range(len(FAMILY))
    ]
    expect(page.locator("#ranking b")).to_have_text([str(total) for total in sorted(right, reverse=True)])
    assert totals(page) == right
    expect(page.locator(".pace, .corner b")).to_have_count(0)
    expect(page.locator("#record")).to_be_attached()
    expect(page.locator("#record")).to_be_hidden()
    assert_nothing_clipped(page)


@pytest.mark.parametrize(("rules", "dice"), [("classique", "real"), ("yatzy", "app"), ("americain", "app")])
def test_four_fit_a_phone(open_page, server, rules, dice):
    page = sit(open_page, server.new_game(FAMILY[:4], rules=rules, dice=dice), size=PHONE)
    assert_fits(page)
    assert_nothing_clipped(page)


def test_names_that_begin_alike_are_read_whole_on_a_phone(open_page, server):
    names = ["Marie-Claire", "Marie-Laure", "Jean Paul", "Jean Pierre"]
    page = sit(open_page, server.new_game(names, rules="classique", dice="real"), size=PHONE)
    is_cut = "name => name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight + 1"
    assert [name.evaluate(is_cut) for name in page.locator(".tab .name").all()] == [False] * 4
    assert_fits(page)


def test_a_family_skips_a_turn_with_no_scolding_and_cannot_lose_an_entry_by_taking_it_back(open_page, server):
    page = sit(open_page, server.new_game(FAMILY[:3], rules="classique", dice="real"), size=PHONE)
    box(page, "libre.6").click()
    page.click("#keys [value='18']")
    expect(page.locator("#undo")).to_be_enabled()
    page.click("#action.skip")
    expect(page.locator("#note span")).to_have_text("Mamie passe son tour, et le rattrapera.")
    expect(page.locator("#undo")).to_be_disabled()


def test_with_twelve_the_labels_stay_the_turn_comes_into_view_and_the_text_can_grow(open_page, server):
    player = server.new_game([*FAMILY, "Max", "Bénédicte"], rules="classique")
    page = sit(open_page, player, size=NARROW, dark=True)
    advance([player], 11)
    expect(page.locator(MY_SHEET)).to_have_accessible_name("Bénédicte")
    for shown in (box(page, "libre.1"), page.locator(".labels th").first):
        expect(shown).to_be_in_viewport(ratio=0.95)
    expect(page.locator("#throws")).to_have_accessible_name("3 lancers restants")
    throw(page)
    expect(page.locator("#throws")).to_have_accessible_name("2 lancers restants")
    assert_accessible(page)

    usual = page.evaluate(_MEASURES)
    page.click("#open-menu")
    page.get_by_label("Gros caractères").check()
    page.reload()
    expect(box(page, "libre.1")).to_be_in_viewport(ratio=0.95)
    large = page.evaluate(_MEASURES)
    assert large["aligned"] and large["name"] > 1.2 * usual["name"] and large["height"] > usual["height"]


def test_the_end_shows_the_winner_rematch_share_the_sheets_and_then_the_review(open_page, server):
    player = server.new_game(FAMILY[:2], rules="classique")
    player.finish()
    page = sit(open_page, player, size=PHONE)
    parts = [page.locator(part) for part in ("#results h2", "#rematch", "#share", "#sheets", "#review")]
    for part in parts:
        expect(part).to_be_visible()
    tops = [part.bounding_box()["y"] for part in parts]
    assert tops == sorted(tops)
    assert_accessible(page)


def test_a_clock_brings_the_stopwatch_to_any_rules(open_page, server):
    page = sit(open_page, server.new_game(FAMILY[:2], rules="classique", clock_s=600), size=PHONE)
    expect(page.locator(".corner")).to_contain_text("0:0")
    expect(page.locator("#throws")).to_have_count(0)
