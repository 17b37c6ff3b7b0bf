from playwright.sync_api import expect

from tests.browser.checks import NARROW, assert_accessible, assert_nothing_clipped

NAMES = ["Zoé", "<b>x</b>", "🎲", "=1+1", "W" * 40, "Inès", "Léa", "Anne"]
COMPILING_MS = 120_000


def numbers(cells):
    return [float(text.replace("−", "-").replace(",", ".")) for text in cells.all_text_contents()]


def test_eight_players_read_their_review_on_a_small_phone(server, open_page):
    game = server.new_game(NAMES, rules="simple")
    game.do("leave", 7)
    totals = [seat["total"] for seat in game.finish()["seats"]]
    page = open_page(f"/g/{game.id}/review", NARROW, dark=True)
    # Writing the first throw every turn is nobody's bad luck.
    expect(page.locator("#verdict")).to_contain_text("mauvaise foi", timeout=COMPILING_MS)

    expect(page.locator(".player h2")).to_have_text(NAMES)
    for card, total in zip(page.locator(".player").all(), totals, strict=True):
        *parts, final = numbers(card.locator(".split td"))
        assert sum(parts) == final == total
    assert numbers(page.locator(".plot g text"))[:7] == totals[:7]
    page.get_by_text("Les mêmes chiffres").click()
    assert numbers(page.locator("#chart tbody tr:last-child td:not(:empty)")) == totals[:7]
    page.get_by_role("button", name="Inès").click()
    expect(page.locator(".plot g:not(.faded)")).to_have_attribute("data-series", "6")

    worst = server.client.get(f"{game.path}/review").json()["seats"][0]["worst"][0]
    shown = page.locator(".mistakes li").first
    expect(shown.get_by_role("img").first).to_have_accessible_name(" ".join(map(str, sorted(worst["dice"]))))
    cost = worst["better"]["expected"] - worst["played"]["expected"]
    assert numbers(shown.locator(".loss")) == [-round(cost, 1)]
    shown.get_by_text("voir la feuille").click()
    expect(shown.locator(".box[data-state]:visible")).to_have_count(len(worst["sheet"]))
    assert_nothing_clipped(page)
    assert_accessible(page)


def test_the_totals_show_while_the_review_is_awaited_and_a_failure_can_be_retried(server, phone):
    game = server.new_game(["Zoé"], rules="simple")
    total = game.finish()["seats"][0]["total"]
    held = []
    phone.route("**/api/games/*/review", lambda route: held.append(route), times=1)
    phone.goto(f"/g/{game.id}/review")
    expect(phone.get_by_role("row")).to_have_text(f"Zoé{total}")
    assert_accessible(phone)
    held[0].fulfill(status=429, json={"error": {"code": "too_many_requests", "message": "Doucement"}})
    expect(phone.get_by_role("alert")).to_have_text("Doucement")
    phone.get_by_role("link", name="Réessayer").click()
    expect(phone.locator(".plot polyline")).to_have_count(1, timeout=COMPILING_MS)
