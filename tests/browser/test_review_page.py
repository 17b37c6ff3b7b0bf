import codecs
import csv
import json
import random
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.checks import NARROW, assert_accessible, assert_nothing_clipped
from tests.browser.static_host import SHORT
from tests.bundling import load_into
from yam.i18n.refusals import SENTENCES
from yam.solver import Review

NAMES = ["Zoé", "<b>x</b>", "🎲", "=1+1", "W" * 40, "Inès", "Léa", *"ABCD", "Anne"]


def numbers(cells):
    return [float(text.replace("−", "-").replace(",", ".")) for text in cells.all_text_contents()]


def test_twelve_players_read_their_review_on_a_small_phone(server, open_page):
    game = server.new_game(NAMES, rules=SHORT)
    game.do("leave", 11)
    totals = [seat["total"] for seat in game.finish()["seats"]]
    page = open_page(f"/g/{game.id}/review", NARROW, dark=True)
    # Writing the first throw every turn is nobody's bad luck.
    expect(page.locator("#verdict")).to_contain_text("mauvaise foi")

    expect(page.locator(".player h2")).to_have_text(NAMES)
    for card, total in zip(page.locator(".player").all(), totals, strict=True):
        *parts, final = numbers(card.locator(".split tr:not(.kind) td"))
        assert sum(parts) == final == total
        assert sum(numbers(card.locator(".kind td"))) == parts[2]
    assert numbers(page.locator("#chart g text"))[:11] == totals[:11]
    page.locator("#chart").get_by_text("Les mêmes chiffres").click()
    assert numbers(page.locator("#chart tbody tr:last-child td:not(:empty)")) == totals[:11]
    page.locator("#chart").get_by_role("button", name="Inès").click()
    expect(page.locator("#chart g:not(.faded)")).to_have_attribute("data-series", "6")

    page.click("#final-sheets summary")
    assert numbers(page.locator('#final-sheets [data-part="total"]')) == totals

    worst = server.client.get(f"{game.path}/review").json()["seats"][0]["worst"][0]
    page.get_by_text("Pires décisions").first.click()
    shown = page.locator(".mistakes li").first
    expect(shown.get_by_role("img").first).to_have_accessible_name(" ".join(map(str, sorted(worst["dice"]))))
    cost = worst["better"]["expected"] - worst["played"]["expected"]
    assert numbers(shown.locator(".loss")) == [-round(cost, 1)]
    expect(shown.locator(".why").first).to_contain_text(re.compile(r"\d"))
    shown.get_by_text("voir la feuille").click()
    expect(page.locator("#position .box[data-state]")).to_have_count(len(worst["sheet"]))
    expect(page.locator("#decision")).to_contain_text(f"Tour {worst['turn']}, lancer {worst['throw']}")
    with page.expect_download() as saved:
        page.click("#export")
    lines = list(csv.DictReader(saved.value.path().read_text("utf-8-sig").splitlines(), delimiter=";"))
    assert saved.value.path().read_bytes().startswith(codecs.BOM_UTF8)
    assert any("," in line["luck"] for line in lines) and not any("." in line["luck"] for line in lines)
    rows = list(Review.from_dict(server.client.get(f"{game.path}/review").json()).rows())
    for line, row in zip(lines, rows, strict=True):
        typed = {key: type(row[key])(text.removeprefix("'").replace(",", ".")) for key, text in line.items()}
        # The two solvers may differ on a close gamble, and on which of two equal moves comes first.
        assert typed | {"kind": row["kind"], "best": row["best"]} == pytest.approx(row, abs=0.0011)
    assert "'=1+1" in {line["player"] for line in lines}
    assert_nothing_clipped(page)
    assert_accessible(page)


def test_the_totals_show_while_the_review_is_awaited_and_a_failure_can_be_retried(server, phone):
    game = server.new_game(["Zoé"], rules="simple", hints=True)
    game.do("throw")
    game.do("hint")
    total = game.finish()["seats"][0]["total"]
    held = []
    phone.route("**/networks/*.bin", lambda route: held.append(route), times=1)
    with phone.expect_request("**/networks/*.bin"):
        phone.goto(f"/g/{game.id}/review")
    expect(phone.get_by_role("row")).to_have_text(f"Zoé{total}")
    expect(phone.locator("#hinted")).to_be_visible()
    assert_accessible(phone)
    held[0].fulfill(body="<h1>Welcome to the hotel's Wi-Fi</h1>")
    expect(phone.locator("#waiting [role=alert]")).to_contain_text("ne répond pas")
    phone.click("#again")
    expect(phone.locator(".graph polyline")).to_have_count(1)


def test_a_game_without_a_review_says_why(server, open_page):
    page = open_page(f"/g/{server.new_game().id}/review", lang="en")
    expect(page.get_by_role("alert")).to_have_text(SENTENCES["game_not_over"])
    page.goto(f"/g/{server.new_game(dice='real').id}/review")
    expect(page.get_by_role("alert")).to_have_text(SENTENCES["review_needs_dice"])


def test_any_chart_is_legible(open_page):
    chance = random.Random(1)
    spans = [chance.choice((1, 300, 60_000)) for _ in range(200)]
    cases = [
        [
            [chance.uniform(-span / 9, span) for _ in range(chance.randint(1, 121))]
            for _ in range(chance.randint(1, 12))
        ]
        for span in spans
    ]
    load_into(page := open_page("/rules"), "lib/plot.ts")
    lay_out = """cases => JSON.stringify(JSON.parse(cases).map(curves => {
      const {x, y, roundIndexes, roundValues} = plot(curves);
      const places = curves.flatMap(curve => curve.flatMap((value, index) => [x(index), y(value)]));
      const labels = spread(curves.map(curve => y(curve.at(-1))));
      return [Math.min(...places), Math.max(...places), roundIndexes.length, roundValues.length, labels];
    }))"""
    for least, most, turns, levels, labels in json.loads(page.evaluate(lay_out, json.dumps(cases))):
        assert 0 <= least <= most <= 100
        assert 2 <= levels <= 8 and 2 <= turns <= 7
        assert 0 <= min(labels) <= max(labels) <= 100
        gaps = [min(lower - upper, 7) for upper, lower in pairwise(sorted(labels))]
        assert gaps == pytest.approx([7] * len(gaps))
