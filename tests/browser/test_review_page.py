import csv
import json
import random
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.checks import NARROW, assert_accessible, assert_nothing_clipped
from tests.bundling import load_into
from yam.solver import Review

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
        *parts, final = numbers(card.locator(".split tr:not(.kind) td"))
        assert sum(parts) == final == total
        assert sum(numbers(card.locator(".kind td"))) == parts[2]
    assert numbers(page.locator("#chart g text"))[:7] == totals[:7]
    page.locator("#chart").get_by_text("Les mêmes chiffres").click()
    assert numbers(page.locator("#chart tbody tr:last-child td:not(:empty)")) == totals[:7]
    page.locator("#chart").get_by_role("button", name="Inès").click()
    expect(page.locator("#chart g:not(.faded)")).to_have_attribute("data-series", "6")

    worst = server.client.get(f"{game.path}/review").json()["seats"][0]["worst"][0]
    page.get_by_text("Pires décisions").first.click()
    shown = page.locator(".mistakes li").first
    expect(shown.get_by_role("img").first).to_have_accessible_name(" ".join(map(str, sorted(worst["dice"]))))
    cost = worst["better"]["expected"] - worst["played"]["expected"]
    assert numbers(shown.locator(".loss")) == [-round(cost, 1)]
    shown.get_by_text("voir la feuille").click()
    expect(page.locator("#position .box[data-state]")).to_have_count(len(worst["sheet"]))
    expect(page.locator("#decision")).to_contain_text(f"Tour {worst['turn']}, lancer {worst['throw']}")
    with page.expect_download() as saved:
        page.click("#export")
    lines = list(csv.DictReader(saved.value.path().read_text("utf-8").splitlines()))
    rows = list(Review.from_dict(server.client.get(f"{game.path}/review").json()).rows())
    for line, row in zip(lines, rows, strict=True):
        typed = {key: type(row[key])(text.removeprefix("'")) for key, text in line.items()}
        assert typed == pytest.approx(row, abs=0.0011)
    assert "'=1+1" in {line["player"] for line in lines}
    assert_nothing_clipped(page)
    assert_accessible(page)


def test_the_totals_show_while_the_review_is_awaited_and_a_failure_can_be_retried(server, phone):
    game = server.new_game(["Zoé"], rules="simple", hints=True)
    game.do("throw")
    game.post("seats/0/hint").raise_for_status()
    total = game.finish()["seats"][0]["total"]
    held = []
    phone.route("**/api/games/*/review", lambda route: held.append(route), times=1)
    phone.goto(f"/g/{game.id}/review")
    expect(phone.get_by_role("row")).to_have_text(f"Zoé{total}")
    expect(phone.locator("#hinted")).to_be_visible()
    assert_accessible(phone)
    held[0].fulfill(status=429, json={"error": {"code": "too_many_requests", "message": "Doucement"}})
    expect(phone.get_by_role("alert")).to_have_text("Doucement")
    phone.get_by_role("link", name="Réessayer").click()
    expect(phone.locator(".plot polyline")).to_have_count(1, timeout=COMPILING_MS)


def test_any_chart_is_legible_and_its_points_sit_on_its_axes(open_page):
    chance = random.Random(1)
    spans = [chance.choice((1, 300, 60_000)) for _ in range(200)]
    cases = [
        [
            [chance.uniform(-span / 9, span) for _ in range(chance.randint(1, 121))]
            for _ in range(chance.randint(1, 8))
        ]
        for span in spans
    ]
    plot = """async cases => {
        return JSON.stringify(JSON.parse(cases).map(plot));
    }"""
    known = [[700, 650, 600, 500, 450], [700, 750]]
    load_into(page := open_page("/rules"), "old/review/plot.js")
    chart, *charts = json.loads(page.evaluate(plot, json.dumps([known, *cases])))
    turns, levels, (first, second) = dict(chart["turns"]), dict(chart["levels"]), chart["lines"]
    assert [first["points"][3], second["points"][1]] == [[turns[3], levels[500]], [turns[1], levels[750]]]
    for chart in charts:
        assert all(0 <= x <= 100 and 0 <= y <= 100 for line in chart["lines"] for x, y in line["points"])
        assert 2 <= len(chart["levels"]) <= 8 and 2 <= len(chart["turns"]) <= 7
        labels = sorted(line["labelY"] for line in chart["lines"])
        assert 0 <= labels[0] <= labels[-1] <= 100
        gaps = [min(lower - upper, 7) for upper, lower in pairwise(labels)]
        assert gaps == pytest.approx([7] * len(gaps))
