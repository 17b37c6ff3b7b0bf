import pytest
from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, LANDSCAPE, NARROW, PHONE, assert_accessible, assert_nothing_clipped
from tests.browser.playing import advance, box, guests, sit, throw, use_menu

SIZES = (NARROW, PHONE, LANDSCAPE, (390, 664), (768, 1024), DESKTOP)
SIX = ["Marie-Christine de la Tour", "Hélène", "Zoé", "Inès", "Anne-Sophie", "Bénédicte"]

_MEASURES = """() => {
    const all = query => [...document.querySelectorAll(query)].map(each => each.getBoundingClientRect());
    const boxes = all(".sheet[data-viewed] .box"), dice = all("#dice button"), [shelf] = all("#sheets");
    const shown = [...boxes, ...dice, ...all("#action, #players b")];
    return {
        box: Math.min(...boxes.map(each => each.height)),
        die: Math.min(...[...document.querySelectorAll("#dice .die")].map(each => each.offsetWidth)),
        one_line: [...dice, ...all("#action")].every(each => Math.abs(each.top - dice[0].top) < 4),
        inside: shown.every(each => each.left >= 0 && each.right <= innerWidth && each.bottom <= innerHeight),
        scrolls: sheets.scrollHeight > sheets.clientHeight
            || boxes.some(each => each.bottom > shelf.bottom + 0.5)
            || document.documentElement.scrollHeight > innerHeight,
    };
}"""


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def inspect(page):
    """Nothing is clipped in any of the layouts, nor in large type at 320 px; axe passes on a phone."""
    for size in (DESKTOP, LANDSCAPE, NARROW):
        resize(page, size)
        assert_nothing_clipped(page)
    assert_accessible(page)
    page.evaluate("document.documentElement.style.fontSize = '150%'")
    assert_nothing_clipped(page)
    page.evaluate("document.documentElement.style.fontSize = ''")


# The other built-in rule sets have the shape of one of these.
@pytest.mark.parametrize("rules", ["reines", "yatzy"])
def test_the_table_fits_a_small_phone_with_every_option_on(open_page, server, rules):
    page = sit(open_page, guests(server, SIX[:3], rules=rules, clock_s=600, hints=True)[0])
    throw(page)
    for part in ("#fuse b", "#hint", "#charm", "#break"):
        expect(page.locator(part)).to_be_in_viewport()
    for size in SIZES:
        resize(page, size)
        measures = page.evaluate(_MEASURES)
        assert measures["box"] >= (26 if page.locator(".score-grid").count() else 30), (size, measures)
        assert measures["die"] >= 44, (size, measures)
        assert measures["one_line"] and measures["inside"] and not measures["scrolls"], (size, measures)


def test_six_columns_and_large_type_stay_legible(open_page, server):
    columns = ["libre", "montee", "descente", "sec", {"name": "bis"}, {"name": "ter"}]
    player = server.new_game(["Zoé"], rules={"name": "Six", "base": "reines", "columns": columns})
    advance([player], 9)
    page = sit(open_page, player, size=NARROW)
    assert_nothing_clipped(page)
    written = page.locator("[data-state=written]").first
    size = "box => parseFloat(getComputedStyle(box).fontSize)"
    usual = written.evaluate(size)
    page.evaluate("document.documentElement.style.fontSize = '150%'")
    assert written.evaluate(size) > 1.2 * usual
    assert_nothing_clipped(page)


def test_six_players_with_four_digit_totals_stay_in_view(open_page, server):
    rows = [{"name": name, "pattern": "alike", "count": 5, "points": 500} for name in ("yam", "bis", "ter")]
    player = server.new_game(
        SIX, dice="real", rules={"name": "Gros", "base": "complexe", "rows": rows, "bonus": False}
    )
    advance([player], 6 * 4)
    page = sit(open_page, player)
    expect(page.locator("#players b")).to_have_text(["2000"] * 6)
    inspect(page)
    for total in page.locator("#players b").all():
        expect(total).to_be_in_viewport(ratio=1)
    player.finish()
    expect(page.locator("#ranking b")).to_have_text(["6000"] * 6)
    inspect(page)


# French has the longer words.
def test_the_pages_around_the_table(open_page, server):
    page = sit(open_page, server.new_game(SIX, start=False))
    expect(page.locator("#code")).to_be_visible()
    inspect(page)
    page.goto("/")
    page.click("#options summary")
    expect(page.locator("#resume")).to_be_visible()
    inspect(page)
    for path in ("/rules", "/g/nothing"):
        page.goto(path)
        inspect(page)


def test_the_table_and_its_dialogs(open_page, server):
    players = guests(server, SIX[:3], hints=True)
    advance(players, 45)
    players[2].do("break", 2)
    page = sit(open_page, players[0], dark=True)
    throw(page)
    inspect(page)
    page.click("#open-menu")
    inspect(page)
    page.click("#menu [data-opens=rules]")
    inspect(page)
    page.keyboard.press("Escape")
    use_menu(page, "Abandon", confirm=True)
    expect(page.locator("#fairness.success")).to_be_visible()
    inspect(page)

    page = sit(open_page, server.new_game(SIX, dice="real"), lang="en")
    box(page, "libre.moins").click()
    inspect(page)


_CUT_NAMES = """() => [...document.querySelectorAll(".tab .name, .sheet-title .name, #turn, #notice .name")]
    .filter(name => name.textContent).flatMap(name => {
        const { font, fontSize } = getComputedStyle(name), range = new Range();
        const pen = Object.assign(document.createElement("canvas").getContext("2d"), {font});
        const { fontBoundingBoxAscent, actualBoundingBoxAscent } = pen.measureText(name.textContent);
        range.selectNodeContents(name);
        const inkTop = range.getBoundingClientRect().top + fontBoundingBoxAscent - actualBoundingBoxAscent;
        const cut = inkTop < Math.max(0, name.getBoundingClientRect().top) - 0.5;
        return cut || parseFloat(fontSize) < 14 ? [name.outerHTML] : [];
    })"""


def test_names_keep_their_size_and_accents_and_a_latecomer_is_readable(open_page, server):
    player = server.new_game(["Élodie", *SIX[1:]])
    page = sit(open_page, player)
    for size in (DESKTOP, LANDSCAPE, NARROW):
        resize(page, size)
        expect(page.locator(".sheet-title")).to_have_count(6 if size == DESKTOP else 0)
        assert page.evaluate(_CUT_NAMES) == [], size
    server.client.post(f"{player.path}/knocks", json={"name": SIX[0]}).raise_for_status()
    expect(page.locator("#notice")).to_contain_text(f"{SIX[0]} demande une place")
    name, strip = (page.locator(part).bounding_box() for part in ("#notice .name", "#notice"))
    assert name["width"] > 110 and strip["height"] < 50 and page.evaluate(_CUT_NAMES) == []
    assert_nothing_clipped(page)
